// XState and Stateyard must do the same with a machine: one that we export, and one that we import.
// Usage: node xstate_check.mjs STATEYARD [RANDOM_MACHINES_OF_EACH_KIND [FOLDER_TO_KEEP_THE_FILES_IN]]
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {sampleMachines} from './sample_machines.mjs';
import {version4, version5} from './xstate_configs.mjs';
import {implementNames, playOnStateyard, playOnXState, scenarioOf, withBuiltIns} from './xstate_engines.mjs';
import {randomConfig, randomInputs, randomMachine} from './xstate_random.mjs';

const [stateyard, randomCount = 25, kept] = process.argv.slice(2);
const here = path.dirname(fileURLToPath(import.meta.url));
const folder = kept ?? fs.mkdtempSync(path.join(os.tmpdir(), 'stateyard-xstate-'));
if (!kept)
  process.on('exit', () => fs.rmSync(folder, {recursive: true}));
// An export's module imports 'xstate'.
if (!fs.existsSync(path.join(folder, 'node_modules')))
  fs.symlinkSync(path.join(here, '../node_modules'), path.join(folder, 'node_modules'), 'junction');

// XState warns of deprecated forms and of unreachable transitions, which are here on purpose.
console.warn = () => {};

const readJson = file => JSON.parse(fs.readFileSync(file, 'utf8'));
const tally = {machines: 0, steps: 0, excused: 0, ties: 0, failed: 0};

// Gives the notes.
function convert(from, to) {
  const run = spawnSync(stateyard, ['export', from, '-o', to], {encoding: 'utf8'});
  assert.equal(run.status, 0, run.error ?? run.stderr);
  return run.stderr.split('\n').filter(line => line.includes('note: '));
}

async function exportOf(stem) {
  const notes = convert(`${stem}.machine.json`, `${stem}.xstate.json`);
  const hasModule = notes.some(note => note.includes('this export needs it'));
  const {implementations} = hasModule ? await import(pathToFileURL(`${stem}.xstate.mjs`)) : {};
  return {config: readJson(`${stem}.xstate.json`), implement: implementations, notes};
}

// Notes that concern nothing in these runs. Any other may excuse a random machine for running differently.
const harmless = /this export needs it|overflow and division|does not check the|'every' starts|never runs here|never names|once after each event|is not repeated unless|has no capacity|a negative weight/;

function compare(stem, peer, {runs, length, mayBeExcused}) {
  const machine = readJson(`${stem}.machine.json`);
  const implement = peer.implement ?? implementNames(peer.version ?? 5, machine);
  for (let seed = 0; seed < runs; ++seed) {
    const inputs = randomInputs(machine, seed, length);
    const ours = playOnStateyard(stateyard, `${stem}.machine.json`, machine, inputs);
    const stepInputs = inputs.filter(input => !('answer' in input));
    const upTo = step => inputs.slice(0, inputs.indexOf(stepInputs[Math.max(step, 1) - 1]) + 1);
    assert(mayBeExcused || ours.length === stepInputs.length + 1, `a run-time error after\n${scenarioOf(upTo(ours.length))}`);
    if (ours.length < 2)
      continue;
    try {
      const asText = trace => trace.map(step => JSON.stringify(step));
      const play = keepsTurns => asText(playOnXState({...peer, implement, keepsTurns}, machine, upTo(ours.length - 1)));
      const one = asText(ours);
      let other = play(false);
      // The reported order of timers must then be the whole difference.
      if (one.join() !== other.join() && peer.notes.some(note => note.includes("'every' starts"))) {
        other = play(true);
        tally.ties += one.join() === other.join() ? 1 : 0;
      }
      const at = one.findIndex((step, position) => step !== other[position]);
      if (at >= 0)
        assert.fail(`after\n${scenarioOf(upTo(at))}before:    ${one[at - 1]}\nStateyard: ${one[at]}\nXState:    ${other[at]}`);
    } catch (error) {
      if (!mayBeExcused || !(error instanceof assert.AssertionError) || peer.notes.every(note => harmless.test(note)))
        throw error;
      ++tally.excused;
      return;
    }
    tally.steps += ours.length;
  }
}

async function checkMachine(stem, machine, effort) {
  fs.writeFileSync(`${stem}.machine.json`, JSON.stringify(machine));
  compare(stem, await exportOf(stem), effort);
}

// As its owner runs it, and again as we export it.
async function checkConfig(stem, {version, config}, effort) {
  fs.writeFileSync(`${stem}.json`, JSON.stringify(config, null, 1));
  const notes = convert(`${stem}.json`, `${stem}.machine.json`);
  assert(effort.mayBeExcused || notes.every(note => harmless.test(note)), notes.join('\n'));
  compare(stem, {version, config: withBuiltIns(version, config), notes}, effort);
  compare(stem, await exportOf(stem), {...effort, runs: 1});
}

async function attempt(name, check, subject, effort) {
  ++tally.machines;
  try {
    await check(path.join(folder, name), subject, effort);
  } catch (error) {
    ++tally.failed;
    console.error(`${name}: ${error.message}\n`);
  }
}

for (const [name, machine] of sampleMachines(stateyard, folder))
  await attempt(name, checkMachine, machine, {runs: 20, length: 150});
const namesakes = {
  stateyard: 1, name: 'Namesakes',
  variables: [{name: 'round', type: 'int'}, {name: 'max', type: 'string', initial: 'x'}],
  events: [{name: 'hit', fields: [{name: 'amount', type: 'int'}]}, {name: 'say', fields: [{name: 'amount', type: 'string'}]}],
  states: [{name: 'A', transitions: [
    {on: 'hit', do: "round = round(max(event.amount, 1) / 2); raise('say')"}, {on: 'say', do: 'max = event.amount'}]}],
};
await attempt('namesakes', checkMachine, namesakes, {runs: 2, length: 20});
await attempt('market', checkMachine, readJson(path.join(here, 'market.machine.json')), {runs: 20, length: 150});
for (const [version, configs] of [[5, version5], [4, version4]]) {
  for (const [name, config] of Object.entries(configs))
    await attempt(`v${version}-${name}`, checkConfig, {version, config}, {runs: 5, length: 80});
}
for (let seed = 0; seed < randomCount; ++seed) {
  const effort = {runs: 1, length: 80, mayBeExcused: true};
  await attempt(`random-${seed}`, checkMachine, randomMachine(seed), effort);
  for (const version of [5, 4])
    await attempt(`v${version}-random-${seed}`, checkConfig, {version, config: randomConfig(version, seed)}, effort);
}

console.log(`XState on ${tally.machines} machines: ${tally.steps} steps agree, ${tally.ties} runs only if 'every' keeps its turn, ` +
            `${tally.excused} runs of random machines differ after a note that they may, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 ? 1 : 0;

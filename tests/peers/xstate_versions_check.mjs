// An export must do what its machine does on an old XState 5 and on a new one. Each case lists the expected states.
// Usage: node xstate_versions_check.mjs STATEYARD
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {Clock} from './xstate_engines.mjs';

const [stateyard] = process.argv.slice(2);
const here = path.dirname(fileURLToPath(import.meta.url));
const day = 86400e3;
const from = (state, rest) => ({
  variables: [{name: 'ok', type: 'bool'}, {name: 'n', type: 'int'}, {name: 'days', type: 'float', initial: 60}],
  states: [{name: 'A', ...state}, {name: 'B', transitions: [{on: 'back', to: 'A'}]}, {name: 'C'}], ...rest});
const region = (name, event) => ({name, states: [
  {name: `${name} busy`, transitions: [{on: event, to: `${name} over`}]}, {name: `${name} over`, kind: 'final'}]});

// A step is an event or a wait in milliseconds, and the state after it, if that matters.
const cases = {
  'a family': [from({transitions: [{on: 'hit', to: 'B'}]}), ['hitch', 'A'], ['hit.ice', 'B'], ['back', 'A'], ['hit', 'B']],
  'a guarded member of a family': [
    from({transitions: [{on: 'hit.fire', if: 'ok', to: 'C'}, {on: 'hit', to: 'B'}]}), ['hit.fire', 'B']],
  'a guarded exact name': [
    from({transitions: [{on: 'hit.fire', if: "eventName == 'hit.fire' && ok", to: 'C'}, {on: 'hit', to: 'B'}]}), ['hit.fire', 'B']],
  'a long after': [from({transitions: [{after: '2592000s', to: 'B'}]}), [30 * day - 1, 'A'], [1, 'B']],
  'a computed after that is left and started again': [
    from({transitions: [{after: 'days * 86400', to: 'C'}, {on: 'go', do: 'days = 70', to: 'B'}]}),
    [55 * day, 'A'], ['go', 'B'], ['back', 'A'], [70 * day - 1, 'A'], [1, 'C']],
  'a long every': [from({transitions: [{every: '2592000s', do: 'n++'}, {if: 'n == 3', to: 'B'}]}), [90 * day - 1, 'A'], [1, 'B']],
  'a long send': [from({entry: "send('go', days * 86400)", transitions: [{on: '*', to: 'B'}]}), [60 * day - 1, 'A'], [1, 'B']],
  'a long send that is cancelled': [
    from({entry: "send('go', 2592000s, 'id')", transitions: [{on: 'go', to: 'B'}, {on: 'stop', do: "cancel('id')"}]}),
    [29 * day, 'A'], ['stop', 'A'], [9 * day, 'A']],
  'a parallel region that finishes last': [
    from({kind: 'parallel', transitions: [{on: 'done.state.A', to: 'B'}],
          states: [region('R', 'r'), {name: 'Inner', kind: 'parallel', states: [region('S', 's'), region('T', 't')]}]}),
    ['r'], ['s'], ['t', 'B']],
};

let failed = 0;
for (const version of ['xstate5old', 'xstate']) {
  const {createActor, createMachine} = await import(version);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stateyard-versions-'));
  process.on('exit', () => fs.rmSync(folder, {recursive: true}));
  // An export's module imports 'xstate'.
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(path.join(here, '../node_modules', version), path.join(folder, 'node_modules/xstate'), 'junction');
  for (const [name, [machine, ...steps]] of Object.entries(cases)) {
    const stem = path.join(folder, name);
    fs.writeFileSync(`${stem}.machine.json`, JSON.stringify({stateyard: 1, name: 'Case', ...machine}));
    execFileSync(stateyard, ['export', `${stem}.machine.json`, '-o', `${stem}.xstate.json`], {stdio: 'pipe'});
    const module = fs.existsSync(`${stem}.xstate.mjs`) ? await import(pathToFileURL(`${stem}.xstate.mjs`)) : undefined;
    const config = JSON.parse(fs.readFileSync(`${stem}.xstate.json`, 'utf8'));
    const clock = new Clock(false);
    const actor = createActor(createMachine(config).provide(module?.implementations() ?? {}), {clock}).start();
    try {
      for (const [input, state] of steps) {
        if (typeof input === 'number')
          clock.advance(input);
        else
          actor.send({type: input});
        if (state)
          assert.equal(actor.getSnapshot().value, state, `after ${input} it is not in ${state}`);
      }
    } catch (error) {
      ++failed;
      console.error(`${name}, on ${version}: ${error.message}`);
    }
  }
}
console.log(`${Object.keys(cases).length} exports on two versions of XState 5: ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;

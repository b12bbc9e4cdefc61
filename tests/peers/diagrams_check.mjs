// Graphviz, PlantUML and Mermaid must accept our diagrams, and find in them the machine's own words and structure.
// Usage: node diagrams_check.mjs STATEYARD [FOLDER_TO_KEEP_THE_FILES_IN]
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {JSDOM} from 'jsdom';
import {diagramMachines} from './diagram_machines.mjs';
import {sampleMachines} from './sample_machines.mjs';

const [stateyard, kept] = process.argv.slice(2);
const folder = kept ?? fs.mkdtempSync(path.join(os.tmpdir(), 'stateyard-diagrams-'));
if (!kept)
  process.on('exit', () => fs.rmSync(folder, {recursive: true}));

// Mermaid cleans its labels with a browser's parser.
globalThis.window = new JSDOM().window;
globalThis.document = window.document;
const {default: mermaid} = await import('mermaid');

// Lines may be wrapped anywhere.
// eslint-disable-next-line no-control-regex -- they are what is looked for
const squashed = text => text.replace(/[\s\0-\x1f]/g, '');
const statesIn = state => (state.states ?? []).flatMap(child => [child, ...statesIn(child)]);
const transitionsIn = machine => [machine, ...statesIn(machine)].flatMap(state => state.transitions ?? []);
const arrowCount = machine => transitionsIn(machine).flatMap(transition => transition.to ?? []).length;

function assertShowsAllWords(drawn, machine, {namesChoices}) {
  const words = [
    ...statesIn(machine).flatMap(state =>
      [(namesChoices || state.kind !== 'choice') && state.name, state.entry, state.update, state.exit, state.note]),
    ...transitionsIn(machine).flatMap(transition => [transition.if, transition.do, transition.note]),
  ].filter(Boolean).map(squashed);
  const all = squashed(drawn.join(''));
  for (const word of new Set(words)) {
    const [found, wanted] = [all.split(word).length - 1, words.filter(other => other === word).length];
    assert(found >= wanted, `${JSON.stringify(word)} shows ${found} times, not ${wanted}`);
  }
}

function checkDot(stem, machine) {
  const run = spawnSync('dot', ['-Tjson', `${stem}.dot`], {encoding: 'utf8', maxBuffer: 1 << 28});
  assert.equal(run.status, 0, run.error ?? run.stderr);
  assert.doesNotMatch(run.stderr, /syntax|not inside|is inside|not found|already in/);
  const {objects, edges = []} = JSON.parse(run.stdout);
  const drawn = [...objects, ...edges].flatMap(part => part._ldraw_ ?? []).map(step => step.text ?? '');
  assertShowsAllWords(drawn, machine, {namesChoices: true});
  assert.equal(edges.filter(edge => edge.label || edge.xlabel).length, arrowCount(machine));
}

function checkPlantUml(stem, machine) {
  const svg = new window.DOMParser().parseFromString(fs.readFileSync(`${stem}.svg`, 'utf8'), 'text/html');
  const drawn = [...svg.querySelectorAll('text')].map(text => text.textContent);
  assert.doesNotMatch(drawn.join(' '), /\[From |An error has occured/, drawn.slice(-2).join(' '));
  assertShowsAllWords(drawn, machine, {namesChoices: false});
}

async function checkMermaid(stem, machine) {
  const text = fs.readFileSync(`${stem}.mmd`, 'utf8');
  await mermaid.parse(text);
  const {nodes, edges} = (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
  // This is how Mermaid holds an escaped character until it draws it.
  const plain = label => [label ?? []].flat().join('').replaceAll('<br>', '')
    .replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(code));
  assertShowsAllWords([...nodes, ...edges].map(part => plain(part.label) + plain(part.description)), machine,
                      {namesChoices: false});
  assert.equal(edges.filter(edge => edge.label).length, arrowCount(machine));

  const byId = new Map(nodes.map(node => [node.id, node]));
  const isState = node => /^s[1-9]\d*$/.test(node.id);
  const pathOf = node => !node ? '' :
    pathOf(byId.get(node.parentId)) + (!isState(node) ? '' : node.shape === 'choice' ? '/?' : `/${plain(node.label)}`);
  const marks = {history: '(H)', deepHistory: '(H*)'};
  const pathsIn = (state, at) => (state.states ?? []).flatMap(child => {
    const own = `${at}/${child.kind === 'choice' ? '?' : (marks[child.kind] ?? '') + child.name}`;
    return [own, ...pathsIn(child, own)];
  });
  assert.deepEqual(nodes.filter(isState).map(pathOf).map(squashed).sort(), pathsIn(machine, '').map(squashed).sort());
}

const machines = [...sampleMachines(stateyard, folder), ...diagramMachines(20)]
  .map(([name, machine]) => [path.join(folder, name), machine]);
for (const [stem, machine] of machines) {
  fs.writeFileSync(`${stem}.machine.json`, JSON.stringify(machine));
  for (const ending of ['dot', 'puml', 'mmd'])
    execFileSync(stateyard, ['export', `${stem}.machine.json`, '-o', `${stem}.${ending}`], {stdio: 'pipe'});
}
// One run for all, since Java is slow to start. A diagram that it refuses becomes a picture of the error.
const plantUml = spawnSync('plantuml', ['-tsvg', '-charset', 'UTF-8', ...machines.map(([stem]) => `${stem}.puml`)],
                           {stdio: 'inherit'});
assert.ifError(plantUml.error);

let failed = 0;
for (const [stem, machine] of machines) {
  for (const check of [checkDot, checkPlantUml, checkMermaid]) {
    try {
      await check(stem, machine);
    } catch (error) {
      ++failed;
      console.error(`${path.basename(stem)}, ${check.name}: ${error.message}`);
    }
  }
}
console.log(`Diagrams of ${machines.length} machines in 3 formats: ${failed} failed`);
process.exitCode = failed > 0 || plantUml.status !== 0 ? 1 : 0;

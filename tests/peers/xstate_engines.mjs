// Plays the same inputs on Stateyard and on XState. A trace has a step for the start and one for each input.
// An input is {send, fields}, {wait} in milliseconds, {set, value} or {answer, value}; an answer makes no step.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import * as five from 'xstate';
import * as four from 'xstate4';

function scenarioLine(input) {
  const text = JSON.stringify;
  if ('send' in input)
    return [`send ${text(input.send)}`, ...Object.entries(input.fields ?? {}).map(([k, v]) => `${k}=${text(v)}`)].join(' ');
  if ('wait' in input)
    return `wait ${input.wait}ms`;
  return 'set' in input ? `set ${input.set}=${text(input.value)}` : `returns ${input.answer} ${text(input.value)}`;
}

// Both engines draw these numbers, in this order, for a machine that has weights.
const fractions = Array.from({length: 5000}, (_, position) => position * 37 % 101 / 101);
const hasWeights = machine => JSON.stringify(machine).includes('"weight":');

// An import adds these variables, so the config that it came from does not have them.
const isAlwaysFlag = variable => variable['x-xstate']?.always;

export const scenarioOf = inputs => inputs.map(scenarioLine).join('\n') + '\n';

// XState has no run-time errors, so the trace ends before the first. Calls that give a result are left out, since the
// two engines try guards a different number of times.
export function playOnStateyard(stateyard, file, machine, inputs) {
  const output = fs.openSync(`${file}.out`, 'w');
  const input = (hasWeights(machine) ? `random ${fractions.join(' ')}\n` : '') + scenarioOf(inputs);
  const run = spawnSync(stateyard, ['run', file, '--json'], {input, stdio: ['pipe', output, output]});
  fs.closeSync(output);
  const printed = fs.readFileSync(`${file}.out`, 'utf8');
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`it does not run: ${run.error ?? printed}`);
  const actions = new Set((machine.functions ?? []).filter(one => !one.returns).map(one => one.name));
  const trace = [];
  let effects = [];
  for (const line of printed.split('\n')) {
    const [, name, values] = line.match(/^call: (.+?)\((.*)\)$/) ?? [];
    if (line.startsWith('{')) {
      const {active, variables, done} = JSON.parse(line);
      for (const {name} of (machine.variables ?? []).filter(isAlwaysFlag))
        delete variables[name];
      trace.push({active: active.sort(), variables, done, effects});
      effects = [];
    } else if (line.startsWith('log: ')) {
      effects.push(['log', line.slice('log: '.length)]);
    } else if (actions.has(name)) {
      effects.push([name, ...new Function(`return [${values}]`)()]);
    } else if (/\berror: /.test(line)) {
      break;
    }
  }
  return trace;
}

// XState's SimulatedClock jumps to the end of a wait, so a timer that starts on the way would start late.
export class Clock {
  now = 0;
  started = 0;
  timers = new Map();

  // With `keepsTurns`, an `every` that starts itself again keeps its turn among timers due together, as in Stateyard.
  constructor(keepsTurns) {
    this.keepsTurns = keepsTurns;
  }

  setTimeout(fire, delay) {
    // As in browsers and Node.js.
    if (delay > 2 ** 31 - 1)
      delay = 1;
    const event = this.keepsTurns && Object.values(this.system.getSnapshot()._scheduledEvents).at(-1).event.type;
    const repeats = event && event.includes('.every ') && event === this.firing?.event;
    const turn = repeats ? this.firing.turn : this.started;
    if (repeats)
      this.firing = undefined;
    this.timers.set(++this.started, {fire, event, turn, due: this.now + Math.round(delay * 1e6)});
    return this.started;
  }

  clearTimeout(id) {
    this.timers.delete(id);
  }

  advance(milliseconds) {
    const end = this.now + milliseconds * 1e6;
    for (let fired = 0; fired < 10000; ++fired) {
      const [id, timer] = [...this.timers].sort((a, b) => a[1].due - b[1].due || a[1].turn - b[1].turn)[0] ?? [];
      if (!timer || timer.due > end)
        break;
      this.timers.delete(id);
      this.now = timer.due;
      this.firing = timer;
      timer.fire();
      this.firing = undefined;
    }
    this.now = end;
  }
}

function leavesOf(value) {
  if (typeof value === 'string')
    return [value];
  return Object.entries(value).flatMap(([key, inner]) => {
    const below = leavesOf(inner);
    return below.length > 0 ? below.map(path => `${key}/${path}`) : [key];
  });
}

function startActor(version, config, provided, clock) {
  if (version === 4)
    return four.interpret(four.createMachine({...config, predictableActionArguments: true}, provided), {clock}).start();
  const actor = five.createActor(five.createMachine({...config, options: {maxIterations: 10000}}).provide(provided), {clock});
  actor.subscribe({error() {}});
  clock.system = actor.system;
  return actor.start();
}

// `implement(host, inputs)` gives the actions, guards and delays. The machine, in Stateyard's format, names the host's
// functions and the variables to compare.
export function playOnXState({config, implement, version = 5, keepsTurns = false}, machine, inputs) {
  let effects = [];
  const answers = {};
  const host = {log: line => effects.push(['log', line])};
  let draws = 0;
  if (hasWeights(machine))
    host.random = () => fractions[draws++];
  for (const {name, returns} of machine.functions ?? [])
    host[name] = returns ? () => answers[name] : (...values) => effects.push([name, ...values]);
  const variables = (machine.variables ?? []).filter(one => !isAlwaysFlag(one));
  const written = Object.fromEntries(variables.filter(one => one.input).map(({name}) => [name, config.context[name]]));
  const hearsUpdates = Object.keys(written).length > 0 || config.on?.['stateyard.update'];
  const clock = new Clock(keepsTurns);
  const trace = [];
  let actor;
  const note = () => {
    const {value, context, done, status, error} = actor.getSnapshot();
    if (status === 'error')
      throw error;
    const now = {...context, ...written};
    // Adding zero turns -0, which an int cannot be, into 0.
    const values = variables.map(({name}) => [name, typeof now[name] === 'number' ? now[name] + 0 : now[name]]);
    trace.push({active: leavesOf(value).sort(), variables: Object.fromEntries(values), done: done ?? status === 'done', effects});
    effects = [];
  };
  const send = event => trace.at(-1).done || actor.send(event);
  for (const input of inputs) {
    if ('answer' in input) {
      answers[input.answer] = input.value;
      continue;
    }
    if (!actor) {
      actor = startActor(version, config, implement(host, written), clock);
      note();
    }
    if ('send' in input)
      send({...input.fields, type: input.send});
    if ('set' in input)
      written[input.set] = input.value;
    if ('wait' in input && !trace.at(-1).done) {
      clock.advance(input.wait);
      if (hearsUpdates && actor.getSnapshot().status === 'active')
        send({type: 'stateyard.update', dt: input.wait / 1000});
    }
    note();
  }
  return trace;
}

// What the owner of a config would supply: each name leads to the host function of that name.
export function implementNames(version, machine) {
  return host => {
    const provided = {actions: {}, guards: {}, delays: {}};
    for (const {name, returns} of machine.functions ?? []) {
      const table = provided[{undefined: 'actions', bool: 'guards', float: 'delays'}[returns]];
      table[name] = (_, params) => host[name](...(version === 5 ? Object.values(params ?? {}) : []));
    }
    return provided;
  };
}

// JSON can only name XState's built-in actions and guards, so the real ones are put in their place.
export function withBuiltIns(version, config) {
  const makers = version === 4 ? {'xstate.assign': ({assignment}) => four.assign(assignment)} : {
    'xstate.raise': ({event, delay, id}) => five.raise(event, {delay, id}),
    'xstate.cancel': ({sendId}) => five.cancel(sendId),
    'xstate.assign': ({assignment}) => five.assign(assignment),
    'xstate.stateIn': ({stateValue}) => five.stateIn(stateValue),
    'xstate.and': ({guards}) => five.and(guards),
    'xstate.or': ({guards}) => five.or(guards),
    'xstate.not': ({guards}) => five.not(guards[0]),
  };
  return JSON.parse(JSON.stringify(config), (_, value) => makers[value?.type]?.(value.params ?? value) ?? value);
}

// Seeded random inputs, XState configs and Stateyard machines.

class Dice {
  constructor(seed) {
    this.state = 7919 * (seed + 1);
  }

  below(limit) {
    this.state = this.state * 48271 % 2147483647;
    return Math.floor(this.state / 64) % limit;
  }

  percent(share) {
    return this.below(100) < share;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  some(most, make) {
    return Array.from({length: this.below(most + 1)}, make);
  }
}

const statesIn = state => [state, ...(state.states ?? []).flatMap(statesIn)];

// Events that the machine names, waits, and new values for its inputs and for the host's answers.
export function randomInputs(machine, seed, count) {
  const dice = new Dice(seed);
  const valueOf = ({type, min = 0, max = 100}) => {
    if (type === 'int' || type === 'float')
      return Math.min(max, Math.ceil(min) + dice.pick([0, 1, 1, 2, 3, 5, 20, 50, 100]));
    return dice.pick(type === 'bool' ? [true, false] : machine.enums?.[type] ?? ['', 'a']);
  };
  const transitions = statesIn(machine).flatMap(state => state.transitions ?? []);
  // An event that is never named counts as the nearest that is, and a test of `eventName` would show that.
  const isTested = name => transitions.some(one => one.if?.includes(`eventName == '${name.replace('.*', '')}'`));
  const events = [...new Set(transitions.flatMap(one => one.on ?? []))]
    .filter(name => !/^(done|xstate)\b| waited /.test(name) && !(name.endsWith('.*') && isTested(name)))
    .map(name => name.replace('*', 'other'));
  const fieldsOf = name => machine.events?.find(event => event.name === name)?.fields ?? [];
  const asked = (machine.functions ?? []).filter(one => one.returns && one.body === undefined);
  const written = (machine.variables ?? []).filter(one => one.input);
  const answer = ({name, returns}) => ({answer: name, value: valueOf({type: returns, min: name === 'pause' ? 70 : 0})});
  const event = () => {
    const send = dice.pick(events) ?? 'none';
    return {send, fields: Object.fromEntries(fieldsOf(send).map(field => [field.name, valueOf(field)]))};
  };
  const next = () => {
    const roll = dice.below(100);
    // XState notices a new answer at the next event, and Stateyard at an update too.
    if (roll < 15 && asked.length > 0)
      return [answer(dice.pick(asked)), event()];
    if (roll < 30 && written.length > 0) {
      const variable = dice.pick(written);
      return {set: variable.name, value: valueOf(variable)};
    }
    return roll < 80 && events.length > 0 ? event() : {wait: dice.pick([20, 100, 250, 1000, 3000])};
  };
  return [...asked.map(answer), {wait: 0}, ...Array.from({length: count}, next).flat()];
}

// Nodes of {name, kind, parent, children}, the root first.
function randomTree(dice) {
  const nodes = [];
  const add = (parent, kind, depth) => {
    const node = {name: `s${nodes.length}`, kind, parent, children: []};
    nodes.push(node);
    parent?.children.push(node);
    if (kind !== 'compound' && kind !== 'parallel')
      return;
    for (let position = 0, count = 2 + dice.below(2); position < count; ++position) {
      if ((depth < 3 && nodes.length < 12 && dice.percent(35)) || (depth < 4 && kind === 'parallel' && dice.percent(95)))
        add(node, dice.percent(kind === 'parallel' ? 8 : 20) ? 'parallel' : 'compound', depth + 1);
      else
        add(node, kind === 'compound' && position > 0 && dice.percent(parent ? 30 : 8) ? 'final' : 'atomic', depth + 1);
    }
    if (parent && dice.percent(25))
      add(node, dice.pick(['history', 'deepHistory']), depth + 1);
  };
  add(undefined, dice.percent(15) ? 'parallel' : 'compound', 0);
  return nodes;
}

const isHistory = node => /history/i.test(node.kind);
const pathOf = node => node.parent ? [...pathOf(node.parent), node.name] : [];
const below = node => node.children.flatMap(child => [child, ...below(child)]);
const plainChildren = node => node.children.filter(child => !isHistory(child));
const eventNames = seed => ['a', 'a', 'b', 'b', 'c', 'c', 'd', 'a.x', 'a.*', ...(seed % 4 === 0 ? ['*'] : [])];

// Mostly nearby, and seldom from one region to another, as in a real machine.
function randomTarget(dice, source, nodes) {
  if (source.kind === 'parallel' && source.parent && dice.percent(85))
    return dice.pick(source.parent.children);
  if (source.children.length > 0 && (!source.parent || source.parent.kind === 'parallel' || dice.percent(30)))
    return dice.pick(below(source));
  return dice.percent(85) ? dice.pick(source.parent.children) : dice.pick(nodes.slice(1));
}

export function randomConfig(version, seed) {
  const dice = new Dice(seed);
  const nodes = randomTree(dice);
  let actionCount = 0;
  const action = () => `act${++actionCount}`;
  const idOf = node => `#${['m', ...pathOf(node)].join('.')}`;
  const spell = (source, target) => {
    const start = [source, source.parent].find(node => node && below(node).includes(target));
    if (!start || dice.percent(20))
      return idOf(target);
    return (start === source ? '.' : '') + pathOf(target).slice(pathOf(start).length).join('.');
  };
  const transition = (source, event) => {
    const config = {actions: [action()]};
    if (dice.percent(80))
      config.target = spell(source, randomTarget(dice, source, nodes));
    if (dice.percent(35))
      config[version === 4 ? 'cond' : 'guard'] = dice.pick(['g1', 'g2', 'g3']);
    if (dice.percent(10)) {
      const stateValue = idOf(dice.pick(nodes.slice(1).filter(node => !isHistory(node))));
      Object.assign(config, version === 4 ? {in: stateValue} : {guard: {type: 'xstate.stateIn', params: {stateValue}}});
    }
    if (config.target && source.parent && dice.percent(25))
      config[version === 4 ? 'internal' : 'reenter'] = dice.percent(version === 4 ? 50 : 80);
    if (version === 5 && event === 'c' && dice.percent(30))
      config.actions.push({type: 'xstate.raise', params: {event: {type: 'd'}, ...(dice.percent(50) && {delay: 130})}});
    return dice.percent(5) ? {} : config;
  };
  const candidates = (source, event) => [transition(source, event), ...dice.some(1, () => transition(source, event))];
  const build = node => {
    if (isHistory(node)) {
      const fallback = dice.percent(40) && {target: dice.pick(plainChildren(node.parent)).name};
      return {type: 'history', history: node.kind === 'history' ? 'shallow' : 'deep', ...fallback};
    }
    const config = {type: node.kind, ...(dice.percent(70) && {entry: action(), exit: action()})};
    if (node.kind === 'final')
      return config;
    const names = eventNames(seed).filter(name => version === 5 || name !== 'a.*');
    config.on = Object.fromEntries(dice.some(node.children.length > 0 ? 2 : 4, () => dice.pick(names))
      .map(event => [event, candidates(node, event)]));
    if (dice.percent(15))
      config.after = {[dice.pick([100, 300, 1000, 'pause'])]: candidates(node)};
    const later = node.parent?.kind === 'compound' && node.parent.children[node.parent.children.indexOf(node) + 1];
    if (later && !isHistory(later) && dice.percent(12))
      config.always = {target: later.name, actions: action(), [version === 4 ? 'cond' : 'guard']: 'g3'};
    if (node.parent && below(node).some(inner => inner.kind === 'final') && dice.percent(70))
      config.onDone = transition(node);
    if (node.kind === 'compound')
      config.initial = dice.pick(node.children.filter(child => !isHistory(child) && child.kind !== 'final')).name;
    if (node.children.length > 0)
      config.states = Object.fromEntries(node.children.map(child => [child.name, build(child)]));
    return config;
  };
  return {id: 'm', ...(version === 4 && {predictableActionArguments: true}), ...build(nodes[0])};
}

export function randomMachine(seed) {
  const dice = new Dice(seed);
  const nodes = randomTree(dice);
  let blockCount = 0;
  const test = () => dice.pick(['sense()', '!sense()', 'n % 2 == 0', 'hp > 2 || lit', 'lit',
                                `In('${dice.pick(nodes.slice(1).filter(node => !isHistory(node))).name}')`]);
  const block = () => [`note(${++blockCount})`, ...dice.some(1, () => dice.pick([
    'n++', 'n++', 'hp -= 2', 'hp = n', 'log(n, hp)', `if (${test()}) n += 2; else hp++`, 'cancel(\'id\')',
    `if (fuel > 0) { fuel--; ${dice.pick(['raise(\'b\')', 'send(\'c\')', 'send(\'d\', 130ms, \'id\')'])} }`,
  ]))].join('; ');
  const transition = (source, trigger) => ({
    ...trigger,
    do: block(),
    ...(dice.percent(35) && {if: test()}),
    ...(dice.percent(80) && {to: randomTarget(dice, source, nodes).name, internal: dice.percent(30)}),
  });
  const trigger = node => {
    if (dice.percent(15))
      return dice.percent(80) ? {after: dice.pick(['100ms', '300ms', '1s', 'hp * 70ms'])} : {every: '333.3ms'};
    if (node.parent && node.children.length > 0 && dice.percent(30))
      return {on: `done.state.${node.name}`};
    return {on: [...new Set([dice.pick(eventNames(seed)), ...dice.some(1, () => dice.pick(eventNames(seed)))])]};
  };
  const build = node => {
    const state = {name: node.name, ...(node.kind !== 'atomic' && node.kind !== 'compound' && {kind: node.kind})};
    if (isHistory(node)) {
      const to = dice.pick(below(node.parent).filter(inner => !isHistory(inner))).name;
      return {...state, transitions: dice.some(1, () => ({to, ...(dice.percent(30) && {do: block()})}))};
    }
    Object.assign(state, dice.percent(70) && {entry: block(), exit: block()}, dice.percent(10) && {update: block()});
    state.transitions = node.kind === 'final' ? [] : dice.some(4, () => transition(node, trigger(node)));
    if (node.kind === 'atomic' && dice.percent(12))
      state.transitions.push({...transition(node), if: `fuel > 0 && (${test()})`, do: 'fuel--'});
    if (node.kind === 'compound' && dice.percent(30))
      state.initial = dice.pick(dice.percent(70) ? node.children : below(node)).name;
    if (node.kind === 'compound' && dice.percent(10))
      state.initialDo = block();
    return {...state, ...(node.children.length > 0 && {states: node.children.map(build)})};
  };
  return {
    stateyard: 1,
    variables: [
      {name: 'n', type: 'int'},
      {name: 'hp', type: 'int', initial: 3, min: 1, max: 5, clamp: true},
      {name: 'lit', type: 'bool', input: true},
      {name: 'fuel', type: 'int', initial: 3, max: 5, clamp: true, input: true},
    ],
    functions: [{name: 'note', parameters: [{name: 'block', type: 'int'}]}, {name: 'sense', returns: 'bool'}],
    ...build(nodes[0]),
  };
}

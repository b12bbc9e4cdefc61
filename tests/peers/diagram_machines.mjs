// The machines that diagrams are tried on besides the samples: one of awkward texts, and seeded random ones.

const awkwardTexts = [
  'two words', 'say "hi"', "it's", 'a<b>c</b>', '<<fork>>', 'R&D', '&amp;', '&#35;', '#35;', '#red', 'a;b', 'a: b',
  'a:::b', '%% hush', '%%{init}%%', '%date()', '{', '}', 'a\\', '\\n', '\\N', 'one\ntwo', 'bell\u0007', '$x $$y$$',
  '**bold**', '__under__', '*star*', '`tick`', '~tilde~', '--', '-->', '[*]', '[[choice]]', '[a](b)', '= big', '1. one',
  '- dash', '..dots..', '|a|b|', '!include x', '@enduml', 'state', 'note', 'end note', 'as', 'direction LR', 'style a:#b;',
  'digraph', '<U+0041>', '<&star>', '“curly” «angle»', 'Дверь', '扉が開く', 'باب', 'é🚪',
];
// A state's name cannot hold these.
const awkwardCode = ['a // b', "a /' b", "b '/ a", 'http://a.example'];

const asName = text => text.replaceAll('/', '∕');

// Each text is a name, code, a guard and a note, on a plain state and on one with children.
function awkward(texts) {
  const states = texts.flatMap((text, position) => [
    {name: asName(text), entry: text, note: text, transitions: [{on: 'go', if: text, note: text, to: `/p${position}`}]},
    {name: `p${position}`, states: [{name: asName(text), exit: text, note: text, states: [{name: 'inner'}]}]},
  ]);
  return {stateyard: 1, name: texts.slice(0, 3).join(' ').replaceAll('/', ''), states};
}

function random(seed) {
  const below = limit => (seed = seed * 48271 % 2147483647) % limit;
  const pick = list => list[below(list.length)];
  const all = [];
  const fill = (state, at, depth) => {
    state.states = Array.from({length: 2 + below(2)}, (_, position) => {
      const child = {name: `${asName(pick(awkwardTexts))} n${all.length}`};
      const own = `${at}/${child.name}`;
      all.push({state: child, at: own});
      if (depth < 3 && below(5) < 2)
        fill(Object.assign(child, below(3) === 0 && {kind: 'parallel'}), own, depth + 1);
      else if (position > 0 && below(2) === 0)
        child.kind = pick(['final', 'history', 'deepHistory', 'choice']);
      if (below(4) === 0)
        child.note = pick(awkwardTexts);
      if (below(4) === 0)
        child.view = {x: 0, y: 0, w: 100, h: 60, color: '#e5484d'};
      return child;
    });
    if (below(4) === 0)
      state.initial = pick(all.filter(one => one.at.startsWith(`${at}/`))).at;
  };
  const machine = {stateyard: 1, name: 'Random', ...(below(4) === 0 && {kind: 'parallel'})};
  fill(machine, '', 1);
  for (let left = all.length; left > 0; --left) {
    const source = below(10) === 0 ? machine : pick(all).state;
    const to = Array.from({length: pick([0, 1, 1, 1, 1, 2])}, () => pick(all).at);
    (source.transitions ??= []).push({on: `e${left}`, do: pick(awkwardTexts), ...(to.length > 0 && {to})});
  }
  return machine;
}

// Pairs of a name and a machine file's content.
export function diagramMachines(randomCount) {
  const texts = [...awkwardTexts, ...awkwardCode];
  const batch = 10;
  return [
    ['marked-up-name', {stateyard: 1, name: '<a href="x"> it\'s %%{init: {}}%% \u009f <b', states: [{name: 'A'}]}],
    ['empty', {stateyard: 1, name: 'Empty', states: []}],
    ...Array.from({length: Math.ceil(texts.length / batch)}, (_, n) =>
      [`awkward-${n}`, awkward(texts.slice(n * batch, (n + 1) * batch))]),
    ...Array.from({length: randomCount}, (_, n) => [`random-${n}`, random(7919 * (n + 1))]),
  ];
}

// Configs whose meaning differs from SCXML's, or between XState's versions. Each must import without a warning of that.

const marked = (name, rest) => ({entry: `enter${name}`, exit: `leave${name}`, ...rest});
const compound = (name, states, rest) => marked(name, {initial: Object.keys(states)[0], states, ...rest});
const parallel = (name, states, rest) => marked(name, {type: 'parallel', states, ...rest});
const machine = (states, rest) => ({id: 'm', initial: Object.keys(states)[0], states, ...rest});
const pair = (name, event) => compound(name, {
  one: marked(`${name}1`, {on: {[event]: 'two'}}),
  two: marked(`${name}2`, {on: {[event]: 'one'}}),
});
const builtIn = (type, params) => ({type: `xstate.${type}`, params});

export const version5 = {
  reentry: machine({
    a: compound('A', {x: marked('X', {on: {next: 'y', up: '#m.a'}}), y: marked('Y', {on: {same: 'y'}, after: {250: 'x'}})}, {
      on: {self: 'a', child: '.y', path: 'a.y', again: {target: 'a', reenter: true}, anew: {target: '.y', reenter: true}},
      after: {3000: {actions: 'late'}},
    }),
  }),
  forbidden: machine({
    a: compound('A', {x: {on: {one: {}, two: [], three: {guard: 'busy'}, next: 'y'}}, y: {on: {next: 'x'}}},
                {on: {one: 'b', two: 'b', three: 'b'}}),
    b: {on: {next: 'a'}},
  }),
  wildcards: machine({
    a: {on: {'*': {actions: 'any'}, 'key.*': {actions: 'anyKey', guard: 'keys'}, 'key.up.*': {actions: 'anyUp'},
             'key.down': {actions: 'down', guard: 'armed'}, 'key': {actions: 'bare'}, 'next': 'b'}},
    b: {on: {'key': 'a', 'key.down.hard': {actions: 'hard'}}},
  }),
  timers: machine({
    a: marked('A', {after: {1000: [{guard: 'ready', actions: 'nudge'}, {target: 'b'}], 100: {actions: 'tick'}}, on: {go: 'b'}}),
    b: marked('B', {after: {pause: [{guard: 'ready', target: 'a'}, {target: 'c'}]}}),
    c: {after: {0.5: {actions: 'soon'}, 300: [{guard: 'ready', target: 'b'}, {target: 'a'}]}},
  }),
  always: machine({
    idle: {on: {go: 'judge'}},
    judge: marked('Judge', {always: [{guard: 'good', target: 'won'}, {guard: 'bad', target: 'lost'}]}),
    won: {on: {go: 'idle'}},
    lost: {always: {target: 'idle', actions: 'sigh'}},
  }),
  stayingAlways: machine({
    a: compound('A', {
      x: {always: [{guard: 'due', actions: 'tick'}, {guard: 'bored', target: 'y'}], on: {poke: {actions: 'ouch'}}},
      y: {always: {target: 'y', actions: 'tock'}, on: {back: 'x'}, after: {300: {actions: 'late'}}},
    }, {always: {guard: 'tired', target: 'b'}, on: {rest: 'b'}}),
    b: {on: {wake: 'a'}},
  }),
  history: machine({
    off: {on: {shallow: 'on.last', deep: '#deep', fresh: 'on'}},
    on: compound('On', {
      p: {...pair('P', 'flip'), on: {swap: 'q'}},
      q: {...pair('Q', 'flip'), on: {swap: 'p'}},
      last: {type: 'history', target: 'q'},
      all: {id: 'deep', type: 'history', history: 'deep'},
    }, {on: {off: 'off'}}),
  }),
  done: machine({
    work: parallel('Work', {
      l: compound('L', {busy: {on: {left: 'end'}}, end: marked('End', {type: 'final'})}, {onDone: {actions: 'leftDone'}}),
      r: compound('R', {busy: {on: {right: 'end'}}, end: {type: 'final'}}),
    }, {onDone: [{guard: 'again', target: 'work', reenter: true}, {target: 'over'}]}),
    over: marked('Over', {type: 'final'}),
  }, {exit: 'goodbye'}),
  regions: machine({
    both: parallel('Both', {l: pair('L', 'flip'), r: compound('R', {calm: {on: {poke: {actions: 'ouch'}, hush: 'deaf'}}, deaf: {}})},
                   {on: {poke: 'away', flip: {actions: 'unheard'}}}),
    away: {on: {back: 'both', aim: {target: ['both.l.two', 'both.r.deaf']}}},
  }),
  builtIns: machine({
    a: {
      entry: builtIn('raise', {event: {type: 'ring'}, delay: 1000, id: 'bell'}),
      on: {
        hush: {actions: builtIn('cancel', {sendId: 'bell'})},
        ring: {target: 'b', actions: [builtIn('assign', {assignment: {rung: true, count: 2.5}}), {type: 'chime', params: {times: 2, tune: 'low'}}]},
        ask: {guard: builtIn('and', {guards: ['awake', builtIn('not', {guards: ['busy']})]}), actions: builtIn('raise', {event: {type: 'ring'}})},
      },
    },
    b: {after: {2000: 'a'}},
  }, {context: {rung: false, count: 0}}),
};

export const version4 = {
  reentry: machine({
    a: compound('A', {x: marked('X', {on: {next: 'y'}}), y: marked('Y', {on: {same: 'y', next: {target: 'x', cond: 'ready'}}})},
                {on: {self: 'a', path: 'a.y', anew: {target: '.y', internal: false}}}),
  }),
  transient: machine({
    idle: {onEntry: 'rest', on: [{event: 'go', target: 'judge'}, {event: '*', actions: 'other'}]},
    judge: {on: {'': [{cond: 'good', target: 'won'}, {target: 'idle'}]}},
    won: {onExit: 'bow', on: {go: 'idle'}},
  }),
  inState: {id: 'm', type: 'parallel', states: {
    power: pair('Power', 'flip'),
    lamp: compound('Lamp', {dark: {on: {press: {target: 'lit', in: '#m.power.two'}}}, lit: {after: [{delay: 1000, target: 'dark'}]}}),
  }},
};

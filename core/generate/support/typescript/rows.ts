// The rows in which a machine describes its states, timers and variables.

const Shape = { Leaf: 0, Final: 1, Compound: 2, Parallel: 3, History: 4, DeepHistory: 5 };
// As a save numbers them. The last is for a constant that is as its machine declares it.
const Kind = { Flag: 0, Whole: 1, Real: 2, Text: 3, Choice: 4, Set: 5, Table: 6, List: 7, Unchanged: 8 };
const Status = { Unstarted: 0, Running: 1, Finished: 2 };

// States are in document order, so those inside one follow it, up to its last. State 0 is the machine itself.
// There is a lane for each leaf that can be active at once, which holds the deepest active state in it.
interface StateRow {
    parent: number;
    last: number;
    shape: number;
    lane: number;
    lanes: number;
    path: string;
    identity: string;
}

// An initial state of another, or a default of a history state.
interface StartRow {
    state: number;
    start: number;
}

interface TimerRow {
    transition: number;
    state: number;
    repeats: boolean;
    identity: string;
    trigger: string;
}

// A variable, or a field of an event. A collection has its kind and limits for each item.
interface CellRow {
    name: string;
    identity: string;
    kind: number;
    least: number;
    most: number;
    choices: string[];
    owner: number;
    key: number;
    isConstant?: boolean;
    collection?: number;
    capacity?: number;
    keys?: string[];
}

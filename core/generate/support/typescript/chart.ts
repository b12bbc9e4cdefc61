// Questions about the machine's tables.

function clamped(cell: CellRow, value: number): number {
    return value < cell.least ? cell.least : cell.most < value ? cell.most : value;
}

function isWithin(outer: number, inner: number): boolean {
    return outer <= inner && inner <= states[outer].last;
}

function holds(outer: number, inner: number): boolean {
    return outer !== inner && isWithin(outer, inner);
}

function isActiveIn(active: number[], state: number): boolean {
    return isWithin(state, active[states[state].lane]);
}

function isHistory(state: number): boolean {
    return states[state].shape >= Shape.History;
}

// A history state's record has a slot for a child, or one for each lane of its parent.
function slotsOf(state: number): number {
    return states[state].shape === Shape.DeepHistory ? states[states[state].parent].lanes : Number(isHistory(state));
}

// By the whole path, and by each end of it that no other path has.
function indexOfPaths(paths: string[]): Map<string, number> {
    const index = new Map<string, number>();
    paths.forEach((path, position) => {
        for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
            index.set(path.slice(slash + 1), index.has(path.slice(slash + 1)) ? -1 : position);
    });
    paths.forEach((path, position) => index.set(path, position));
    return index;
}

function positionIn(index: Map<string, number>, kind: string, name: string): number {
    const position = index.get(name);
    if (position === undefined)
        throw new RangeError(`${machineName} has no ${kind} '${name}'`);
    if (position < 0)
        throw new RangeError(`${machineName} has more than one ${kind} '${name}'; give more of its path`);
    return position;
}

const stateIndex = indexOfPaths(states.map((row) => row.path));
const variableIndex = indexOfPaths(variableRows.map((row) => row.name));
const eventIndex = new Map(events.map((name, event) => [name, event]));
const fieldsByEvent: CellRow[][] = events.map(() => []);
fieldRows.forEach((field) => fieldsByEvent[field.owner].push(field));

// An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
function nearestEvent(name: string): number {
    return eventIndex.get(name) ?? nearestEvent(name.slice(0, Math.max(name.lastIndexOf("."), 0)));
}

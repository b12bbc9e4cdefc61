// States that can be active together, gathered one by one.
class Configuration {
    readonly lanes = new Array<number>(laneCount).fill(0);

    constructor(top: number) {
        this.lanes[states[top].lane] = top;
    }

    // The child that holds a gathered state, or 0.
    childOf(state: number): number {
        const { lane, lanes } = states[state];
        for (const deepest of this.lanes.slice(lane, lane + lanes)) {
            for (let inner = deepest; holds(state, inner); inner = states[inner].parent) {
                if (states[inner].parent === state)
                    return inner;
            }
        }
        return 0;
    }

    // With its ancestors. False if it excludes a state that is there already.
    add(state: number): boolean {
        let known = state;
        while (!isActiveIn(this.lanes, known))
            known = states[known].parent;
        if (known !== state && states[known].shape === Shape.Compound && this.childOf(known) !== 0)
            return false;
        for (let inner = state; inner !== known; inner = states[inner].parent)
            this.lanes[states[inner].lane] = Math.max(this.lanes[states[inner].lane], inner);
        return true;
    }

    // Adds initial states wherever nothing is active inside a state.
    complete(state: number): void {
        if (states[state].last === state)
            return;
        if (this.childOf(state) === 0)
            this.addStarts(state);
        if (states[state].shape === Shape.Compound)
            this.complete(this.childOf(state));
        for (const region of this.regionsOf(state)) {
            this.add(region);
            this.complete(region);
        }
    }

    isDone(state: number): boolean {
        if (states[state].shape === Shape.Parallel)
            return this.regionsOf(state).every((region) => this.isDone(region));
        const deepest = states[this.lanes[states[state].lane]];
        return deepest.shape === Shape.Final && deepest.parent === state;
    }

    private regionsOf(state: number): number[] {
        const regions: number[] = [];
        const { shape, last } = states[state];
        for (let child = state + 1; shape === Shape.Parallel && child <= last; child = states[child].last + 1) {
            if (!isHistory(child))
                regions.push(child);
        }
        return regions;
    }

    private addStarts(state: number): void {
        for (const { start } of starts.filter((row) => row.state === state)) {
            if (isHistory(start))
                this.addStarts(start);
            else
                this.add(start);
        }
    }
}

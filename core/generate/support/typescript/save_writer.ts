// Writes the format that the manual's page on the save format describes.

function isSameHeld(left: Held, right: Held): boolean {
    if (!Array.isArray(left) || !Array.isArray(right))
        return Object.is(left, right);
    return left.length === right.length && left.every((item, position) => Object.is(item, right[position]));
}

class SaveWriter extends ByteWriter {
    // The initial values are those of an instance that has not started.
    write(contents: Contents, initial: Held[]): Uint8Array {
        this.whole(saveMagic, 4);
        this.whole(1, 4);
        this.text(machineIdentity);
        this.flag(contents.status !== Status.Unstarted);
        this.chains(contents.active);
        this.histories(contents.history);
        this.list(variableRows, (cell, position) => {
            if (!cell.isConstant || !isSameHeld(contents.variables[position], initial[position]))
                return this.value(cell.identity, cell, contents.variables[position]);
            this.text(cell.identity);
            this.whole(Kind.Unchanged, 1);
        });
        if (this.flag(usesRandom))
            this.long(contents.random);
        this.list(contents.entries, (entry) => this.entry(entry));
        this.idleParts(contents);
        if (this.flag(keepsLastEvent))
            this.message(contents.lastEvent);
        this.list(contents.active.filter((leaf) => states[leaf].shape === Shape.Final),
                  (leaf) => this.text(states[leaf].identity));
        this.long(hashOf(this.bytes, this.bytes.length));
        return Uint8Array.from(this.bytes);
    }

    private chains(innermost: number[]): void {
        this.list(innermost.filter((state) => state !== 0), (first) => {
            const chain: string[] = [];
            for (let state = first; state !== 0; state = states[state].parent)
                chain.push(states[state].identity);
            this.list(chain, (identity) => this.text(identity));
        });
    }

    private histories(history: number[]): void {
        let slot = 0;
        const records = states.map((row, state) => ({ row, slots: history.slice(slot, slot += slotsOf(state)) }));
        this.list(records.filter(({ slots }) => slots[0] > 0), ({ row, slots }) => {
            this.text(row.identity);
            this.chains(slots);
        });
    }

    private entry(entry: Entry): void {
        this.long(entry.left);
        const timer = timers.find((row) => row.transition === entry.timer);
        this.flag(timer !== undefined);
        if (timer !== undefined) {
            this.text(timer.identity);
            this.text(timer.trigger);
            return this.long(entry.period);
        }
        if (this.flag(entry.cancelId >= 0))
            this.text(cancelIds[entry.cancelId]);
        this.message(entry.message);
    }

    // A few states that are not active follow the spent timers, to tell this machine from another.
    private idleParts({ status, active, entries }: Contents): void {
        const isActive = (state: number) => status !== Status.Unstarted && isActiveIn(active, state);
        const spent = timers.filter((row) => isActive(row.state) && !entries.some((one) => one.timer === row.transition));
        const inactive = states.filter((_, state) => state > 0 && !isActive(state)).slice(0, 8);
        this.list([...spent, ...inactive], (row) => this.text(row.identity));
    }
}

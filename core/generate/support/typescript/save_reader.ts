// Reads a save, and fits it to the machine as it is now.

const statesByIdentity = new Map(states.map((row, state) => [row.identity, state]));

function findState(identity: string): number {
    return statesByIdentity.get(identity) ?? 0;
}

function findTimer(identity: string): number {
    return timers.map((row) => row.identity).lastIndexOf(identity);
}

class SaveReader extends ByteReader {
    readonly changes: string[] = [];
    readonly mostLeft: Time[] = []; // for each timer that is yet to start; otherwise -1
    private readonly contents: Contents;
    private delayed = 0;
    private sharedParts = 0;
    private sharedVariables = 0;
    private lostParts = 0;

    // The contents are those of an instance that has not started.
    constructor(bytes: Uint8Array, contents: Contents) {
        super(bytes);
        this.contents = contents;
    }

    // Gives why the save is refused, or nothing.
    read(): string {
        if (this.whole(4) !== saveMagic)
            return "this is no Stateyard save";
        const body = this.at = this.end < 12 ? 4 : this.end - 8;
        if (this.long() !== hashOf(this.bytes, body))
            return "the save is damaged or cut short: its checksum is wrong";
        this.at = 4;
        this.end = body;
        const version = this.whole(4);
        if (version > 1)
            return `the save is of version ${version}, which needs a later Stateyard`;
        const machine = this.text();
        const isOwnName = machine === machineName || machine === machineIdentity;
        if (!isOwnName)
            this.changes.push(`the save is of a machine called '${machine}'`);
        this.readParts();
        if (version !== 1 || !this.isSound || this.at !== this.end)
            return "the save is damaged: its parts do not follow the format";
        const unshared = this.lostParts + variableRows.length - this.sharedVariables;
        if (!isOwnName && unshared > 0 && unshared >= this.sharedParts + this.sharedVariables)
            return `the save is of another machine, called '${machine}'`;
        return "";
    }

    private isStarted(): boolean {
        return this.contents.status !== Status.Unstarted;
    }

    private count(isShared: boolean): void {
        this.sharedParts += Number(isShared);
        this.lostParts += Number(!isShared);
    }

    private readParts(): void {
        const contents = this.contents;
        const wasStarted = this.flag();
        const leaves = this.readChains();
        leaves.flat().forEach((identity) => this.count(findState(identity) !== 0));
        if (wasStarted) {
            const active = this.gather(leaves, 0, "");
            active.complete(0);
            contents.active = active.lanes;
            contents.status = active.isDone(0) ? Status.Finished : Status.Running;
        }
        this.list(() => this.readHistory());
        this.list(() => this.readVariable());
        if (this.flag())
            contents.random = this.long();
        for (const { state } of timers)
            this.mostLeft.push(wasStarted && isActiveIn(contents.active, state) ? Infinity : -1);
        this.list(() => {
            const left = this.duration();
            return this.flag() ? this.readTimer(left) : this.readDelayed(left);
        });
        this.list(() => this.readSpentTimer());
        if (this.flag())
            this.readLastEvent();
        const wereFinal = this.list(() => findState(this.text()));
        for (const leaf of contents.active.filter((one) => states[one].shape === Shape.Final && !wereFinal.includes(one)))
            this.changes.push(`${named("state", states[leaf].path)} is final now, but no done event is raised for it`);
    }

    private readChains(): string[][] {
        return this.list(() => this.list(() => this.text()));
    }

    // Each chain gives its innermost state that is still inside `top`.
    private gather(chains: string[][], top: number, aside: string): Configuration {
        const gathered = new Configuration(top);
        for (const chain of chains) {
            const link = chain.map(findState).findIndex((state) => holds(top, state) && !isHistory(state));
            const survivor = link < 0 ? top : findState(chain[link]);
            const lost = named("state", chain[0] ?? "") + aside;
            const fresh = survivor === 0 ? "the machine" : named("state", states[survivor].path);
            if (!gathered.add(survivor))
                this.changes.push(`${lost} can no longer be active together with the others`);
            else if (link !== 0 && chain.length > 0)
                this.changes.push(`${lost} is gone, so ${fresh} starts afresh`);
        }
        return gathered;
    }

    private readHistory(): void {
        const identity = this.text();
        const chains = this.readChains();
        const history = findState(identity);
        if (this.isStarted() && !isHistory(history))
            this.changes.push(`${named("history state", identity)} is gone`);
        if (!this.isStarted() || !isHistory(history))
            return;
        let slot = 0;
        for (let state = 0; state < history; ++state)
            slot += slotsOf(state);
        const { parent, path, shape, lane } = states[history];
        const inside = this.gather(chains, parent, `, which ${named("history state", path)} remembered,`);
        if (inside.childOf(parent) === 0 || this.contents.history[slot] !== 0)
            return;
        inside.complete(parent);
        for (let at = 0; at < slotsOf(history); ++at)
            this.contents.history[slot + at] = shape === Shape.DeepHistory ? inside.lanes[lane + at] : inside.childOf(parent);
    }

    private readVariable(): void {
        const saved = this.value();
        const variable = variableRows.findIndex((cell) => cell.identity === saved.name);
        if (variable < 0) {
            ++this.lostParts;
            this.changes.push(`${named("variable", saved.name)} is gone`);
            return;
        }
        ++this.sharedVariables;
        const cell = variableRows[variable];
        const all = this.contents.variables;
        all[variable] = new ValueFitter(this.changes).place(cell, saved, all[variable], named("variable", cell.name));
    }

    private readTimer(left: Time): void {
        const identity = this.text();
        const trigger = this.text();
        const period = this.duration();
        const timer = findTimer(identity);
        if (timer >= 0 && this.mostLeft[timer] >= 0) {
            const row = timers[timer];
            const isUnchanged = row.trigger === trigger && row.repeats === period > 0;
            if (isUnchanged)
                this.contents.entries.push({ left, period, timer: row.transition, cancelId: -1, message: noMessage });
            this.mostLeft[timer] = isUnchanged ? -1 : left;
        } else if (this.isStarted()) {
            this.changes.push(`${named("timer", identity)} is gone, or its state is not active`);
        }
    }

    private readSpentTimer(): void {
        const identity = this.text();
        const timer = findTimer(identity);
        if (timer >= 0)
            this.mostLeft[timer] = -1;
        this.count(timer >= 0 || findState(identity) !== 0);
    }

    private readFields(event: number, name: string, changes: string[]): Message {
        const message = new Message(event);
        for (const field of fieldsByEvent[event].filter(({ kind }) => kind === Kind.Whole || kind === Kind.Real))
            putField(message, field, clamped(field, 0));
        for (const given of this.list(() => this.value())) {
            const field = fieldsByEvent[event].find((one) => one.name === given.name);
            const subject = `${named("field", given.name)} of ${named("delayed event", name)}`;
            if (field === undefined)
                changes.push(`${subject} is gone`);
            else
                putField(message, field, new ValueFitter(changes).place(field, given, fieldOf(message, field), subject) as Scalar);
        }
        return message;
    }

    private readDelayed(left: Time): void {
        const cancelId = this.flag() ? cancelIds.indexOf(this.text()) : -1;
        const name = this.text();
        const known = eventIndex.get(name) ?? 0;
        if (this.isStarted() && known > 0 && this.delayed++ < delayedCapacity) {
            const message = this.readFields(known, name, this.changes);
            this.contents.entries.push({ left, period: 0, timer: -1, cancelId, message });
            return;
        }
        this.readFields(0, name, []);
        const why = known > 0 ? "has no room for it" : "no longer knows it";
        if (this.isStarted())
            this.changes.push(`${named("delayed event", name)} is dropped: the machine ${why}`);
    }

    // What the machine has already acted on is no loss.
    private readLastEvent(): void {
        const name = this.text();
        const last = this.contents.lastEvent = this.readFields(nearestEvent(name), name, []);
        if (readsEventName && name !== events[last.eventId] && fits(name))
            last.eventName = name;
    }
}

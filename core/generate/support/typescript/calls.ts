// Each call from the game into the machine, and what is copied in and out between calls.
abstract class Calls extends Services {
    isRefusingSave = false; // a listener for faults may well try to save too

    abstract resetCall(): void;
    abstract start(): void;
    abstract receive(): void;
    abstract update(time: Time): void;
    abstract finish(): void;
    abstract restartTimer(timer: number): void;
    abstract accepts(message: Message): boolean;
    abstract messageFor(event: number): Message;
    // The key is ignored unless the variable is a collection.
    abstract assign(variable: number, key: number, value: Scalar): boolean;
    abstract clear(variable: number): boolean;

    private beginCall(): void {
        this.isInCall = true;
        this.hasFaulted = this.hasTaken = false;
        if (this.waiting > 0)
            this.waiting = this.sent.length = this.raised.length = 0;
        if (!keepsLastEvent)
            this.current = noMessage;
        this.resetCall();
    }

    private outcome(): Outcome {
        return this.hasFaulted ? "faulted" : this.hasTaken ? "taken" : "ignored";
    }

    inCall(work: () => void): Outcome {
        this.beginCall();
        try {
            work();
        } finally {
            this.isInCall = false;
        }
        return this.outcome();
    }

    sendMessage(message: Message): Outcome {
        if (this.status !== Status.Running)
            return this.status === Status.Finished ? "ignored" : this.refuse("NotStarted", "", "");
        if (this.isInCall)
            return this.accepts(message) ? this.enqueue(message) : "faulted";
        this.beginCall();
        try {
            if (this.accepts(message)) {
// #if STATEYARD_ADAPTER
                this.recorder?.noteMessage(message, false);
// #endif
                this.current = message;
                this.receive();
            } else {
                this.finish();
            }
        } finally {
            this.isInCall = false;
        }
        return this.outcome();
    }

    passTime(time: Time): Outcome {
        if (this.status !== Status.Running || this.isInCall || !(time >= 0 && time < 2 ** 63))
            return this.passTimeAside(time);
// #if STATEYARD_ADAPTER
        this.recorder?.noteUpdate(time, false);
// #endif
        this.beginCall();
        try {
            this.update(time);
        } finally {
            this.isInCall = false;
        }
        return this.outcome();
    }

    private passTimeAside(time: Time): Outcome {
        if (!(time > -(2 ** 63) && time < 2 ** 63))
            return this.refuse(time > 0 ? "Overflow" : "NegativeTime", "", "");
        if (this.status === Status.Unstarted || time < 0)
            return this.refuse(this.status === Status.Unstarted ? "NotStarted" : "NegativeTime", "", "");
        const update = new Message(0);
        update.time = time;
        return this.status === Status.Finished ? "ignored" : this.enqueue(update);
    }

    private enqueue(message: Message): Outcome {
        if (!this.push(this.sent, sentCapacity, message)) {
            this.report("SentQueueFull", "", message.time < 0 ? events[message.eventId] : "update");
            return "faulted";
        }
// #if STATEYARD_ADAPTER
        this.recorder?.noteMessage(message, true);
// #endif
        return "queued";
    }

    sendNamed(name: string, fields: Fields | undefined): Outcome {
        const message = this.messageFor(nearestEvent(name));
        if (readsEventName && name !== events[message.eventId])
            message.eventName = name;
        for (const given in fields) {
            const field = fieldsByEvent[message.eventId].find((one) => one.name === given);
            if (field === undefined)
                return this.refuse("MissingField", "", given);
            if (field.kind === Kind.Flag && typeof fields[given] !== "boolean")
                return this.refuse("WrongValue", "", given);
            putField(message, field, fromGame(field, fields[given]));
        }
        return this.sendMessage(message);
    }

    held(variable: number): Held {
        const members = this as unknown as Members;
        const value = members[variableMembers[variable]];
        return Array.isArray(value) ? value.slice(0, members[variableMembers[variable] + "length_"] as number) : value;
    }

    private hold(variable: number, value: Held): void {
        const members = this as unknown as Members;
        const member = variableMembers[variable];
        if (!Array.isArray(value)) {
            members[member] = value;
            return;
        }
        Object.assign(members[member], value);
        if (variableRows[variable].collection === Kind.List)
            members[member + "length_"] = value.length;
    }

    // If one item is refused, the whole variable stays as it was.
    setWhole(variable: number, value: unknown): boolean {
        const before = this.held(variable);
        const isTaken = this.setItems(variable, value);
        if (!isTaken && Array.isArray(before))
            this.hold(variable, before);
        return isTaken;
    }

    private setItems(variable: number, value: unknown): boolean {
        const cell = variableRows[variable];
        const refused = () => !this.refuse("WrongValue", "", cell.name);
        const put = (key: number, item: unknown) =>
            cell.kind === Kind.Flag && typeof item !== "boolean" ? refused() : this.assign(variable, key, fromGame(cell, item));
        if (cell.collection === undefined)
            return put(0, value);
        const keys = cell.keys ?? [];
        if (cell.collection === Kind.Table && typeof value === "object" && value !== null)
            return Object.entries(value).every(([key, item]) => put(keys.indexOf(key), item));
        if (cell.collection === Kind.Table || !Array.isArray(value))
            return refused();
        return this.clear(variable) && value.every((item, at) => cell.collection === Kind.Set ? put(keys.indexOf(item), true) : put(at, item));
    }

// #if STATEYARD_ADAPTER
    onWrite(variable: number): void {
        this.recorder?.noteWrite(variableRows[variable], this.held(variable), this.isInCall);
    }

    onResult<Result extends Scalar>(row: number, result: Result): Result {
        this.recorder?.noteResult(resultRows[row], result);
        return result;
    }
// #endif

    contents(): Contents {
        this.syncEntries();
        return {
            status: this.status,
            active: this.active.slice(),
            history: this.history.slice(),
            variables: variableRows.map((_, variable) => this.held(variable)),
            random: this.random.state(),
            entries: this.entries.map((entry) => ({ ...entry })),
            lastEvent: this.current,
        };
    }

    takeIn(contents: Contents): void {
        this.status = contents.status;
        Object.assign(this.active, contents.active);
        Object.assign(this.history, contents.history);
        contents.variables.forEach((value, variable) => this.hold(variable, value));
        this.random.setState(contents.random);
        this.entries = contents.entries.map((entry) => ({ ...entry }));
        this.findSoonest();
        this.current = contents.lastEvent;
    }

    // After a restore, for the timers that are new or changed.
    startTimers(mostLeft: Time[]): void {
        this.inCall(() => {
            mostLeft.forEach((most, timer) => {
                const position = this.entries.length;
                if (most >= 0)
                    this.restartTimer(timers[timer].transition);
                if (position < this.entries.length && most < this.entries[position].left)
                    this.entries[position].left = most;
            });
            this.findSoonest();
            this.finish();
        });
    }

    // As one call, so that what the game sends waits until it has heard of every state.
    announceActiveStates(): void {
        const listeners = this.listeners?.restore;
        if (listeners === undefined || this.status === Status.Unstarted)
            return;
        this.inCall(() => {
            for (const { path } of states.filter((_, state) => state > 0 && isActiveIn(this.active, state)))
                listeners.forEach((listener) => listener(path as State));
            this.finish();
        });
    }
}

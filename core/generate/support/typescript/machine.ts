/** What a game can call on any generated machine. */
class Machine {
    protected readonly logic_ = new Logic();

    /** Without a host, the machine's functions do nothing and give zero, as in the editor. */
    constructor(host?: Host) {
        const missing = hostFunctions.filter((name) => host && typeof Reflect.get(host, name) !== "function");
        if (missing.length > 0)
            throw new TypeError(`The host of ${machineName} lacks these functions: ${missing.join(", ")}`);
        this.logic_.host = host;
    }

    /** Adds a listener, and gives a function that removes it. */
    on<Name extends keyof Listeners>(name: Name, listener: Listeners[Name]): Unsubscribe {
        if (!["enter", "exit", "emit", "fault", "log", "restore"].includes(name))
            throw new RangeError(`A machine has no listeners for '${name}'; use enter, exit, emit, fault, log or restore`);
        const lists = (this.logic_.listeners ??= {}) as Record<string, unknown[] | undefined>;
        lists[name] = [...(lists[name] ?? []), listener];
        return () => {
            const others = lists[name]?.filter((other) => other !== listener);
            lists[name] = others?.length ? others : undefined;
        };
    }

    /** For random() and randomInt(); 0 by default. */
    seed(value: number | bigint): void {
        this.logic_.random.seed(BigInt(typeof value === "number" ? Math.trunc(value) : value));
    }

    /** Enters the initial states. */
    start(): Outcome {
        return this.isStarted() ? "ignored" : this.logic_.inCall(() => this.logic_.start());
    }

    /** A field that is left out is zero, or as near to it as its limits allow. */
    send<Name extends keyof Events>(name: Name, fields?: Events[Name]): Outcome {
        return this.logic_.sendNamed(name as string, fields as Fields | undefined);
    }

    /** Fires the timers and delayed events that fall due, and then runs the update code. */
    update(seconds: number): Outcome {
        return this.logic_.passTime(this.logic_.roundHalfUp(seconds * 1e9) + 0);
    }

    updateNanoseconds(time: Time): Outcome {
        return this.logic_.passTime(typeof time === "bigint" ? timeOf(time) : Math.round(time) + 0);
    }

    /** Until a timer or delayed event falls due; -1 if none will. */
    nanosecondsToDeadline(): Time {
        return this.isFinished() ? -1 : this.logic_.timeToNext();
    }

    get<Name extends keyof Variables>(name: Name): Variables[Name] {
        const variable = positionIn(variableIndex, "variable", name as string);
        return wholeToGame(variableRows[variable], this.logic_.held(variable)) as Variables[Name];
    }

    /** Takes no transition. False if the value is not allowed, or if it is a constant and the machine has started. */
    set<Name extends keyof Variables>(name: Name, value: Variables[Name]): boolean {
        return this.logic_.setWhole(positionIn(variableIndex, "variable", name as string), value);
    }

    isStarted(): boolean {
        return this.logic_.status !== Status.Unstarted;
    }

    isFinished(): boolean {
        return this.logic_.status === Status.Finished;
    }

    /** Give its path, or an end of its path that no other state has. */
    isActive(state: State | ShortState): boolean {
        return isActiveIn(this.logic_.active, positionIn(stateIndex, "state", state)) && this.isStarted();
    }

    /** Their paths, in document order. */
    activeLeaves(): State[] {
        return this.logic_.active.filter((leaf) => leaf !== 0).map((leaf) => states[leaf].path as State);
    }

    /** Quicker than a save, but only for this version of the machine. Undefined in the middle of a call. */
    takeSnapshot(): Snapshot | undefined {
        return this.logic_.isInCall ? undefined : this.logic_.contents();
    }

    /** False in the middle of a call. */
    rollBack(snapshot: Snapshot): boolean {
        if (this.logic_.isInCall || Object.getPrototypeOf((snapshot as Contents).lastEvent) !== Message.prototype)
            return false;
        this.logic_.takeIn(snapshot as Contents);
        this.logic_.announceActiveStates();
        return true;
    }

    /** It fits later versions of the machine, in any language. In the middle of a call it is a fault, and empty. */
    save(): Uint8Array {
        const logic = this.logic_;
        if (!logic.isInCall)
            return new SaveWriter().write(logic.contents(), new Logic().contents().variables);
        if (!logic.isRefusingSave) {
            logic.isRefusingSave = true;
            logic.refuse("InCallback", "", "");
            logic.isRefusingSave = false;
        }
        return new Uint8Array();
    }

    /** Takes the place of start(), runs no entry code, and is safe with any bytes. After an error nothing has changed. */
    restore(bytes: Uint8Array): Restored {
        if (this.logic_.isInCall)
            return { error: "an instance cannot be restored from one of its own callbacks", changes: [] };
        const contents = { ...new Logic().contents(), random: this.logic_.random.state() };
        const reader = new SaveReader(bytes, contents);
        const error = reader.read();
        if (error !== "")
            return { error, changes: [] };
        this.logic_.takeIn(contents);
        this.logic_.startTimers(reader.mostLeft);
        this.logic_.announceActiveStates();
        return { error, changes: reader.changes };
    }
}

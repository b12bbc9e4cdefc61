// What the live link needs of an instance. The manual's page on the link's protocol describes the bytes.

class InputRecorder extends ByteWriter {
    count = 0;
    hasEvent = false;

    noteUpdate(time: Time, isNested: boolean): void {
        this.note(0, isNested, () => this.long(time));
    }

    noteMessage(message: Message, isNested: boolean): void {
        if (message.time >= 0)
            return this.noteUpdate(message.time, isNested);
        this.note(1, isNested, () => this.message(message));
        this.hasEvent = true;
    }

    noteWrite(cell: CellRow, value: Held, isNested: boolean): void {
        this.note(2, isNested, () => this.value(cell.name, cell, value));
    }

    noteResult(cell: CellRow, value: Scalar): void {
        this.note(3, true, () => this.value(cell.name, cell, value));
    }

    // What is left out here, for an editor that does not keep up, the next save makes good.
    private note(kind: number, isNested: boolean, write: () => void): void {
        if (this.count === 10000)
            return;
        ++this.count;
        this.whole(kind, 1);
        write();
        this.flag(isNested);
    }
}

// As the game would give it.
function plainValueOf({ kind, value, items }: NamedValue): unknown {
    if (kind === Kind.Table)
        return Object.fromEntries(items.map((item) => [item.name, item.value]));
    return kind <= Kind.Choice ? value : items.map((item) => item.value);
}

interface Upgrade extends Restored {
    commit(): void;
}

class Adapter {
    static readonly source = { name: machineName, laneCount, path: sourcePath, text: sourceText, usedPaths, usedTexts };
    private readonly logic: Logic;

    constructor(instance: Machine) {
        this.logic = (instance as unknown as Record<string, Logic>).logic_;
    }

    lanes(): number[] {
        return this.logic.active;
    }

    // Gives the inputs so far, and begins again if `goesOn`.
    takeInputs(goesOn: boolean): InputRecorder | undefined {
        const recorded = this.logic.recorder;
        this.logic.recorder = goesOn ? new InputRecorder() : undefined;
        return recorded;
    }

    hasEvent(): boolean {
        return this.logic.recorder?.hasEvent ?? false;
    }

    // These two take the end of a message from the editor. They give false if it is invalid.
    send(bytes: Uint8Array): boolean {
        const reader = new ByteReader(bytes);
        const name = reader.text();
        const given = reader.list(() => reader.value());
        const fields = fieldsByEvent[nearestEvent(name)].slice(0, given.length);
        if (reader.expect(reader.at === reader.end))
            this.logic.sendNamed(name, Object.fromEntries(fields.map((field, at) => [field.name, given[at].value])));
        return reader.isSound;
    }

    set(bytes: Uint8Array): boolean {
        const reader = new ByteReader(bytes);
        const given = reader.value();
        const variable = variableIndex.get(given.name) ?? -1;
        if (reader.expect(reader.at === reader.end) && variable >= 0)
            this.logic.setWhole(variable, plainValueOf(given));
        return reader.isSound;
    }

    // The first step of giving an instance this version of the machine, which changes nothing yet. It throws if the
    // instance's host lacks a function of this version.
    static prepareUpgrade(instance: Machine): Upgrade {
        const older = new Adapter(instance).logic;
        const fresh = new Machine(older.host);
        const { logic } = new Adapter(fresh);
        const commit = () => {
            logic.listeners = older.listeners;
            Object.assign(instance, fresh);
            logic.announceActiveStates();
        };
        return { ...fresh.restore(instance.save()), commit };
    }
}

// The link finds it through an instance's class.
Object.assign(Machine, { Adapter });

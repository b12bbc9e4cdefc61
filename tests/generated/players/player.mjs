// Carries out the commands of ../runtime_player.h on the JavaScript modules in the current folder.
import fs from "node:fs";
import { pathToFileURL } from "node:url";

const verbs = ["renew", "seed", "start", "send", "sendById", "update", "set", "answer", "restore", "keep", "rollBack", "show"];
const outcomes = ["ignored", "taken", "queued", "faulted"];
const faultKinds = {
    Overflow: 1, DivisionByZero: 2, NoRealPower: 3, EmptyRandomRange: 4, OutOfRange: 5, StringTooLong: 6, PeriodNotPositive: 7,
    MissingField: 8, RaisedQueueFull: 9, SentQueueFull: 10, TooManyDelayedEvents: 11, EndlessLoop: 12, BadIndex: 13, ListFull: 14,
    ListEmpty: 15, NegativeWeight: 16, WrongValue: 128, NegativeTime: 130, NotStarted: 131, InCallback: 133, ConstantWritten: 135,
};
const words = fs.readFileSync(0, "utf8").split(/\s+/).reverse();
const output = [];
const print = (text) => output.push(text);

function nextValue() {
    const [key, whole, bits, bytes] = [Number(words.pop()), Number(words.pop()), BigInt(words.pop()), Buffer.from(words.pop().slice(1), "hex")];
    return { key, whole, bits, bytes, real: new Float64Array(BigInt64Array.of(bits).buffer)[0], text: bytes.toString() };
}

function nextCommand() {
    const command = { verb: verbs[words.pop()], isFromCallback: words.pop() === "1", value: nextValue() };
    return { ...command, fields: Array.from({ length: Number(words.pop()) }, nextValue) };
}

const choiceOf = (choices, value) => choices[value.whole & 127] ?? "no such value";
const valueAs = (cell, value) =>
    ({ bool: value.whole % 2 !== 0, int: value.whole, float: value.real, string: value.text, enum: choiceOf(cell.choices, value) })[cell.kind];
const show = (cell, value) =>
    print(` ${cell.kind === "float" ? new BigInt64Array(Float64Array.of(value).buffer)[0] : Object.is(value, -0) ? "-0" : value}`);

class Player {
    waiting = [];
    given = { whole: 0, real: 0, text: "" };
    calls = 0;
    turn = 0; // typed members and those by name take turns

    constructor(Machine, description) {
        Object.assign(this, description, { Machine });
        this.host = Object.fromEntries(this.functions.map((one, number) => [one.name, (...given) => this.called(one, number, given)]));
        this.renew();
        this.kept = this.machine.takeSnapshot();
    }

    perform(command) {
        const result = this[command.verb](command.value, command.fields);
        if (result !== undefined)
            print(`gave ${typeof result === "string" ? outcomes.indexOf(result) : Number(result)}\n`);
    }

    meddle() {
        if (this.waiting.length > 0)
            this.perform(this.waiting.shift());
    }

    called(declared, number, given) {
        print(`call ${number}`);
        this.meddle();
        declared.parameters.forEach((cell, at) => show(cell, given[at]));
        print("\n");
        const whole = this.given.whole ^ (++this.calls % 2);
        return declared.result && valueAs(declared.result, { ...this.given, whole });
    }

    nearest(name) {
        const fits = (event) => name === event.name || name.startsWith(`${event.name}.`);
        return this.events.filter(fits).sort((one, other) => other.name.length - one.name.length)[0] ?? this.events[0];
    }

    renew() {
        this.machine = new this.Machine(this.host);
        this.machine.on("log", (line) => {
            print(`log ${line}\n`);
            this.meddle();
        });
        this.machine.on("fault", ({ kind, place, subject }) => {
            print(`fault ${faultKinds[kind]} at ${place} of ${kind === "EndlessLoop" ? "" : subject}\n`);
            this.meddle();
        });
    }

    seed(value) { this.machine.seed(value.bits); }
    start() { return this.machine.start(); }
    sendById(value) { return this.machine.send(this.nearest(value.text).name); }
    update(value) { return this.machine.update(value.real); }
    answer(value) { this.given = value; }
    rollBack() { return this.machine.rollBack(this.kept); }

    send(value, given) {
        const event = this.nearest(value.text);
        const fields = given.map((field, at) => [event.fields[at].name, valueAs(event.fields[at], field)]);
        if (event.name === value.text && event.send.js !== "" && ++this.turn % 2 === 0)
            return this.machine[event.send.js](...fields.map(([, field]) => field));
        return this.machine.send(value.text, Object.fromEntries(fields));
    }

    set(value) {
        const cell = this.variables[value.key];
        if (cell.collection === "")
            return ++this.turn % 2 === 0 ? this.machine[cell.set.js](valueAs(cell, value)) : this.machine.set(cell.name, valueAs(cell, value));
        if (cell.collection !== "table" && value.text === "sad")
            return ++this.turn % 2 === 0 ? this.machine[cell.clear.js]() : this.machine.set(cell.name, []);
        return this.machine[cell.set.js](cell.collection === "list" ? value.whole : choiceOf(cell.keys, value), valueAs(cell, value));
    }

    keep() {
        const snapshot = this.machine.takeSnapshot();
        this.kept = snapshot ?? this.kept;
        return snapshot !== undefined;
    }

    restore(value) {
        const { error, changes } = this.machine.restore(value.bytes);
        print(`restored ${error}\n${changes.map((change) => `change ${change}\n`).join("")}`);
    }

    itemsOf(cell, isByName) {
        const whole = this.machine.get(cell.name);
        if (cell.collection === "")
            return [isByName ? whole : this.machine[cell.get.js]()];
        const keys = cell.collection === "list" ? [...Array(this.machine[cell.length.js]()).keys()] : cell.keys;
        return keys.map((key) => !isByName ? this.machine[cell.get.js](key) : cell.collection === "set" ? whole.includes(key) : whole[key]);
    }

    show() {
        const deadline = BigInt(this.machine.nanosecondsToDeadline());
        print(`finished ${Number(this.machine.isFinished())} deadline ${deadline} in${this.machine.activeLeaves().map((leaf) => ` ${leaf}`).join("")}\nvariables`);
        const isByName = ++this.turn % 2 === 0;
        for (const cell of this.variables)
            this.itemsOf(cell, isByName).forEach((item) => show(cell, item));
        const save = Buffer.from(this.machine.save()).toString("hex");
        print(`\nsave x${save}\n`);
    }
}

for (const [number, description] of JSON.parse(fs.readFileSync("machines.json", "utf8")).entries()) {
    print(`machine ${number}\n`);
    const player = new Player((await import(pathToFileURL(`machine${number}.js`))).default, description);
    for (const command of Array.from({ length: Number(words.pop()) }, nextCommand))
        command.isFromCallback ? player.waiting.push(command) : player.perform(command);
}
process.stdout.write(output.join(""));

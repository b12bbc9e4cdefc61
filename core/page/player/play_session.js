// One run of the machine, with the scenario that gives it, and undo.
/** @import { Fields, Move, PageData, Scalar } from "./data.d.ts" */

export const stepMilliseconds = 20;
const mostLogLines = 200;

/** @param {Scalar} value As a scenario spells it. */
export function scenarioWord(value) {
    const text = String(value);
    if (/^[\p{L}\p{N}_.+/-]+$/u.test(text))
        return text;
    return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\r", "\\r")}"`;
}

/**
 * @param {string} event
 * @param {Fields} fields
 * @returns {Move}
 */
export function moveOf(event, fields) {
    const given = Object.entries(fields).map(([name, value]) => ` ${name}=${scenarioWord(value)}`);
    return { event, fields, line: `send ${scenarioWord(event)}${given.join("")}` };
}

export class PlaySession {
    /** @type {{ text: string, kind: string }[]} */
    log = [];
    /** @type {string[]} */
    #lines = [];
    #steps = 0; // since the last line
    /** @type {{ snapshot: object, lines: number, steps: number, log: PlaySession["log"] }[]} */
    #beforeMoves = [];
    /** @type {{ text?: string, hasFailed?: boolean } | null} While the machine is only being asked something. */
    #heard = null;

    /** @param {PageData} data */
    constructor(data) {
        this.machine = new PlayedMachine();
        this.machine.on("log", (line) => this.#heard ? this.#heard.text = line : this.#note(line, "log"));
        this.machine.on("fault", ({ message }) => this.#heard ? this.#heard.hasFailed = true : this.#note(message, "fault"));
        this.machine.on("emit", (event, fields) => this.#heard ?? this.#note(`emit${moveOf(event, fields).line.slice(4)}`, "log"));
        if (data.usesRandom) {
            const seed = Math.floor(Math.random() * 1e9);
            this.machine.seed(seed);
            this.#lines.push(`seed ${seed}`);
        }
        this.machine.start();
    }

    get canUndo() {
        return this.#beforeMoves.length > 0;
    }

    /** @param {Move} move */
    send(move) {
        if (this.machine.isFinished())
            return;
        this.#record(move.line);
        this.machine.send(move.event, move.fields);
    }

    /**
     * @param {string} name
     * @param {Scalar} value
     */
    set(name, value) {
        this.#record(`set ${name}=${scenarioWord(value)}`);
        // A transition without a trigger is tried only in an update.
        if (this.machine.set(name, value))
            this.step();
    }

    step() {
        if (this.machine.isFinished())
            return;
        ++this.#steps;
        this.machine.update(stepMilliseconds / 1000);
    }

    undo() {
        const before = this.#beforeMoves.pop();
        if (before === undefined)
            return;
        this.machine.rollBack(before.snapshot);
        this.#lines.length = before.lines;
        this.#steps = before.steps;
        this.log = before.log;
    }

    /** @param {Move[]} moves For each, whether it would take a transition now. */
    wouldAct(moves) {
        const now = this.machine.takeSnapshot();
        this.#heard = {};
        const acts = moves.map((move) => {
            const outcome = this.machine.send(move.event, move.fields);
            this.machine.rollBack(now);
            return outcome !== "ignored";
        });
        this.#heard = null;
        return acts;
    }

    /** @param {number} formula One of the stage's expressions. Undefined if it fails. */
    evaluate(formula) {
        /** @type {{ text?: string, hasFailed?: boolean }} */
        const heard = this.#heard = {};
        const value = this.machine.logic_[`formula_${formula}`]();
        this.#heard = null;
        return heard.hasFailed ? undefined : heard.text ?? value;
    }

    scenario() {
        const expectations = this.machine.activeLeaves().map((path) => `expect in ${scenarioWord(path)}`);
        return [...this.#lines, ...this.#wait(), ...expectations, ""].join("\n");
    }

    #wait() {
        return this.#steps === 0 ? [] : [`wait ${this.#steps * stepMilliseconds}ms by ${stepMilliseconds}ms`];
    }

    /** @param {string} line */
    #record(line) {
        this.#beforeMoves.push({ snapshot: this.machine.takeSnapshot(), lines: this.#lines.length, steps: this.#steps, log: this.log });
        this.#lines.push(...this.#wait(), line);
        this.#steps = 0;
        this.#note(line.replace(/^send /, ""), "move");
    }

    /**
     * @param {string} text
     * @param {string} kind
     */
    #note(text, kind) {
        this.log = [...this.log.slice(1 - mostLogLines), { text, kind }];
    }
}

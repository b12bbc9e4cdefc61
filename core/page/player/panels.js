// The lists beside the stage: the player's events, the variables and the log.
import { byId, element, showText } from "./elements.js";
import { moveOf } from "./play_session.js";
/** @import { Cell, Move, PageData, Scalar } from "./data.d.ts" */
/** @import { PlaySession } from "./play_session.js" */

// A control for a value of the cell's type.
class ValueInput {
    /** @param {Cell} cell */
    constructor(cell) {
        this.cell = cell;
        const isNumber = cell.kind === "int" || cell.kind === "float";
        const limit = cell.kind === "int" ? 2 ** 31 - 1 : Number.MAX_VALUE;
        if (cell.kind === "enum")
            this.control = element("select", {}, ...cell.choices.map((choice) => new Option(choice, choice)));
        else if (isNumber)
            this.control = element("input", { type: "number", required: true, step: cell.kind === "int" ? "1" : "any", min: String(Math.max(cell.min, -limit)), max: String(Math.min(cell.max, limit)), value: String(Math.min(Math.max(0, cell.min), cell.max)) });
        else
            this.control = element("input", cell.kind === "bool" ? { type: "checkbox" } : { type: "text", maxLength: cell.max });
        this.control.ariaLabel = cell.name;
    }

    /** @returns {Scalar} */
    get value() {
        if (this.control instanceof HTMLInputElement && this.cell.kind !== "string")
            return this.cell.kind === "bool" ? this.control.checked : this.control.valueAsNumber;
        return this.control.value;
    }

    set value(value) {
        Object.assign(this.control, this.cell.kind === "bool" ? { checked: value } : { value: String(value) });
    }
}

export class MovesPanel {
    /**
     * @param {PageData} data
     * @param {(move: Move) => void} play
     * @param {() => void} onEdit
     */
    constructor({ events }, play, onEdit) {
        this.rows = events.map(({ name, fields }) => {
            const inputs = fields.map((field) => new ValueInput(field));
            const button = element("button", { textContent: name });
            const labels = inputs.map(({ cell, control }) => element("label", {}, cell.name, control));
            const form = element("form", { className: inputs.length > 0 ? "with-fields" : "", oninput: onEdit }, button, ...labels);
            const move = () => moveOf(name, Object.fromEntries(inputs.map((input) => [input.cell.name, input.value])));
            form.onsubmit = (submit) => {
                submit.preventDefault();
                play(move());
            };
            return { form, button, move };
        });
        byId("moves").append(...this.rows.map(({ form }) => form));
        byId("moves-card").hidden = events.length === 0;
    }

    /** @param {PlaySession} session A move that would do nothing is dimmed, but keeps its place and the focus. */
    show(session) {
        session.wouldAct(this.rows.map(({ move }) => move())).forEach((acts, at) => this.rows[at].button.classList.toggle("idle", !acts));
    }
}

/** @param {unknown} value @returns {string} */
function textOf(value) {
    if (Array.isArray(value))
        return value.length === 0 ? "empty" : value.map(textOf).join(", ");
    if (typeof value === "object" && value !== null)
        return Object.entries(value).map(([key, item]) => `${key}: ${textOf(item)}`).join(", ");
    return String(typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value);
}

export class VariablesPanel {
    /**
     * @param {PageData} data
     * @param {(name: string, value: Scalar) => void} set
     */
    constructor({ variables }, set) {
        this.rows = variables.map((cell) => {
            const input = cell.isInput && cell.kind !== "collection" ? new ValueInput(cell) : null;
            const value = element("dd", {}, ...(input ? [input.control] : []));
            input?.control.addEventListener("change", () => input.control.reportValidity() && set(cell.name, input.value));
            byId("variables").append(element("dt", { textContent: cell.name }), value);
            return { cell, input, value };
        });
        byId("variables-card").hidden = variables.length === 0;
    }

    /** @param {PlaySession} session */
    show({ machine }) {
        for (const { cell, input, value } of this.rows) {
            if (input === null)
                showText(value, textOf(machine.get(cell.name)));
            else if (!input.control.matches("input:not([type=checkbox]):focus")) // what is being typed stays
                input.value = /** @type {Scalar} */ (machine.get(cell.name));
        }
    }
}

export class LogPanel {
    /** @type {PlaySession["log"] | null} */
    #shown = null;

    /** @param {PlaySession} session */
    show({ log }) {
        if (this.#shown === log)
            return;
        this.#shown = log;
        const list = byId("log");
        list.replaceChildren(...log.map(({ text, kind }) => element("li", { textContent: text, className: kind })));
        list.scrollTop = list.scrollHeight;
        const fault = log.slice(log.findLastIndex(({ kind }) => kind === "move") + 1).find(({ kind }) => kind === "fault");
        showText(byId("fault"), fault ? `Run-time error: ${fault.text}` : "");
    }
}

// The game's side of the connection to one editor, in a browser or in Node.js.
import { InvalidMessage, MessageReader, encode, sized } from "./messages.js";
/** @import { MachineClass, Reloaded, Source } from "./adapter.d.ts" */
/** @import { Registry } from "./registry.js" */

/**
 * @typedef {object} Connection
 * @property {(message: Uint8Array) => void} send
 * @property {() => void} close
 * @property {() => boolean} isBehind Whether the editor has yet to make room for what was sent.
 * @typedef {(machine: MachineClass, text: string, usedTexts: Record<string, string>) => Promise<Reloaded>} Reload
 */

const Request = { pause: 1, playFrame: 2, watch: 3, send: 4, set: 5, reload: 6, usedFiles: 7 };
const Report = { machine: 2, instances: 3, trace: 5, reloaded: 6, heartbeat: 7, usedFiles: 8 };

/** @param {string[]} messages @returns {Reloaded} */
export function refusal(messages) {
    return { isAccepted: false, messages, instances: 0, changes: new Map() };
}

export class Session {
    /** How many frames the editor has asked for while it paused the game. */
    framesAsked = 0;
    #wantsPause = false;
    /** @type {Record<string, string>} For the next reload. */
    #usedTexts = {};
    /** @type {Map<MachineClass, { source: Source, rows?: string, newest: number }>} */
    #told = new Map();
    #reloads = Promise.resolve();
    #watched = 0;
    #last = { save: "", lanes: "", trace: 0, table: -Infinity, heartbeat: -Infinity, received: performance.now() };

    /**
     * @param {Connection} connection
     * @param {Registry} registry
     * @param {Reload} reload
     */
    constructor(connection, registry, reload) {
        this.connection = connection;
        this.registry = registry;
        this.reload = reload;
    }

    /** An editor that has hung must not pause the game. */
    get isPaused() {
        return this.#wantsPause && performance.now() - this.#last.received < 3000;
    }

    end() {
        this.#wantsPause = false;
        this.#watch(0);
    }

    /** @param {Uint8Array} message */
    receive(message) {
        this.#last.received = performance.now();
        try {
            this.#handle(new MessageReader(message));
        } catch (error) {
            if (!(error instanceof InvalidMessage))
                throw error;
            this.connection.close();
        }
    }

    /** Tells the editor what is new. */
    report() {
        if (this.connection.isBehind())
            return;
        const now = performance.now();
        const last = this.#last;
        this.#describeMachines();
        if (now - last.table >= 250) {
            last.table = now;
            this.registry.machines.forEach((machine, at) => this.#sendTable(machine, at + 1));
        }
        const adapter = this.registry.find(this.#watched)?.adapter;
        const hasChanges = adapter && (adapter.hasEvent() || String(adapter.lanes()) !== last.lanes);
        if (this.#wantsPause || now - last.trace >= (hasChanges ? 40 : 100)) {
            last.trace = now;
            this.#sendTrace();
        }
        if (now - last.heartbeat >= 1000) {
            last.heartbeat = now;
            this.connection.send(encode(Report.heartbeat));
        }
    }

    /** @param {MessageReader} request */
    #handle(request) {
        const kind = request.byte();
        if (kind === Request.pause) {
            this.#wantsPause = request.last(request.byte()) !== 0;
        } else if (kind === Request.playFrame) {
            this.framesAsked += request.last(Number(this.#wantsPause));
        } else if (kind === Request.watch) {
            this.#watch(request.last(request.whole()));
        } else if (kind === Request.send || kind === Request.set) {
            if (this.registry.find(request.whole())?.adapter[kind === Request.send ? "send" : "set"](request.rest) === false)
                throw new InvalidMessage();
        } else if (kind === Request.reload) {
            const [number, text, used] = [request.whole(), request.last(request.text()), this.#usedTexts];
            this.#usedTexts = {};
            this.#reloads = this.#reloads.then(() => this.#reload(number, text, used));
        } else if (kind === Request.usedFiles) {
            const files = [];
            for (let left = request.whole(); left > 0; --left)
                files.push([request.text(), request.text()]);
            this.#usedTexts = request.last(Object.fromEntries(files));
        } else {
            throw new InvalidMessage();
        }
    }

    /** @param {number} number */
    #watch(number) {
        this.registry.find(this.#watched)?.adapter.takeInputs(false);
        this.#watched = number;
        this.#last.save = "";
        this.#sendTrace();
    }

    /**
     * @param {number} number
     * @param {string} text
     * @param {Record<string, string>} usedTexts
     */
    async #reload(number, text, usedTexts) {
        const machine = this.registry.machines[number - 1];
        const result = machine ? await this.reload(machine, text, usedTexts) : refusal(["the game no longer has this machine"]);
        this.#describeMachines();
        const changes = sized([...result.changes].slice(0, 100));
        this.connection.send(encode(Report.reloaded, number, Uint8Array.of(Number(result.isAccepted)), sized(result.messages), result.instances, changes));
    }

    #describeMachines() {
        this.registry.machines.forEach((machine, at) => {
            const { source } = machine.Adapter;
            const told = this.#told.get(machine);
            if (told?.source === source)
                return;
            this.#told.set(machine, { source, newest: told?.newest ?? 0 });
            Object.assign(this.#last, { table: -Infinity, save: "" });
            if (source.usedPaths.length > 0)
                this.connection.send(encode(Report.usedFiles, sized(source.usedPaths.map((path, file) => [path, source.usedTexts[file]]))));
            this.connection.send(encode(Report.machine, at + 1, source.name, source.path, source.text));
        });
    }

    /**
     * @param {MachineClass} machine
     * @param {number} number
     */
    #sendTable(machine, number) {
        const told = this.#told.get(machine);
        const all = this.registry.instancesOf(machine);
        const rows = all.flatMap((one) => [one.number, ...one.adapter.lanes()]);
        if (told === undefined || told.rows === String(rows))
            return;
        const newcomers = all.filter((one) => one.number > told.newest).map((one) => [one.number, one.name]);
        Object.assign(told, { rows: String(rows), newest: Math.max(told.newest, all.at(-1)?.number ?? 0) });
        this.connection.send(encode(Report.instances, number, sized(newcomers), told.source.laneCount, rows.length * 4, rows));
    }

    #sendTrace() {
        const watched = this.registry.find(this.#watched);
        if (!watched?.instance.isStarted())
            return;
        const { count = 0, bytes = [] } = watched.adapter.takeInputs(true) ?? {};
        const save = watched.instance.save();
        this.#last.lanes = String(watched.adapter.lanes());
        if (count === 0 && String(save) === this.#last.save)
            return;
        this.#last.save = String(save);
        this.connection.send(encode(Report.trace, this.#watched, count, Uint8Array.from(bytes), sized(save)));
    }
}

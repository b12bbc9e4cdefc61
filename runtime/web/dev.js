// Runs in a page of the development server: it gives running instances each new version of their machine, and holds
// the page's side of the live link. The editor's messages come through Vite's own connection.
import { link_ } from "stateyard-web/client";
import { Registry } from "./registry.js";
import { Session, refusal } from "./session.js";
/** @import { Instance, MachineClass, Reloaded } from "./adapter.d.ts" */

const registry = new Registry();
/** @type {Map<string, MachineClass>} By the path of its file. */
const liveClasses = new Map();
/** @type {Map<number, (reply: { code?: string, messages: string[] }) => void>} */
const awaitedCode = new Map();
let lastRequest = 0;
/** @type {Session | undefined} */
let session;
let isEditorBehind = false;

/**
 * All its instances get the new version, or none does.
 * @param {MachineClass} live
 * @param {MachineClass} version
 * @returns {Reloaded}
 */
function upgrade(live, version) {
    let upgrades;
    try {
        upgrades = registry.instancesOf(live).map(({ instance }) => version.Adapter.prepareUpgrade(instance));
    } catch (error) {
        return refusal([/** @type {Error} */ (error).message]);
    }
    const refused = upgrades.find(({ error }) => error !== "");
    if (refused)
        return refusal([refused.error]);
    Object.setPrototypeOf(live, version);
    Object.setPrototypeOf(live.prototype, version.prototype);
    const changes = new Map();
    for (const one of upgrades) {
        one.commit();
        one.changes.forEach((change) => changes.set(change, (changes.get(change) ?? 0) + 1));
    }
    return { isAccepted: true, messages: [], instances: upgrades.length, changes };
}

/**
 * The game keeps this one class, whose parent is the machine's latest version.
 * @param {MachineClass} first
 */
function liveClassFor(first) {
    let count = 0;
    /** @type {WeakMap<Instance, number>} */
    const framesPlayed = new WeakMap();
    /** @param {Instance} instance While the game is paused, each instance gets one update for each frame that is asked for. */
    const mayUpdate = (instance) => {
        const [played, asked] = [framesPlayed.get(instance) ?? 0, session?.framesAsked ?? 0];
        framesPlayed.set(instance, asked);
        return !session?.isPaused || played !== asked;
    };
    return class Live extends first {
        /** @param {object} [host] */
        constructor(host) {
            super(host);
            registry.add(`${Live.Adapter.source.name} ${++count}`, this, Live);
        }

        /** @param {number} seconds */
        update(seconds) {
            return mayUpdate(this) ? super.update(seconds) : "ignored";
        }

        /** @param {number | bigint} time */
        updateNanoseconds(time) {
            return mayUpdate(this) ? super.updateNanoseconds(time) : "ignored";
        }
    };
}

/** @param {MachineClass} version Each machine's module calls this, whenever it is loaded. */
export function track(version) {
    const { path, name } = version.Adapter.source;
    const live = liveClasses.get(path);
    if (live === undefined)
        return liveClasses.set(path, liveClassFor(version)).get(path);
    const { messages, changes } = upgrade(live, version);
    messages.forEach((message) => console.error(`${name} keeps running its old version: ${message}`));
    changes.forEach((_, change) => console.warn(`${name}: ${change}`));
    return live;
}

/** @type {import("./session.js").Reload} */
async function reload(live, text, usedTexts) {
    import.meta.hot?.send("stateyard:generate", { request: ++lastRequest, path: live.Adapter.source.path, text, usedTexts });
    /** @type {{ code?: string, messages: string[] }} */
    const { code, messages } = await new Promise((resolve) => awaitedCode.set(lastRequest, resolve));
    if (code === undefined)
        return refusal(messages);
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    try {
        return upgrade(live, (await import(/* @vite-ignore */ url)).default);
    } catch (error) {
        return refusal([String(error)]);
    } finally {
        URL.revokeObjectURL(url);
    }
}

function detach() {
    session?.end();
    session = undefined;
}

link_.isPaused = () => session?.isPaused ?? false;
link_.forget = (instance) => void registry.remove(instance);
link_.name = (instance, name) => {
    const entry = registry.remove(instance);
    if (entry)
        registry.add(name, /** @type {Instance} */ (instance), entry.machine);
};

const hot = import.meta.hot;
hot?.on("stateyard:attach", () => {
    detach();
    session = new Session({
        send: (message) => hot.send("stateyard:message", btoa(Array.from(message, (byte) => String.fromCharCode(byte)).join(""))),
        close: () => hot.send("stateyard:close"),
        isBehind: () => isEditorBehind,
    }, registry, reload);
});
hot?.on("stateyard:message", ({ bytes, isBehind }) => {
    isEditorBehind = isBehind;
    session?.receive(Uint8Array.from(atob(bytes), (character) => character.charCodeAt(0)));
    session?.report();
});
hot?.on("stateyard:generated", (reply) => {
    awaitedCode.get(reply.request)?.(reply);
    awaitedCode.delete(reply.request);
});
hot?.on("stateyard:detach", detach);
hot?.on("vite:ws:disconnect", detach);
hot?.send("stateyard:open", document.title || location.host);
setInterval(() => session?.report(), 20);

// The live link for a game in Node.js.
import { LinkServer } from "./link_server.js";
import { Registry } from "./registry.js";
import { Session, refusal } from "./session.js";
/** @import { Instance, MachineClass } from "./adapter.d.ts" */

export class LiveLink {
    #registry = new Registry();
    /** @type {Session | undefined} */
    #session;
    #server;
    #framesPlayed = 0;

    /** @param {string} game */
    constructor(game) {
        if (process.env.NODE_ENV === "production")
            return;
        this.#server = new LinkServer(game, (connection) => {
            const session = new Session(connection, this.#registry, async () => refusal(["a game in Node.js cannot take a new version; start it again"]));
            this.#session = session;
            this.#framesPlayed = 0;
            const end = () => {
                session.end();
                this.#session = undefined;
            };
            return { receive: (message) => session.receive(message), end };
        });
    }

    /**
     * @param {string} name
     * @param {Instance} instance
     */
    add(name, instance) {
        const machine = /** @type {MachineClass} */ (instance.constructor);
        if (this.#server && !machine.Adapter)
            throw new TypeError(`'${name}' cannot be linked. Export its machine with --adapter.`);
        if (this.#server)
            this.#registry.add(name, instance, machine);
    }

    /** @param {object} instance */
    remove(instance) {
        this.#registry.remove(instance);
    }

    poll() {
        const session = this.#session;
        session?.report();
        if (!session?.isPaused) {
            this.#framesPlayed = session?.framesAsked ?? 0;
            return true;
        }
        return this.#framesPlayed < session.framesAsked && ++this.#framesPlayed > 0;
    }

    close() {
        this.#server?.close();
    }
}

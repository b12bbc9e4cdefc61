// Numbers a game's machines and instances for the editor. It keeps no instance alive.
/** @import { Instance, MachineClass } from "./adapter.d.ts" */

/** @typedef {{ name: string, machine: MachineClass, instance: WeakRef<Instance> }} Entry */

export class Registry {
    /** @type {MachineClass[]} By their number, less one. */
    machines = [];
    /** @type {Map<number, Entry>} */
    #entries = new Map();
    /** @type {WeakMap<object, number>} */
    #numbers = new WeakMap();
    #lastNumber = 0;
    #collected = new FinalizationRegistry((/** @type {number} */ number) => this.#entries.delete(number));

    /**
     * @param {string} name
     * @param {Instance} instance
     * @param {MachineClass} machine
     */
    add(name, instance, machine) {
        this.remove(instance);
        if (!this.machines.includes(machine))
            this.machines.push(machine);
        this.#numbers.set(instance, ++this.#lastNumber);
        this.#entries.set(this.#lastNumber, { name, machine, instance: new WeakRef(instance) });
        this.#collected.register(instance, this.#lastNumber);
    }

    /** @param {object} instance */
    remove(instance) {
        const number = this.#numbers.get(instance) ?? 0;
        const entry = this.#entries.get(number);
        this.#entries.delete(number);
        return entry;
    }

    /** @param {number} number Undefined if it is gone. */
    find(number) {
        const entry = this.#entries.get(number);
        const instance = entry?.instance.deref();
        return entry && instance && { number, name: entry.name, instance, adapter: new entry.machine.Adapter(instance) };
    }

    /** @param {MachineClass} machine */
    instancesOf(machine) {
        return [...this.#entries].flatMap(([number, entry]) => (entry.machine === machine && this.find(number)) || []);
    }
}

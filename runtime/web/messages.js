// The bytes of the live link. The manual's page on its protocol describes them.

/** @import { Part } from "./adapter.d.ts" */

/**
 * @param {number} kind
 * @param {Part[]} parts
 */
export function encode(kind, ...parts) {
    const bytes = [kind];
    /** @param {Part} part */
    const add = (part) => {
        if (typeof part === "number")
            bytes.push(part & 255, part >> 8 & 255, part >> 16 & 255, part >>> 24);
        else if (typeof part === "string")
            add(sized(new TextEncoder().encode(part)));
        else if (part instanceof Uint8Array)
            part.forEach((byte) => bytes.push(byte));
        else
            part.forEach(add);
    };
    add(parts);
    return Uint8Array.from(bytes);
}

/**
 * A list, or a text that need not be UTF-8.
 * @param {Part[] | Uint8Array} items
 * @returns {Part}
 */
export function sized(items) {
    return [items.length, items];
}

export class InvalidMessage extends Error {}

export class MessageReader {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.rest = bytes;
    }

    /** @param {number} count */
    take(count) {
        if (count > this.rest.length)
            throw new InvalidMessage();
        const taken = this.rest.subarray(0, count);
        this.rest = this.rest.subarray(count);
        return taken;
    }

    byte() {
        return this.take(1)[0];
    }

    whole() {
        return this.take(4).reduceRight((sum, byte) => sum * 256 + byte, 0);
    }

    text() {
        return new TextDecoder().decode(this.take(this.whole()));
    }

    /**
     * @template Value
     * @param {Value} value The last that the message should hold.
     */
    last(value) {
        if (this.rest.length > 0)
            throw new InvalidMessage();
        return value;
    }
}

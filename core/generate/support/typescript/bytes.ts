// The numbers, texts and values that a save is made of.

const saveMagic = 0x44595453; // "STYD"

// FNV-1a, in two halves.
function hashOf(bytes: ArrayLike<number>, count: number): bigint {
    let high = 0xcbf29ce4;
    let low = 0x84222325;
    for (let at = 0; at < count; ++at) {
        low = (low ^ bytes[at]) >>> 0;
        const product = low * 0x1b3;
        high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 0x100000000)) >>> 0;
        low = product >>> 0;
    }
    return BigInt(high) << BigInt(32) | BigInt(low);
}

class ByteWriter {
    readonly bytes: number[] = [];

    whole(value: number, count: number): void {
        for (let at = 0; at < count; ++at)
            this.bytes.push(value >> (8 * at) & 255);
    }

    long(value: Time): void {
        this.whole(Number(BigInt.asIntN(32, BigInt(value))), 4);
        this.whole(Number(BigInt(value) >> BigInt(32)), 4);
    }

    flag(isSet: boolean): boolean {
        this.bytes.push(Number(isSet));
        return isSet;
    }

    text(words: string): void {
        const encoded = encoder.encode(words);
        this.whole(encoded.length, 4);
        encoded.forEach((byte) => this.bytes.push(byte));
    }

    list<Item>(items: Item[], write: (item: Item, position: number) => void): void {
        this.whole(items.length, 4);
        items.forEach(write);
    }

    value(name: string, cell: CellRow, held: Held): void {
        this.text(name);
        if (!Array.isArray(held))
            return this.single(cell.kind, toGame(cell, held));
        const keys = cell.keys ?? [];
        this.whole(cell.collection ?? 0, 1);
        if (cell.collection !== Kind.Set)
            return this.list(held, (item, position) => this.value(keys[position] ?? "", cell, item));
        this.list(keys.filter((_, position) => held[position]), (key) => {
            this.text("");
            this.single(Kind.Choice, key);
        });
    }

    single(kind: number, value: Scalar): void {
        this.whole(kind, 1);
        if (kind === Kind.Real)
            this.long(new BigUint64Array(Float64Array.of(Number(value)).buffer)[0]);
        else if (kind < Kind.Real)
            this.whole(Number(value), kind === Kind.Flag ? 1 : 4);
        else
            this.text(String(value));
    }

    message(message: Message): void {
        this.text(message.eventName || events[message.eventId]);
        this.list(fieldsByEvent[message.eventId], (field) => this.value(field.name, field, fieldOf(message, field)));
    }
}

// After the first thing that is wrong, it reads only zeros.
class ByteReader {
    readonly bytes: Uint8Array;
    at = 0;
    end: number;
    isSound = true;

    constructor(bytes: Uint8Array) {
        this.bytes = bytes;
        this.end = bytes.length;
    }

    expect(isSo: boolean): boolean {
        this.isSound = this.isSound && isSo;
        return this.isSound;
    }

    whole(count: number): number {
        let value = 0;
        for (let position = 0; position < count && this.expect(count - position <= this.end - this.at); ++position)
            value += this.bytes[this.at++] * 256 ** position;
        return value;
    }

    long(): bigint {
        this.expect(8 <= this.end - this.at);
        return BigInt(this.whole(4)) | BigInt(this.whole(4)) << BigInt(32);
    }

    flag(): boolean {
        const byte = this.whole(1);
        return this.expect(byte <= 1) && byte === 1;
    }

    duration(): Time {
        const count = BigInt.asIntN(64, this.long());
        return this.expect(count >= 0) ? timeOf(count) : 0;
    }

    text(): string {
        const count = this.whole(4);
        if (!this.expect(count <= this.end - this.at))
            return "";
        this.at += count;
        return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes.subarray(this.at - count, this.at));
    }

    list<Item>(read: () => Item): Item[] {
        const items: Item[] = [];
        for (let left = this.whole(4); left > 0 && this.isSound; --left)
            items.push(read());
        return items;
    }

    value(isItem?: boolean): NamedValue {
        const saved: NamedValue = { name: this.text(), kind: this.whole(1), value: 0, items: [] };
        if (saved.kind === Kind.Flag)
            saved.value = this.flag();
        else if (saved.kind === Kind.Whole)
            saved.value = this.whole(4) | 0;
        else if (saved.kind === Kind.Real)
            saved.value = new Float64Array(BigUint64Array.of(this.long()).buffer)[0];
        else if (saved.kind <= Kind.Choice)
            saved.value = this.text();
        else if (this.expect(!isItem && saved.kind <= Kind.Unchanged) && saved.kind !== Kind.Unchanged)
            saved.items = this.list(() => this.value(true));
        return saved;
    }
}

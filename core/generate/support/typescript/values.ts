// Values as the machine holds them, as the game gives them, and as text.

// An enum's value is its position here. A set is a boolean for each key.
type Scalar = boolean | number | string;
type Held = Scalar | Scalar[];
type Members = Record<string, Held>;

const encoder = new TextEncoder();

function fits(text: string): boolean {
    return text.length * 3 <= stringCapacity || encoder.encode(text).length <= stringCapacity;
}

// These three turn a value of another type into one that the machine's own checks refuse.
function toWhole(value: unknown): number {
    return typeof value === "number" && (value | 0) === value ? value | 0 : 2147483648;
}

function toReal(value: unknown): number {
    return typeof value === "number" ? value : NaN;
}

function toText(value: unknown): string {
    return typeof value === "string" ? value : " ".repeat(stringCapacity + 1);
}

function fromGame(cell: CellRow, value: unknown): Scalar {
    switch (cell.kind) {
    case Kind.Flag: return value === true;
    case Kind.Whole: return toWhole(value);
    case Kind.Real: return toReal(value);
    case Kind.Text: return toText(value);
    default: return cell.choices.indexOf(value as string);
    }
}

function toGame(cell: CellRow, value: Held): Scalar {
    return cell.kind === Kind.Choice ? cell.choices[value as number] : value as Scalar;
}

// A set is a list of its members, and a table is an object.
function wholeToGame(cell: CellRow, value: Held): unknown {
    if (!Array.isArray(value))
        return toGame(cell, value);
    const keys = cell.keys ?? [];
    if (cell.collection === Kind.Set)
        return keys.filter((_, position) => value[position]);
    const items = value.map((item) => toGame(cell, item));
    return cell.collection === Kind.List ? items : Object.fromEntries(keys.map((key, at) => [key, items[at]]));
}

function fieldOf(message: Message, field: CellRow): Scalar {
    return (message as unknown as Members)[fieldMembers[field.key]] as Scalar;
}

function putField(message: Message, field: CellRow, value: Scalar): void {
    (message as unknown as Members)[fieldMembers[field.key]] = value;
}

// As in every other target: a whole number has all its digits, and an exponent has at least two.
function spell(value: number): string {
    if (!Number.isFinite(value))
        return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
    return Number.isInteger(value) ? value.toFixed(0) : String(value).replace(/e-(\d)$/, "e-0$1");
}

// Exact, although a number cannot hold every time. The second time is not above the first.
function minus(time: Time, less: Time): Time {
    if (typeof time === "number" && typeof less === "number" && time <= Number.MAX_SAFE_INTEGER)
        return time - less;
    return time === Infinity ? time : timeOf(BigInt(time) - BigInt(less));
}

function timeOf(count: bigint): Time {
    return count <= Number.MAX_SAFE_INTEGER ? Number(count) : count;
}

// Fits saved values to the machine's variables and fields as they are now.

function named(kind: string, name: string): string {
    return `${kind} '${name}'`;
}

function shown(value: Scalar): string {
    return typeof value === "string" ? `'${value}'` : typeof value === "number" ? spell(value) : String(value);
}

// The nearest that the cell can hold, if the value is of any use to it.
function fitted(cell: CellRow, value: Scalar): Scalar | undefined {
    if (cell.kind === Kind.Flag)
        return typeof value === "boolean" ? value : undefined;
    if (typeof value === "string" && cell.kind === Kind.Choice)
        return cell.choices.includes(value) ? cell.choices.indexOf(value) : undefined;
    if (typeof value === "string")
        return cell.kind === Kind.Text && fits(value) ? value : undefined;
    if (typeof value === "boolean" || cell.kind > Kind.Real || !Number.isFinite(value))
        return undefined;
    if (cell.kind === Kind.Real)
        return clamped(cell, value);
    return (value | 0) === value ? clamped(cell, value) | 0 : undefined;
}

// Each method gives what the cell is to hold, given what it holds now.
class ValueFitter {
    readonly changes: string[];

    constructor(changes: string[]) {
        this.changes = changes;
    }

    place(cell: CellRow, saved: NamedValue, held: Held, subject: string): Held {
        if (saved.kind === Kind.Unchanged)
            return held;
        if (!Array.isArray(held) && saved.kind <= Kind.Choice)
            return this.single(cell, saved.value, held, subject);
        if (Array.isArray(held) && saved.kind === cell.collection)
            return saved.kind === Kind.List ? this.inList(cell, saved, subject) : this.byKey(cell, saved, held, subject);
        this.changes.push(`${subject} has another type now, so it has its initial value`);
        return held;
    }

    private single(cell: CellRow, value: Scalar, held: Scalar, subject: string): Scalar {
        const usable = fitted(cell, value);
        const now = toGame(cell, usable ?? held);
        if (usable === undefined || now !== value)
            this.changes.push(`${subject} cannot be ${shown(value)} any more, and is ${shown(now)}`);
        return usable ?? held;
    }

    // A key that is new keeps its initial value in a table, and is no member of a set.
    private byKey(cell: CellRow, saved: NamedValue, held: Scalar[], subject: string): Scalar[] {
        const isSet = cell.collection === Kind.Set;
        const items = held.map((item) => !isSet && item);
        for (const { name, value } of saved.items) {
            const key = !isSet ? name : typeof value === "string" ? value : "";
            const position = cell.keys?.indexOf(key) ?? -1;
            if (position < 0)
                this.changes.push(`${subject} cannot hold '${key}' any more`);
            else
                items[position] = isSet || this.single(cell, value, items[position], `'${key}' in ${subject}`);
        }
        return items;
    }

    // A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
    private inList(cell: CellRow, saved: NamedValue, subject: string): Scalar[] {
        const items: Scalar[] = [];
        for (const { value } of saved.items) {
            if (items.length === cell.capacity) {
                this.changes.push(`${subject} has a capacity of ${cell.capacity} now, so it lost its last items`);
                break;
            }
            const isNumber = cell.kind === Kind.Whole || cell.kind === Kind.Real;
            const item = isNumber ? this.single(cell, value, clamped(cell, 0), `an item of ${subject}`) : fitted(cell, value);
            if (item === undefined)
                this.changes.push(`${subject} cannot hold ${shown(value)} any more`);
            else
                items.push(item);
        }
        return items;
    }
}

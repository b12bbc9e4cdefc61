// What page_data.cpp tells the player, and what the player asks of the generated class.

export type Scalar = boolean | number | string;
export type Fields = Record<string, Scalar>;

export interface Box {
    x: number;
    y: number;
    w: number;
    h: number;
}

// A variable, or a field of an event.
export interface Cell {
    name: string;
    kind: "bool" | "int" | "float" | "string" | "enum" | "collection";
    min: number;
    max: number; // of a string, its length
    choices: string[];
    isInput?: boolean;
}

export interface Look {
    x: number;
    y: number;
    w: number | null;
    h: number | null;
    rotation: number;
    opacity: number;
    visible: boolean;
    color: string | null;
    text: string;
}

export interface Move {
    event: string;
    fields: Fields;
    line: string; // in a scenario
}

export interface StageItem {
    kind: "picture" | "rectangle" | "ellipse" | "text" | "button";
    name: string;
    picture: number | null;
    scale: number;
    fontSize: number;
    radius: number | null;
    duration: number;
    delay: number;
    key: string;
    look: Look; // where no formula says otherwise
    formulas: Partial<Record<keyof Look, number>>;
    send: Move | null;
}

export interface Stage {
    w: number;
    h: number;
    color: string | null;
    items: StageItem[]; // from the back to the front
}

export interface Picture {
    url: string;
    w: number;
    h: number;
}

export interface PageData {
    name: string;
    note: string;
    usesTime: boolean;
    usesRandom: boolean;
    events: { name: string; fields: Cell[] }[];
    variables: Cell[];
    states: (Box & { path: string })[];
    diagram: { w: number; h: number; light: string; dark: string };
    stage: Stage | null;
    pictures: Picture[];
}

export interface Instance {
    logic_: Record<string, () => Scalar | undefined>;
    on(name: "log", listener: (line: string) => void): void;
    on(name: "fault", listener: (fault: { message: string }) => void): void;
    on(name: "emit", listener: (event: string, fields: Fields) => void): void;
    seed(value: number): void;
    start(): string;
    send(event: string, fields: Fields): string;
    update(seconds: number): string;
    get(name: string): unknown;
    set(name: string, value: Scalar): boolean;
    isActive(path: string): boolean;
    isFinished(): boolean;
    activeLeaves(): string[];
    takeSnapshot(): object;
    rollBack(snapshot: object): boolean;
}

declare global {
    var PlayedMachine: new () => Instance;
}

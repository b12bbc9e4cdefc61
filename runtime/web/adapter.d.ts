// What code that was generated with --adapter offers the link.

export interface Source {
    name: string;
    laneCount: number;
    path: string;
    text: string;
    usedPaths: string[];
    usedTexts: string[];
}

export interface Instance {
    isStarted(): boolean;
    save(): Uint8Array;
    update(seconds: number): string;
    updateNanoseconds(time: number | bigint): string;
}

export interface Adapter {
    lanes(): number[];
    hasEvent(): boolean;
    takeInputs(goesOn: boolean): { count: number; bytes: number[] } | undefined;
    send(bytes: Uint8Array): boolean;
    set(bytes: Uint8Array): boolean;
}

export interface MachineClass {
    new (host?: object): Instance;
    Adapter: {
        new (instance: Instance): Adapter;
        source: Source;
        prepareUpgrade(instance: Instance): { error: string; changes: string[]; commit(): void };
    };
}

export interface Reloaded {
    isAccepted: boolean;
    messages: string[];
    instances: number;
    changes: Map<string, number>;
}

/** Of a message: a u32, a text, bytes as they are, or more parts. */
export type Part = number | string | Uint8Array | Part[];

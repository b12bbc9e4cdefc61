/** "ignored": no transition was taken. "queued": the call came from a callback, in the middle of another call. */
export type Outcome = "ignored" | "taken" | "queued" | "faulted";

export type FaultKind =
    | "Overflow" | "DivisionByZero" | "NoRealPower" | "EmptyRandomRange" | "OutOfRange" | "StringTooLong"
    | "PeriodNotPositive" | "MissingField" | "RaisedQueueFull" | "SentQueueFull" | "TooManyDelayedEvents"
    | "EndlessLoop" | "BadIndex" | "ListFull" | "ListEmpty" | "NegativeWeight"
    | "WrongValue" | "NegativeTime" | "NotStarted" | "InCallback" | "ConstantWritten";

/** A run-time error. The subject is the variable, field, function, event or state concerned, if any. */
export interface Fault {
    kind: FaultKind;
    place: string;
    subject: string;
    /** One line that names the place and the cause. */
    message: string;
}

/** The error is empty if the save was taken. The changes are what no longer fits an edited machine. */
export interface Restored {
    error: string;
    changes: string[];
}

/** A moment to roll back to. */
export interface Snapshot {
    readonly status: number;
}

/** Nanoseconds. A bigint is needed only beyond 104 days. */
export type Time = number | bigint;

export type Fields = Record<string, boolean | number | string>;

export type Unsubscribe = () => void;

export interface Listeners {
    enter: (state: State) => void;
    exit: (state: State) => void;
    emit: (event: string, fields: Fields) => void;
    /** Without a listener, faults go to the console. So do the lines of log(). */
    fault: (fault: Fault) => void;
    log: (line: string) => void;
    /** After a restore or a rollback, which run no entry code: for each active state, parents first. */
    restore: (state: State) => void;
}

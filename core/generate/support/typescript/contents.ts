// An instance as plain values, on its way to a save or from one.

// A running timer or, if it has none, a delayed event. They are kept in the order in which they started.
interface Entry {
    left: Time;
    period: Time;
    timer: number;
    cancelId: number;
    message: Message;
}

interface Contents {
    status: number;
    active: number[];
    history: number[];
    variables: Held[];
    random: bigint;
    entries: Entry[];
    lastEvent: Message;
}

// A value as a save has it. An enum's value is its name here.
interface NamedValue {
    name: string;
    kind: number;
    value: Scalar;
    items: NamedValue[];
}

// No message is changed once it has been sent, so they can be shared.
const noMessage = new Message(0);

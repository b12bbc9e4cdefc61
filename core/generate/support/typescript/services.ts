// What an instance keeps, and what the machine's own code calls.

const causes: Record<FaultKind, string> = {
    Overflow: "the result is too large",
    DivisionByZero: "division by zero",
    NoRealPower: "a negative number has no square root and no fractional power",
    EmptyRandomRange: "the range of randomInt is empty",
    OutOfRange: "the value is outside its min and max",
    StringTooLong: "the string is missing, or longer than the capacity 'string'",
    PeriodNotPositive: "the time of 'every' must be above zero",
    MissingField: "the event has no such field",
    RaisedQueueFull: "more events are waiting than the capacity 'raised'",
    SentQueueFull: "more events are waiting than the capacity 'sent'",
    TooManyDelayedEvents: "more events are waiting than the capacity 'delayed'",
    EndlessLoop: "an endless loop: 10000 steps with no time passing",
    BadIndex: "the list has no item at this index",
    ListFull: "the list has no room for another item",
    ListEmpty: "the list is empty",
    NegativeWeight: "a weight cannot be below zero",
    WrongValue: "the value is not one of its type",
    NegativeTime: "update needs a time of zero or more",
    NotStarted: "the machine has not been started",
    InCallback: "an instance cannot be saved from one of its own callbacks",
    ConstantWritten: "a constant can be set only before the start",
};

type ListenerLists = { [Name in keyof Listeners]?: Listeners[Name][] };

abstract class Services extends TimerList {
    status = 0;
    isInCall = false;
    hasFaulted = false;
    hasTaken = false;
    waiting = 0; // how many events are in the two queues
    readonly active = new Array<number>(laneCount).fill(0);
    current = noMessage;
    host: Host | undefined = undefined;
// #if STATEYARD_ADAPTER
    recorder: InputRecorder | undefined = undefined;
// #endif
    listeners: ListenerLists | undefined = undefined;
    readonly history = new Array<number>(historySlots).fill(0);
    readonly random = new Random();
    draft = noMessage;
    readonly sent: Message[] = [];
    readonly raised: Message[] = [];
    logLine = "";

    currentEventName(): string {
        return this.current.eventName || events[this.current.eventId];
    }

    emptyMessage(event: number): Message {
        return new Message(event);
    }

    beginEvent(event: number): void {
        this.draft = new Message(event);
    }

    raiseEvent(): boolean {
        return this.push(this.raised, raisedCapacity, this.draft);
    }

    sendEvent(): boolean {
        return this.push(this.sent, sentCapacity, this.draft);
    }

    protected push(queue: Message[], capacity: number, message: Message): boolean {
        if (queue.length === capacity)
            return false;
        queue.push(message);
        ++this.waiting;
        return true;
    }

    private pop(queue: Message[]): Message {
        --this.waiting;
        return queue.shift() as Message;
    }

    hasSent(): boolean {
        return this.waiting > 0 && this.sent.length > 0;
    }

    popRaised(): boolean {
        if (this.waiting === 0 || this.raised.length === 0)
            return false;
        this.current = this.pop(this.raised);
        return true;
    }

    popSent(): boolean {
        if (!this.hasSent() || this.sent[0].time >= 0)
            return false;
        this.current = this.pop(this.sent);
        return true;
    }

    popUpdate(): Time {
        return this.hasSent() ? this.pop(this.sent).time : -1;
    }

    delayEvent(left: Time, cancelId: number): boolean {
        if (this.entries.filter((entry) => entry.timer < 0).length === delayedCapacity)
            return false;
        this.addEntry({ left, period: 0, timer: -1, cancelId, message: this.draft });
        return true;
    }

    popDue(): number {
        const due = this.takeDueEntry();
        if (due.timer < 0)
            this.current = due.message;
        return due.timer;
    }

    randomFraction(): number {
        return this.random.drawBits() / 4294967296;
    }

    randomBetween(low: number, high: number): number {
        const choices = high - low + 1;
        let drawn = this.random.drawBits();
        // Without the lowest few draws, every choice is equally likely.
        while (drawn < choices && drawn < 4294967296 % choices)
            drawn = this.random.drawBits();
        return (low + drawn - Math.floor(drawn / choices) * choices) | 0;
    }

    emitEvent(): void {
        const draft = this.draft;
        for (const listener of this.listeners?.emit ?? []) {
            const fields = fieldsByEvent[draft.eventId].map((field) => [field.name, toGame(field, fieldOf(draft, field))]);
            listener(events[draft.eventId], Object.fromEntries(fields));
        }
    }

    onEnter(state: number): void {
        this.listeners?.enter?.forEach((listener) => listener(states[state].path as State));
    }

    onExit(state: number): void {
        this.listeners?.exit?.forEach((listener) => listener(states[state].path as State));
    }

    beginLog(): void {
        this.logLine = "";
    }

    logText(text: string): void {
        this.logLine += text;
    }

    logNumber(value: number): void {
        this.logLine += spell(value);
    }

    endLog(): void {
        const mostBytes = 1024;
        let line = this.logLine;
        if (line.length * 3 > mostBytes)
            line = line.slice(0, encoder.encodeInto(line, new Uint8Array(mostBytes)).read);
        for (const listener of this.listeners?.log ?? [console.log])
            listener(line);
    }

    // A fault in the middle of a call, which that call's outcome shows.
    report(kind: FaultKind, place: string, subject: string): void {
        this.hasFaulted = true;
        this.refuse(kind, place, kind === "EndlessLoop" ? states[this.active[0]].path : subject);
    }

    refuse(kind: FaultKind, place: string, subject: string): Outcome {
        const message = (place && `${place}: `) + causes[kind] + (subject && ` ('${subject}')`);
        for (const listener of this.listeners?.fault ?? [() => console.error(`${machineName}: ${message}`)])
            listener({ kind, place, subject, message });
        return "faulted";
    }

    textFits(text: string): boolean {
        return fits(text);
    }

    joinText(whole: string, more: string): string {
        return whole + more;
    }

    joinNumber(whole: string, value: number): string {
        return whole + spell(value);
    }

    // Math.min, Math.max and Math.round give another sign to a zero.
    smaller(left: number, right: number): number {
        return right < left ? right : left;
    }

    larger(left: number, right: number): number {
        return left < right ? right : left;
    }

    roundHalfUp(value: number): number {
        const below = Math.floor(value);
        return value - below >= 0.5 ? below + 1 : below;
    }
}

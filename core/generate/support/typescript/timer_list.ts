// The running timers and the delayed events. A frame in which none falls due counts down only one number.
class TimerList {
    untilDue: Time = Infinity;
    protected entries: Entry[] = [];
    private untilDueAtSync: Time = Infinity;

    timeToNext(): Time {
        return this.entries.length === 0 ? -1 : this.untilDue;
    }

    countDown(time: Time): void {
        this.untilDue = minus(this.untilDue, time);
    }

    countDownIfNoneDue(time: Time): boolean {
        if (this.untilDue <= time)
            return false;
        if (this.untilDue !== Infinity)
            this.countDown(time);
        return true;
    }

    startTimer(timer: number, left: Time, period: Time): void {
        this.addEntry({ left, period, timer, cancelId: -1, message: noMessage });
    }

    stopTimer(timer: number): void {
        this.removeEntries(timer, -1);
    }

    cancelEvents(cancelId: number): void {
        this.removeEntries(-1, cancelId);
    }

    protected addEntry(entry: Entry): void {
        this.syncEntries();
        this.entries.push(entry);
        this.findSoonest();
    }

    // Its time has been counted down to zero.
    protected takeDueEntry(): Entry {
        this.syncEntries();
        const entries = this.entries;
        let position = 0;
        while (entries[position].left > 0)
            ++position;
        const due = entries[position];
        due.left = due.period;
        if (due.period === 0)
            this.removeEntry(position);
        this.findSoonest();
        return due;
    }

    // Brings the time that each entry has left up to date.
    protected syncEntries(): void {
        if (this.untilDue === this.untilDueAtSync)
            return;
        const passed = minus(this.untilDueAtSync, this.untilDue);
        for (const entry of this.entries)
            entry.left = minus(entry.left, passed);
        this.untilDueAtSync = this.untilDue;
    }

    protected findSoonest(): void {
        let soonest: Time = Infinity;
        for (const entry of this.entries)
            soonest = entry.left < soonest ? entry.left : soonest;
        this.untilDue = this.untilDueAtSync = soonest;
    }

    private removeEntries(timer: number, cancelId: number): void {
        const entries = this.entries;
        for (let position = entries.length - 1; position >= 0; --position) {
            if (entries[position].timer === timer && entries[position].cancelId === cancelId) {
                this.syncEntries();
                this.removeEntry(position);
                this.findSoonest();
            }
        }
    }

    private removeEntry(position: number): void {
        const entries = this.entries;
        for (let later = position + 1; later < entries.length; ++later)
            entries[later - 1] = entries[later];
        entries.pop();
    }
}

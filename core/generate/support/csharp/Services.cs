// What an instance keeps, and what the machine's own code calls.

namespace Machines {
using Support_ = global::MachineSupport.MachineName_;
using Math_ = global::System.Math;

public sealed partial class MachineName {
    // An event that waits its turn or, if the time is not negative, an update.
    internal struct Sent_ {
        internal Message message;
        internal long time;
    }

    // A running timer or a delayed event. They are kept in the order in which they started.
    internal struct Entry_ {
        internal long left, period;
        internal Transition_ timer;
        internal CancelId_ cancelId;
        internal Message message;
    }

    // All that is needed only from the beginning of a call until the machine is at rest. These are lent to machines,
    // so a thread makes one only when more calls are under way at once than ever before.
    internal sealed partial class Call_ : global::System.IDisposable {
        [global::System.ThreadStatic] internal static Call_ spare;
        internal Call_ next;
        internal Logic_ owner;
        internal bool hasFaulted;
        internal bool isRefusingSave; // the host's OnFault may well try to save too
        internal Message draft;
        internal readonly Support_.Ring<Sent_> sent = new Support_.Ring<Sent_>(Logic_.sentCapacity);
        internal readonly Support_.Ring<Message> raised = new Support_.Ring<Message>(Logic_.raisedCapacity);
        internal readonly Support_.LogLine log = new Support_.LogLine();

        public void Dispose() {
            owner.call = null;
            owner = null;
            next = spare;
            spare = this;
        }
    }

    // What the machine's logic builds on: its memory, the services of the intermediate form, and arithmetic.
    internal sealed partial class Logic_ {
        const ulong multiplier = 6364136223846793005, increment = 109;
        static readonly Entry_[] noEntries = new Entry_[0];
        static readonly State[] noStates = new State[0];

        internal IHost host;
        internal ISharedHost sharedHost_;
        internal MachineName instance_;
        internal Call_ call;
        internal int status;
        internal readonly State[] active = new State[laneCount];
        readonly State[] history = historySlots == 0 ? noStates : new State[historySlots];
        readonly Entry_[] entries = timerListCapacity == 0 ? noEntries : new Entry_[timerListCapacity];
        int entryCount;
        internal ulong random = unchecked(increment * multiplier + increment);
        internal Message current = emptyMessage(Event.Unknown);

        internal Call_ beginCall() {
            call = Call_.spare ?? new Call_();
            Call_.spare = call.next;
            call.owner = this;
            call.hasFaulted = call.isRefusingSave = false;
            call.sent.count = call.raised.count = 0;
            call.reset();
            if (!keepsLastEvent)
                current.eventId = Event.Unknown;
            return call;
        }

        internal Outcome outcome() => call.hasFaulted ? Outcome.Faulted : call.hasTaken ? Outcome.Taken : Outcome.Ignored;

        internal Outcome enqueue(Message message, long time) {
            if (call.sent.Push(new Sent_ { message = message, time = time })) {
#if STATEYARD_ADAPTER
                onInput(message, time, true);
#endif
                return Outcome.Queued;
            }
            report(FaultKind.SentQueueFull, "", time < 0 ? NameOf(message.eventId) : "update");
            return Outcome.Faulted;
        }

        Event currentEvent() => current.eventId;
        string currentEventName() => givenName(current) != "" ? givenName(current) : NameOf(current.eventId);
        void beginEvent(Event chosen) => call.draft = emptyMessage(chosen);
        bool raiseEvent() => call.raised.Push(call.draft);
        bool sendEvent() => call.sent.Push(new Sent_ { message = call.draft, time = -1 });
        bool hasSent() => call.sent.count > 0;
        long popUpdate() => hasSent() ? call.sent.Pop().time : -1;

        bool popRaised() {
            if (call.raised.count == 0)
                return false;
            current = call.raised.Pop();
            return true;
        }

        bool popSent() {
            if (!hasSent() || call.sent.items[call.sent.first].time >= 0)
                return false;
            current = call.sent.Pop().message;
            return true;
        }

        int soonestEntry() {
            int best = 0;
            for (int position = 1; position < entryCount; ++position)
                best = entries[position].left < entries[best].left ? position : best;
            return best;
        }

        void removeEntry(int position) => global::System.Array.Copy(entries, position + 1, entries, position, --entryCount - position);
        void startTimer(Transition_ timer, long left, long period) => entries[entryCount++] = new Entry_ { timer = timer, left = left, period = period };
        internal long timeToNext() => entryCount == 0 ? -1 : entries[soonestEntry()].left;

        void stopTimer(Transition_ timer) {
            for (int position = entryCount - 1; position >= 0; --position) {
                if (entries[position].timer == timer)
                    removeEntry(position);
            }
        }

        bool delayEvent(long left, CancelId_ id) {
            int delayed = 0;
            for (int position = 0; position < entryCount; ++position)
                delayed += entries[position].timer == Transition_.Nothing ? 1 : 0;
            if (delayed == delayedCapacity)
                return false;
            entries[entryCount++] = new Entry_ { timer = Transition_.Nothing, left = left, cancelId = id, message = call.draft };
            return true;
        }

        void cancelEvents(CancelId_ id) {
            for (int position = entryCount - 1; position >= 0; --position) {
                if (entries[position].timer == Transition_.Nothing && entries[position].cancelId == id)
                    removeEntry(position);
            }
        }

        void countDown(long time) {
            for (int position = 0; position < entryCount; ++position)
                entries[position].left -= time;
        }

        bool countDownIfNoneDue(long time) {
            if (entryCount > 0 && timeToNext() <= time)
                return false;
            countDown(time);
            return true;
        }

        Transition_ popDue() {
            int position = soonestEntry();
            Transition_ timer = entries[position].timer;
            if (timer == Transition_.Nothing)
                current = entries[position].message;
            entries[position].left = entries[position].period;
            if (entries[position].period == 0)
                removeEntry(position);
            return timer;
        }

        // PCG32 (XSH RR 64/32, by Melissa O'Neill) on stream 54.
        uint drawBits() {
            ulong old = random;
            random = unchecked(old * multiplier + increment);
            uint mixed = unchecked((uint)(((old >> 18) ^ old) >> 27));
            int turn = (int)(old >> 59);
            return mixed >> turn | mixed << ((32 - turn) & 31);
        }

        internal void seed(ulong number) => random = unchecked((increment + number) * multiplier + increment);
        double randomFraction() => drawBits() / 4294967296.0;

        int randomBetween(long low, long high) {
            long choices = high - low + 1;
            // Without these lowest draws, every choice is equally likely.
            long surplus = 4294967296 % choices, drawn = drawBits();
            while (drawn < surplus)
                drawn = drawBits();
            return (int)(low + drawn % choices);
        }

        void emitEvent() => instance_.Emitted?.Invoke(instance_, call.draft);

        void beginLog() => call.log.Clear();
        void logText(string text) => call.log.AddText(text);
        void logNumber(double number) => call.log.AddNumber(number);
        void endLog() => passLog(call.log.WholeLine());
        partial void passLog(global::System.Text.StringBuilder line);

        // A fault in the middle of a call, which that call's outcome shows.
        void report(FaultKind kind, string place, string subject) {
            call.hasFaulted = true;
            refuse(kind, place, kind == FaultKind.EndlessLoop ? NameOf(active[0]) : subject);
        }

        internal Outcome refuse(FaultKind kind, string place, string subject) {
            if (host != null)
                host.OnFault(new Fault(kind, place, subject));
            else if (sharedHost_ != null)
                sharedHost_.OnFault(instance_, new Fault(kind, place, subject));
            else
                global::System.Console.Error.WriteLine(Describe(new Fault(kind, place, subject)));
            return Outcome.Faulted;
        }

        internal static string causeOf(FaultKind kind) {
            switch (kind) {
            case FaultKind.Overflow: return "the result is too large";
            case FaultKind.DivisionByZero: return "division by zero";
            case FaultKind.NoRealPower: return "a negative number has no square root and no fractional power";
            case FaultKind.EmptyRandomRange: return "the range of randomInt is empty";
            case FaultKind.OutOfRange: return "the value is outside its min and max";
            case FaultKind.StringTooLong: return "the string is missing, or longer than the capacity 'string'";
            case FaultKind.PeriodNotPositive: return "the time of 'every' must be above zero";
            case FaultKind.MissingField: return "the event has no such field";
            case FaultKind.RaisedQueueFull: return "more events are waiting than the capacity 'raised'";
            case FaultKind.SentQueueFull: return "more events are waiting than the capacity 'sent'";
            case FaultKind.TooManyDelayedEvents: return "more events are waiting than the capacity 'delayed'";
            case FaultKind.EndlessLoop: return "an endless loop: 10000 steps with no time passing";
            case FaultKind.BadIndex: return "the list has no item at this index";
            case FaultKind.ListFull: return "the list has no room for another item";
            case FaultKind.ListEmpty: return "the list is empty";
            case FaultKind.NegativeWeight: return "a weight cannot be below zero";
            case FaultKind.WrongValue: return "the value is not one of its type";
            case FaultKind.NegativeTime: return "update needs a time of zero or more";
            case FaultKind.NotStarted: return "the machine has not been started";
            case FaultKind.InCallback: return "an instance cannot be saved from one of its own callbacks";
            case FaultKind.ConstantWritten: return "a constant can be set only before the start";
            default: return "an unknown fault";
            }
        }

        static bool textFits(string text) => chart.Fits(text);
        static string joinText(string whole, string more) => whole + more;
        static string joinNumber(string whole, double number) => whole + Support_.LogLine.Spell(number);
        static bool isSameText(string left, string right) => left == right;
        static void ignore<TAny_>(TAny_ unused) {}
        static int smaller(int left, int right) => right < left ? right : left;
        static double smaller(double left, double right) => right < left ? right : left;
        static int larger(int left, int right) => left < right ? right : left;
        static double larger(double left, double right) => left < right ? right : left;
        static long magnitudeOf(long number) => Math_.Abs(number);
        static double magnitudeOf(double number) => Math_.Abs(number);
        static double remainderOf(double left, double right) => left % right;
        static double rootOf(double number) => Math_.Sqrt(number);
        static double floorOf(double number) => Math_.Floor(number);
        internal static double roundHalfUp(double number) => number - floorOf(number) >= 0.5 ? floorOf(number) + 1 : floorOf(number);

        internal bool copyFrom(Logic_ other) {
            status = other.status;
            other.active.CopyTo(active, 0);
            other.history.CopyTo(history, 0);
            other.entries.CopyTo(entries, 0);
            entryCount = other.entryCount;
            copyVariables(other.variables);
            random = other.random;
            current = other.current;
            return true;
        }

        static Support_.SavedEvent savedFrom(Message message) {
            var saved = new Support_.SavedEvent { id = (int)message.eventId, name = givenName(message) };
            passFields(ref message, saved.fields.From(true));
            return saved;
        }

        static Message messageFrom(Support_.SavedEvent saved) {
            Message message = emptyMessage((Event)saved.id);
            setGivenName(ref message, saved.name);
            passFields(ref message, saved.fields.From(false));
            return message;
        }

        internal Support_.Contents contents() {
            var all = new Support_.Contents { status = status, random = random, lastEvent = savedFrom(current) };
            all.active = global::System.Array.ConvertAll(active, state => (int)state);
            all.history = global::System.Array.ConvertAll(history, state => (int)state);
            passVariables(all.variables.From(true));
            for (int position = 0; position < entryCount; ++position) {
                Entry_ entry = entries[position];
                all.timerList.Add(new Support_.SavedEntry { left = entry.left, period = entry.period, timer = (int)entry.timer,
                                                         cancelId = (int)entry.cancelId, message = savedFrom(entry.message) });
            }
            return all;
        }

        internal void takeIn(Support_.Contents all, long[] mostLeft) {
            status = all.status;
            random = all.random;
            current = messageFrom(all.lastEvent);
            global::System.Array.ConvertAll(all.active, state => (State)state).CopyTo(active, 0);
            global::System.Array.ConvertAll(all.history, state => (State)state).CopyTo(history, 0);
            passVariables(all.variables.From(false));
            entryCount = 0;
            foreach (Support_.SavedEntry saved in all.timerList)
                entries[entryCount++] = new Entry_ { left = saved.left, period = saved.period, timer = (Transition_)saved.timer,
                                                     cancelId = (CancelId_)saved.cancelId, message = messageFrom(saved.message) };
            using (beginCall()) {
                for (int timer = 0; timer < mostLeft.Length; ++timer) {
                    int position = entryCount;
                    if (mostLeft[timer] >= 0)
                        restartTimer((Transition_)timers[timer].transition);
                    if (position < entryCount)
                        entries[position].left = Math_.Min(entries[position].left, mostLeft[timer]);
                }
                finish();
            }
        }
    }
}

}

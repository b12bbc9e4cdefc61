// The public methods. The other half of each partial type is the machine's own.

namespace Machines {
using Support_ = global::MachineSupport.MachineName_;
using Math_ = global::System.Math;

// What a game can call on any generated machine.
public sealed partial class MachineName {
    // Ignored: no transition was taken. Queued: the call came from the host, in the middle of another.
    public enum Outcome : byte { Ignored, Taken, Queued, Faulted }

    public enum FaultKind : byte {
        Overflow = 1, DivisionByZero, NoRealPower, EmptyRandomRange, OutOfRange, StringTooLong, PeriodNotPositive,
        MissingField, RaisedQueueFull, SentQueueFull, TooManyDelayedEvents, EndlessLoop,
        BadIndex, ListFull, ListEmpty, NegativeWeight,
        // The game's mistakes, not the machine's.
        WrongValue = 128, NegativeTime = 130, NotStarted, InCallback = 133, ConstantWritten = 135,
    }

    // A run-time error. The subject is the variable, field, function, event or state concerned, if any.
    public struct Fault {
        public FaultKind kind;
        public string place, subject;
        public Fault(FaultKind kind, string place, string subject) { this.kind = kind; this.place = place; this.subject = subject; }
    }

    // The error is empty if the save was taken. The changes are what no longer fits an edited machine.
    public struct Restored {
        public string error;
        public global::System.Collections.Generic.List<string> changes;
        public Restored(string error, global::System.Collections.Generic.List<string> changes) {
            this.error = error;
            this.changes = changes ?? new global::System.Collections.Generic.List<string>();
        }
    }

    // A moment to roll back to. A new one holds a machine that has not started.
    public sealed class Snapshot {
        internal readonly Logic_ logic = new Logic_();
    }

    public const int stringCapacity = Logic_.stringCapacity; // in bytes of UTF-8

    readonly Logic_ logic_ = new Logic_();

    public MachineName(IHost host) {
        logic_.host = host ?? throw new global::System.ArgumentNullException(nameof(host));
        logic_.instance_ = this;
    }

    public MachineName(ISharedHost host) {
        logic_.sharedHost_ = host ?? throw new global::System.ArgumentNullException(nameof(host));
        logic_.instance_ = this;
    }

    public event global::System.Action<MachineName, Message> Emitted;
    // After a restore or a rollback, which run no entry code: raised for each active state, parents first.
    public event global::System.Action<MachineName, State> StateRestored;

    // For random() and randomInt(); 0 by default.
    public void Seed(ulong number) => logic_.seed(number);

    // Enters the initial states.
    public Outcome Start() {
        if (IsStarted())
            return Outcome.Ignored;
        using (logic_.beginCall()) {
            logic_.start();
            return logic_.outcome();
        }
    }

    // The event's fields are zero, or as near to it as their limits allow.
    public Outcome Send(Event chosen) => Send(MessageFor(chosen));
    // An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
    public Outcome Send(string name) => Send(MessageFor(name));

    public Outcome Send(Message message) {
        if (logic_.status != Support_.Contents.Running)
            return IsStarted() ? Outcome.Ignored : logic_.refuse(FaultKind.NotStarted, "", "");
        if (logic_.call != null)
            return logic_.accepts(message) ? logic_.enqueue(message, -1) : Outcome.Faulted;
        using (logic_.beginCall()) {
            if (logic_.accepts(message)) {
#if STATEYARD_ADAPTER
                logic_.onInput(message, -1, false);
#endif
                logic_.current = message;
                logic_.receive();
            } else {
                logic_.finish();
            }
            return logic_.outcome();
        }
    }

    public static Message MessageFor(Event chosen) => Logic_.messageFor(chosen);

    public static Message MessageFor(string name) {
        Message message = MessageFor((Event)Logic_.chart.NearestEvent(name));
        if (name != NameOf(message.eventId))
            Logic_.setGivenName(ref message, name);
        return message;
    }

    // Fires the timers and delayed events that fall due, and then runs the update code.
    public Outcome Update(double seconds) {
        double time = Logic_.roundHalfUp(seconds * 1e9);
        if (Math_.Abs(time) < 9223372036854775808.0)
            return UpdateNanoseconds((long)time);
        return logic_.refuse(seconds > 0 ? FaultKind.Overflow : FaultKind.NegativeTime, "", "");
    }

    public Outcome UpdateNanoseconds(long time) {
        if (!IsStarted() || time < 0)
            return logic_.refuse(IsStarted() ? FaultKind.NegativeTime : FaultKind.NotStarted, "", "");
        if (IsFinished())
            return Outcome.Ignored;
        if (logic_.call != null)
            return logic_.enqueue(new Message(), time);
#if STATEYARD_ADAPTER
        logic_.onInput(new Message(), time, false);
#endif
        using (logic_.beginCall()) {
            logic_.update(time);
            return logic_.outcome();
        }
    }

    // Until a timer or delayed event falls due; -1 if none will.
    public long NanosecondsToDeadline() => IsFinished() ? -1 : logic_.timeToNext();

    public bool IsStarted() => logic_.status != Support_.Contents.Unstarted;
    public bool IsFinished() => logic_.status == Support_.Contents.Finished;
    public bool IsActive(State state) =>
        IsStarted() && Logic_.chart.IsWithin((int)state, (int)logic_.active[Logic_.states[(int)state].lane]);

    public int ActiveLeafCount() {
        int count = 0;
        foreach (State leaf in logic_.active)
            count += leaf == State.Root ? 0 : 1;
        return count;
    }

    // In document order; State.Root beyond the last.
    public State ActiveLeaf(int position) {
        foreach (State leaf in logic_.active) {
            if (leaf != State.Root && position-- == 0)
                return leaf;
        }
        return State.Root;
    }

    // Its path, as in "Alive/Patrol".
    public static string NameOf(State state) => Logic_.states[(int)state].path;
    public static string NameOf(Event chosen) => Logic_.events[(int)chosen];

    // One line that names the place and the cause.
    public static string Describe(Fault fault) {
        string cause = fault.place + (fault.place == "" ? "" : ": ") + Logic_.causeOf(fault.kind);
        return fault.subject == "" ? cause : cause + " ('" + fault.subject + "')";
    }

    // These two allocate nothing, and run no code of the machine's. They give false in the middle of a call.
    public bool TakeSnapshot(Snapshot kept) => logic_.call == null && kept.logic.copyFrom(logic_);
    public bool RollBack(Snapshot kept) => logic_.call == null && logic_.copyFrom(kept.logic) && announceActiveStates_();

    // Portable: it fits later versions of the machine, and Stateyard's runtime. In the middle of a call it is a fault.
    public byte[] Save() {
        if (logic_.call == null) {
            Support_.Contents contents = logic_.contents();
#if STATEYARD_COLLECTIONS
            if (Logic_.chart.HasConstants())
                contents.initial = new Logic_().contents().variables;
#endif
            return new Support_.SaveWriter(Logic_.chart, contents).Write();
        }
        if (!logic_.call.isRefusingSave) {
            logic_.call.isRefusingSave = true;
            logic_.refuse(FaultKind.InCallback, "", "");
            logic_.call.isRefusingSave = false;
        }
        return new byte[0];
    }

    // Takes the place of Start(), runs no entry code, and is safe with any bytes. After an error nothing has changed.
    public Restored Restore(byte[] bytes) {
        if (logic_.call != null)
            return new Restored("an instance cannot be restored from one of its own callbacks", null);
        Support_.Contents contents = new Logic_ { random = logic_.random }.contents();
        var reader = new Support_.SaveReader(Logic_.chart, bytes, contents);
        string error = reader.Read();
        if (error != "")
            return new Restored(error, null);
        logic_.takeIn(contents, reader.mostLeft);
        announceActiveStates_();
        return new Restored("", reader.changes);
    }

    // As one call, so that what the game sends waits until it has heard of every state.
    bool announceActiveStates_() {
        if (StateRestored == null || !IsStarted())
            return true;
        using (logic_.beginCall()) {
            for (int state = 1; state < Logic_.states.Length; ++state) {
                if (IsActive((State)state))
                    StateRestored?.Invoke(this, (State)state);
                else
                    state = Logic_.states[state].last;
            }
            logic_.finish();
        }
        return true;
    }
}

}

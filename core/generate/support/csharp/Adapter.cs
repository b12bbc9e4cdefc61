// The machine by names and plain values, for the Unity package and the live link.

namespace Machines {
using Support_ = global::MachineSupport.MachineName_;
using Value_ = global::Stateyard.Value;

public sealed partial class MachineName : global::Stateyard.IGeneratedMachine {
    global::Stateyard.IMachine global::Stateyard.IGeneratedMachine.Adapter => logic_.adapter ?? new Adapter_(this);

    internal sealed partial class Logic_ {
        internal Adapter_ adapter;

        void onEnter(State state) => adapter?.Listener?.OnEnter(states[(int)state].path);
        void onExit(State state) => adapter?.Listener?.OnExit(states[(int)state].path);
        void onWrite(int variable) => adapter?.Observer?.OnWrite(variable, call != null);

        // An event or, if the time is not negative, an update.
        internal void onInput(Message message, long time, bool isNested) {
            if (adapter?.Observer == null)
                return;
            if (time >= 0) {
                adapter.Observer.OnUpdate(time, isNested);
                return;
            }
            noteEvent(message, isNested);
        }

        // Apart, since a method with lambdas allocates as it begins.
        void noteEvent(Message message, bool isNested) {
            var fields = global::System.Array.FindAll(fieldRows, field => field.owner == (int)message.eventId);
            adapter.Observer.OnEvent(givenName(message) != "" ? givenName(message) : NameOf(message.eventId),
                                     global::System.Array.ConvertAll(fields, field => field.name),
                                     global::System.Array.ConvertAll(fields, field => fieldOf(message, field.key)), isNested);
        }

        TResult_ onResult<TResult_>(int function, TResult_ result) {
            if (adapter?.Observer == null || result == null)
                return result;
            Support_.CellRow cell = resultRows[function];
            double number = cell.kind == Support_.Kind.Text ? 0 : global::System.Convert.ToDouble(result);
            if (cell.kind != Support_.Kind.Choice)
                adapter.Observer.OnResult(cell.name, new Value_((global::Stateyard.ValueKind)cell.kind, number, result as string));
            else if (number >= 0 && number < cell.choices.Length)
                adapter.Observer.OnResult(cell.name, choiceOf(cell.choices, (int)number));
            return result;
        }

        static Value_ choiceOf(string[] choices, int position) => new Value_(global::Stateyard.ValueKind.Enum, position, choices[position]);
    }

    // Made with no argument, it is the host of a new instance, and calls the methods that Bind finds.
    public sealed partial class Adapter_ : global::Stateyard.IMachine, IHost {
        static readonly global::Stateyard.MachineInfo info = describe();

        public readonly MachineName Instance;
        readonly Logic_ logic;
        Message emitted;

        public Adapter_() : this(null) {}

        internal Adapter_(MachineName instance) {
            Instance = instance ?? new MachineName((IHost)this);
            logic = Instance.logic_;
            logic.adapter = this;
            Instance.Emitted += (_, message) => Listener?.OnEmit(NameOf((emitted = message).eventId));
            Instance.StateRestored += (_, state) => Listener?.OnRestore(NameOf(state));
        }

        public global::Stateyard.MachineInfo Info => info;
        public global::Stateyard.IMachineListener Listener { get; set; }
        public global::Stateyard.IInputObserver Observer { get; set; }
        public bool IsStarted => Instance.IsStarted();
        public bool IsFinished => Instance.IsFinished();

        static global::Stateyard.MachineInfo describe() => new global::Stateyard.MachineInfo(
            Logic_.machineName, global::System.Array.ConvertAll(Logic_.states, row => row.path), Logic_.laneCount,
            global::System.Array.ConvertAll(Logic_.variableRows, describe), source());

        static global::Stateyard.VariableInfo describe(Support_.CellRow cell) => new global::Stateyard.VariableInfo {
            Name = cell.name, Identity = cell.identity, Kind = (global::Stateyard.ValueKind)cell.kind, Min = cell.least,
            Max = cell.most, Choices = cell.choices,
#if STATEYARD_COLLECTIONS
            IsConstant = cell.isConstant, Keys = cell.keys,
            Collection = cell.capacity == 0 ? 0 : (global::Stateyard.CollectionKind)cell.collection,
#endif
        };

        void IHost.OnFault(Fault fault) => Listener?.OnFault(Describe(fault));

        public void Seed(ulong number) => Instance.Seed(number);
        public global::Stateyard.Outcome Start() => (global::Stateyard.Outcome)Instance.Start();
        public global::Stateyard.Outcome Update(double seconds) => (global::Stateyard.Outcome)Instance.Update(seconds);
        public bool IsActive(int state) => Instance.IsActive((State)state);
        public int DeepestIn(int lane) => (int)logic.active[lane];
        public byte[] Save() => Instance.Save();
        public Value_ Get(int variable, int key) => logic.valueOf(variable, key);
        public int LengthOf(int variable) => logic.lengthOf(variable);
        public bool Clear(int variable) => logic.clearVariable(variable);

        public bool Set(int variable, int key, Value_ value) =>
            isUsable(Logic_.variableRows[variable], ref value) && logic.assignVariable(variable, key, value);

        public string Restore(byte[] bytes, global::System.Collections.Generic.List<string> changes) {
            Restored restored = Instance.Restore(bytes);
            changes?.AddRange(restored.changes);
            return restored.error;
        }

        public global::Stateyard.Outcome Send(string name, Value_[] fields, int count) {
            Message message = MessageFor(name);
            int used = 0;
            foreach (Support_.CellRow field in Logic_.fieldRows) {
                if (used == count || field.owner != (int)message.eventId)
                    continue;
                Value_ value = fields[used++];
                if (!isUsable(field, ref value))
                    return global::Stateyard.Outcome.Faulted;
                Logic_.putField(ref message, field.key, value);
            }
            return (global::Stateyard.Outcome)(used < count ? logic.refuse(FaultKind.MissingField, "", name) : Instance.Send(message));
        }

        public Value_? EmittedField(string name) {
            foreach (Support_.CellRow field in Logic_.fieldRows) {
                if (field.owner == (int)emitted.eventId && field.name == name)
                    return Logic_.fieldOf(emitted, field.key);
            }
            return null;
        }

        // An enum's value can be given by its name.
        bool isUsable(Support_.CellRow cell, ref Value_ value) {
            var kind = (Support_.Kind)value.Kind;
            if (cell.kind == Support_.Kind.Choice && kind >= Support_.Kind.Text)
                value = global::System.Array.IndexOf(cell.choices, value.Text);
            bool isRight = cell.kind >= Support_.Kind.Text ? kind >= Support_.Kind.Text && value.Number >= 0
                                                           : kind == cell.kind || (kind == Support_.Kind.Whole && cell.kind == Support_.Kind.Real);
            if (!isRight)
                logic.refuse(FaultKind.WrongValue, "", cell.name);
            return isRight;
        }
    }
}

}

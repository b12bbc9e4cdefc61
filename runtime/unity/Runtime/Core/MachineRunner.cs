// Runs a machine by names. This is all that the component does, apart from what only Unity can.
using System;
using System.Collections.Generic;

namespace Stateyard
{
    /// <summary>Sending, updating, and getting or setting a value allocate nothing. A name that the machine lacks throws.</summary>
    public sealed class MachineRunner
    {
        readonly Value[] fields = new Value[4];
        readonly IMachineListener listener;
        readonly string missing;

        /// <summary>Each of the machine's functions is bound to the first method of its name among the hosts.</summary>
        public MachineRunner(IMachine machine, IMachineListener listener, IEnumerable<object> hosts, IEnumerable<InitialValue> values)
        {
            Machine = machine;
            machine.Listener = this.listener = listener;
            var binder = new HostBinder(hosts);
            machine.Bind(binder);
            if (binder.Missing.Count > 0)
                missing = $"{machine.Info.Name} cannot start, because its host lacks these methods:\n{string.Join("\n", binder.Missing)}";
            foreach (InitialValue value in values)
                value.ApplyTo(machine);
        }

        public IMachine Machine { get; }

        /// <summary>Enters the initial states. It fails if the host lacks a method, and then lists all that it lacks.</summary>
        public Outcome Start()
        {
            if (missing == null)
                return Machine.Start();
            listener.OnFault(missing);
            return Outcome.Faulted;
        }

        public Outcome Update(double seconds) => Machine.Update(seconds);

        /// <summary>Give the fields in the order in which they are declared. An enum's value is given by its name.</summary>
        public Outcome Send(string name) => Machine.Send(name, fields, 0);
        public Outcome Send(string name, Value first) => Send(name, 1, first, default(Value), default(Value), default(Value));
        public Outcome Send(string name, Value first, Value second) => Send(name, 2, first, second, default(Value), default(Value));
        public Outcome Send(string name, Value first, Value second, Value third) => Send(name, 3, first, second, third, default(Value));
        public Outcome Send(string name, Value first, Value second, Value third, Value fourth) => Send(name, 4, first, second, third, fourth);
        public Outcome Send(string name, Value[] all) => Machine.Send(name, all, all.Length);

        public Value Get(string variable) => Machine.Get(Find(variable, false), 0);
        public bool Set(string variable, Value value) => Machine.Set(Find(variable, false), 0, value);

        /// <summary>One item. The key is a name for a set or a table, and an index for a list.</summary>
        public Value Get(string variable, Value key)
        {
            int collection = Find(variable, true);
            int position = PositionOf(collection, key);
            if (position < 0 || position >= Machine.LengthOf(collection))
                throw new ArgumentOutOfRangeException(nameof(key), $"'{variable}' has no item '{key}'.");
            return Machine.Get(collection, position);
        }

        /// <summary>Writing just after the last item of a list adds one.</summary>
        public bool Set(string variable, Value key, Value value)
        {
            int collection = Find(variable, true);
            return Machine.Set(collection, PositionOf(collection, key), value);
        }

        public int LengthOf(string variable) => Machine.LengthOf(Find(variable, true));
        public bool Clear(string variable) => Machine.Clear(Find(variable, true));
        public bool IsActive(string state) => Machine.IsActive(Machine.Info.FindState(state));

        /// <summary>Of the event that is being emitted.</summary>
        public Value EmittedField(string name) =>
            Machine.EmittedField(name) ?? throw new ArgumentException($"The emitted event has no field '{name}'. Is it a typo?");

        /// <summary>Gives why the save is refused, or an empty string. What no longer fits an edited machine is added to the list.</summary>
        public string Restore(byte[] bytes, List<string> changes) => missing ?? Machine.Restore(bytes, changes);

        Outcome Send(string name, int count, Value first, Value second, Value third, Value fourth)
        {
            fields[0] = first;
            fields[1] = second;
            fields[2] = third;
            fields[3] = fourth;
            return Machine.Send(name, fields, count);
        }

        int Find(string variable, bool hasKey)
        {
            int position = Machine.Info.FindVariable(variable);
            if (hasKey == (Machine.Info.Variables[position].Collection == CollectionKind.None))
                throw new ArgumentException(hasKey ? $"'{variable}' is not a set, a table or a list." : $"'{variable}' has several items, so give a key too.");
            return position;
        }

        int PositionOf(int collection, Value key)
        {
            VariableInfo info = Machine.Info.Variables[collection];
            if (info.Collection == CollectionKind.List)
                return key.Kind == ValueKind.Int ? key.Int : -1;
            return Array.IndexOf(info.Keys, key.Text);
        }
    }
}

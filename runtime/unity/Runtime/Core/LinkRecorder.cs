// Records the inputs of the instance that the editor watches.
#if DEBUG
using System.Collections.Generic;

namespace Stateyard
{
    sealed class LinkRecorder : IInputObserver
    {
        // What is left out, for an editor that does not keep up, the next save makes good.
        const int MostInputs = 10000;
        readonly IMachine machine;

        public LinkRecorder(IMachine machine)
        {
            this.machine = machine;
        }

        public List<byte[]> Inputs { get; } = new List<byte[]>();
        public bool HasEvent { get; private set; }

        public void OnUpdate(long nanoseconds, bool isNested)
        {
            var input = new LinkWriter(0);
            input.Write(nanoseconds);
            Add(input, isNested);
        }

        public void OnEvent(string name, string[] fieldNames, Value[] fields, bool isNested)
        {
            var input = new LinkWriter(1);
            input.Text(name);
            input.Write(fields.Length);
            for (int at = 0; at < fields.Length; ++at)
                input.Named(fieldNames[at], fields[at]);
            Add(input, isNested);
            HasEvent = true;
        }

        public void OnWrite(int variable, bool isNested)
        {
            var input = new LinkWriter(2);
            VariableInfo info = machine.Info.Variables[variable];
            if (info.Collection == CollectionKind.None)
                input.Named(info.Name, machine.Get(variable, 0));
            else
                WriteItems(input, variable, info);
            Add(input, isNested);
        }

        public void OnResult(string functionName, Value result)
        {
            var input = new LinkWriter(3);
            input.Named(functionName, result);
            Add(input, true);
        }

        void WriteItems(LinkWriter input, int variable, VariableInfo info)
        {
            var keys = new List<int>();
            for (int key = 0; key < machine.LengthOf(variable); ++key)
            {
                if (info.Collection != CollectionKind.Set || machine.Get(variable, key).Bool)
                    keys.Add(key);
            }
            input.Text(info.Name);
            input.Write((byte)info.Collection);
            input.Write(keys.Count);
            foreach (int key in keys)
            {
                Value item = info.Collection == CollectionKind.Set ? new Value(ValueKind.Enum, key, info.Keys[key]) : machine.Get(variable, key);
                input.Named(info.Collection == CollectionKind.Table ? info.Keys[key] : "", item);
            }
        }

        void Add(LinkWriter input, bool isNested)
        {
            input.Write(isNested);
            if (Inputs.Count < MostInputs)
                Inputs.Add(input.ToArray());
        }
    }
}
#endif

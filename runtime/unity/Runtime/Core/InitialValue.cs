// A constant or an initial value that a component has in place of its machine's.
using System;
using System.Collections.Generic;

namespace Stateyard
{
    // Unity serialises only fields.
    [Serializable]
    public struct InitialValue
    {
        public string identity;
        /// <summary>Of a set or a table.</summary>
        public string key;
        public double number;
        public string text;

        /// <summary>One for each variable, and for each key of a set or a table. Lists are set from code.</summary>
        public static List<(VariableInfo Variable, InitialValue Declared)> AllOf(IMachine unstarted)
        {
            var all = new List<(VariableInfo, InitialValue)>();
            for (int variable = 0; variable < unstarted.Info.Variables.Length; ++variable)
            {
                VariableInfo info = unstarted.Info.Variables[variable];
                for (int key = 0; info.Collection != CollectionKind.List && key < unstarted.LengthOf(variable); ++key)
                {
                    Value value = unstarted.Get(variable, key);
                    string name = info.Collection == CollectionKind.None ? "" : info.Keys[key];
                    all.Add((info, new InitialValue { identity = info.Identity, key = name, number = value.Number, text = value.Text ?? "" }));
                }
            }
            return all;
        }

        /// <summary>False if the machine refuses it. One whose variable or key is gone is passed over.</summary>
        public bool ApplyTo(IMachine machine)
        {
            string wanted = identity;
            int variable = Array.FindIndex(machine.Info.Variables, one => one.Identity == wanted);
            if (variable < 0)
                return true;
            VariableInfo info = machine.Info.Variables[variable];
            int position = info.Collection == CollectionKind.None ? 0 : Array.IndexOf(info.Keys ?? Array.Empty<string>(), key);
            return position < 0 || machine.Set(variable, position, new Value(info.Kind, number, text));
        }
    }
}

// What a machine declares.
using System;
using System.Collections.Generic;

namespace Stateyard
{
    // As a save numbers them.
    public enum CollectionKind { None, Set = 5, Table, List }

    /// <summary>A collection has its kind and limits for each item. A set has a bool for each key.</summary>
    public sealed class VariableInfo
    {
        public string Name { get; set; }
        /// <summary>It stays the same when the variable is renamed in the editor.</summary>
        public string Identity { get; set; }
        public ValueKind Kind { get; set; }
        public double Min { get; set; }
        public double Max { get; set; }
        public string[] Choices { get; set; }
        public bool IsConstant { get; set; }
        public CollectionKind Collection { get; set; }
        public string[] Keys { get; set; }
    }

    /// <summary>The machine's file and those that it uses, for the live link.</summary>
    public sealed class MachineSource
    {
        public MachineSource(string path, string text, string[] usedPaths, string[] usedTexts)
        {
            Path = path;
            Text = text;
            UsedPaths = usedPaths;
            UsedTexts = usedTexts;
        }

        public string Path { get; }
        public string Text { get; }
        public string[] UsedPaths { get; }
        public string[] UsedTexts { get; }
    }

    public sealed class MachineInfo
    {
        readonly Dictionary<string, int> states;
        readonly Dictionary<string, int> variables;

        public MachineInfo(string name, string[] statePaths, int laneCount, VariableInfo[] variables, MachineSource source)
        {
            Name = name;
            StatePaths = statePaths;
            LaneCount = laneCount;
            Variables = variables;
            Source = source;
            states = IndexOfPaths(statePaths);
            this.variables = IndexOfPaths(Array.ConvertAll(variables, variable => variable.Name));
        }

        public string Name { get; }
        public string[] StatePaths { get; }
        /// <summary>How many leaves can be active at once.</summary>
        public int LaneCount { get; }
        public VariableInfo[] Variables { get; }
        /// <summary>Null in a release build.</summary>
        public MachineSource Source { get; }

        /// <summary>Give its path, or an end of its path that no other state has. It throws if there is none.</summary>
        public int FindState(string path) => Find(states, "state", path);

        public int FindVariable(string name) => Find(variables, "variable", name);

        int Find(Dictionary<string, int> index, string kind, string path)
        {
            if (!index.TryGetValue(path, out int position))
                throw new ArgumentException($"{Name} has no {kind} '{path}'. Is it a typo?");
            if (position < 0)
                throw new ArgumentException($"{Name} has more than one {kind} '{path}'. Give more of its path.");
            return position;
        }

        static Dictionary<string, int> IndexOfPaths(string[] paths)
        {
            var index = new Dictionary<string, int>();
            for (int position = 0; position < paths.Length; ++position)
            {
                for (int slash = paths[position].IndexOf('/'); slash >= 0; slash = paths[position].IndexOf('/', slash + 1))
                {
                    string ending = paths[position].Substring(slash + 1);
                    index[ending] = index.ContainsKey(ending) ? -1 : position;
                }
            }
            for (int position = 0; position < paths.Length; ++position)
                index[paths[position]] = position;
            return index;
        }
    }
}

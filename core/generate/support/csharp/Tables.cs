// The rows in which a machine describes its states, timers and variables.

namespace MachineSupport.MachineName_ {
using System;
using System.Text;

enum Shape { Leaf, Final, Compound, Parallel, History, DeepHistory }
// As a save numbers them. The last is for a constant that is as its machine declares it.
enum Kind { Flag, Whole, Real, Text, Choice, Set, Table, List, Unchanged }

// States are in document order, so those inside one follow it, up to its last. State 0 is the machine itself.
// There is a lane for each leaf that can be active at once, which holds the deepest active state in it.
sealed class StateRow {
    internal readonly int parent, last, lane, lanes;
    internal readonly Shape shape;
    internal readonly string path, identity;
    internal StateRow(int parent, int last, Shape shape, int lane, int lanes, string path, string identity) {
        this.parent = parent; this.last = last; this.shape = shape; this.lane = lane; this.lanes = lanes;
        this.path = path; this.identity = identity == "" ? path : identity;
    }
}

// An initial state of another, or a default of a history state.
sealed class StartRow {
    internal readonly int state, start;
    internal StartRow(int state, int start) { this.state = state; this.start = start; }
}

sealed class TimerRow {
    internal readonly int transition, state;
    internal readonly bool repeats;
    internal readonly string identity, trigger;
    internal TimerRow(int transition, int state, bool repeats, string identity, string trigger) {
        this.transition = transition; this.state = state; this.repeats = repeats; this.identity = identity; this.trigger = trigger;
    }
}

// A variable, or a field of an event. A collection has its kind and limits for each item.
sealed class CellRow {
    internal readonly string name, identity;
    internal readonly Kind kind;
    internal readonly double least, most;
    internal readonly string[] choices;
    internal readonly int owner, key;

    internal CellRow(string name, string identity, Kind kind, double least, double most, string[] choices, int owner, int key) {
        this.name = name; this.identity = identity == "" ? name : identity; this.kind = kind;
        this.least = least; this.most = most; this.choices = choices; this.owner = owner; this.key = key;
    }

#if STATEYARD_COLLECTIONS
    internal readonly Kind collection;
    internal readonly string[] keys;
    internal readonly int capacity; // zero unless it is a collection
    internal readonly bool isConstant;

    internal CellRow(string name, string identity, Kind kind, double least, double most, string[] choices, int owner, int key,
                     bool isConstant, Kind collection = Kind.Flag, int capacity = 0, string[] keys = null)
        : this(name, identity, kind, least, most, choices, owner, key) {
        this.isConstant = isConstant; this.collection = collection; this.capacity = capacity; this.keys = keys;
    }
#endif

    internal double Clamp(double number) => number < least ? least : most < number ? most : number;
}

sealed class Chart {
    internal string name, identity;
    internal StateRow[] states;
    internal StartRow[] starts;
    internal TimerRow[] timers;
    internal string[] events, cancelIds;
    internal CellRow[] variables, fields;
    internal int delayedCapacity, stringCapacity;
    internal bool usesRandom, keepsLastEvent;

    internal bool IsWithin(int outer, int inner) => outer <= inner && inner <= states[outer].last;
    internal bool Holds(int outer, int inner) => outer != inner && IsWithin(outer, inner);
    internal bool IsHistory(int state) => states[state].shape >= Shape.History;
#if STATEYARD_COLLECTIONS
    internal bool HasConstants() => Array.Exists(variables, cell => cell.isConstant);
#endif
    internal bool Fits(string text) => text != null && Encoding.UTF8.GetByteCount(text) <= stringCapacity;

    // A history state's record has a slot for a child, or one for each lane of its parent.
    internal int SlotsOf(int state) =>
        states[state].shape == Shape.DeepHistory ? states[states[state].parent].lanes : IsHistory(state) ? 1 : 0;

    // An event that the machine never names, such as "hit.ice", counts as the nearest that it does.
    internal int NearestEvent(string wanted) {
        int nearest = 0;
        for (int other = 1; other < events.Length; ++other) {
            int size = events[other].Length;
            if (size > events[nearest].Length && string.CompareOrdinal(events[other], 0, wanted, 0, size) == 0 &&
                (wanted.Length == size || wanted[size] == '.'))
                nearest = other;
        }
        return nearest;
    }
}

}

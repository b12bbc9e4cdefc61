// An instance as plain values, on its way to a save or from one.

namespace MachineSupport.MachineName_ {
using System;
using System.Collections.Generic;

// A bool or an enum's value is a number here.
sealed class Value {
    internal double number;
    internal string text = "";
#if STATEYARD_COLLECTIONS
    internal Values items; // of a set, a bool for each key

    internal bool IsSame(Value other) {
        for (int at = 0; items != null && at < Math.Max(items.all.Count, other.items.all.Count); ++at) {
            if (items.all.Count != other.items.all.Count || !items[at].IsSame(other.items[at]))
                return false;
        }
        return BitConverter.DoubleToInt64Bits(number) == BitConverter.DoubleToInt64Bits(other.number) && text == other.text;
    }
#endif
}

// A value as a save has it.
sealed class NamedValue {
    internal string name;
    internal Kind kind;
    internal readonly Value value = new Value();
    internal readonly List<NamedValue> items = new List<NamedValue>();
}

// Passes values, one after the other, to a save or from it.
sealed class Values {
    internal readonly List<Value> all = new List<Value>();
#if STATEYARD_COLLECTIONS
    internal Values inner; // the items of the collection that is being passed
#endif
    int next;
    bool isSaving;
    internal Values From(bool toSave) {
        next = 0;
        isSaving = toSave;
        return this;
    }
    internal Value this[int position] {
        get {
            while (all.Count <= position)
                all.Add(new Value());
            return all[position];
        }
    }
#if STATEYARD_COLLECTIONS
    internal void BeginItems(ref int length) {
        inner = (isSaving ? this[next++].items = new Values() : this[next++].items).From(isSaving);
        length = isSaving ? length : inner.all.Count;
    }
#endif

    internal double Pass(double number) => isSaving ? this[next++].number = number : this[next++].number;
    internal string Pass(string text) => isSaving ? this[next++].text = text : this[next++].text;
}

sealed class SavedEvent {
    internal int id;
    internal string name = ""; // empty if it is the event's own
    internal readonly Values fields = new Values(); // by key
}

// A running timer, or else a delayed event.
sealed class SavedEntry {
    internal long left, period;
    internal int timer = -1, cancelId = -1;
    internal SavedEvent message = new SavedEvent();
}

// All that an instance keeps, whatever its machine.
sealed class Contents {
    internal const int Unstarted = 0, Running = 1, Finished = 2;
    internal int status;
    internal int[] active, history;
    internal readonly Values variables = new Values();
#if STATEYARD_COLLECTIONS
    internal Values initial; // what the variables start as, if any is a constant
#endif
    internal ulong random;
    internal readonly List<SavedEntry> timerList = new List<SavedEntry>();
    internal SavedEvent lastEvent = new SavedEvent();

    internal bool IsActive(Chart chart, int state) => status != Unstarted && chart.IsWithin(state, active[chart.states[state].lane]);
}

}

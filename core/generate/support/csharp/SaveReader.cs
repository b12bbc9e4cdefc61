// Reads a save.

namespace MachineSupport.MachineName_ {
using System;
using System.Collections.Generic;
using System.Text;

// States that can be active together, gathered one by one.
sealed class Configuration {
    internal readonly int[] lanes;
    readonly Chart chart;

    internal Configuration(Chart chart, int top) {
        this.chart = chart;
        lanes = new int[chart.states[0].lanes];
        lanes[LaneOf(top)] = top;
    }

    // The child that holds a gathered state, or 0.
    internal int ChildOf(int state) {
        for (int lane = LaneOf(state); lane < LaneOf(state) + chart.states[state].lanes; ++lane) {
            for (int inner = lanes[lane]; chart.Holds(state, inner); inner = chart.states[inner].parent) {
                if (chart.states[inner].parent == state)
                    return inner;
            }
        }
        return 0;
    }

    // With its ancestors. False if it excludes a state that is there already.
    internal bool Add(int state) {
        int known = state;
        while (!chart.IsWithin(known, lanes[LaneOf(known)]))
            known = chart.states[known].parent;
        if (known != state && chart.states[known].shape == Shape.Compound && ChildOf(known) != 0)
            return false;
        for (; state != known; state = chart.states[state].parent)
            lanes[LaneOf(state)] = Math.Max(lanes[LaneOf(state)], state);
        return true;
    }

    // Adds initial states wherever nothing is active inside a state.
    internal void Complete(int state) {
        if (chart.states[state].last == state)
            return;
        if (ChildOf(state) == 0)
            AddStarts(state);
        if (chart.states[state].shape == Shape.Compound)
            Complete(ChildOf(state));
        foreach (int region in RegionsOf(state)) {
            Add(region);
            Complete(region);
        }
    }

    internal bool IsDone(int state) {
        StateRow deepest = chart.states[lanes[LaneOf(state)]];
        if (chart.states[state].shape != Shape.Parallel)
            return deepest.shape == Shape.Final && deepest.parent == state;
        return RegionsOf(state).TrueForAll(IsDone);
    }

    int LaneOf(int state) => chart.states[state].lane;

    List<int> RegionsOf(int state) {
        var regions = new List<int>();
        StateRow row = chart.states[state];
        for (int child = state + 1; row.shape == Shape.Parallel && child <= row.last; child = chart.states[child].last + 1) {
            if (!chart.IsHistory(child))
                regions.Add(child);
        }
        return regions;
    }

    void AddStarts(int state) {
        foreach (StartRow row in chart.starts) {
            if (row.state == state && chart.IsHistory(row.start))
                AddStarts(row.start);
            else if (row.state == state)
                Add(row.start);
        }
    }
}

// Reads a save, and fits it to the machine as it is now. After the first thing that is wrong, it reads only zeros.
sealed class SaveReader {
    internal readonly List<string> changes = new List<string>();
    internal readonly long[] mostLeft; // for each timer that is yet to start; otherwise -1
    readonly Chart chart;
    readonly byte[] bytes;
    readonly Contents contents;
    int at, end, delayed;
    bool isSound = true;
    long sharedParts, sharedVariables, lostParts;

    // The contents are those of an instance that has not started.
    internal SaveReader(Chart chart, byte[] bytes, Contents contents) {
        this.chart = chart; this.bytes = bytes ?? new byte[0]; this.contents = contents;
        end = this.bytes.Length;
        mostLeft = new long[chart.timers.Length];
    }

    // Gives why the save is refused, or nothing.
    internal string Read() {
        if (Bits(4) != SaveWriter.Magic)
            return "this is no Stateyard save";
        int body = at = end < 12 ? 4 : end - 8;
        if (unchecked((ulong)Bits(8)) != SaveWriter.HashOf(bytes, body))
            return "the save is damaged or cut short: its checksum is wrong";
        at = 4;
        end = body;
        long version = Bits(4);
        if (version > 1)
            return "the save is of version " + LogLine.Spell(version) + ", which needs a later Stateyard";
        string machine = Text();
        bool isOwnName = machine == chart.name || machine == chart.identity;
        if (!isOwnName)
            changes.Add("the save is of " + Named("a machine called", machine));
        ReadParts();
        if (version != 1 || !isSound || at != end)
            return "the save is damaged: its parts do not follow the format";
        long unshared = lostParts + chart.variables.Length - sharedVariables;
        if (!isOwnName && unshared > 0 && unshared >= sharedParts + sharedVariables)
            return "the save is of another machine, called '" + machine + "'";
        return "";
    }

    bool Expect(bool isSo) => isSound = isSound && isSo;

    long Bits(int count) {
        long number = 0;
        for (int position = 0; position < count && Expect(count - position <= end - at); ++position)
            number |= (long)bytes[at++] << (8 * position);
        return number;
    }

    bool Flag() {
        long one = Bits(1);
        return Expect(one <= 1) && one == 1;
    }

    long Duration() {
        long count = Bits(8);
        return Expect(count >= 0) ? count : 0;
    }

    string Text() {
        long count = Bits(4);
        if (!Expect(count <= end - at))
            return "";
        at += (int)count;
        return Encoding.UTF8.GetString(bytes, at - (int)count, (int)count);
    }

    void Items(Action read) {
        for (long left = Bits(4); left > 0 && isSound; --left)
            read();
    }

    NamedValue ReadValue(bool isItem = false) {
        var saved = new NamedValue { name = Text(), kind = (Kind)Bits(1) };
        if (saved.kind == Kind.Flag)
            saved.value.number = Flag() ? 1 : 0;
        else if (saved.kind == Kind.Whole)
            saved.value.number = unchecked((int)Bits(4));
        else if (saved.kind == Kind.Real)
            saved.value.number = BitConverter.Int64BitsToDouble(Bits(8));
        else if (saved.kind <= Kind.Choice)
            saved.value.text = Text();
        else if (Expect(!isItem && saved.kind <= Kind.Unchanged) && saved.kind != Kind.Unchanged)
            Items(() => saved.items.Add(ReadValue(true)));
        return saved;
    }

    static string Named(string kind, string name) => kind + " '" + name + "'";
    int FindState(string identity) => Math.Max(Array.FindIndex(chart.states, 1, row => row.identity == identity), 0);
    int FindTimer(string identity) => Array.FindLastIndex(chart.timers, row => row.identity == identity);
    bool IsStarted() => contents.status != Contents.Unstarted;

    void Count(bool isShared) {
        sharedParts += isShared ? 1 : 0;
        lostParts += isShared ? 0 : 1;
    }

    void ReadParts() {
        bool wasStarted = Flag();
        int leaves = at;
        Items(() => Items(() => Count(FindState(Text()) != 0)));
        if (wasStarted) {
            at = leaves;
            Configuration active = ReadChains(0, "");
            active.Complete(0);
            contents.active = active.lanes;
            contents.status = active.IsDone(0) ? Contents.Finished : Contents.Running;
        }
        Items(ReadHistory);
        Items(ReadVariable);
        if (Flag())
            contents.random = unchecked((ulong)Bits(8));
        for (int timer = 0; timer < mostLeft.Length; ++timer)
            mostLeft[timer] = contents.IsActive(chart, chart.timers[timer].state) ? long.MaxValue : -1;
        Items(() => {
            long left = Duration();
            if (Flag())
                ReadTimer(left);
            else
                ReadDelayed(left);
        });
        Items(ReadSpentTimer);
        if (Flag())
            ReadLastEvent();
        ReadFinalLeaves();
    }

    // Each chain gives its innermost state that is still inside `top`.
    Configuration ReadChains(int top, string aside) {
        var gathered = new Configuration(chart, top);
        Items(() => {
            var chain = new List<string>();
            Items(() => chain.Add(Text()));
            int link = chain.FindIndex(one => chart.Holds(top, FindState(one)) && !chart.IsHistory(FindState(one)));
            int survivor = link < 0 ? top : FindState(chain[link]);
            string lost = Named("state", chain.Count == 0 ? "" : chain[0]) + aside;
            string fresh = survivor == 0 ? "the machine" : Named("state", chart.states[survivor].path);
            if (!gathered.Add(survivor))
                changes.Add(lost + " can no longer be active together with the others");
            else if (link != 0 && chain.Count > 0)
                changes.Add(lost + " is gone, so " + fresh + " starts afresh");
        });
        return gathered;
    }

    void ReadHistory() {
        string identity = Text();
        int history = FindState(identity), slot = 0;
        if (!IsStarted() || !chart.IsHistory(history)) {
            if (IsStarted())
                changes.Add(Named("history state", identity) + " is gone");
            Items(() => Items(() => Text()));
            return;
        }
        for (int state = 0; state < history; ++state)
            slot += chart.SlotsOf(state);
        StateRow row = chart.states[history];
        Configuration inside = ReadChains(row.parent, ", which " + Named("history state", row.path) + " remembered,");
        if (inside.ChildOf(row.parent) == 0 || contents.history[slot] != 0)
            return;
        inside.Complete(row.parent);
        contents.history[slot] = inside.ChildOf(row.parent);
        if (row.shape == Shape.DeepHistory)
            Array.Copy(inside.lanes, row.lane, contents.history, slot, chart.SlotsOf(history));
    }

    static string Shown(Kind kind, Value value) {
        if (kind == Kind.Flag)
            return value.number != 0 ? "true" : "false";
        return kind >= Kind.Text ? "'" + value.text + "'" : LogLine.Spell(value.number);
    }

    // Gives whether the cell now holds what was saved.
    bool Fit(CellRow cell, Kind kind, Value saved, Value held) {
        double number = saved.number;
        if (cell.kind == Kind.Choice) {
            int choice = kind >= Kind.Text ? Array.IndexOf(cell.choices, saved.text) : -1;
            held.number = choice >= 0 ? choice : held.number;
            held.text = cell.choices[(int)held.number];
            return choice >= 0;
        }
        bool isUsable = (kind == Kind.Whole || kind == Kind.Real) && Math.Abs(number) <= double.MaxValue;
        if (cell.kind == Kind.Whole)
            isUsable = isUsable && number == Math.Floor(number) && number >= int.MinValue && number <= int.MaxValue;
        else if (cell.kind == Kind.Flag)
            isUsable = kind == Kind.Flag;
        else if (cell.kind == Kind.Text)
            isUsable = kind >= Kind.Text && chart.Fits(saved.text);
        if (isUsable) {
            held.number = cell.Clamp(number);
            held.text = saved.text;
        }
        return isUsable && held.number == number;
    }

    void PlaceSingle(CellRow cell, NamedValue saved, Value held, string subject) {
        if (!Fit(cell, saved.kind, saved.value, held))
            changes.Add(subject + " cannot be " + Shown(saved.kind, saved.value) + " any more, and is " + Shown(cell.kind, held));
    }

#if STATEYARD_COLLECTIONS
    // A key that is new keeps its initial value in a table, and is no member of a set.
    void PlaceByKey(CellRow cell, NamedValue saved, Values held, string subject) {
        bool isSet = cell.collection == Kind.Set;
        if (isSet)
            held.all.ForEach(one => one.number = 0);
        foreach (NamedValue item in saved.items) {
            string key = isSet ? item.value.text : item.name;
            int position = Array.IndexOf(cell.keys, key);
            if (position < 0)
                changes.Add(subject + " cannot hold '" + key + "' any more");
            else if (isSet)
                held[position].number = 1;
            else
                PlaceSingle(cell, item, held[position], "'" + key + "' in " + subject);
        }
    }

    // A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
    void PlaceInList(CellRow cell, NamedValue saved, List<Value> held, string subject) {
        held.Clear();
        foreach (NamedValue item in saved.items) {
            if (held.Count == cell.capacity) {
                changes.Add(subject + " has a capacity of " + LogLine.Spell(cell.capacity) + " now, so it lost its last items");
                return;
            }
            var added = new Value { number = cell.Clamp(0) };
            bool isNumber = cell.kind == Kind.Whole || cell.kind == Kind.Real;
            if (isNumber)
                PlaceSingle(cell, item, added, "an item of " + subject);
            if (isNumber || Fit(cell, item.kind, item.value, added))
                held.Add(added);
            else
                changes.Add(subject + " cannot hold " + Shown(item.kind, item.value) + " any more");
        }
    }
#endif

    // Without a cell, the value is lost.
    void Place(CellRow cell, NamedValue saved, Value held, string subject) {
        if (cell == null)
            changes.Add(subject + " is gone");
        else if (saved.kind == Kind.Unchanged)
            return;
#if STATEYARD_COLLECTIONS
        else if (cell.capacity > 0 && saved.kind != cell.collection)
            changes.Add(subject + " has another type now, so it has its initial value");
        else if (cell.capacity > 0 && saved.kind == Kind.List)
            PlaceInList(cell, saved, held.items.all, subject);
        else if (cell.capacity > 0)
            PlaceByKey(cell, saved, held.items, subject);
#endif
        else if (saved.kind <= Kind.Choice)
            PlaceSingle(cell, saved, held, subject);
        else
            changes.Add(subject + " has another type now, so it has its initial value");
    }

    void ReadVariable() {
        NamedValue saved = ReadValue();
        int variable = Array.FindIndex(chart.variables, cell => cell.identity == saved.name);
        sharedVariables += variable >= 0 ? 1 : 0;
        lostParts += variable >= 0 ? 0 : 1;
        if (variable >= 0)
            Place(chart.variables[variable], saved, contents.variables[variable], Named("variable", chart.variables[variable].name));
        else
            Place(null, saved, null, Named("variable", saved.name));
    }

    void ReadTimer(long left) {
        string identity = Text(), trigger = Text();
        long period = Duration();
        int timer = FindTimer(identity);
        if (timer >= 0 && mostLeft[timer] >= 0) {
            TimerRow row = chart.timers[timer];
            bool isUnchanged = row.trigger == trigger && row.repeats == (period > 0);
            if (isUnchanged)
                contents.timerList.Add(new SavedEntry { left = left, period = period, timer = row.transition });
            mostLeft[timer] = isUnchanged ? -1 : left;
        } else if (IsStarted()) {
            changes.Add(Named("timer", identity) + " is gone, or its state is not active");
        }
    }

    void ReadSpentTimer() {
        string identity = Text();
        int timer = FindTimer(identity);
        if (timer >= 0)
            mostLeft[timer] = -1;
        Count(timer >= 0 || FindState(identity) != 0);
    }

    SavedEvent ReadFields(int id, string name) {
        var saved = new SavedEvent { id = id };
        foreach (CellRow own in Array.FindAll(chart.fields, one => one.owner == id))
            saved.fields[own.key].number = own.Clamp(0);
        Items(() => {
            NamedValue given = ReadValue();
            CellRow field = Array.Find(chart.fields, one => one.owner == id && one.name == given.name);
            Place(field, given, field == null ? null : saved.fields[field.key], Named("field", given.name) + " of " + Named("delayed event", name));
        });
        return saved;
    }

    void ReadDelayed(long left) {
        int cancelId = Flag() ? Array.IndexOf(chart.cancelIds, Text()) : -1;
        string name = Text();
        int known = Array.IndexOf(chart.events, name, 1);
        if (IsStarted() && known > 0 && delayed++ < chart.delayedCapacity) {
            contents.timerList.Add(new SavedEntry { left = left, cancelId = cancelId, message = ReadFields(known, name) });
            return;
        }
        ReadQuietly(0, name);
        if (IsStarted())
            changes.Add(Named("delayed event", name) + " is dropped: the machine " + (known > 0 ? "has no room for it" : "no longer knows it"));
    }

    SavedEvent ReadQuietly(int id, string name) {
        int noted = changes.Count;
        SavedEvent saved = ReadFields(id, name);
        changes.RemoveRange(noted, changes.Count - noted);
        return saved;
    }

    // What the machine has already acted on is no loss.
    void ReadLastEvent() {
        string name = Text();
        SavedEvent last = contents.lastEvent = ReadQuietly(chart.NearestEvent(name), name);
        if (name != chart.events[last.id] && chart.Fits(name))
            last.name = name;
    }

    void ReadFinalLeaves() {
        var leaves = new List<int>(contents.active);
        Items(() => leaves.Remove(FindState(Text())));
        foreach (int leaf in leaves) {
            if (chart.states[leaf].shape == Shape.Final)
                changes.Add(Named("state", chart.states[leaf].path) + " is final now, but no done event is raised for it");
        }
    }
}

}

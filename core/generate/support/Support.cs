// What every generated C# machine needs besides its own logic: queues, timers, random numbers, the log and saving.
// Each file holds a copy, with the name of its machine in place of this one.

// A guard may say what is always so, and a machine may leave a field at its default.
#pragma warning disable 162, 219, 414, 429, 649, 1718

namespace MachineSupport.MachineName_ {
using System;
using System.Collections.Generic;
using System.Text;

// ---- The machine's tables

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
    internal readonly Kind kind, collection;
    internal readonly double least, most;
    internal readonly string[] choices, keys;
    internal readonly int owner, key;
    internal readonly int capacity; // zero unless it is a collection
    internal readonly bool isConstant;

    internal CellRow(string name, string identity, Kind kind, double least, double most, string[] choices, int owner, int key,
                     bool isConstant = false, Kind collection = Kind.Flag, int capacity = 0, string[] keys = null) {
        this.name = name; this.identity = identity == "" ? name : identity; this.kind = kind;
        this.least = least; this.most = most; this.choices = choices; this.owner = owner; this.key = key;
        this.isConstant = isConstant; this.collection = collection; this.capacity = capacity; this.keys = keys;
    }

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
    internal bool HasConstants() => Array.Exists(variables, cell => cell.isConstant);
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

// ---- Text, numbers and queues

// Spells numbers itself, since the framework's spelling makes garbage and differs between versions.
sealed class LogLine {
    const int mostBytes = 1024;
    const int words = 36;
    [ThreadStatic] static LogLine forSpelling;
    readonly StringBuilder text = new StringBuilder(mostBytes);
    readonly char[] digits = new char[32];
    // The number is rest / unit. Any within below / unit and above / unit of it would be read as the same.
    readonly uint[] rest = new uint[words], unit = new uint[words], below = new uint[words], above = new uint[words];
    readonly uint[] sum = new uint[words];
    int bytes;
    internal void Clear() {
        text.Length = 0;
        bytes = 0;
    }
    internal StringBuilder WholeLine() { return text; }
    internal static string Spell(double number) {
        LogLine line = forSpelling ?? (forSpelling = new LogLine());
        line.Clear();
        line.AddNumber(number);
        return line.text.ToString();
    }
    internal void AddText(string more) {
        foreach (char one in more)
            Add(one);
    }
    void Add(char one) {
        bytes += one < 0x80 ? 1 : one < 0x800 ? 2 : char.IsHighSurrogate(one) ? 4 : char.IsLowSurrogate(one) ? 0 : 3;
        if (bytes <= mostBytes)
            text.Append(one);
    }
    void AddWhole(long whole) {
        if (whole >= 10)
            AddWhole(whole / 10);
        Add((char)('0' + whole % 10));
    }
    internal void AddNumber(double number) {
        double size = Math.Abs(number);
        if (number != 0 && BitConverter.DoubleToInt64Bits(number) < 0)
            Add('-');
        if (!(size <= double.MaxValue))
            AddText(double.IsNaN(size) ? "nan" : "inf");
        else if (size < 1e18 && size == Math.Floor(size))
            AddWhole((long)size);
        else
            AddDigits(size);
    }
    void AddDigits(double size) {
        int count = FindDigits(size, out int power);
        bool isPlain = size >= 1e-6 && size < 1e21;
        int point = isPlain ? power : 1;
        for (int at = Math.Min(point - 1, 0); at < Math.Max(count, point); ++at) {
            if (at == point)
                Add('.');
            Add(at >= 0 && at < count ? digits[at] : '0');
        }
        if (isPlain)
            return;
        AddText(power > 0 ? "e+" : power > -9 ? "e-0" : "e-");
        AddWhole(Math.Abs(power - 1));
    }
    // The fewest digits that read back as the same number, which is 0.DIGITS times ten to the power.
    int FindDigits(double size, out int power) {
        long bits = BitConverter.DoubleToInt64Bits(size);
        int exponent = (int)(bits >> 52);
        long fraction = bits & ((1L << 52) - 1);
        int shift = Math.Max(exponent, 1) - 1075;
        int up = Math.Max(shift, 0);
        bool isExact = size >= 1e18 && size < 1e21;
        SetShifted(rest, exponent == 0 ? fraction : fraction | 1L << 52, up + 2);
        SetShifted(unit, 1, up - shift + 2);
        SetShifted(above, isExact ? 0 : 2, up);
        SetShifted(below, isExact ? 0 : fraction == 0 && exponent > 1 ? 1 : 2, up);
        int edge = (bits & 1) == 0 || isExact ? 0 : 1;
        for (power = 0; Reaches(above, edge); ++power)
            TimesTen(unit);
        int count = 0;
        while (true) {
            TimesTen(rest);
            TimesTen(below);
            TimesTen(above);
            int digit = 0;
            for (; Compare(rest, unit) >= 0; ++digit)
                Subtract(rest, unit);
            bool mayStay = Compare(below, rest) >= edge;
            bool mayRise = Reaches(above, edge);
            if (mayRise && (!mayStay || Reaches(rest, 1 - digit % 2)))
                ++digit;
            if (count == 0 && digit == 0)
                --power;
            else
                digits[count++] = (char)('0' + digit);
            if (mayStay || mayRise)
                return count;
        }
    }
    bool Reaches(uint[] margin, int edge) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += (long)rest[at] + margin[at];
            sum[at] = unchecked((uint)carry);
        }
        return Compare(sum, unit) >= edge;
    }
    static void SetShifted(uint[] big, long number, int shift) {
        Array.Clear(big, 0, words);
        for (int bit = shift; number != 0; number >>= 1, ++bit)
            big[bit / 32] |= (uint)(number & 1) << (bit % 32);
    }
    static void TimesTen(uint[] big) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += big[at] * 10L;
            big[at] = unchecked((uint)carry);
        }
    }
    static void Subtract(uint[] big, uint[] less) {
        long carry = 0;
        for (int at = 0; at < words; ++at, carry >>= 32) {
            carry += (long)big[at] - less[at];
            big[at] = unchecked((uint)carry);
        }
    }
    static int Compare(uint[] left, uint[] right) {
        int at = words - 1;
        while (at > 0 && left[at] == right[at])
            --at;
        return left[at] == right[at] ? 0 : left[at] < right[at] ? -1 : 1;
    }
}

// A list, a table, or a set as a bool for each key.
sealed class Items<TItem> {
    internal int length;
    readonly TItem[] all;

    internal Items(int capacity, TItem[] first) {
        length = first.Length;
        all = first;
        Array.Resize(ref all, capacity);
    }

    internal TItem this[int position] {
        get { return all[position]; }
        set { all[position] = value; }
    }

    internal Items<TItem> CopyFrom(Items<TItem> other) {
        Array.Copy(other.all, all, length = other.length);
        return this;
    }
}

sealed class Ring<TItem> {
    internal readonly TItem[] items;
    internal int first, count;
    internal Ring(int capacity) { items = new TItem[capacity]; }
    internal bool Push(TItem item) {
        if (count == items.Length)
            return false;
        items[(first + count++) % items.Length] = item;
        return true;
    }
    internal TItem Pop() {
        TItem item = items[first];
        first = (first + 1) % items.Length;
        --count;
        return item;
    }
}

// ---- Saves, in the format of the manual's page on the save format

// A bool or an enum's value is a number here.
sealed class Value {
    internal double number;
    internal string text = "";
    internal Values items; // of a set, a bool for each key

    internal bool IsSame(Value other) {
        for (int at = 0; items != null && at < Math.Max(items.all.Count, other.items.all.Count); ++at) {
            if (items.all.Count != other.items.all.Count || !items[at].IsSame(other.items[at]))
                return false;
        }
        return BitConverter.DoubleToInt64Bits(number) == BitConverter.DoubleToInt64Bits(other.number) && text == other.text;
    }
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
    internal Values inner; // the items of the collection that is being passed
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
    internal void BeginItems(ref int length) {
        inner = (isSaving ? this[next++].items = new Values() : this[next++].items).From(isSaving);
        length = isSaving ? length : inner.all.Count;
    }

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
    internal ulong random;
    internal readonly List<SavedEntry> timerList = new List<SavedEntry>();
    internal SavedEvent lastEvent = new SavedEvent();

    internal bool IsActive(Chart chart, int state) => status != Unstarted && chart.IsWithin(state, active[chart.states[state].lane]);
}

sealed class SaveWriter {
    internal const uint Magic = 0x44595453; // "STYD"
    readonly Chart chart;
    readonly Contents contents, initial;
    readonly List<byte> bytes = new List<byte>();

    // `initial` is read only for constants.
    internal SaveWriter(Chart chart, Contents contents, Contents initial) { this.chart = chart; this.contents = contents; this.initial = initial; }

    // FNV-1a.
    internal static ulong HashOf(IList<byte> bytes, int count) {
        ulong hash = 0xCBF29CE484222325;
        for (int at = 0; at < count; ++at)
            hash = unchecked((hash ^ bytes[at]) * 0x100000001B3);
        return hash;
    }

    internal byte[] Write() {
        Bits(Magic, 4);
        Bits(1, 4);
        Text(chart.identity);
        Flag(contents.status != Contents.Unstarted);
        Chains(contents.active, 0, contents.active.Length);
        int slot = 0, sampled = 0;
        Items(chart.states.Length, state => {
            slot += chart.SlotsOf(state);
            return chart.IsHistory(state) && History(state, slot - chart.SlotsOf(state));
        });
        Items(chart.variables.Length, Variable);
        if (Flag(chart.usesRandom))
            Bits(unchecked((long)contents.random), 8);
        Items(contents.timerList.Count, one => Entry(contents.timerList[one]));
        // A few states that are not active follow the spent timers, to tell this machine from another.
        Items(chart.timers.Length + chart.states.Length, one => {
            int state = one - chart.timers.Length;
            if (state < 0)
                return IsSpent(chart.timers[one]) && Text(chart.timers[one].identity);
            return state > 0 && !contents.IsActive(chart, state) && sampled++ < 8 && Text(chart.states[state].identity);
        });
        if (Flag(chart.keepsLastEvent))
            Message(contents.lastEvent);
        Items(contents.active.Length, lane => {
            StateRow leaf = chart.states[contents.active[lane]];
            return leaf.shape == Shape.Final && Text(leaf.identity);
        });
        Bits(unchecked((long)HashOf(bytes, bytes.Count)), 8);
        return bytes.ToArray();
    }

    void Bits(long number, int count) {
        for (int position = 0; position < count; ++position)
            bytes.Add((byte)(number >> (8 * position) & 255));
    }

    bool Flag(bool isSet) {
        Bits(isSet ? 1 : 0, 1);
        return isSet;
    }

    bool Text(string words) {
        Bits(Encoding.UTF8.GetByteCount(words), 4);
        bytes.AddRange(Encoding.UTF8.GetBytes(words));
        return true;
    }

    // `write` gives whether it wrote an item for that position.
    void Items(int positions, Func<int, bool> write) {
        int head = bytes.Count, count = 0;
        Bits(0, 4);
        for (int position = 0; position < positions; ++position)
            count += write(position) ? 1 : 0;
        for (int at = 0; at < 4; ++at)
            bytes[head + at] = (byte)(count >> (8 * at) & 255);
    }

    void Chains(int[] innermost, int first, int count) {
        Items(count, position => {
            var chain = new List<string>();
            for (int state = innermost[first + position]; state != 0; state = chart.states[state].parent)
                chain.Add(chart.states[state].identity);
            if (chain.Count > 0)
                Items(chain.Count, link => Text(chain[link]));
            return chain.Count > 0;
        });
    }

    bool History(int state, int slot) {
        if (contents.history[slot] == 0)
            return false;
        Text(chart.states[state].identity);
        Chains(contents.history, slot, chart.SlotsOf(state));
        return true;
    }

    bool Variable(int one) {
        CellRow cell = chart.variables[one];
        Value held = contents.variables[one];
        bool isUnchanged = cell.isConstant && held.IsSame(initial.variables[one]);
        Text(cell.identity);
        if (!isUnchanged && cell.capacity == 0)
            return Single(cell, held);
        Bits((int)(isUnchanged ? Kind.Unchanged : cell.collection), 1);
        if (!isUnchanged)
            Items(held.items.all.Count, position => Item(cell, position, held.items[position]));
        return true;
    }

    bool Item(CellRow cell, int position, Value held) {
        if (cell.collection != Kind.Set)
            return Text(cell.collection == Kind.Table ? cell.keys[position] : "") && Single(cell, held);
        if (held.number == 0)
            return false;
        Text("");
        Bits((int)Kind.Choice, 1);
        return Text(cell.keys[position]);
    }

    bool Single(CellRow cell, Value held) {
        Bits((int)cell.kind, 1);
        if (cell.kind == Kind.Real)
            Bits(BitConverter.DoubleToInt64Bits(held.number), 8);
        else if (cell.kind < Kind.Real)
            Bits((int)held.number, cell.kind == Kind.Flag ? 1 : 4);
        else
            Text(cell.kind == Kind.Text ? held.text : cell.choices[(int)held.number]);
        return true;
    }

    void Message(SavedEvent saved) {
        Text(saved.name == "" ? chart.events[saved.id] : saved.name);
        Items(chart.fields.Length, one => chart.fields[one].owner == saved.id && Text(chart.fields[one].name) &&
                                             Single(chart.fields[one], saved.fields[chart.fields[one].key]));
    }

    bool Entry(SavedEntry saved) {
        Bits(saved.left, 8);
        if (!Flag(saved.timer >= 0)) {
            if (Flag(saved.cancelId >= 0))
                Text(chart.cancelIds[saved.cancelId]);
            Message(saved.message);
        }
        foreach (TimerRow timer in chart.timers) {
            if (timer.transition == saved.timer && Text(timer.identity) && Text(timer.trigger))
                Bits(saved.period, 8);
        }
        return true;
    }

    bool IsSpent(TimerRow timer) => contents.IsActive(chart, timer.state) && !contents.timerList.Exists(one => one.timer == timer.transition);
}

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

    // Without a cell, the value is lost.
    void Place(CellRow cell, NamedValue saved, Value held, string subject) {
        if (cell == null)
            changes.Add(subject + " is gone");
        else if (saved.kind == Kind.Unchanged)
            return;
        else if (cell.capacity == 0 && saved.kind <= Kind.Choice)
            PlaceSingle(cell, saved, held, subject);
        else if (cell.capacity == 0 || saved.kind != cell.collection)
            changes.Add(subject + " has another type now, so it has its initial value");
        else if (saved.kind == Kind.List)
            PlaceInList(cell, saved, held.items.all, subject);
        else
            PlaceByKey(cell, saved, held.items, subject);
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

// ---- An instance. The other half of each partial type is the machine's own.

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

    public MachineName(IHost host) { logic_.host = host ?? throw new global::System.ArgumentNullException(nameof(host)); }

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
    public bool RollBack(Snapshot kept) => logic_.call == null && logic_.copyFrom(kept.logic);

    // Portable: it fits later versions of the machine, and Stateyard's runtime. In the middle of a call it is a fault.
    public byte[] Save() {
        if (logic_.call == null)
            return new Support_.SaveWriter(Logic_.chart, logic_.contents(), Logic_.chart.HasConstants() ? new Logic_().contents() : null).Write();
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
        return new Restored("", reader.changes);
    }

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
            if (call.sent.Push(new Sent_ { message = message, time = time }))
                return Outcome.Queued;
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

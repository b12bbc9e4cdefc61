// Writes the format that the manual's page on the save format describes.

namespace MachineSupport.MachineName_ {
using System;
using System.Collections.Generic;
using System.Text;

sealed class SaveWriter {
    internal const uint Magic = 0x44595453; // "STYD"
    readonly Chart chart;
    readonly Contents contents;
    readonly List<byte> bytes = new List<byte>();

    internal SaveWriter(Chart chart, Contents contents) { this.chart = chart; this.contents = contents; }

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
        Text(cell.identity);
#if STATEYARD_COLLECTIONS
        bool isUnchanged = cell.isConstant && held.IsSame(contents.initial[one]);
        if (isUnchanged || cell.capacity > 0)
            return ConstantOrCollection(cell, held, isUnchanged);
#endif
        return Single(cell, held);
    }

#if STATEYARD_COLLECTIONS
    bool ConstantOrCollection(CellRow cell, Value held, bool isUnchanged) {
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
#endif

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

}

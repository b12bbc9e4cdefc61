// Containers of a fixed size.

namespace MachineSupport.MachineName_ {
using System;

#if STATEYARD_COLLECTIONS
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
#endif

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

}

// Between an instance and a save.

// Copies an instance's memory to the contents of a save, or back.
template <typename Own, bool isSaving>
struct Copier {
    template <typename Typed>
    static void copy(Typed& typed, Value& value) {
        if constexpr (std::is_class_v<Typed> && isSaving)
            value.text = std::string_view(typed);
        else if constexpr (std::is_class_v<Typed>)
            typed = value.text;
        else if constexpr (isSaving)
            value.number = static_cast<double>(typed);
        else
            typed =
                static_cast<Typed>(static_cast<std::conditional_t<std::is_enum_v<Typed>, int, Typed>>(value.number));
    }

#if STATEYARD_COLLECTIONS
    template <typename Item, std::size_t size>
    static void copy(std::array<Item, size>& typed, Value& value) {
        value.items.resize(size);
        for (std::size_t position = 0; position < size; ++position)
            copy(typed[position], value.items[position]);
    }

    template <typename Item, int capacity>
    static void copy(List<Item, capacity>& typed, Value& value) {
        if constexpr (isSaving)
            value.items.resize(typed.length);
        typed.length = static_cast<int>(value.items.size());
        for (int position = 0; position < typed.length; ++position)
            copy(typed[position], value.items[position]);
    }
#endif

    template <typename Typed, typename Plain>
    static void copyWhole(Typed& typed, Plain& plain) {
        if constexpr (isSaving)
            plain = static_cast<Plain>(typed);
        else
            typed = static_cast<Typed>(plain);
    }

    static auto eachInto(std::vector<Value>& values) {
        return [&values, next = std::size_t{0}](auto& typed) mutable {
            values.resize((std::max)(values.size(), ++next));
            copy(typed, values[next - 1]);
        };
    }

    static void copyEvent(typename Own::Message& message, SavedEvent& saved) {
        copyWhole(message.eventId, saved.id);
        if constexpr (Own::readsEventName) {
            Value name{0, saved.name};
            copy(message.eventName, name);
            saved.name = name.text;
        }
        Own::eachField(message, eachInto(saved.fields));
    }

    template <typename States>
    static void copyStates(States& states, std::vector<int>& saved) {
        saved.resize(states.size());
        for (std::size_t position = 0; position < states.size(); ++position)
            copyWhole(states[position], saved[position]);
    }

    static void copyAll(Memory<Own>& memory, Contents& contents) {
        copyWhole(memory.status, contents.progress);
        copyStates(memory.active, contents.active);
        copyStates(memory.history, contents.history);
        Own::eachVariable(memory.variables, eachInto(contents.variables));
        if constexpr (Own::usesRandom)
            copyWhole(memory.random, contents.random);
        if constexpr (Own::keepsLastEvent)
            copyEvent(memory.lastEvent, contents.lastEvent);
        if constexpr (Own::timerListCapacity > 0)
            copyTimerList(memory, contents.timerList);
    }

    static void copyTimerList(TimerList<Own>& list, std::vector<SavedEntry>& entries) {
        if constexpr (isSaving)
            entries.resize(list.entryCount());
        else
            list.timesLeft.fill(-1);
        for (int position = 0; position < static_cast<int>(entries.size()); ++position) {
            SavedEntry& saved = entries[position];
            if constexpr (isSaving)
                saved = {list.timesLeft[position], list.periodAt(position), static_cast<int>(list.timerAt(position))};
            else
                list.startTimer(static_cast<typename Own::Transition_>(saved.timer), saved.left, saved.period);
            if constexpr (Own::delayedCapacity > 0) {
                copyWhole(list.delayed[position].cancelId, saved.cancelId);
                copyEvent(list.delayed[position].message, saved.event);
            }
        }
    }
};

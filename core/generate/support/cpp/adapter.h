// What stateyard::DebugLink needs of an instance. The manual's page on the link's protocol describes the bytes.

template <typename Own>
struct Adapter {
    using Instance = typename Own::Instance_;
    using Message = typename Own::Message;

    static constexpr std::string_view name = Own::machineName;
    // Pairs of a file's path, or nothing to go on with that file, and a part of its text. The machine's own is first.
    static constexpr Names sourceParts = Own::sourceParts;

    static const auto& lanesOf(const Instance& instance) { return instance.logic_.active; }
    static bool hasEvent() { return recording.hasEvent; }

    // Gives the list of the inputs so far, and begins another if `goesOn`. One instance is watched at a time.
    static Bytes takeInputs(const Instance& instance, bool goesOn) {
        SaveWriter list = writer();
        const Memory<Own>* const memory = &instance.logic_;
        const Recording taken = watched == memory || goesOn ? std::exchange(recording, {}) : Recording();
        list.bits(watched == memory ? taken.count : 0, 4);
        if (watched == memory)
            list.bytes_.insert(list.bytes_.end(), taken.inputs.begin(), taken.inputs.end());
        if (watched == memory || goesOn)
            watched = goesOn ? memory : nullptr;
        return list.bytes_;
    }

    static void send(Instance& instance, const Bytes& bytes) {
        Contents unused;
        SaveReader reader(chartOf<Own>, bytes, unused);
        Message message = Instance::messageFor(reader.text());
        SavedEvent event;
        Copier<Own, true>::copyEvent(message, event);
        const auto isOwn = [&](const CellRow& field) { return field.event == event.id; };
        const Rows<CellRow> fields = chartOf<Own>.fields;
        const CellRow* field = std::find_if(fields.begin(), fields.end(), isOwn);
        bool isUsable = true;
        reader.list([&] {
            const SaveReader::NamedValue given = reader.namedValue();
            isUsable =
                isUsable && field != fields.end() && isOwn(*field) && take(*field, given, event.fields[field->key]);
            field += isUsable ? 1 : 0;
        });
        Copier<Own, false>::copyEvent(message, event);
        if (isUsable)
            instance.send(message);
    }

    static void set(Instance& instance, const Bytes& bytes) {
        Contents unused;
        SaveReader reader(chartOf<Own>, bytes, unused);
        const SaveReader::NamedValue given = reader.namedValue();
        for (int variable = 0; variable < chartOf<Own>.variables.count; ++variable) {
            const CellRow& cell = chartOf<Own>.variables[variable];
            if (cell.name != given.name)
                continue;
#if STATEYARD_COLLECTIONS
            if (cell.capacity > 0)
                return given.kind == cell.collection ? setItems(instance, variable, given.items) : void();
#endif
            if (Value value; take(cell, given, value))
                instance.logic_.assignVariable(variable, 0, value);
        }
    }

    static bool isWatching([[maybe_unused]] const Memory<Own>& memory) {
#ifdef NDEBUG
        return false;
#else
        return watched == &memory;
#endif
    }

    static void noteInput(Message message, std::int64_t time, bool isNested) {
        SavedEvent event;
        Copier<Own, true>::copyEvent(message, event);
        recording.hasEvent = recording.hasEvent || time < 0;
        note(time < 0 ? 1 : 0, isNested, [&](SaveWriter& input) {
            time < 0 ? input.event(event) : input.bits(static_cast<std::uint64_t>(time), 8);
        });
    }

    static void noteWrite(Memory<Own>& memory, int variable, bool isNested) {
        std::vector<Value> values;
        Own::eachVariable(memory.variables, Copier<Own, true>::eachInto(values));
        noteValue(2, chartOf<Own>.variables[variable], values[variable], isNested);
    }

    template <typename Result>
    static void noteResult(int function, Result result) {
        const CellRow& cell = Rows<CellRow>(Own::resultRows)[function];
        Value value;
        Copier<Own, true>::copy(result, value);
        if (cell.kind != Kind::Choice || (value.number >= 0 && value.number < cell.choices.count))
            noteValue(3, cell, value, true);
    }

private:
    struct Recording {
        Bytes inputs{};
        std::uint32_t count = 0;
        bool hasEvent = false;
    };

    static SaveWriter writer() {
        static const Contents unused;
        return {chartOf<Own>, unused};
    }

    // What is left out here, for an editor that does not keep up, the next save makes good.
    template <typename Write>
    static void note(int kind, bool isNested, Write write) {
        if (recording.count == 10'000)
            return;
        ++recording.count;
        SaveWriter input = writer();
        input.bits(kind, 1);
        write(input);
        input.flag(isNested);
        recording.inputs.insert(recording.inputs.end(), input.bytes_.begin(), input.bytes_.end());
    }

    static void noteValue(int kind, const CellRow& cell, const Value& value, bool isNested) {
        note(kind, isNested, [&](SaveWriter& input) {
            input.text(cell.name);
#if STATEYARD_COLLECTIONS
            if (cell.capacity > 0)
                return input.constantOrCollection(cell, value, false);
#endif
            return input.value(cell, value);
        });
    }

    // False if it is of another type. Its limits are left to the machine's own checks.
    static bool take(const CellRow& cell, const SaveReader::NamedValue& given, Value& value) {
        value = given.value;
        if (cell.kind == Kind::Choice)
            value.number = SaveReader::positionIn(cell.choices, value.text);
        if (cell.kind >= Kind::Text)
            return (given.kind == Kind::Text || given.kind == Kind::Choice) && value.number >= 0;
        return given.kind == cell.kind || (given.kind == Kind::Whole && cell.kind == Kind::Real);
    }

#if STATEYARD_COLLECTIONS
    static void setItems(Instance& instance, int variable, const std::vector<SaveReader::NamedValue>& items) {
        const CellRow& cell = chartOf<Own>.variables[variable];
        bool isTaken = cell.collection == Kind::Table || instance.logic_.clearVariable(variable);
        for (int position = 0; isTaken && position < static_cast<int>(items.size()); ++position) {
            const SaveReader::NamedValue& item = items[position];
            const bool isSet = cell.collection == Kind::Set;
            const int key = cell.collection == Kind::List
                                ? position
                                : SaveReader::positionIn(cell.keys, isSet ? item.value.text : item.name);
            Value value{1};
            isTaken =
                key >= 0 && (isSet || take(cell, item, value)) && instance.logic_.assignVariable(variable, key, value);
        }
    }
#endif

    static inline const Memory<Own>* watched = nullptr;
    static inline Recording recording;
};

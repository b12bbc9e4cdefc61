// Reads a save.

// States that can be active together, gathered one by one.
class Configuration {
public:
    Configuration(const Chart& chart, int top) : lanes(chart.states[0].lanes), chart_(chart) {
        lanes[laneOf(top)] = top;
    }

    // The child that holds a gathered state, or 0.
    int childOf(int state) const {
        for (int lane = laneOf(state); lane < laneOf(state) + chart_.states[state].lanes; ++lane) {
            for (int inner = lanes[lane]; chart_.holds(state, inner); inner = chart_.states[inner].parent) {
                if (chart_.states[inner].parent == state)
                    return inner;
            }
        }
        return 0;
    }

    // With its ancestors. False if it excludes a state that is there already.
    bool add(int state) {
        int known = state;
        while (!chart_.isWithin(known, lanes[laneOf(known)]))
            known = chart_.states[known].parent;
        if (known != state && chart_.states[known].shape == Shape::Compound && childOf(known) != 0)
            return false;
        for (; state != known; state = chart_.states[state].parent)
            lanes[laneOf(state)] = (std::max)(lanes[laneOf(state)], state);
        return true;
    }

    // Adds initial states wherever nothing is active inside a state.
    void complete(int state) {
        if (chart_.states[state].last == state)
            return;
        if (childOf(state) == 0)
            addStarts(state);
        if (chart_.states[state].shape == Shape::Compound)
            complete(childOf(state));
        for (const int region : regionsOf(state)) {
            add(region);
            complete(region);
        }
    }

    bool isDone(int state) const {
        const StateRow& deepest = chart_.states[lanes[laneOf(state)]];
        if (chart_.states[state].shape != Shape::Parallel)
            return deepest.shape == Shape::Final && deepest.parent == state;
        const std::vector<int> regions = regionsOf(state);
        return std::all_of(regions.begin(), regions.end(), [this](int region) { return isDone(region); });
    }

    std::vector<int> lanes;

private:
    int laneOf(int state) const { return chart_.states[state].lane; }

    std::vector<int> regionsOf(int state) const {
        std::vector<int> regions;
        const StateRow& row = chart_.states[state];
        for (int child = state + 1; row.shape == Shape::Parallel && child <= row.last;
             child = chart_.states[child].last + 1) {
            if (!chart_.isHistory(child))
                regions.push_back(child);
        }
        return regions;
    }

    void addStarts(int state) {
        for (const StartRow& row : chart_.starts) {
            if (row.state == state && chart_.isHistory(row.start))
                addStarts(row.start);
            else if (row.state == state)
                add(row.start);
        }
    }

    const Chart& chart_;
};

// Reads a save, and fits it to the machine as it is now. After the first thing that is wrong, it reads only zeros.
class SaveReader {
public:
    // The contents are those of an instance that has not started.
    SaveReader(const Chart& chart, const Bytes& bytes, Contents& contents)
        : mostLeft(chart.timers.count, -1), chart_(chart), bytes_(bytes), contents_(contents), end_(bytes.size()) {}

    // Gives why the save is refused, or nothing.
    std::string read() {
        if (bits(4) != saveMagic)
            return "this is no Stateyard save";
        const std::size_t body = at_ = end_ < 12 ? 4 : end_ - 8;
        if (bits(8) != hashOf(bytes_, body))
            return "the save is damaged or cut short: its checksum is wrong";
        at_ = 4;
        end_ = body;
        const std::uint64_t version = bits(4);
        if (version > 1)
            return concat("the save is of version ", textOf(static_cast<double>(version)),
                          ", which needs a later Stateyard");
        const std::string_view machine = text();
        const bool isOwnName = machine == chart_.name || machine == chart_.identity;
        if (!isOwnName)
            note("the save is of ", named("a machine called", machine));
        readParts();
        if (version != 1 || !isSound_ || at_ != end_)
            return "the save is damaged: its parts do not follow the format";
        const std::int64_t unshared = lostParts_ + chart_.variables.count - sharedVariables_;
        if (!isOwnName && unshared > 0 && unshared >= sharedParts_ + sharedVariables_)
            return concat("the save is of another machine, called '", machine, "'");
        return {};
    }

    std::vector<std::string> changes;
    std::vector<std::int64_t> mostLeft; // for each timer that is yet to start; otherwise -1

private:
#if STATEYARD_ADAPTER
    template <typename Own>
    friend struct Adapter;
#endif

    struct NamedValue {
        std::string_view name;
        Kind kind;
        Value value;
        std::vector<NamedValue> items{};
    };

    bool expect(bool isSo) { return isSound_ = isSound_ && isSo; }

    std::uint64_t bits(std::size_t count) {
        std::uint64_t number = 0;
        for (std::size_t position = 0; position < count && expect(count - position <= end_ - at_); ++position)
            number |= static_cast<std::uint64_t>(bytes_[at_++]) << (8 * position);
        return number;
    }

    bool flag() {
        const std::uint64_t byte = bits(1);
        return expect(byte <= 1) && byte == 1;
    }

    std::int64_t duration() {
        const std::uint64_t count = bits(8);
        return expect(count >> 63 == 0) ? static_cast<std::int64_t>(count) : 0;
    }

    std::string_view text() {
        const auto count = static_cast<std::size_t>(bits(4));
        if (!expect(count <= end_ - at_))
            return {};
        return {reinterpret_cast<const char*>(bytes_.data()) + std::exchange(at_, at_ + count), count};
    }

    template <typename Read>
    void list(Read read) {
        for (std::uint64_t left = bits(4); left > 0 && isSound_; --left)
            read();
    }

    NamedValue namedValue(bool isItem = false) {
        NamedValue saved{text(), static_cast<Kind>(bits(1)), {}};
        if (saved.kind == Kind::Flag) {
            saved.value.number = flag() ? 1 : 0;
        } else if (saved.kind == Kind::Whole) {
            saved.value.number = static_cast<std::int32_t>(bits(4));
        } else if (saved.kind == Kind::Real) {
            const std::uint64_t real = bits(8);
            std::memcpy(&saved.value.number, &real, sizeof real);
        } else if (saved.kind <= Kind::Choice) {
            saved.value.text = text();
        } else if (expect(!isItem && saved.kind <= Kind::Unchanged) && saved.kind != Kind::Unchanged) {
            list([&] { saved.items.push_back(namedValue(true)); });
        }
        return saved;
    }

    static std::string named(std::string_view kind, std::string_view name) { return concat(kind, " '", name, "'"); }

    template <typename... Parts>
    void note(const Parts&... parts) {
        changes.push_back(concat(parts...));
    }

    static int positionIn(Names names, std::string_view name, int first = 0) {
        const auto* found = std::find(names.begin() + first, names.end(), name);
        return found == names.end() ? -1 : static_cast<int>(found - names.begin());
    }

    int findState(std::string_view identity) const {
        for (int state = 1; state < chart_.states.count; ++state) {
            if (chart_.identityOf(state) == identity)
                return state;
        }
        return 0;
    }

    int findTimer(std::string_view identity) const {
        int timer = chart_.timers.count - 1;
        while (timer >= 0 && chart_.timers[timer].identity != identity)
            --timer;
        return timer;
    }

    bool isStarted() const { return contents_.progress != Unstarted; }
    void count(bool isShared) { ++(isShared ? sharedParts_ : lostParts_); }

    void readParts() {
        const bool wasStarted = flag();
        const std::size_t leaves = at_;
        list([&] { list([&] { count(findState(text()) != 0); }); });
        if (wasStarted) {
            at_ = leaves;
            Configuration active = readChains(0, "");
            active.complete(0);
            contents_.active = active.lanes;
            contents_.progress = active.isDone(0) ? Finished : Running;
        }
        list([&] { readHistory(); });
        list([&] { readVariable(); });
        if (flag())
            contents_.random = bits(8);
        for (int timer = 0; timer < chart_.timers.count; ++timer)
            mostLeft[timer] = contents_.isActive(chart_, chart_.timers[timer].state) ? INT64_MAX : -1;
        list([&] {
            const std::int64_t left = duration();
            flag() ? readTimer(left) : readDelayed(left);
        });
        list([&] { readSpentTimer(); });
        if (flag())
            readLastEvent();
        readFinalLeaves();
    }

    // Each chain gives its innermost state that is still inside `top`.
    Configuration readChains(int top, std::string_view aside) {
        Configuration gathered(chart_, top);
        list([&] {
            std::vector<std::string_view> chain;
            list([&] { chain.push_back(text()); });
            const auto survives = [&](std::string_view link) {
                return chart_.holds(top, findState(link)) && !chart_.isHistory(findState(link));
            };
            const auto link = std::find_if(chain.begin(), chain.end(), survives);
            const int survivor = link == chain.end() ? top : findState(*link);
            const std::string lost = concat(named("state", chain.empty() ? "" : chain[0]), aside);
            if (!gathered.add(survivor))
                note(lost, " can no longer be active together with the others");
            else if (link != chain.begin())
                note(lost, " is gone, so ",
                     survivor == 0 ? "the machine" : named("state", chart_.states[survivor].path), " starts afresh");
        });
        return gathered;
    }

    void readHistory() {
        const std::string_view identity = text();
        const int history = findState(identity);
        if (!isStarted() || !chart_.isHistory(history)) {
            if (isStarted())
                note(named("history state", identity), " is gone");
            list([&] { list([&] { text(); }); });
            return;
        }
        int slot = 0;
        for (int state = 0; state < history; ++state)
            slot += chart_.slotsOf(state);
        const StateRow& row = chart_.states[history];
        Configuration inside =
            readChains(row.parent, concat(", which ", named("history state", row.path), " remembered,"));
        if (inside.childOf(row.parent) == 0 || contents_.history[slot] != 0)
            return;
        inside.complete(row.parent);
        contents_.history[slot] = inside.childOf(row.parent);
        if (row.shape == Shape::DeepHistory)
            std::copy_n(&inside.lanes[row.lane], chart_.slotsOf(history), &contents_.history[slot]);
    }

    static std::string shown(Kind kind, const Value& value) {
        if (kind == Kind::Flag)
            return value.number != 0 ? "true" : "false";
        return kind >= Kind::Text ? concat("'", value.text, "'") : textOf(value.number);
    }

    // Gives whether the cell now holds what was saved.
    bool fit(const CellRow& cell, const NamedValue& saved, Value& held) const {
        const double number = saved.value.number;
        if (cell.kind == Kind::Choice) {
            const int choice = saved.kind >= Kind::Text ? positionIn(cell.choices, saved.value.text) : -1;
            held.number = choice >= 0 ? choice : held.number;
            held.text = cell.choices[static_cast<int>(held.number)];
            return choice >= 0;
        }
        bool isUsable = (saved.kind == Kind::Whole || saved.kind == Kind::Real) && std::isfinite(number);
        if (cell.kind == Kind::Whole)
            isUsable = isUsable && number == std::floor(number) && number >= INT32_MIN && number <= INT32_MAX;
        else if (cell.kind == Kind::Flag)
            isUsable = saved.kind == Kind::Flag;
        else if (cell.kind == Kind::Text)
            isUsable =
                saved.kind >= Kind::Text && saved.value.text.size() <= static_cast<std::size_t>(chart_.stringCapacity);
        if (isUsable)
            held = {std::clamp(number, cell.least, cell.most), saved.value.text};
        return isUsable && held.number == number;
    }

    void placeSingle(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        if (!fit(cell, saved, held))
            note(subject, " cannot be ", shown(saved.kind, saved.value), " any more, and is ", shown(cell.kind, held));
    }

#if STATEYARD_COLLECTIONS
    // A key that is new keeps its initial value in a table, and is no member of a set.
    void placeByKey(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        const bool isSet = cell.collection == Kind::Set;
        if (isSet)
            held.items.assign(held.items.size(), {});
        for (const NamedValue& item : saved.items) {
            const std::string_view key = isSet ? item.value.text : item.name;
            const int position = positionIn(cell.keys, key);
            if (position < 0)
                note(subject, " cannot hold '", key, "' any more");
            else if (isSet)
                held.items[position].number = 1;
            else
                placeSingle(cell, item, held.items[position], concat("'", key, "' in ", subject));
        }
    }

    // A number keeps its index. Any other item that no longer fits is dropped, so that it does not become another.
    void placeInList(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        held.items.clear();
        for (const NamedValue& item : saved.items) {
            if (static_cast<int>(held.items.size()) == cell.capacity)
                return note(subject, " has a capacity of ", textOf(cell.capacity), " now, so it lost its last items");
            Value& added = held.items.emplace_back(Value{std::clamp(0.0, cell.least, cell.most)});
            if (cell.kind == Kind::Whole || cell.kind == Kind::Real) {
                placeSingle(cell, item, added, concat("an item of ", subject));
            } else if (!fit(cell, item, added)) {
                held.items.pop_back();
                note(subject, " cannot hold ", shown(item.kind, item.value), " any more");
            }
        }
    }
#endif

    void place(const CellRow& cell, const NamedValue& saved, Value& held, std::string_view subject) {
        bool isSingle = saved.kind <= Kind::Choice;
#if STATEYARD_COLLECTIONS
        if (cell.capacity > 0 && saved.kind == cell.collection)
            return saved.kind == Kind::List ? placeInList(cell, saved, held, subject)
                                            : placeByKey(cell, saved, held, subject);
        isSingle = isSingle && cell.capacity == 0;
#endif
        if (isSingle)
            placeSingle(cell, saved, held, subject);
        else if (saved.kind != Kind::Unchanged)
            note(subject, " has another type now, so it has its initial value");
    }

    void readVariable() {
        const NamedValue saved = namedValue();
        for (int variable = 0; variable < chart_.variables.count; ++variable) {
            if (const CellRow& cell = chart_.variables[variable];
                (cell.identity.empty() ? cell.name : cell.identity) == saved.name) {
                place(cell, saved, contents_.variables[variable], named("variable", cell.name));
                ++sharedVariables_;
                return;
            }
        }
        ++lostParts_;
        note(named("variable", saved.name), " is gone");
    }

    void readTimer(std::int64_t left) {
        const std::string_view identity = text();
        const std::string_view trigger = text();
        const std::int64_t period = duration();
        const int timer = findTimer(identity);
        if (timer >= 0 && mostLeft[timer] >= 0) {
            const TimerRow& row = chart_.timers[timer];
            const bool isUnchanged = row.trigger == trigger && row.repeats == (period > 0);
            if (isUnchanged)
                contents_.timerList.push_back({left, period, row.transition});
            mostLeft[timer] = isUnchanged ? -1 : left;
        } else if (isStarted()) {
            note(named("timer", identity), " is gone, or its state is not active");
        }
    }

    void readSpentTimer() {
        const std::string_view identity = text();
        const int timer = findTimer(identity);
        if (timer >= 0)
            mostLeft[timer] = -1;
        count(timer >= 0 || findState(identity) != 0);
    }

    SavedEvent readFields(int id, std::string_view name) {
        SavedEvent event{id, {}, std::vector<Value>(chart_.fields.count)};
        for (const CellRow& field : chart_.fields) {
            if (field.event == id)
                event.fields[field.key].number = std::clamp(0.0, field.least, field.most);
        }
        list([&] {
            const NamedValue saved = namedValue();
            const std::string subject = concat(named("field", saved.name), " of ", named("delayed event", name));
            const auto isIt = [&](const CellRow& one) { return one.event == id && one.name == saved.name; };
            if (const CellRow* field = std::find_if(chart_.fields.begin(), chart_.fields.end(), isIt);
                field != chart_.fields.end())
                place(*field, saved, event.fields[field->key], subject);
            else
                note(subject, " is gone");
        });
        return event;
    }

    void readDelayed(std::int64_t left) {
        const int cancelId = flag() ? positionIn(chart_.cancelIds, text()) : -1;
        const std::string_view name = text();
        const int known = positionIn(chart_.events, name, 1);
        if (isStarted() && known > 0 && delayed_++ < chart_.delayedCapacity) {
            contents_.timerList.push_back({left, 0, -1, cancelId, readFields(known, name)});
            return;
        }
        if (isStarted())
            note(named("delayed event", name), " is dropped: the machine ",
                 known > 0 ? "has no room for it" : "no longer knows it");
        list([&] { namedValue(); });
    }

    void readLastEvent() {
        const std::string_view name = text();
        const std::size_t noted = changes.size();
        SavedEvent& last = contents_.lastEvent = readFields(chart_.nearestEvent(name), name);
        // What the machine has already acted on is no loss.
        changes.resize(noted);
        if (name != chart_.events[last.id] && name.size() <= static_cast<std::size_t>(chart_.stringCapacity))
            last.name = name;
    }

    void readFinalLeaves() {
        std::vector<int> leaves = contents_.active;
        list([&] { std::replace(leaves.begin(), leaves.end(), findState(text()), 0); });
        for (const int leaf : leaves) {
            if (chart_.states[leaf].shape == Shape::Final)
                note(named("state", chart_.states[leaf].path), " is final now, but no done event is raised for it");
        }
    }

    const Chart& chart_;
    const Bytes& bytes_;
    Contents& contents_;
    std::size_t at_ = 0;
    std::size_t end_;
    bool isSound_ = true;
    std::int64_t delayed_ = 0;
    std::int64_t sharedParts_ = 0; // besides variables
    std::int64_t sharedVariables_ = 0;
    std::int64_t lostParts_ = 0;
};

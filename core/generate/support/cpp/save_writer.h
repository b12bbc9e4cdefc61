// Writes the format that the manual's page on the save format describes.

class SaveWriter {
public:
    SaveWriter(const Chart& chart, const Contents& contents) : chart_(chart), contents_(contents) {}

    Bytes write() {
        bits(saveMagic, 4);
        bits(1, 4);
        text(chart_.identity);
        flag(contents_.progress != Unstarted);
        chains(contents_.active.data(), chart_.states[0].lanes);
        list(chart_.states.count, [&, slot = 0](int state) mutable {
            slot += chart_.slotsOf(state);
            return chart_.isHistory(state) && history(state, slot - chart_.slotsOf(state));
        });
        list(chart_.variables.count, [&](int one) { return variable(one); });
        if (flag(chart_.usesRandom))
            bits(contents_.random, 8);
        list(static_cast<int>(contents_.timerList.size()), [&](int one) { return entry(contents_.timerList[one]); });
        // A few states that are not active follow the spent timers, to tell this machine from another.
        list(chart_.timers.count + chart_.states.count, [&, sampled = 0](int one) mutable {
            const int state = one - chart_.timers.count;
            if (state < 0)
                return isSpent(chart_.timers[one]) && text(chart_.timers[one].identity);
            return state > 0 && !contents_.isActive(chart_, state) && sampled++ < 8 && text(chart_.identityOf(state));
        });
        if (flag(chart_.keepsLastEvent))
            event(contents_.lastEvent);
        list(chart_.states[0].lanes, [&](int lane) {
            const int leaf = contents_.active[lane];
            return chart_.states[leaf].shape == Shape::Final && text(chart_.identityOf(leaf));
        });
        bits(hashOf(bytes_, bytes_.size()), 8);
        return bytes_;
    }

private:
#if STATEYARD_ADAPTER
    template <typename Own>
    friend struct Adapter;
#endif

    void bits(std::uint64_t number, int count) {
        for (int position = 0; position < count; ++position)
            bytes_.push_back(static_cast<std::byte>(number >> (8 * position) & 255));
    }

    bool flag(bool isSet) {
        bits(isSet ? 1 : 0, 1);
        return isSet;
    }

    bool text(std::string_view words) {
        bits(words.size(), 4);
        for (const char one : words)
            bytes_.push_back(static_cast<std::byte>(one));
        return true;
    }

    // `write` gives whether it wrote an item for that position.
    template <typename Write>
    void list(int positions, Write write) {
        const std::size_t head = bytes_.size();
        bits(0, 4);
        std::uint32_t count = 0;
        for (int position = 0; position < positions; ++position)
            count += write(position) ? 1 : 0;
        for (std::size_t at = 0; at < 4; ++at)
            bytes_[head + at] = static_cast<std::byte>(count >> (8 * at) & 255);
    }

    void chains(const int* innermost, int count) {
        list(count, [&](int position) {
            std::vector<int> chain;
            for (int state = innermost[position]; state != 0; state = chart_.states[state].parent)
                chain.push_back(state);
            if (!chain.empty())
                list(static_cast<int>(chain.size()), [&](int link) { return text(chart_.identityOf(chain[link])); });
            return !chain.empty();
        });
    }

    bool history(int state, int slot) {
        if (contents_.history[slot] == 0)
            return false;
        text(chart_.identityOf(state));
        chains(&contents_.history[slot], chart_.slotsOf(state));
        return true;
    }

    bool variable(int one) {
        const CellRow& cell = chart_.variables[one];
        const Value& held = contents_.variables[one];
        text(cell.identity.empty() ? cell.name : cell.identity);
#if STATEYARD_COLLECTIONS
        if (const bool isUnchanged = cell.isConstant && held == contents_.initial[one];
            isUnchanged || cell.capacity > 0)
            return constantOrCollection(cell, held, isUnchanged);
#endif
        return value(cell, held);
    }

#if STATEYARD_COLLECTIONS
    bool constantOrCollection(const CellRow& cell, const Value& held, bool isUnchanged) {
        bits(static_cast<std::uint8_t>(isUnchanged ? Kind::Unchanged : cell.collection), 1);
        if (!isUnchanged)
            list(static_cast<int>(held.items.size()),
                 [&](int position) { return item(cell, position, held.items[position]); });
        return true;
    }

    bool item(const CellRow& cell, int position, const Value& held) {
        if (cell.collection != Kind::Set)
            return text(cell.collection == Kind::Table ? cell.keys[position] : "") && value(cell, held);
        if (held.number == 0)
            return false;
        text("");
        bits(static_cast<std::uint8_t>(Kind::Choice), 1);
        return text(cell.keys[position]);
    }
#endif

    bool value(const CellRow& cell, const Value& held) {
        bits(static_cast<std::uint8_t>(cell.kind), 1);
        std::uint64_t real = 0;
        std::memcpy(&real, &held.number, sizeof real);
        if (cell.kind == Kind::Real)
            bits(real, 8);
        else if (cell.kind < Kind::Real)
            bits(static_cast<std::uint32_t>(static_cast<int>(held.number)), cell.kind == Kind::Flag ? 1 : 4);
        else
            text(cell.kind == Kind::Text ? held.text : cell.choices[static_cast<int>(held.number)]);
        return true;
    }

    void event(const SavedEvent& saved) {
        text(saved.name.empty() ? chart_.events[saved.id] : saved.name);
        list(chart_.fields.count, [&](int one) {
            const CellRow& field = chart_.fields[one];
            return field.event == saved.id && text(field.name) && value(field, saved.fields[field.key]);
        });
    }

    bool entry(const SavedEntry& saved) {
        bits(static_cast<std::uint64_t>(saved.left), 8);
        if (!flag(saved.timer >= 0)) {
            if (flag(saved.cancelId >= 0))
                text(chart_.cancelIds[saved.cancelId]);
            event(saved.event);
        }
        for (const TimerRow& timer : chart_.timers) {
            if (timer.transition == saved.timer && text(timer.identity) && text(timer.trigger))
                bits(static_cast<std::uint64_t>(saved.period), 8);
        }
        return true;
    }

    bool isSpent(const TimerRow& timer) const {
        const auto isIt = [&](const SavedEntry& one) { return one.timer == timer.transition; };
        return contents_.isActive(chart_, timer.state) &&
               std::none_of(contents_.timerList.begin(), contents_.timerList.end(), isIt);
    }

    const Chart& chart_;
    const Contents& contents_;
    Bytes bytes_;
};

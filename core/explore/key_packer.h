// Packs a situation into a short key: the active states, history, the variables that matter, and running timers.
#pragma once

#include "core/explore/instrumented_machine.h"

namespace stateyard::explore {

using Key = std::span<const vm::Word>;

// Keys are too short for a call to memcmp to pay.
inline bool isSame(Key one, Key other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), std::equal_to());
}

class KeyPacker {
public:
    explicit KeyPacker(const InstrumentedMachine& instrumented);

    std::size_t longestKey() const { return fixedWords_ + tables_.layout.words; }
    // Writes the key of an instance's words where there is room for the longest.
    Key pack(const vm::Word* words, vm::Word* room) const;
    // It holds the counters first, which the other expects to be done.
    std::vector<vm::Word> pack(const vm::Word* words) const;
    // Whatever the key leaves out gets its initial value.
    void unpack(Key key, std::span<vm::Word> words) const;
    bool differInStatesOrVariables(Key one, Key other) const {
        return !isSame(one.first(fixedWords_), other.first(fixedWords_));
    }

    // No field straddles two words of the key.
    struct Field {
        std::uint32_t offset = 0; // in the instance
        vm::Word least = 0;
        std::uint32_t word = 0;
        std::uint32_t shift = 0;
        vm::Word mask = 0;
    };

    // The lanes come first. After these words, a key has the last event and the timers.
    std::vector<Field> fields() const;
    std::uint32_t fixedWords() const { return fixedWords_; }
    vm::Word placeInLane(std::uint32_t leaf) const { return placeInLane_[leaf]; }

private:
    Field place(std::uint32_t offset, vm::Word least, vm::Word span);
    void addVariable(const vm::Cell& cell);
    void addValue(const vm::Cell& cell);

    const vm::Tables& tables_;
    std::span<const Counter> counters_;
    bool keepsLastEvent_;
    std::vector<Field> lanes_; // first in the key
    std::vector<Field> plain_;
    std::vector<vm::Word> placeInLane_;         // by state
    std::vector<std::vector<vm::Word>> leaves_; // by lane, then by place
    std::uint32_t fixedWords_ = 1;
    std::uint32_t bitsTaken_ = 0; // of the last of them
};

} // namespace stateyard::explore

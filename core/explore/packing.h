// A situation as a short key: the active states, history, the variables that matter, and the timers that run.
#pragma once

#include "core/explore/subject.h"

namespace stateyard::explore {

using Key = std::span<const vm::Word>;

class Packing {
public:
    explicit Packing(const Subject& subject);

    // Appends the key of an instance's words.
    void pack(const vm::Word* words, std::vector<vm::Word>& keys) const;
    // Whatever the key leaves out gets its initial value.
    void unpack(Key key, std::span<vm::Word> words) const;
    bool differInStatesOrVariables(Key one, Key other) const {
        return !std::ranges::equal(one.first(fixedWords_), other.first(fixedWords_));
    }

private:
    // No field straddles two words of the key.
    struct Field {
        std::uint32_t offset = 0; // in the instance
        vm::Word least = 0;
        std::uint32_t word = 0;
        std::uint32_t shift = 0;
        vm::Word mask = 0;
    };

    Field place(std::uint32_t offset, vm::Word least, vm::Word span);
    void addVariable(const vm::Cell& cell);

    const vm::Tables& tables_;
    bool keepsLastEvent_;
    std::vector<Field> lanes_;
    std::vector<Field> plain_;
    std::vector<vm::Word> placeInLane_;         // by state
    std::vector<std::vector<vm::Word>> leaves_; // by lane, then by place
    std::uint32_t fixedWords_ = 1;
    std::uint32_t bitsTaken_ = 0; // of the last of them
};

} // namespace stateyard::explore

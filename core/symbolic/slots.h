// A situation as a row of small numbers: one for each field of its key, and a last one that stands for the rest of the
// key, which has the timers.
#pragma once

#include "core/explore/key_packer.h"

#include <map>

namespace stateyard::symbolic {

using Slot = std::uint32_t;
using Row = std::vector<vm::Word>; // by slot

class Slots {
public:
    explicit Slots(const explore::InstrumentedMachine& instrumented);

    Slot size() const { return timers() + 1; }
    Slot timers() const { return static_cast<Slot>(fields_.size()); }
    // A lane's slot is its number. This gives none for a word that is no part of a situation.
    Slot ofWord(std::uint32_t offset) const { return byOffset_[offset]; }
    int bitsOf(Slot slot) const;
    const explore::KeyPacker& packer() const { return packer_; }

    Row rowOf(const vm::Word* words);
    std::vector<vm::Word> keyOf(const Row& row) const;
    std::vector<vm::Word> wordsOf(const Row& row) const;
    bool hasTooManyTimerLists() const { return rests_.size() >> timerBits != 0; }

private:
    static constexpr unsigned timerBits = 16;

    const vm::Tables& tables_;
    explore::KeyPacker packer_;
    std::vector<explore::KeyPacker::Field> fields_;
    std::vector<Slot> byOffset_;
    std::vector<std::vector<vm::Word>> rests_{{}};
    std::map<std::vector<vm::Word>, vm::Word> restNumbers_{{{}, 0}};
};

} // namespace stateyard::symbolic

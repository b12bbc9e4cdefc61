// The keys of all situations met, numbered as they came. Any number of threads can look while none adds.
#pragma once

#include "core/explore/key_packer.h"

namespace stateyard::explore {

using Situation = std::uint32_t;
constexpr Situation noSituation = vm::none;

class VisitedSet {
public:
    static std::uint32_t hashOf(Key key);

    Situation size() const { return static_cast<Situation>(starts_.size()); }
    Key operator[](Situation situation) const { return keyAt(starts_[situation]); }
    Situation find(Key key, std::uint32_t hash) const;
    Situation find(Key key) const { return find(key, hashOf(key)); }
    // Asks for the memory that `find` will want, so that many lookups wait for it together.
    void prefetch(std::uint32_t hash) const;
    // It must be new.
    Situation add(Key key, std::uint32_t hash);
    // With the room that growing takes.
    std::size_t bytes() const;

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t start = vm::none;
    };

    Key keyAt(std::uint32_t start) const { return {&records_[start + 2], records_[start + 1]}; }
    void insertSlot(Slot slot);

    std::vector<vm::Word> records_; // each is a number, a length and a key
    std::vector<std::uint32_t> starts_;
    std::vector<Slot> slots_ = std::vector<Slot>(64); // open addressing, at most half full
};

} // namespace stateyard::explore

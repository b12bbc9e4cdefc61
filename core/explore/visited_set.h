// The set of all situations found, numbered in order. Any number of threads can read it while none adds.
#pragma once

#include "core/explore/key_packer.h"

namespace stateyard::explore {

using Situation = std::uint32_t;
constexpr Situation noSituation = vm::none;

class VisitedSet {
public:
    static std::uint32_t hashOf(Key key);

    Situation size() const { return size_; }
    Key operator[](Situation situation) const { return blocks_[situation / keysInABlock][situation % keysInABlock]; }
    Situation find(Key key, std::uint32_t hash) const;
    Situation find(Key key) const { return find(key, hashOf(key)); }
    // Asks for the memory that `find` will want, so that many lookups wait for it together.
    void prefetch(std::uint32_t hash) const;
    // It must be new.
    Situation add(Key key, std::uint32_t hash);
    // With the room that growing takes.
    std::size_t bytes() const;

private:
    // One long list would take twice its memory while it grows.
    static constexpr Situation keysInABlock = 1U << 14U;

    struct Block {
        std::vector<vm::Word> words;
        std::size_t commonLength = 0;
        std::vector<std::uint32_t> starts; // only once it has keys of two lengths

        Key operator[](std::size_t key) const {
            if (starts.empty())
                return {words.data() + key * commonLength, commonLength};
            return {words.data() + starts[key], starts[key + 1] - starts[key]};
        }
    };

    void insert(Situation situation, std::uint32_t hash);
    void grow();

    Situation size_ = 0;
    std::vector<Block> blocks_;
    std::size_t words_ = 0; // in all blocks
    // Open addressing. The bits of `mask_` hold a situation, and the others are those of its hash.
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, vm::none);
    std::uint32_t mask_ = 63;
};

} // namespace stateyard::explore

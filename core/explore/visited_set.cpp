#include "core/explore/visited_set.h"

namespace stateyard::explore {

std::uint32_t VisitedSet::hashOf(Key key) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    for (const vm::Word word : key) {
        hash = (hash + word + 1) * goldenRatio;
        hash ^= hash >> 29U;
    }
    return static_cast<std::uint32_t>(hash * goldenRatio >> 32U);
}

Situation VisitedSet::find(Key key, std::uint32_t hash) const {
    for (std::uint32_t at = hash & mask_; slots_[at] != vm::none; at = (at + 1) & mask_) {
        if ((slots_[at] ^ hash) <= mask_ && isSame((*this)[slots_[at] & mask_], key))
            return slots_[at] & mask_;
    }
    return noSituation;
}

void VisitedSet::prefetch([[maybe_unused]] std::uint32_t hash) const {
#ifdef __GNUC__
    __builtin_prefetch(&slots_[hash & mask_]);
#endif
}

void VisitedSet::insert(Situation situation, std::uint32_t hash) {
    std::uint32_t at = hash & mask_;
    while (slots_[at] != vm::none)
        at = (at + 1) & mask_;
    slots_[at] = (hash & ~mask_) | situation;
}

// The slots are made anew from the keys, so the old ones can go first.
void VisitedSet::grow() {
    mask_ = 2 * mask_ + 1;
    slots_ = std::vector<std::uint32_t>();
    slots_.resize(std::size_t{mask_} + 1, vm::none);
    for (Situation situation = 0; situation < size_; ++situation)
        insert(situation, hashOf((*this)[situation]));
}

Situation VisitedSet::add(Key key, std::uint32_t hash) {
    if (size_ >= mask_ / 4 * 3)
        grow();
    const std::size_t position = size_ % keysInABlock;
    Block& block = position == 0 ? blocks_.emplace_back(Block{{}, key.size(), {}}) : blocks_.back();
    if (key.size() != block.commonLength) {
        while (block.starts.size() <= position)
            block.starts.push_back(static_cast<std::uint32_t>(block.starts.size() * block.commonLength));
    }
    block.words.insert(block.words.end(), key.begin(), key.end());
    if (!block.starts.empty())
        block.starts.push_back(static_cast<std::uint32_t>(block.words.size()));
    words_ += key.size() + (block.starts.empty() ? 0 : 1);
    if (position + 1 == keysInABlock) {
        block.words.shrink_to_fit();
        block.starts.shrink_to_fit();
    }
    insert(size_, hash);
    return size_++;
}

std::size_t VisitedSet::bytes() const {
    const std::size_t growing = blocks_.empty() ? 0 : blocks_.back().words.size();
    return sizeof(vm::Word) * (words_ + growing + 3 * std::size_t{size_});
}

} // namespace stateyard::explore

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
    if (size_ == 0)
        commonLength_ = key.size();
    if (key.size() != commonLength_) {
        while (starts_.size() <= size_)
            starts_.push_back(static_cast<std::uint32_t>(starts_.size() * commonLength_));
    }
    words_.insert(words_.end(), key.begin(), key.end());
    if (!starts_.empty())
        starts_.push_back(static_cast<std::uint32_t>(words_.size()));
    insert(size_, hash);
    return size_++;
}

std::size_t VisitedSet::bytes() const {
    return sizeof(vm::Word) * (2 * words_.size() + starts_.size() + 3 * std::size_t{size_});
}

} // namespace stateyard::explore

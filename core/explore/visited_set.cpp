#include "core/explore/visited_set.h"

#include <utility>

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
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask; slots_[at].start != vm::none; at = (at + 1) & mask) {
        if (slots_[at].hash == hash && isSame(keyAt(slots_[at].start), key))
            return records_[slots_[at].start];
    }
    return noSituation;
}

void VisitedSet::prefetch([[maybe_unused]] std::uint32_t hash) const {
#ifdef __GNUC__
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
#endif
}

void VisitedSet::insertSlot(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = slot.hash & mask;
    while (slots_[at].start != vm::none)
        at = (at + 1) & mask;
    slots_[at] = slot;
}

Situation VisitedSet::add(Key key, std::uint32_t hash) {
    if (starts_.size() * 2 >= slots_.size()) {
        for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
            if (slot.start != vm::none)
                insertSlot(slot);
        }
    }
    const Situation situation = size();
    starts_.push_back(static_cast<std::uint32_t>(records_.size()));
    records_.insert(records_.end(), {situation, static_cast<vm::Word>(key.size())});
    records_.insert(records_.end(), key.begin(), key.end());
    insertSlot({hash, starts_.back()});
    return situation;
}

std::size_t VisitedSet::bytes() const {
    return 2 * sizeof(vm::Word) * (records_.size() + starts_.size()) + 6 * sizeof(Slot) * starts_.size();
}

} // namespace stateyard::explore

#include "core/route/bundles.h"

namespace stateyard::route {

Bundles::ByTarget& Bundles::leaving(StateHandle source) {
    const auto [entry, isNew] = leaving_.try_emplace(source);
    if (!isNew || !machine_.states.has(source))
        return entry->second;
    for (const TransitionHandle handle : machine_[source].transitions) {
        const Transition& one = machine_[handle];
        if (const auto* target = one.targets.empty() ? nullptr : std::get_if<StateHandle>(one.targets.data());
            target != nullptr && !one.isPinned())
            entry->second[*target].push_back(handle);
    }
    return entry->second;
}

const Bundles::Bundle& Bundles::between(StateHandle a, StateHandle b) {
    const auto [entry, isNew] = bundles_.try_emplace(std::minmax(a, b));
    Bundle& bundle = entry->second;
    if (!isNew)
        return bundle;
    bundle.members = leaving(a)[b];
    if (a != b)
        std::ranges::copy(leaving(b)[a], std::back_inserter(bundle.members));
    std::ranges::sort(bundle.members, {}, [this](TransitionHandle one) { return positions_[indexOf(one)]; });
    for (const TransitionHandle member : bundle.members)
        bundle.widestLabel = largerOf(bundle.widestLabel, metrics_.label(member));
    return bundle;
}

BundlePlace Bundles::placeOf(TransitionHandle transition, StateHandle a, StateHandle b) {
    const Bundle& bundle = between(a, b);
    const auto positionOf = [this](TransitionHandle one) { return positions_[indexOf(one)]; };
    const auto own = std::ranges::lower_bound(bundle.members, positionOf(transition), {}, positionOf);
    if (bundle.members.size() < 2 || own == bundle.members.end() || *own != transition)
        return {};
    return {static_cast<int>(own - bundle.members.begin()), static_cast<int>(bundle.members.size()),
            bundle.widestLabel};
}

} // namespace stateyard::route

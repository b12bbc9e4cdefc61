// Sorts the transitions of one state into those that compete for an event, and those of one weighted choice.
#pragma once

#include "core/model/machine.h"

namespace stateyard::inline model {

class TransitionGroups {
public:
    using Group = std::vector<TransitionHandle>;

    TransitionGroups(const Machine& machine, StateHandle state);

    // The weighted transitions that have the same trigger, with itself, in order. None without a weight.
    const Group& alternativesOf(TransitionHandle transition) const { return groups_[members_.at(transition).choice]; }
    // Itself and those that compete with it, in the order tried.
    const Group& competitorsOf(TransitionHandle transition) const { return groups_[members_.at(transition).contest]; }
    // Its place among its competitors, from 1. Nothing if it has none.
    std::optional<std::size_t> priorityOf(TransitionHandle transition) const;

private:
    struct Member {
        std::size_t choice = 0;
        std::size_t contest = 0;
        std::size_t priority = 0;
    };

    std::vector<Group> groups_{Group()};
    std::map<TransitionHandle, Member> members_;
};

// For one transition alone.
inline TransitionGroups::Group competingTransitions(const Machine& machine, TransitionHandle transition) {
    return TransitionGroups(machine, machine[transition].source).competitorsOf(transition);
}

// What a transition waits for, in a form that can be sorted.
struct TriggerKey {
    enum class Kind : std::uint8_t { Nothing, Event, DoneEvent, After, Every, Outcome };

    Kind kind = Kind::Nothing;
    StateRef subject = std::string(); // blank for any event, or any outcome

    auto operator<=>(const TriggerKey&) const = default;
};

// One for each pattern.
std::vector<TriggerKey> keysOf(const Trigger& trigger);
// Itself, and each key that matches all that it does: for `hit.fire`, also `hit` and `*`.
std::vector<TriggerKey> keysCovering(const TriggerKey& key);

} // namespace stateyard::inline model

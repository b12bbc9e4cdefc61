// Lowers choosing transitions and taking them. Where only one lane can have a transition, it is taken as soon as it is
// found. Otherwise each lane picks one, conflicts are settled, and those left are taken together.
#pragma once

#include "core/lower/lane_analysis.h"
#include "core/lower/states.h"

#include <functional>

namespace stateyard::lower {

class Transitions {
public:
    Transitions(Context& context, States& states);

    // Each of these counts as a step, even if it takes nothing.
    Node takeForEvent(const Node& event);
    Node takeForTimer(const Node& timer);
    // `otherwise` runs if none is enabled.
    Node takeEventless(Builder& builder, Node otherwise);
    // In each lane it runs what `before` gives for the leaf, and then picks that leaf's eventless transition.
    Node pickEventless(const std::function<Node(std::uint32_t leaf)>& before);
    Node hasNoPicks() { return equal(pickCount(), 0); }
    Node takeEventlessPicks() { return eventlessLanes_.count > 1 ? takePicks() : take(pick(intValue(0))); }

    // Whether eventless transitions are looked for only in the lanes where something has changed.
    bool tracksChanges() const { return reach_.has_value(); }
    Node markChanged(vm::Range lanes);

    Node steps() { return context_.callSlot("steps", ir::intType); } // since time last passed
    Node beginMicrostep();

private:
    using Candidates = std::function<Node(Builder& builder, std::uint32_t state)>;
    using Taking = std::function<Node(Node transition)>;

    // transitions.cpp
    std::vector<std::uint32_t> searchesByState(std::string_view verb, ir::Type result, const Candidates& candidatesOf);
    std::uint32_t search(std::string_view verb, const std::function<std::vector<std::uint32_t>()>& searches);
    std::uint32_t eventOfLeaf(const Node& event);
    std::uint32_t eventlessOfLeaf();
    Node listenersOf(Builder& builder, std::uint32_t state, const Node& event);
    Node ifEnabled(std::uint32_t transition, Node then, Node otherwise);
    Node choose(std::uint32_t transition, Node then);
    Node take(Node transition);
    Node returnAtStepLimit(const Node& transition);
    Node domainOf(std::uint32_t transition);
    // `domain` is read only if it depends on history.
    Node leave(std::uint32_t transition, const Node& domain);
    Node arrive(std::uint32_t transition, const Node& domain);
    Node act(std::uint32_t transition);
    Node byTransition(Node transition, const std::function<Node(std::uint32_t)>& write) const;

    // wires.cpp
    Node followWires(const Node& event);
    Node emitAfterDelay(std::uint32_t event);

    // weighted_choice.cpp
    // If the transition is enabled, runs what `taking` gives for it, or for the alternative that is drawn.
    Node offer(Builder& builder, std::uint32_t transition, const Taking& taking);
    Node weightOf(std::uint32_t transition);
    Node draw(std::uint32_t firstEnabled, const Node& weight);
    void returnEarlierPick(Builder& builder, std::span<const std::uint32_t> alternatives);

    // parallel_transitions.cpp
    Node pickInLanes(std::string_view verb, std::uint32_t search, Node first, Node end);
    Node pickInFirstLeaf(std::uint32_t search, vm::Range lanes);
    Node pickForEvent(std::uint32_t search, std::span<const LanesToSearch> stretches);
    Node takeEventlessWhereChanged(Node otherwise);
    Node changedFromEnd() { return context_.callSlot("changedFromEnd", ir::intType); }
    Node changedUpTo() { return context_.callSlot("changedUpTo", ir::intType); }
    Node addPick(const Node& transition);
    Node takePicks();
    Node takeTogether();
    Node removeConflicts();
    Node holds(const Node& outer, const Node& inner);
    Node property(std::string_view verb, const Node& transition, const Node& usual,
                  const std::function<std::optional<Node>(std::uint32_t)>& valueFor);
    Node hasTargets(const Node& transition);
    Node pickCount() { return context_.callSlot("pickCount", ir::intType); }
    Node pick(Node position);
    Node pickDomain(Node position);

    Context& context_;
    States& states_;
    const vm::Tables& tables_;
    vm::Range eventlessLanes_;
    std::optional<EventlessReach> reach_;
    std::vector<std::uint32_t> eventlessPickers_; // by state
};

} // namespace stateyard::lower

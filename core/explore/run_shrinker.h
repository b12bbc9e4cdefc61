// Makes a failing run short and plain, and writes its scenario.
#pragma once

#include "core/explore/random_picker.h"
#include "core/explore/trace_replayer.h"

#include <variant>

namespace stateyard::explore {

struct BrokenInvariant {
    std::size_t position = 0;

    auto operator<=>(const BrokenInvariant&) const = default;
};

struct LostGoal {
    std::size_t position = 0;

    auto operator<=>(const LostGoal&) const = default;
};

using Symptom = std::variant<FaultLocation, BrokenInvariant, LostGoal>;

// Gives the goals that are known to be out of reach from an instance's words.
using LostGoalTest = std::function<std::vector<LostGoal>(std::span<const vm::Word>)>;

struct FailingRun {
    Symptom symptom;
    ReplayedTrace trace;
    // Of its last step.
    std::vector<vm::Word> before;
    std::vector<TransitionId> taken;
};

std::vector<Symptom> symptomsOf(const Branch& branch, std::span<const vm::Word> after, const LostGoalTest& lostGoals);

// The steps begin with the start. Nothing, if a real run does not show the symptom.
std::optional<FailingRun> shrink(StepPlayer& player, std::vector<PlayStep> steps, const Symptom& symptom,
                                 const LostGoalTest& lostGoals, const std::function<bool()>& mustStop);

} // namespace stateyard::explore

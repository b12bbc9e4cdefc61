// What one step of an abstraction has learnt about its unknown numbers, and who decides how a comparison goes.
#pragma once

#include "core/explore/abstraction.h"
#include "core/explore/choice_enumerator.h"

namespace stateyard::explore {

class UnknownValues {
public:
    UnknownValues(const Abstraction& abstraction, ChoiceEnumerator& choices)
        : abstraction_(abstraction), choices_(choices) {}

    // `sent` is the event that the game sends in this step, if any.
    void beginStep(const vm::Event* sent, bool areInputsFixed);
    void noteEventTaken();
    bool guess();
    bool compare(const Abstraction::Comparison& comparison, double other);
    void assign(const Abstraction::Assignment& assignment);
    // The game sets its inputs before the step, so it cannot suit them to a guess that may depend on them.
    Decider deciderOfInputs() const { return hasGuessed_ ? Decider::Unknown : Decider::Game; }

private:
    struct Knowledge {
        ir::Bounds bounds;
        bool isFromBefore = false; // the value was there before the step
    };

    const Abstraction& abstraction_;
    ChoiceEnumerator& choices_;
    std::vector<Knowledge> known_; // by unknown
    bool hasGuessed_ = false;
    bool isGamesEventNext_ = false;
};

} // namespace stateyard::explore

// Takes an event as the runtime would, within one lane and on unknown words. It gives up at a timer, a final state or
// a parallel state.
#pragma once

#include "core/compile/unknown_words.h"

namespace stateyard {

class DryRun {
public:
    DryRun(const vm::Tables& tables, UnknownWords& words, std::uint32_t leaf)
        : tables_(tables), words_(words), deepest_(leaf) {}

    void send(std::uint32_t event);
    // Gives up if an eventless transition is enabled.
    void stayAtRest();

    bool tookTransition = false;
    int obstacles = vm::Traced;

private:
    std::uint32_t enabledBy(std::uint32_t event);
    std::uint32_t enabledWithoutEvent();
    void take(std::uint32_t transition);
    void leaveBelow(std::uint32_t domain);
    void enterBelow(std::uint32_t state, std::uint32_t goal);
    std::uint32_t resume(std::uint32_t history);
    std::uint32_t onlyOf(vm::Range states);
    void pass(const vm::State& state, std::uint32_t code);
    void setDeepest(std::uint32_t state);

    const vm::Tables& tables_;
    UnknownWords& words_;
    std::uint32_t deepest_;
};

} // namespace stateyard

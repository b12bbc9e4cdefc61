// From what a save holds to the memory of an instance, whose machine may have been edited since.
#pragma once

#include "runtime/save/saved.h"
#include "runtime/vm/step.h"

namespace stateyard::save {

struct Refitted {
    std::vector<vm::Word> words;
    std::vector<vm::TimerToStart> timers;
    std::vector<std::string> changes;
};

// The instance gives the program, and its generator if the save has none.
Refitted refit(const Saved& saved, const Instance& instance);

} // namespace stateyard::save

// From what a save holds to the memory of an instance, whose machine may have been edited since.
#pragma once

#include "runtime/save/saved.h"
#include "runtime/vm/step.h"

namespace stateyard::save {

struct Migrated {
    std::vector<vm::Word> words;
    std::vector<vm::TimerToStart> timers;
    std::vector<std::string> changes;
};

// The instance gives the program, and its generator if the save has none. `origin` is the saved one, if it is at hand.
Migrated migrate(const Saved& saved, const Instance& instance, const Program* origin);

// It names the machine, or else most of the states that it names and of the two's variables are the same, as after a
// rename.
bool isOfMachine(const Saved& saved, const vm::Tables& tables);

} // namespace stateyard::save

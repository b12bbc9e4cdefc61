// All that a small machine can do, found the slow way: whole instances, every input before every move, and time in
// small ticks. It shares nothing with the explorer but the runtime.
#pragma once

#include "stateyard/instance.h"

#include <map>

namespace stateyard::reference {

// Distances are the fewest events and eventful updates.
struct Truth {
    std::map<StateId, int> resting;
    std::vector<bool> entered; // by state
    std::vector<bool> taken;   // by transition
    std::optional<int> softLock{}, deadEnd{}, brokenInvariant{}, fault{}, endlessLoop{};
    bool startCanFinish = false;
    bool startCanChange = false;
};

// For the machines of `smallMachine`, from the words of an instance that has started or not. Writing one of the
// variables in `noChange` does not keep a place from being a dead end. The player sends `events` and `pick`.
Truth bruteForce(const std::shared_ptr<const Program>& program, std::span<const std::uint32_t> start,
                 const std::vector<std::string>& noChange, const std::vector<std::string>& events);

// The members of a machine file, with regions, history, timers, a delayed event, fields, an input, dice and a function.
// From `firstSeedWithCollection` on, it also has a set, a table or a list, a function of its own, and weights.
std::string smallMachine(std::uint32_t seed);
constexpr std::uint32_t firstSeedWithCollection = 400;

} // namespace stateyard::reference

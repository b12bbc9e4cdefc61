// Explored situations as a flat machine, a state for each, so that the editor can draw them as it does any machine.
#pragma once

#include "core/explore/scribe.h"

namespace stateyard {

constexpr std::size_t mostToUnfold = 100;

// `situations` are expanded ones, in order, from the first. Those that are `stuck` come out red.
// Nothing if it has too many arrows to be read, or the time ran out.
std::optional<Machine> unfold(const Machine& machine, explore::Scribe& scribe,
                              const std::vector<explore::Situation>& situations, const std::vector<bool>& stuck);

} // namespace stateyard

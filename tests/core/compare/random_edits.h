// Random versions of random machines, with tags by which a test can tell what was kept.
#pragma once

#include "core/model/machine.h"

namespace stateyard::test {

// Each state and transition has a note of its own, such as <s3>.
Machine randomBase(std::uint32_t seed);
// As a designer would make them and the editor would save them. All that they add or write has a tag such as <ours7>.
Machine randomlyEdited(const Machine& base, std::uint32_t seed, const std::string& side);

} // namespace stateyard::test

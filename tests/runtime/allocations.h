// Counts the calls of operator new in a test program, by replacing it.
#pragma once

#include <cstddef>

namespace stateyard::test {

// On this thread, since it began.
std::size_t allocationsSoFar();
std::size_t bytesAllocatedSoFar();

} // namespace stateyard::test

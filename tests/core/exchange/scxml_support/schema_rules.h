// The rules of the W3C's schema for SCXML 1.0: what each element may hold, and the forms of its attributes.
#pragma once

#include <string>
#include <vector>

namespace stateyard::test {

std::vector<std::string> breachesOfSchema(const std::string& scxml);

} // namespace stateyard::test

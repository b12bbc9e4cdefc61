// Makes real commits. It needs no git program, which Wine lacks.
#pragma once

#include <string>

namespace stateyard::test {

// It makes the folder a repository if it is none.
void commitAll(const std::string& folder, const char* tag = nullptr);

} // namespace stateyard::test

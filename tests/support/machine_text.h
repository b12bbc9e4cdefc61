// Machines written inside a test, as the members of a machine file without its version and name.
#pragma once

#include "core/model/machine.h"
#include "stateyard/load.h"

#include <map>
#include <memory>

namespace stateyard {

class Program;

namespace test {

std::string machineText(std::string_view members);

// These two throw, which fails the test with the reason, if the machine does not open or does not compile.
Machine machineOf(std::string_view members);
std::shared_ptr<const Program> programOf(std::string_view members);

// Every error and warning, one a line, without the file's name.
std::string messagesOf(std::string_view members);

// The members of machines, by the name of their file without its ending.
using Parts = std::map<std::string, std::string>;

Machine machineOf(std::string_view members, const Parts& parts);
// As a game does, with a resolver for the files that the machine has read.
Loaded loadWhole(const Machine& machine);

// A file of the repository.
std::string sourceFile(std::string_view path);

std::string repeated(std::string_view text, std::size_t times);
std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace test
} // namespace stateyard

// From a machine to the program that runs it, with every problem found on the way.
#pragma once

#include "core/model/file_lines.h"
#include "stateyard/program.h"

#include <memory>

namespace stateyard::compile {

// Which part of the model each part of a program came from.
struct SourceMap {
    std::vector<StateHandle> states;           // by StateId
    std::vector<TransitionHandle> transitions; // by TransitionId

    StateHandle operator[](StateId state) const { return states[indexOf(state)]; }
    TransitionHandle operator[](TransitionId transition) const { return transitions[indexOf(transition)]; }
    Place placeOf(CodeSite site) const;
};

struct Compilation {
    std::shared_ptr<const Program> program; // null if any problem is an error
    std::vector<Problem> problems;          // errors first
    SourceMap sources;
    bool hasForeignCode = false;
    std::vector<std::pair<Place, EventId>> ownEvents{}; // each raise and send in the code
};

// Tools compile often and watch every step, so they have no use for fast paths.
enum class CompileMode : std::uint8_t { ForTools, ForGames };

Compilation compile(const Machine& machine, CompileMode mode = CompileMode::ForTools);

// One line for each problem: "door.machine.json:12: error: state 'Open', entry code, column 1: ..."
std::vector<std::string> describe(std::string_view fileName, const Machine& machine,
                                  const std::vector<Problem>& problems, const FileLines& fileLines = {});

} // namespace stateyard::compile

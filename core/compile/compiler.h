// From a machine to the program that runs it, with every problem found on the way.
#pragma once

#include "core/compose/expansion.h"
#include "core/model/file_lines.h"
#include "stateyard/program.h"

#include <memory>

namespace stateyard::compile {

// Which part of the model each part of a program came from. With uses, that is the model with them pasted in.
struct SourceMap {
    std::vector<StateHandle> states;                       // by StateId
    std::vector<TransitionHandle> transitions;             // by TransitionId
    std::shared_ptr<const compose::Expansion> expansion{}; // null if there was nothing to expand

    StateHandle operator[](StateId state) const { return states[indexOf(state)]; }
    TransitionHandle operator[](TransitionId transition) const { return transitions[indexOf(transition)]; }
    Place placeOf(CodeSite site) const;
    // The machine that the handles are of, given the one that was compiled.
    const Machine& whole(const Machine& source) const { return expansion ? expansion->whole : source; }
    const Machine& whole(Machine&& source) const = delete;
    bool isPasted(const Element& element) const { return expansion && expansion->isPasted(element); }
    // For a place or a problem in the whole.
    template <typename Located>
    Located inSource(const Located& located) const {
        return expansion ? expansion->inSource(located) : located;
    }
    // Where a place in the whole is written.
    PlaceInUse inOwnFile(const Place& place) const;
    // Nothing if the whole has no such part.
    std::optional<Element> inWhole(std::span<const StateHandle> uses, const Element& element) const;
    // For each id, the first id that comes from the same part of the same file.
    std::vector<std::uint32_t> firstCopiesOfStates() const;
    std::vector<std::uint32_t> firstCopiesOfTransitions() const;
};

struct Compilation {
    std::shared_ptr<const Program> program; // null if any problem is an error
    std::vector<Problem> problems;          // errors first, with places in the machine that was compiled
    SourceMap sources;
    bool hasForeignCode = false;
    std::vector<std::pair<Place, EventId>> ownEvents{}; // each raise and send in the code
};

// Tools compile often and watch every step, so they have no use for fast paths.
enum class CompileMode : std::uint8_t { ForTools, ForGames };

Compilation compile(const Machine& machine, CompileMode mode = CompileMode::ForTools);

// "door.machine.json:12", or the same for the used file that has the problem.
std::string locate(std::string_view fileName, const Problem& problem, const FileLines& fileLines);

// One line for each problem: "door.machine.json:12: error: state 'Open', entry code, column 1: ..."
std::vector<std::string> describe(std::string_view fileName, const Machine& machine,
                                  const std::vector<Problem>& problems, const FileLines& fileLines = {});

} // namespace stateyard::compile

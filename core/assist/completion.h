// What could be typed next in code, in a label, or where a state is to be named.
#pragma once

#include "core/model/state_names.h"

#include <map>

namespace stateyard::assist {

struct Completion {
    std::string text;
    std::string detail; // its type, or what it is

    bool operator==(const Completion&) const = default;
};

struct Completions {
    std::size_t typed = 0; // how many bytes before the cursor a choice replaces
    std::vector<Completion> choices{};
};

// Looks over the whole machine once, so that each keystroke is cheap. Make a new one when typing begins.
class CompletionIndex {
public:
    // References to states are spelt as seen from `scope`.
    CompletionIndex(const Machine& machine, const StateNames& names, StateHandle scope);

    void addParameters(const std::vector<Field>& parameters);

    // Each takes the text before the cursor.
    Completions inCode(std::string_view code) const;
    Completions inLabel(std::string_view line) const;
    Completions inStateName(std::string_view text) const;

private:
    void addWordsOfCode(const Declarations& declarations);
    void addUses(const Machine& machine, const StateNames& names, StateHandle scope);
    void addEvents(const Machine& machine);
    void addStates(const Machine& machine, const StateNames& names, StateHandle scope);

    Completions inQuotes(std::string_view code, std::size_t quoteMark) const;

    struct CollectionWords {
        std::vector<Completion> members; // after its name and a dot
        std::vector<Completion> values;  // in quotes, between its brackets
    };

    std::map<std::string, CollectionWords> collections_;
    std::vector<Completion> loopSources_;
    std::vector<Completion> maths_;
    std::vector<Completion> words_;
    std::vector<Completion> fields_;
    std::vector<Completion> values_;
    std::vector<Completion> events_;
    std::vector<Completion> triggers_;
    std::vector<Completion> states_;
    std::vector<Completion> usedStates_;
};

} // namespace stateyard::assist

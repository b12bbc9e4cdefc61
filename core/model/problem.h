// Something wrong or suspect in a machine, and where it is.
#pragma once

#include "core/model/machine.h"
#include "stateyard/fault.h"

namespace stateyard::inline model {

class StateNames;

enum class Section : std::uint8_t { Enums, Variables, Events, Functions, Invariants };

struct DeclarationRef {
    Section section = Section::Variables;
    std::size_t position = 0;

    auto operator<=>(const DeclarationRef&) const = default;
};

// An item of the stage, by position, or the stage itself.
struct StageRef {
    std::optional<std::size_t> item{};

    auto operator<=>(const StageRef&) const = default;
};

// A note or a frame, by its position in the state that holds it.
struct AnnotationRef {
    StateHandle holder{};
    std::size_t position = 0;

    const Annotation& in(const Machine& machine) const { return machine[holder].annotations[position]; }
    auto operator<=>(const AnnotationRef&) const = default;
};

using Element = std::variant<StateHandle, TransitionHandle, DeclarationRef, StageRef, AnnotationRef>;

// Whether it is a state or a transition.
inline bool isOnDiagram(const Element& element) {
    return std::holds_alternative<StateHandle>(element) || std::holds_alternative<TransitionHandle>(element);
}

// A stretch of code. Offset and length are in bytes; line and column count from 1, the column in characters.
struct Span {
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    bool operator==(const Span&) const = default;
};

struct Place {
    Element element = rootState;
    CodePart part = CodePart::None;
    Span span{};
    ItemProperty aspect{}; // where the part is Stage

    bool operator==(const Place&) const = default;
};

// A place in a machine that is reached through `uses`. Each of those states is in the machine that the one before uses.
struct PlaceInUse {
    std::vector<StateHandle> uses;
    Place place{};
};

// Any other code is statements.
constexpr bool isExpression(CodePart part) {
    return part == CodePart::Guard || part == CodePart::Delay || part == CodePart::Weight ||
           part == CodePart::Invariant || part == CodePart::Stage;
}

// Only an error stops a machine from running.
enum class Severity : std::uint8_t { Error, Warning };

constexpr std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

// Where something is that came from a used machine.
struct UsedPlace {
    std::string file; // from the folder of the outermost machine
    std::uint32_t line = 0;
    std::string place{};
    std::vector<std::string> users{}; // those between that file and the outermost, innermost first

    bool operator==(const UsedPlace&) const = default;
};

struct Problem {
    Severity severity = Severity::Error;
    Place place;
    std::string message;
    std::optional<LintRule> rule{};   // if one of the checks reports it
    std::optional<UsedPlace> inUse{}; // then `place` is the state that uses it

    bool operator==(const Problem&) const = default;
};

// An enum has no keys of its own, so the machine's stand for it.
const LintRules& silencedOn(const Machine& machine, const Element& element);
bool isSilenced(const Machine& machine, const Problem& problem);

void removeDeclaration(Declarations& declarations, DeclarationRef removed);

// "transition 2 (on unlock)", given its position among its source's transitions.
std::string transitionLabel(const StateNames& names, const Transition& transition, std::size_t position);

// "state 'Shut/Locked', transition 2 (on unlock), guard, column 5"
std::string describe(const Machine& machine, const StateNames& names, const Place& place);

// The same for a problem, which may be inside a used machine.
std::string describePlaceOf(const Machine& machine, const StateNames& names, const Problem& problem);

// The code at a place whose part is not None.
const std::string& codeAt(const Machine& machine, const Place& place);

// Every piece of code that is not blank, in document order, then the functions, the invariants and the stage's
// expressions.
std::vector<Place> allCode(const Machine& machine);

// The state from which references in an element's code are looked up.
StateHandle scopeOf(const Machine& machine, const Element& element);

} // namespace stateyard::inline model

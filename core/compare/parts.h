// A machine as a flat list of its parts, so that comparing and merging treat every kind of part alike.
#pragma once

#include "core/compare/version.h"
#include "core/edit/symbols.h"

namespace stateyard::compare {

struct Invariant {
    std::string code;

    bool operator==(const Invariant&) const = default;
};

// A state's content has none of the parts that it owns, and the stage's has no items.
using Content = std::variant<State, Transition, Enumeration, Variable, Event, Function, Invariant, Annotation,
                             StageItem, Stage, Capacities>;
enum class PartKind : std::uint8_t {
    State,
    Transition,
    Enumeration,
    Variable,
    Event,
    Function,
    Invariant,
    Annotation,
    StageItem,
    Stage,
    Capacities
};

inline PartKind kindOf(const Content& content) {
    return static_cast<PartKind>(content.index());
}

// The order of the others is only how the file is laid out.
constexpr bool hasMeaningfulOrder(PartKind kind) {
    return kind == PartKind::State || kind == PartKind::Transition || kind == PartKind::StageItem;
}

// The same in all versions that have the part. The number of a state, a transition or a variable is a handle.
struct PartId {
    PartKind kind = PartKind::State;
    std::uint32_t number = 0;

    auto operator<=>(const PartId&) const = default;
};

inline PartId idOf(StateHandle state) {
    return {PartKind::State, indexOf(state)};
}

struct Part {
    Content content; // with shared handles
    StateHandle owner{};
    std::size_t position = 0; // among the owner's parts of its kind
    Element element{};        // in its own version
    std::string identity{};
    Spellings spellings{};
};

using Parts = std::map<PartId, Part>;

// The parts of one kind that one state owns, in their order.
using Group = std::pair<StateHandle, PartKind>;
using Groups = std::map<Group, std::vector<PartId>>;

// With the numbers that the version itself has for all but its states.
Parts partsOf(const Version& version);
// That of an element of a machine, as it is written there.
Content contentOf(const Machine& machine, PartKind kind, const Element& element);
Groups groupsOf(const Parts& parts);

struct Assembly {
    Machine machine; // without used files
    std::map<PartId, Element> elements;
};
// Each owner and each target must be among the parts.
Assembly assemble(const Parts& parts);

// With the used files of two versions. Where both have one, it is that of the second.
Machine withFilesOf(Machine machine, const Machine& first, const Machine& second);

// An object counts as an event, since its name begins those of its events.
std::optional<edit::Symbol> symbolDeclaredBy(const Content& content);
std::vector<std::string_view> codeOf(const Content& content);
// The states that it starts in, leads to or waits for, but not those in its code.
std::vector<StateHandle> linksOf(const Content& content);

} // namespace stateyard::compare

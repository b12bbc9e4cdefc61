// A machine with all that it uses pasted in, and the way back from each part of that to its own file.
#pragma once

#include "core/compose/event_interface.h"
#include "core/language/lexer.h"
#include "core/model/state_names.h"

namespace stateyard::compose {

enum class ScopeId : std::uint32_t {};
constexpr ScopeId outermostScope{};

// The outermost machine, or one use of a machine.
struct Scope {
    const Machine* machine = nullptr;
    const StateNames* names = nullptr;
    const EventInterface* events = nullptr;
    const UsedFile* file = nullptr; // null for the outermost
    ScopeId parent{};
    StateHandle use{};    // in the parent's machine
    StateHandle state{};  // the same one in the whole
    std::string prefix{}; // of its private names: the path of that state, and a slash
    std::string identity{};
    std::string objectName{}; // empty unless it is an object
    std::map<StateHandle, ScopeId> children{};
    std::map<std::string, ScopeId, vm::NameOrder> objects{};
    // What its own parts are in the whole. The outermost machine's keep their handles.
    std::vector<StateHandle> states{};
    std::vector<TransitionHandle> transitions{};
    std::map<std::string, std::string, vm::NameOrder> variables{};
};

struct Origin {
    ScopeId scope{};
    Element element = rootState;

    auto operator<=>(const Origin&) const = default;
};

// Code as one file has it. Its tokens have the names of the whole, and their spans are still those of the text.
struct CodeSegment {
    std::string text;
    std::vector<language::Token> tokens;
    ScopeId scope{};
    bool isCondition = false; // it must hold for the guard or the invariant after it to count
};

struct ExpandedCode {
    Place place;
    std::vector<CodeSegment> segments; // statements run one after the other
};

struct Expansion {
    explicit Expansion(const Machine& machine) : source(machine), whole(machine) {}
    Expansion(const Expansion&) = delete;
    Expansion& operator=(const Expansion&) = delete;

    const Scope& operator[](ScopeId scope) const { return scopes[indexOf(scope)]; }
    // A state that uses a machine is its holder's.
    Origin originOf(const Element& element) const;
    bool isPasted(const Element& element) const { return origins.contains(element); }
    // Nothing if that machine has no such part.
    std::optional<Element> inWhole(const Origin& origin) const;
    // Each of the states is in the machine that the one before it uses.
    std::optional<ScopeId> scopeAt(std::span<const StateHandle> uses) const;
    // The way there from the outermost machine.
    std::vector<StateHandle> usesLeadingTo(ScopeId scope) const;
    // The using state of the outermost machine stands for all that is inside it.
    Place inSource(const Place& place) const;
    Problem inSource(Problem problem) const;

    // What these names in a scope's own file mean in the whole.
    std::optional<StateHandle> findState(ScopeId id, std::string_view reference, StateHandle from) const;
    std::string eventName(ScopeId id, const std::string& name) const;
    std::string emittedName(ScopeId scope, const std::string& name) const;
    // The nearest, from this one outward. The outermost scope if there is none.
    ScopeId objectAround(ScopeId scope) const;

    const Machine source;
    // Its code is as written, and only for people to read. What runs is in `code`.
    Machine whole;
    std::vector<Scope> scopes; // each before those inside it
    std::map<Element, Origin> origins;
    std::vector<ExpandedCode> code;
    std::vector<Problem> problems; // with places in the source

    std::optional<StateNames> wholeNames;
    std::map<const Machine*, StateNames> namesByMachine;
    EventInterfaces interfaces;
};

struct OneUse {
    StateHandle state{};
    bool keepsInnerUses = false;
};

// Null for a machine that has no use, no wire and no "done". With `only`, the other uses stay as they are.
std::shared_ptr<const Expansion> expand(const Machine& machine, std::optional<OneUse> only = std::nullopt);

// In the whole, the spans of a used machine's own entry, update and exit code are moved by this much. That tells them
// from those of the using state.
constexpr std::uint32_t pastedOffset = 1U << 30U;

} // namespace stateyard::compose

// A compilation in progress, and its passes in the order in which they run.
#pragma once

#include "core/compile/compiler.h"
#include "core/format/keys.h"
#include "core/language/syntax.h"
#include "core/model/state_names.h"
#include "runtime/vm/tables.h"

namespace stateyard {

struct ParsedCode {
    Place place;
    std::variant<Expr, Block> tree;
};

// What the machine's code uses, which decides what an instance must have room for.
struct Usage {
    bool random = false;
    bool raise = false;
    bool delayedSend = false;
    bool eventName = false;
    bool fields = false;
    bool foreignCode = false;
    std::size_t longestStoredString = 0;
};

struct Build {
    explicit Build(const Machine& source) : machine(source), names(source) {}

    void error(Place place, std::string message) { problems.push_back({Severity::Error, place, std::move(message)}); }
    void warn(Place place, std::string message) { problems.push_back({Severity::Warning, place, std::move(message)}); }
    void checkKeys(Element element, ObjectKind kind, const ExtraKeys& keys);
    bool hasErrors() const;
    std::uint32_t idOf(StateHandle state) const { return stateIds[indexOf(state)]; }
    std::uint32_t idOf(TransitionHandle transition) const { return transitionIds[indexOf(transition)]; }
    const State& stateAt(std::uint32_t id) const { return machine[sources.states[id]]; }
    const Transition& transitionAt(std::uint32_t id) const { return machine[sources.transitions[id]]; }
    vm::Range addList(const std::vector<std::uint32_t>& ids);

    const Machine& machine;
    StateNames names;
    vm::Tables tables;
    SourceMap sources;
    std::vector<Problem> problems;

    std::vector<std::uint32_t> stateIds;      // by handle
    std::vector<std::uint32_t> transitionIds; // by handle
    std::vector<vm::Event> declaredEvents;
    std::vector<std::vector<vm::Range>> eventsMatched; // by transition
    std::vector<bool> isOnlyFamilyName;                // by event: `hit`, where just `hit.fire` and `hit.ice` occur
    std::vector<ParsedCode> code;
    Usage usage;
};

// A compilation in two halves, between which the checked code can be changed.
void analyse(Build& build);
// `before` is the program that this one is to replace in a running game.
Compilation assemble(Build& build, Tuning tuning = Tuning::ForTools, const vm::Tables* before = nullptr);

void compileDeclarations(Build& build);
void compileStates(Build& build);
void compileTransitions(Build& build);
void parseCode(Build& build);
void compileEvents(Build& build);
void checkCode(Build& build);
void noteForeignCode(Build& build);
// These need a machine without errors.
void compileIdentities(Build& build);
void layOutMemory(Build& build);
void emitCode(Build& build);
void layOutWorkspace(vm::Tables& tables);
void takeFingerprint(vm::Tables& tables);
void findShortcuts(vm::Tables& tables, Tuning tuning);
void numberParts(vm::Tables& tables, Tuning tuning, const vm::Tables* before);

// The first error in each of build.code, if it has one. The trees are left checked.
std::vector<std::optional<CodeMessage>> checkTypes(Build& build);

std::uint32_t mostTimersAtOnce(const std::vector<vm::State>& states);
std::vector<const Statement*> assignmentsOf(const Build& build);

// The states that `references` name, in document order, if they can all be active at once.
std::vector<std::uint32_t> compileTargets(Build& build, Element owner, const std::vector<StateRef>& references);

template <typename Visit>
void forEachExpr(const ParsedCode& code, Visit visit) {
    const auto inStatement = [&visit](const Statement& statement) { forEachExpr(statement.value, visit); };
    if (const auto* block = std::get_if<Block>(&code.tree))
        forEachStatement(*block, inStatement);
    else
        forEachExpr(std::get<Expr>(code.tree), visit);
}

} // namespace stateyard

// A compilation in progress, and its passes in the order in which they run.
#pragma once

#include "core/compile/compiler.h"
#include "core/format/keys.h"
#include "core/language/own_functions.h"
#include "core/lower/lower.h"
#include "core/model/state_names.h"
#include "runtime/vm/tables.h"

namespace stateyard::compile {

struct ParsedCode {
    Place place;
    std::variant<language::Expr, language::Block> tree;
};

inline Place narrowed(Place place, Span span) {
    place.span = span;
    return place;
}

// What the machine's code uses, which decides what an instance must have room for.
struct Usage {
    bool random = false;
    bool raise = false;
    bool delayedSend = false;
    bool variablePeriod = false;
    bool eventName = false;
    bool fields = false;

    bool foreignCode = false;
    std::size_t longestStoredString = 0;
    std::vector<std::pair<Place, EventId>> ownEvents;
};

struct Context {
    explicit Context(const Machine& source)
        : expansion(compose::expand(source)), machine(expansion ? expansion->whole : source), names(machine) {
        sources.expansion = expansion;
    }

    void error(Place place, std::string message) { problems.push_back({Severity::Error, place, std::move(message)}); }
    void warn(Place place, std::string message) { problems.push_back({Severity::Warning, place, std::move(message)}); }
    void checkKeys(Element element, format::ObjectKind kind, const ExtraKeys& keys);
    bool hasErrors() const;
    std::uint32_t idOf(StateHandle state) const { return stateIds[indexOf(state)]; }
    std::uint32_t idOf(TransitionHandle transition) const { return transitionIds[indexOf(transition)]; }
    const State& stateAt(std::uint32_t id) const { return machine[sources.states[id]]; }
    const Transition& transitionAt(std::uint32_t id) const { return machine[sources.transitions[id]]; }
    vm::Range addList(const std::vector<std::uint32_t>& ids);

    std::shared_ptr<const compose::Expansion> expansion;
    const Machine& machine; // with its uses pasted in
    StateNames names;
    vm::Tables tables;
    SourceMap sources;
    std::vector<Problem> problems;    // with places in `machine`
    std::vector<Problem> useProblems; // with places in the source

    std::vector<std::uint32_t> stateIds;      // by handle
    std::vector<std::uint32_t> transitionIds; // by handle
    std::vector<vm::Event> declaredEvents;
    std::vector<std::vector<vm::Range>> eventsMatched; // by transition
    std::vector<bool> isOnlyFamilyName;                // by event: `hit`, where just `hit.fire` and `hit.ice` occur
    std::vector<ParsedCode> code;
    std::shared_ptr<language::OwnFunctions> ownFunctions; // null if there are none
    Usage usage;
};

// A compilation in three steps. The second gives nothing for a machine with errors, and its result can be changed
// before the third.
void analyse(Context& context);
std::optional<ir::Module> lowerToIr(Context& context, lower::Target target = lower::Target::Tools,
                                    const lower::SourceOptions& options = {});
// `before` is the program that this one is to replace in a running game.
Compilation assemble(Context& context, std::optional<ir::Module> module, CompileMode mode = CompileMode::ForTools,
                     const vm::Tables* before = nullptr);

// All of `analyse` but the check of the used files.
void analyseWhole(Context& context);
// Checks each used file by itself, once, so that its errors are told in its own terms.
void checkUsedFiles(Context& context);
// All problems, with places in the source, errors first.
std::vector<Problem> problemsOf(const Context& context);

void compileDeclarations(Context& context);
void compileStates(Context& context);
void compileTransitions(Context& context);
// A transition's `alternatives`, and whether it shares the timer of the first of them.
void linkAlternatives(Context& context, const State& state);
bool sharesTimer(const vm::Tables& tables, std::uint32_t transition);
void parseCode(Context& context);
void compileEvents(Context& context);
void checkCode(Context& context);
void noteForeignCode(Context& context);
// These need a machine without errors.
void compileIdentities(Context& context);
void layOutMemory(Context& context);
ir::Module lowerCode(Context& context, lower::Target target, const lower::SourceOptions& options);
void emitCode(Context& context, const ir::Module& module);
void layOutScratch(vm::Tables& tables);
void takeFingerprint(vm::Tables& tables);
void numberParts(vm::Tables& tables, CompileMode mode, const vm::Tables* before);

// The first error in each of context.code, if it has one. The trees are left checked.
std::vector<std::optional<language::CodeMessage>> checkTypes(Context& context);

// The states that `references` name, in document order, if they can all be active at once.
std::vector<std::uint32_t> compileTargets(Context& context, Element owner, const std::vector<StateRef>& references);

template <typename Visit>
void forEachExpr(const ParsedCode& code, Visit visit) {
    std::visit([&visit](const auto& tree) { language::forEachExpr(tree, visit); }, code.tree);
}

} // namespace stateyard::compile

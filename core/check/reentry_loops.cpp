#include "core/check/reentry_loops.h"

#include "core/language/token_roles.h"
#include "core/support/text.h"

namespace stateyard::check {
namespace {

using language::Token;

struct NamesInCode {
    std::set<std::string> mentioned;
    std::set<std::string> written; // or perhaps so
};

// With the code of the machine's own functions that it calls.
void collectNames(const Machine& machine, const std::string& code, NamesInCode& names) {
    constexpr std::array marks{"=", "+=", "-=", "*=", "/=", "%=", "++", "--", ".", "["};
    const std::vector<Token> tokens = language::tokenize(code);
    const std::vector<Function>& functions = machine.declarations.functions;
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        const Token& token = tokens[position];
        if (token.kind != language::TokenKind::Name)
            continue;
        const Token& before = language::tokenAt(tokens, position - 1);
        const Token& after = language::tokenAt(tokens, position + 1);
        if (before.is("++") || before.is("--") ||
            std::ranges::any_of(marks, [&](const char* mark) { return after.is(mark); }))
            names.written.insert(token.text);
        const auto function = std::ranges::find(functions, token.text, &Function::name);
        if (names.mentioned.insert(token.text).second && function != functions.end() && function->body)
            collectNames(machine, *function->body, names);
    }
}

// Each state that is entered again on every turn.
std::vector<StateHandle> statesOnTheLoop(const Machine& machine, StateHandle source, StateHandle target) {
    std::vector<StateHandle> states = machine.subtree(target);
    for (StateHandle inner = target; inner != source; inner = machine[inner].parent) {
        const State& outer = machine[machine[inner].parent];
        if (machine[inner].parent != rootState)
            states.push_back(machine[inner].parent);
        for (const StateHandle region :
             outer.kind == StateKind::Parallel ? outer.children : std::vector<StateHandle>()) {
            if (region != inner)
                std::ranges::copy(machine.subtree(region), std::back_inserter(states));
        }
    }
    return states;
}

} // namespace

bool reentersForEver(const Machine& machine, TransitionHandle transition) {
    const Transition& own = machine[transition];
    const std::vector<StateHandle> targets =
        own.isEventless() ? resolvedStates(own.targets) : std::vector<StateHandle>();
    if (targets.size() != 1 || own.isWeighted() || !machine.isInside(targets.front(), own.source) ||
        machine[own.source].isHistory() || machine[targets.front()].isHistory())
        return false;
    if (machine[targets.front()].kind == StateKind::Final && machine[targets.front()].parent == rootState)
        return false;
    NamesInCode guard;
    collectNames(machine, own.guard, guard);
    NamesInCode code;
    collectNames(machine, own.action, code);
    for (const StateHandle handle : statesOnTheLoop(machine, own.source, targets.front())) {
        const State& state = machine[handle];
        const auto isTriedFirst = [&](TransitionHandle inner) { return machine[inner].isEventless(); };
        if (handle != own.source && std::ranges::any_of(state.transitions, isTriedFirst))
            return false;
        for (const std::string& piece : {state.entry, state.initialAction})
            collectNames(machine, piece, code);
    }
    for (const StateHandle left : machine.subtree(own.source))
        collectNames(machine, left != rootState ? machine[left].exit : "", code);
    for (const TransitionHandle earlier : machine[own.source].transitions) {
        if (earlier == transition)
            break;
        if (machine[earlier].isEventless())
            collectNames(machine, machine[earlier].action, code);
    }
    code.written.insert({"In", "random", "randomInt"});
    return std::ranges::none_of(guard.mentioned, [&](const std::string& name) { return code.written.contains(name); });
}

} // namespace stateyard::check

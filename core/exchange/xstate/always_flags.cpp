#include "core/exchange/xstate/always_flags.h"

#include "core/edit/symbols.h"
#include "core/exchange/xstate/code_reader.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/naming.h"
#include "core/language/parser.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <ranges>

namespace stateyard::exchange::xstate {
namespace {

bool isAlways(const Machine& machine, const Transition& transition) {
    return transition.isEventless() && !machine[transition.source].isHistory();
}

bool keepsSourceActive(const Machine& machine, const Transition& transition) {
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    return targets.size() == transition.targets.size() && std::ranges::all_of(targets, [&](StateHandle target) {
               return machine.isAtOrInside(target, transition.source);
           });
}

// XState counts any `assign` as a change, even of a value to itself.
bool assignsToContext(const Transition& transition) {
    const auto block = language::parseBlock(transition.action);
    return block && std::ranges::count(*block, language::StatementKind::Assign, &language::Statement::kind) > 0;
}

bool canBeActiveTogether(const Machine& machine, StateHandle one, StateHandle other) {
    const StateHandle common = machine.commonAncestor(one, other);
    return common == one || common == other || machine[common].kind == StateKind::Parallel;
}

std::string declareAlwaysFlag(Machine& machine) {
    Declarations& declared = machine.declarations;
    std::string name = "alwaysRan";
    for (std::size_t number = 2; std::ranges::count(declared.variables, name, &Variable::name) > 0 ||
                                 std::ranges::count(declared.functions, name, &Function::name) > 0;
         ++number)
        name = fmt::format("alwaysRan{}", number);
    Variable flag{.handle = machine.newVariableHandle(), .name = name, .type = {TypeKind::Bool}};
    flag.note = "True once an 'always' that stays in its state has run, until the next event or transition.";
    flag.extra.push_back(originKey("always", jsonOf(true)));
    declared.variables.push_back(std::move(flag));
    return name;
}

// The flag also holds back the transitions that XState would not reach: those after the `always`, and those above it.
void applyAlwaysFlag(Machine& machine, StateHandle state, const std::string& flag,
                     const std::set<TransitionHandle>& staying) {
    for (const TransitionHandle handle : machine.allTransitions()) {
        Transition& transition = machine.transitions[handle];
        const StateHandle source = transition.source;
        if (machine[source].isHistory() || !canBeActiveTogether(machine, source, state))
            continue;
        if (isAlways(machine, transition) && (machine.isAtOrInside(state, source)))
            transition.guard = both("!" + flag, transition.guard);
        if (!staying.contains(handle))
            transition.action = inSequence(transition.action, flag + " = false");
        else if (source == state)
            transition.action = inSequence(transition.action, flag + " = true");
    }
}

// XState also tries `always` after an event that takes no transition.
void listenForOtherEvents(Machine& machine) {
    const Trigger anyEvent = OnEvents{{"*"}};
    if (std::ranges::none_of(machine[rootState].transitions, [&](TransitionHandle one) {
            return machine[one].trigger == anyEvent && machine[one].guard.empty();
        }))
        machine.addTransition(rootState, {.trigger = anyEvent, .extra = {originKey("always", jsonOf(true))}});
}

// The reverse of applyAlwaysFlag. Later flags stand further out in a guard, and later in an action.
void removeAlwaysFlag(Transition& transition, const std::string& flag) {
    if (const std::string test = "!" + flag + " && "; transition.guard.starts_with(test))
        transition.guard.erase(0, test.size());
    else if (transition.guard == "!" + flag)
        transition.guard.clear();
    for (const std::string& write : {flag + " = true", flag + " = false"}) {
        if (transition.action == write)
            transition.action.clear();
        else if (transition.action.ends_with('\n' + write))
            transition.action.resize(transition.action.size() - write.size() - 1);
    }
}

} // namespace

void addAlwaysFlags(ImportContext& importer) {
    Machine& machine = importer.machine;
    std::set<TransitionHandle> staying;
    std::set<StateHandle> states;
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& transition = machine[handle];
        if (!isAlways(machine, transition) || !keepsSourceActive(machine, transition))
            continue;
        if (assignsToContext(transition)) {
            importer.remark(importer.configOf(transition.source),
                            fmt::format("an 'always' stays in {} and assigns, so it repeats for as long as its guard "
                                        "holds, as on XState",
                                        shownState(machine, transition.source)));
            continue;
        }
        staying.insert(handle);
        states.insert(transition.source);
    }
    if (!states.empty())
        listenForOtherEvents(machine);
    for (const StateHandle state : states) {
        const std::string flag = declareAlwaysFlag(machine);
        applyAlwaysFlag(machine, state, flag, staying);
        importer.remark(
            importer.configOf(state),
            fmt::format("an 'always' stays in {}, so the new variable {} lets it run once after each event; "
                        "XState repeats it only if it changes the context or the active states",
                        shownState(machine, state), quote(flag)));
    }
}

std::optional<Machine> withoutAlwaysFlags(const Machine& flagged) {
    const auto isFlag = [](const Variable& variable) { return originOf(variable.extra, "always").has_value(); };
    if (std::ranges::none_of(flagged.declarations.variables, isFlag))
        return std::nullopt;
    Machine machine = flagged;
    const std::vector<TransitionHandle> transitions = machine.allTransitions();
    for (const Variable& variable : flagged.declarations.variables | std::views::reverse | std::views::filter(isFlag)) {
        for (const TransitionHandle handle : transitions)
            removeAlwaysFlag(machine.transitions[handle], variable.name);
    }
    const std::set<edit::Symbol> used = edit::symbolsUsed(machine);
    if (std::ranges::any_of(flagged.declarations.variables, [&](const Variable& one) {
            return isFlag(one) && used.contains({Section::Variables, one.name});
        }))
        return std::nullopt;
    std::erase_if(machine.declarations.variables, isFlag);
    std::erase_if(machine.states[rootState].transitions, [&](TransitionHandle handle) {
        const Transition& own = machine[handle];
        return originOf(own.extra, "always") && own.guard.empty() && own.action.empty() && own.targets.empty();
    });
    return machine;
}

} // namespace stateyard::exchange::xstate

#include "core/exchange/xstate/losses.h"

#include "core/compose/event_interface.h"
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/event_matching.h"
#include "core/exchange/xstate/naming.h"
#include "core/language/lexer.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

class LossFinder {
public:
    LossFinder(const Machine& machine, const StateNames& names, const StatePaths& paths)
        : machine_(machine), names_(names), paths_(paths), events_(machine) {
        for (const StateHandle state : machine.subtree()) {
            hasRegions_ = hasRegions_ || machine[state].kind == StateKind::Parallel;
            hasOtherEvents_ = hasOtherEvents_ || hasTimers(machine, state) || !machine[state].update.empty() ||
                              (machine[state].kind == StateKind::Final && machine[state].parent != rootState);
        }
    }

    std::vector<std::string> find() {
        inDeclarations();
        for (std::string& difference : languageDifferences(machine_))
            add(std::move(difference));
        for (const Place& place : allCode(machine_)) {
            if (isOnDiagram(place.element) || place.part == CodePart::Function)
                inCode(place);
        }
        for (const StateHandle state : machine_.subtree())
            inState(state);
        for (const TransitionHandle transition : machine_.allTransitions())
            inTransition(machine_[transition]);
        for (Difference& difference : findDifferences(machine_, names_))
            add(std::move(difference.text));
        return std::move(losses_);
    }

private:
    void add(std::string loss) {
        if (said_.insert(loss).second)
            losses_.push_back(std::move(loss));
    }

    void inDeclarations() {
        const Declarations& declarations = machine_.declarations;
        if (!declarations.invariants.empty())
            add("XState does not check the invariants");
        for (const Variable& variable : declarations.variables) {
            if ((variable.min || variable.max) && !variable.clamp)
                add("XState does not check the limits of variables that have no 'clamp'");
            if (variable.name == "__proto__")
                add("the variable '__proto__' is '__proto__$' in the context");
        }
        for (const Event& event : declarations.events) {
            for (const Field& field : event.fields) {
                if (field.min || field.max)
                    add("XState does not check the limits of events' fields");
                if (fieldKeyOf(field.name) != field.name)
                    add(fmt::format("the field {} is {} on XState", quote(field.name), quote(fieldKeyOf(field.name))));
            }
        }
    }

    void inCode(const Place& place) {
        const auto* transition = std::get_if<TransitionHandle>(&place.element);
        const bool isGuard = transition != nullptr && place.part == CodePart::Guard;
        const std::string code = isGuard ? events_.filterOf(machine_[*transition]).guard : codeAt(machine_, place);
        for (const language::Token& token : language::tokenize(code)) {
            if (token.isWord("random") || token.isWord("randomInt"))
                add("random numbers come from Math.random or from the host, not from the seeded sequence");
            else if (token.kind == language::TokenKind::Name && mayDifferInLastDigits(token.text))
                add(quote(token.text) + " may differ in its last digits");
            else if (token.isWord("emit") && compose::hasBuiltInEmit(machine_))
                add("on XState an 'emit' has no delay, and cannot be cancelled");
            else if (token.isWord("eventName") && hasOtherEvents_)
                add("after a timer, an update or a done event, 'eventName' is XState's name for that");
            else if (token.isWord("dt") && place.part != CodePart::Update)
                add("'dt' is 0 while an event that update code raised or sent is processed");
            else if (token.kind == language::TokenKind::Foreign && token.dialect != Dialect::XState)
                add("code from an SCXML file is not run");
            else if (place.part != CodePart::Delay && isArithmetic(token))
                add("overflow and division by zero are not errors on XState: the result is stored");
        }
    }

    static bool isArithmetic(const language::Token& token) {
        return token.kind == language::TokenKind::Symbol && token.text.find_first_of("+-*/%") == 0;
    }

    void inState(StateHandle handle) {
        const State& state = machine_[handle];
        const auto addAbout = [&](std::string_view form) {
            add(fmt::format(fmt::runtime(form), shownState(machine_, handle)));
        };
        if (handle != rootState && paths_.keyOf(handle) != originalStateName(state.name))
            add(fmt::format("{} has the key {}", shownState(machine_, handle), quote(paths_.keyOf(handle))));
        if (std::ranges::any_of(state.foreign,
                                [](const Foreign& part) { return part.dialect != Dialect::XState && part.isCode(); }))
            add("code from an SCXML file is not run");
        if (isNeverLeft(machine_, handle) && !trimmed(state.exit).empty())
            addAbout("the exit code of {} is left out: it never runs here, and would on XState");
        if (state.isHistory() && holdsMoreThanADefault(state))
            addAbout("{} is a history state, so all of its code and transitions are left out, except its default "
                     "transition");
        inReferences(state.initial, handle);
        const std::vector<StateHandle> starts = resolvedStates(state.initial);
        const bool isDeep = std::ranges::any_of(starts, [&](auto start) { return machine_[start].parent != handle; });
        const bool hasAction =
            state.isHistory() && !state.transitions.empty() && !machine_[state.transitions[0]].action.empty();
        if (state.kind == StateKind::Parallel && !starts.empty())
            addAbout("the 'initial' of {} becomes that of its regions, however they are entered");
        else if (hasAction && machine_[state.parent].kind == StateKind::Parallel)
            addAbout("the action of the default of {} is not run");
        else if ((isDeep || hasAction) && hasRegions_)
            addAbout("{} enters its inner states in a separate microstep, so other regions can act before it does");
    }

    bool holdsMoreThanADefault(const State& history) const {
        return history.hasCode() || history.transitions.size() > 1 ||
               std::ranges::any_of(history.transitions, [this](TransitionHandle one) {
                   return machine_[one].trigger != Trigger(Eventless{}) || !machine_[one].guard.empty();
               });
    }

    void inTransition(const Transition& transition) {
        inReferences(transition.targets, transition.source);
        if (const Timer* timer = transition.timer(); timer != nullptr && timer->repeats)
            add("'every' starts a new timer each time: it drifts on a real clock, and fires after older timers that "
                "are due at the same time");
        if (transition.isEventless() && transition.targets.empty())
            add("a transition with no trigger and no target is not repeated unless it writes to the context");
    }

    void inReferences(const std::vector<StateRef>& references, StateHandle owner) {
        for (const StateRef& reference : references) {
            if (const auto* text = std::get_if<std::string>(&reference))
                add(fmt::format("XState will refuse the config: {} leads to the unknown state {}",
                                shownState(machine_, owner), quote(*text)));
        }
    }

    const Machine& machine_;
    const StateNames& names_;
    const StatePaths& paths_;
    EventNames events_;
    bool hasRegions_ = false;
    bool hasOtherEvents_ = false;
    std::vector<std::string> losses_;
    std::set<std::string> said_;
};

} // namespace

std::vector<std::string> lossesOf(const Machine& machine, const StateNames& names, const StatePaths& paths) {
    return LossFinder(machine, names, paths).find();
}

} // namespace stateyard::exchange::xstate

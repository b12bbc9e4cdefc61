// The part of the interpreter that follows appendix D.
#include "tests/runtime/reference/interpreter.h"

#include <ranges>

namespace stateyard::reference {
namespace {

bool patternMatch(const EventPattern& pattern, const Message& message) {
    if (const auto* done = std::get_if<DoneEvent>(&pattern))
        return message.done == std::get<StateHandle>(done->state);
    std::string family = std::get<std::string>(pattern);
    if (family.ends_with(".*"))
        family.resize(family.size() - 2);
    return family == "*" || message.name == family || message.name.starts_with(family + ".");
}

// With no message, it is the transitions without a trigger that match.
bool nameMatch(const Trigger& trigger, const Message* message) {
    if (message == nullptr)
        return std::holds_alternative<Eventless>(trigger);
    const auto* on = std::get_if<OnEvents>(&trigger);
    return on != nullptr &&
           std::ranges::any_of(on->patterns, [&](const auto& pattern) { return patternMatch(pattern, *message); });
}

bool hasIntersection(const StateSet& some, const StateSet& others) {
    return std::ranges::any_of(some, [&](StateHandle state) { return others.contains(state); });
}

Message dequeue(std::deque<Message>& queue) {
    Message first = queue.front();
    queue.pop_front();
    return first;
}

} // namespace

void Interpreter::start() {
    EntrySet entry;
    addDescendantStatesToEnter(rootState, entry);
    enterStates(entry);
    mainEventLoop();
}

// Returns where the recommendation would wait for an event.
void Interpreter::mainEventLoop() {
    while (running_) {
        if (const TransitionList eventless = selectTransitions(nullptr); !eventless.empty())
            microstep(eventless);
        else if (!internalQueue_.empty())
            takeUp(dequeue(internalQueue_));
        else if (!externalQueue_.empty())
            takeUp(dequeue(externalQueue_));
        else
            return;
    }
}

void Interpreter::takeUp(const Message& message) {
    evaluator_.event = message;
    microstep(selectTransitions(&message));
}

TransitionList Interpreter::selectTransitions(const Message* message) {
    TransitionList enabled;
    const auto firstEnabled = [&](StateHandle leaf) -> std::optional<TransitionHandle> {
        StateList outward = chart_.getProperAncestors(leaf);
        outward.insert(outward.begin(), leaf);
        for (const StateHandle state : outward) {
            for (const TransitionHandle transition : machine_[state].transitions) {
                if (const auto taken =
                        nameMatch(machine_[transition].trigger, message) ? offer(transition, enabled) : std::nullopt)
                    return taken;
            }
        }
        return std::nullopt;
    };
    for (const StateHandle state : chart_.inDocumentOrder(configuration_)) {
        const auto found = chart_.isAtomicState(state) ? firstEnabled(state) : std::nullopt;
        if (found && std::ranges::count(enabled, *found) == 0)
            enabled.push_back(*found);
    }
    return removeConflictingTransitions(enabled);
}

TransitionList Interpreter::removeConflictingTransitions(const TransitionList& enabled) {
    TransitionList filtered;
    for (const TransitionHandle later : enabled) {
        TransitionList beaten;
        bool preempted = false;
        for (const TransitionHandle earlier : filtered) {
            if (!hasIntersection(computeExitSet({later}), computeExitSet({earlier})))
                continue;
            if (chart_.isDescendant(machine_[later].source, machine_[earlier].source))
                beaten.push_back(earlier);
            else
                preempted = true;
        }
        if (preempted) {
            saw("conflict won by the first");
            continue;
        }
        for (const TransitionHandle loser : beaten) {
            saw("conflict won by the inner");
            std::erase(filtered, loser);
        }
        filtered.push_back(later);
    }
    return filtered;
}

void Interpreter::microstep(const TransitionList& enabled) {
    countStep();
    if (enabled.size() > 1)
        saw("several transitions at once");
    // Taken before leaving changes what is remembered, so that a transition enters where it left.
    Domains domains;
    for (const TransitionHandle transition : enabled) {
        countFeaturesOf(transition);
        if (const auto domain = getTransitionDomain(transition))
            domains[transition] = *domain;
    }
    exitStates(enabled);
    for (const TransitionHandle transition : enabled) {
        ++transitionsTaken_;
        executeContent(CodePart::Action, machine_[transition].source, machine_[transition].action);
    }
    enterStates(computeEntrySet(domains));
}

void Interpreter::exitStates(const TransitionList& enabled) {
    const StateList statesToExit = chart_.inDocumentOrder(computeExitSet(enabled));
    for (const StateHandle state : statesToExit) {
        for (const StateHandle history : machine_[state].children) {
            if (!machine_[history].isHistory())
                continue;
            StateList remembered = chart_.inDocumentOrder(configuration_);
            std::erase_if(remembered, [&](StateHandle active) {
                if (!chart_.isDescendant(active, state))
                    return true;
                return machine_[history].kind == StateKind::DeepHistory ? !chart_.isAtomicState(active)
                                                                        : machine_[active].parent != state;
            });
            historyValue_[history] = remembered;
        }
    }
    for (const StateHandle state : std::views::reverse(statesToExit)) {
        executeContent(CodePart::Exit, state, machine_[state].exit);
        game_.left(machine_.path(state));
        cancelTimers(state);
        configuration_.erase(state);
    }
}

StateSet Interpreter::computeExitSet(const TransitionList& transitions) const {
    StateSet statesToExit;
    for (const TransitionHandle transition : transitions) {
        const auto domain = getTransitionDomain(transition);
        for (const StateHandle state : configuration_) {
            if (domain && chart_.isDescendant(state, *domain))
                statesToExit.insert(state);
        }
    }
    return statesToExit;
}

Interpreter::EntrySet Interpreter::computeEntrySet(const Domains& domains) {
    EntrySet all;
    for (const auto& [transition, domain] : domains) {
        EntrySet own;
        const StateList targets = resolvedStates(machine_[transition].targets);
        for (const StateHandle target : targets)
            addDescendantStatesToEnter(target, own);
        for (const StateHandle target : getEffectiveTargetStates(targets))
            addAncestorStatesToEnter(target, domain, own);
        // Only the machine itself can be both a domain and parallel.
        addRegionsToEnter(domain, own);
        for (const StateHandle state : own.statesToEnter) {
            if (chart_.isDescendant(state, domain))
                all.statesToEnter.insert(state);
            else
                saw("the one exception");
        }
        all.statesForDefaultEntry.merge(own.statesForDefaultEntry);
        all.defaultHistoryContent.merge(own.defaultHistoryContent);
    }
    return all;
}

void Interpreter::enterStates(const EntrySet& entry) {
    for (const StateHandle state : chart_.inDocumentOrder(entry.statesToEnter)) {
        configuration_.insert(state);
        executeContent(CodePart::Entry, state, machine_[state].entry);
        game_.entered(machine_.path(state));
        startTimers(state);
        if (entry.statesForDefaultEntry.contains(state))
            executeContent(CodePart::Initial, state, machine_[state].initialAction);
        if (const auto content = entry.defaultHistoryContent.find(state); content != entry.defaultHistoryContent.end())
            executeContent(CodePart::Action, machine_[content->second].source, machine_[content->second].action);
        if (machine_[state].kind == StateKind::Final)
            enterFinalState(state);
    }
}

void Interpreter::enterFinalState(StateHandle state) {
    const StateHandle parent = machine_[state].parent;
    if (isInFinalState(rootState)) {
        saw(parent == rootState ? "machine finished" : "parallel machine finished");
        running_ = false;
        return;
    }
    const auto raiseDone = [&](StateHandle done) {
        attempt(CodePart::Entry, state, [&] { raise({"done.state." + machine_[done].name, {}, done}); });
    };
    raiseDone(parent);
    // Appendix D looks one level up. The recommendation's section 3.4 goes on outward.
    for (StateHandle outer = machine_[parent].parent; chart_.isParallelState(outer) && isInFinalState(outer);
         outer = machine_[outer].parent) {
        saw(outer == machine_[parent].parent ? "parallel state done" : "outer parallel state done");
        raiseDone(outer);
    }
}

void Interpreter::addTargetsToEnter(const StateList& targets, StateHandle outer, EntrySet& entry) {
    for (const StateHandle target : targets)
        addDescendantStatesToEnter(target, entry);
    for (const StateHandle target : targets)
        addAncestorStatesToEnter(target, outer, entry);
}

void Interpreter::addDescendantStatesToEnter(StateHandle state, EntrySet& entry) {
    const State& own = machine_[state];
    if (!own.isHistory()) {
        if (own.initial.size() > 1)
            saw("initial list");
        entry.statesToEnter.insert(state);
        entry.statesForDefaultEntry.insert(state);
        addTargetsToEnter(chart_.initialTargets(state), state, entry);
        addRegionsToEnter(state, entry);
        return;
    }
    const std::string kind = own.kind == StateKind::History ? "history" : "deep history";
    if (historyValue_.contains(state)) {
        saw(kind + " remembered");
        addTargetsToEnter(historyValue_.at(state), own.parent, entry);
        return;
    }
    saw(kind + (own.transitions.empty() ? " without default" : " default"));
    if (!own.transitions.empty())
        entry.defaultHistoryContent[own.parent] = own.transitions.front();
    addTargetsToEnter(chart_.defaultTargets(state), own.parent, entry);
}

void Interpreter::addAncestorStatesToEnter(StateHandle state, StateHandle ancestor, EntrySet& entry) {
    for (const StateHandle between : chart_.getProperAncestors(state, ancestor)) {
        entry.statesToEnter.insert(between);
        addRegionsToEnter(between, entry);
    }
}

void Interpreter::addRegionsToEnter(StateHandle state, EntrySet& entry) {
    if (!chart_.isParallelState(state))
        return;
    for (const StateHandle region : chart_.getChildStates(state)) {
        if (std::ranges::none_of(entry.statesToEnter,
                                 [&](StateHandle entered) { return chart_.isDescendant(entered, region); }))
            addDescendantStatesToEnter(region, entry);
    }
}

bool Interpreter::isInFinalState(StateHandle state) const {
    const StateList children = chart_.getChildStates(state);
    if (chart_.isParallelState(state))
        return std::ranges::all_of(children, [this](StateHandle region) { return isInFinalState(region); });
    return std::ranges::any_of(children, [this](StateHandle child) {
        return machine_[child].kind == StateKind::Final && configuration_.contains(child);
    });
}

std::optional<StateHandle> Interpreter::getTransitionDomain(TransitionHandle handle) const {
    const Transition& transition = machine_[handle];
    const StateList targets = getEffectiveTargetStates(resolvedStates(transition.targets));
    if (targets.empty())
        return std::nullopt;
    if (transition.internal && chart_.isCompoundState(transition.source) &&
        std::ranges::all_of(targets, [&](StateHandle state) { return chart_.isDescendant(state, transition.source); }))
        return transition.source;
    return chart_.findLCCA(transition.source, targets);
}

StateList Interpreter::getEffectiveTargetStates(const StateList& targets) const {
    StateList effective;
    for (const StateHandle target : targets) {
        StateList meant{target};
        if (historyValue_.contains(target))
            meant = historyValue_.at(target);
        else if (machine_[target].isHistory())
            meant = getEffectiveTargetStates(chart_.defaultTargets(target));
        effective.insert(effective.end(), meant.begin(), meant.end());
    }
    return effective;
}

} // namespace stateyard::reference

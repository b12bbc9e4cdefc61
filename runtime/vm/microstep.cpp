// Selects transitions, then leaves and enters states, in the order of appendix D of the SCXML recommendation.
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/step.h"
#include "stateyard/tracer.h"

namespace stateyard::vm {

template <typename Candidates>
void Step::selectBy(Range lanes, Candidates firstEnabled) {
    selectedCount_ = 0;
    for (std::uint32_t lane = lanes.first; lane < lanes.first + lanes.count; ++lane) {
        if (lanes_[lane] == 0)
            continue;
        for (std::uint32_t state = lanes_[lane];; state = tables_.states[state].parent) {
            const std::uint32_t transition = firstEnabled(tables_.states[state]);
            if (transition != none)
                choose(transition);
            if (transition != none || state == 0)
                break;
        }
    }
    if (selectedCount_ > 1)
        removeConflicts();
}

void Step::selectFor(std::uint32_t event) {
    selectBy(tables_.events[event].lanes, [this, event](const State& state) {
        std::uint32_t tried = none;
        for (const Listener& listener : state.listeners.of(tables_.listeners)) {
            if (!listener.hears(event) || listener.transition == tried)
                continue;
            tried = listener.transition;
            if (guardHolds(tried))
                return tried;
        }
        return none;
    });
}

void Step::selectEventless() {
    selectedCount_ = 0;
    if (!tables_.hasEventless)
        return;
    Range lanes{0, tables_.states[0].lanes};
    // Only those before the first guard that runs can be passed over, since a guard may call the game.
    const int obstacles = programVersion_.obstacles & (Always | Traced);
    while (lanes.count > 0 && tables_.shortcuts.isAtRest(Layout::firstLane + lanes.first, memory_, obstacles))
        lanes = {lanes.first + 1, lanes.count - 1};
    selectBy(lanes, [this](const State& state) {
        for (const std::uint32_t transition : state.eventless.of(tables_.lists)) {
            if (guardHolds(transition))
                return transition;
        }
        return none;
    });
}

bool Step::guardHolds(std::uint32_t transition) {
    const std::uint32_t guard = tables_.transitions[transition].guard;
    if (guard == none)
        return true;
    const bool held = test(tables_.code, guard);
    if (tracer_ != nullptr)
        tracer_->guardTried(instance_, TransitionId{transition}, held);
    return held;
}

void Step::choose(std::uint32_t transition) {
    const Transition& row = tables_.transitions[transition];
    const bool sharedByLeaves = tables_.states[row.source].lanes > 1;
    if (sharedByLeaves && std::find(selected_, selected_ + selectedCount_, transition) != selected_ + selectedCount_)
        return;
    selected_[selectedCount_] = transition;
    domains_[selectedCount_++] = domainOf(row);
}

// Two exit sets meet exactly when one domain holds the other. The kept domains are disjoint and in document
// order, so a newcomer's rivals are the last ones kept.
void Step::removeConflicts() {
    std::uint32_t kept = 0;
    for (std::uint32_t next = 0; next < selectedCount_; ++next) {
        const std::uint32_t transition = selected_[next];
        const std::uint32_t domain = domains_[next];
        std::uint32_t firstRival = kept;
        bool preempted = false;
        for (std::uint32_t earlier = kept; domain != none && !preempted && earlier-- > 0;) {
            const std::uint32_t other = domains_[earlier];
            if (other == none)
                continue;
            if (other != domain && !tables_.contains(other, domain) && !tables_.contains(domain, other))
                break;
            firstRival = earlier;
            preempted = !tables_.contains(tables_.transitions[selected_[earlier]].source,
                                          tables_.transitions[transition].source);
        }
        if (preempted)
            continue;
        const std::uint32_t keptBefore = std::exchange(kept, firstRival);
        for (std::uint32_t earlier = firstRival; earlier < keptBefore; ++earlier) {
            if (domains_[earlier] == none) {
                selected_[kept] = selected_[earlier];
                domains_[kept++] = none;
            }
        }
        selected_[kept] = transition;
        domains_[kept++] = domain;
    }
    selectedCount_ = kept;
}

// Visits the states that a history state stands for now. Its default may name deeper history states.
template <typename Visit>
void Step::forEachRemembered(std::uint32_t history, Visit visit) const {
    const State& row = tables_.states[history];
    const State& parent = tables_.states[row.parent];
    const Word* record = memory_ + row.memory;
    if (record[0] == 0) {
        std::ranges::for_each(row.initial.of(tables_.lists), visit);
    } else if (row.shape == Shape::DeepHistory) {
        for (const Word leaf : std::span(record, parent.lanes)) {
            if (leaf != 0)
                visit(leaf);
        }
    } else if (parent.shape == Shape::Compound) {
        visit(record[0]);
    } else {
        for (std::uint32_t region = row.parent + 1; region < parent.end; region = tables_.states[region].end) {
            if (!tables_.states[region].isHistory())
                visit(region);
        }
    }
}

void Step::widenToTarget(std::uint32_t target, std::uint32_t& first, std::uint32_t& last) const {
    if (tables_.states[target].isHistory()) {
        forEachRemembered(target, [&](std::uint32_t state) { widenToTarget(state, first, last); });
    } else {
        first = std::min(first, target);
        last = std::max(last, target);
    }
}

std::uint32_t Step::domainOf(const Transition& transition) const {
    if (!transition.domainFollowsHistory)
        return transition.domain;
    std::uint32_t first = none;
    std::uint32_t last = 0;
    for (const std::uint32_t target : transition.targets.of(tables_.lists))
        widenToTarget(target, first, last);
    return tables_.domainOf(transition, first, last);
}

void Step::microstep() {
    taken_ = true;
    if (tracer_ != nullptr)
        tracer_->microstepBegan(instance_);
    for (std::uint32_t position = 0; tables_.hasHistory && position < selectedCount_; ++position) {
        if (domains_[position] != none)
            recordHistoryBelow(domains_[position]);
    }
    for (std::uint32_t position = selectedCount_; position-- > 0;) {
        if (domains_[position] != none)
            exitBelow(domains_[position]);
    }
    for (std::uint32_t position = 0; position < selectedCount_; ++position)
        runAction(selected_[position]);
    for (std::uint32_t position = 0; position < selectedCount_; ++position) {
        const std::uint32_t domain = domains_[position];
        if (domain == none)
            continue;
        std::fill_n(goals_ + tables_.states[domain].lane, tables_.states[domain].lanes, Word{0});
        for (const std::uint32_t target : tables_.transitions[selected_[position]].targets.of(tables_.lists))
            aimAt(target, domain);
        enterBelow(domain);
    }
    if (tracer_ != nullptr)
        tracer_->microstepEnded(instance_);
}

void Step::enterMachine() {
    taken_ = true;
    if (tracer_ != nullptr)
        tracer_->microstepBegan(instance_);
    std::fill_n(goals_, tables_.states[0].lanes, Word{0});
    enter(0);
    if (tracer_ != nullptr)
        tracer_->microstepEnded(instance_);
}

void Step::runAction(std::uint32_t transition) {
    if (tracer_ != nullptr)
        tracer_->transitionTaken(instance_, TransitionId{transition});
    run(tables_.transitions[transition].action);
}

void Step::recordHistoryBelow(std::uint32_t domain) {
    const State& outer = tables_.states[domain];
    for (std::uint32_t lane = outer.lane; lane < outer.lane + outer.lanes; ++lane) {
        for (std::uint32_t child = lanes_[lane]; child > domain; child = tables_.states[child].parent) {
            const std::uint32_t state = tables_.states[child].parent;
            const State& row = tables_.states[state];
            if (state == domain || row.lane != lane)
                break;
            for (const std::uint32_t history : row.histories.of(tables_.lists)) {
                Word* record = memory_ + tables_.states[history].memory;
                if (tables_.states[history].shape == Shape::DeepHistory)
                    std::copy_n(lanes_ + lane, row.lanes, record);
                else
                    record[0] = child;
            }
        }
    }
}

void Step::exitBelow(std::uint32_t domain) {
    const State& outer = tables_.states[domain];
    for (std::uint32_t lane = outer.lane + outer.lanes; lane-- > outer.lane;) {
        while (lanes_[lane] > domain)
            exit(lanes_[lane]);
    }
}

void Step::exit(std::uint32_t state) {
    const State& row = tables_.states[state];
    if (row.timers.count > 0) {
        agenda().removeIf([&](const Word* entry) {
            return entry[Agenda::Owner] != none && tables_.transitions[entry[Agenda::Owner]].source == state;
        });
    }
    run(row.exit);
    if (const auto* callbacks = callbacksOf(state); callbacks != nullptr && callbacks->exit)
        callbacks->exit(instance_);
    lanes_[row.lane] = tables_.states[row.parent].lane == row.lane ? row.parent : 0;
    if (tracer_ != nullptr)
        tracer_->stateExited(instance_, tables_.stateId(state));
}

// A history state is resolved when its parent is entered, unless that parent is never left.
void Step::aimAt(std::uint32_t target, std::uint32_t domain) {
    const State& row = tables_.states[target];
    if (row.isHistory() && !tables_.contains(domain, row.parent))
        forEachRemembered(target, [&](std::uint32_t state) { aimAt(state, domain); });
    else
        goals_[row.lane] = target;
}

std::uint32_t Step::goalInside(std::uint32_t state) const {
    const State& row = tables_.states[state];
    for (const Word goal : std::span(goals_ + row.lane, row.lanes)) {
        if (state < goal && goal < row.end)
            return goal;
    }
    return none;
}

void Step::enterBelow(std::uint32_t state) {
    const State& row = tables_.states[state];
    const auto setGoal = [this](std::uint32_t target) { goals_[tables_.states[target].lane] = target; };
    std::uint32_t goal = goalInside(state);
    if (goal == none) {
        run(row.initialAction);
        std::ranges::for_each(row.initial.of(tables_.lists), setGoal);
        goal = goalInside(state);
    }
    if (goal != none && tables_.states[goal].isHistory() && tables_.states[goal].parent == state) {
        const State& history = tables_.states[goal];
        if (memory_[history.memory] == 0 && history.defaultTransition != none)
            runAction(history.defaultTransition);
        goals_[row.lane] = 0;
        forEachRemembered(goal, setGoal);
        goal = goalInside(state);
    }

    if (row.shape == Shape::Compound) {
        while (tables_.states[goal].parent != state)
            goal = tables_.states[goal].parent;
        enter(goal);
        return;
    }
    for (std::uint32_t region = state + 1; region < row.end; region = tables_.states[region].end) {
        if (!tables_.states[region].isHistory())
            enter(region);
    }
}

void Step::enter(std::uint32_t state) {
    const State& row = tables_.states[state];
    lanes_[row.lane] = state;
    if (tracer_ != nullptr)
        tracer_->stateEntered(instance_, tables_.stateId(state));
    run(row.entry);
    if (const auto* callbacks = callbacksOf(state); callbacks != nullptr && callbacks->enter)
        callbacks->enter(instance_);
    for (const std::uint32_t transition : row.timers.of(tables_.lists))
        startTimer(transition);
    if (row.shape == Shape::Final)
        signalDone(state);
    else if (row.shape != Shape::Leaf)
        enterBelow(state);
}

void Step::startTimer(std::uint32_t transition, std::int64_t mostLeft) {
    const Transition& row = tables_.transitions[transition];
    if (!run(row.delay))
        return;
    const auto delay = toNanoseconds(std::max(result_.real, 0.0));
    if (!delay || (row.repeats && *delay == 0)) {
        report({.kind = delay ? FaultKind::PeriodNotPositive : FaultKind::Overflow,
                .site = {.part = CodePart::Delay, .owner = transition}});
        return;
    }
    Word* entry = agenda().add(transition, std::min(*delay, mostLeft));
    if (row.repeats)
        storeWide(entry + Agenda::Period, *delay);
}

void Step::signalDone(std::uint32_t finalState) {
    const std::uint32_t parent = tables_.states[finalState].parent;
    if (parent == 0 || (tables_.states[0].shape == Shape::Parallel && tables_.isDone(0, lanes_))) {
        memory_[Layout::status] = Finished;
        return;
    }
    const auto raiseDone = [&](std::uint32_t state) {
        Word* record = scratch(plan_.draftEvent);
        beginEvent(tables_, tables_.states[state].doneEvent, record);
        if (auto fault = enqueue(raised_, record)) {
            fault->site = {.part = CodePart::Entry, .owner = indexOf(tables_.stateId(finalState))};
            report(*fault);
        }
    };
    for (std::uint32_t state = parent; state != none && tables_.isDone(state, lanes_);
         state = tables_.parallelAround(state))
        raiseDone(state);
}

} // namespace stateyard::vm

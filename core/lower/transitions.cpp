#include "core/lower/transitions.h"

namespace stateyard::lower {

using namespace ir;

Transitions::Transitions(Context& context, States& states)
    : context_(context), states_(states), tables_(context.tables) {
    for (const vm::State& state : tables_.states) {
        if (state.eventless.count > 0)
            eventlessLanes_.widen({state.lane, state.lanes});
    }
    // The tools write an instance's words themselves, and show each guard that is tried.
    if (!context.isForTools)
        reach_ = eventlessReachOf(tables_, context.module);
}

// A function for each state that has candidates, which tries those and then hands over to the next such state outward.
// Gives the one that each state begins with, or none.
std::vector<std::uint32_t> Transitions::searchesByState(std::string_view verb, Type result,
                                                        const Candidates& candidatesOf) {
    std::vector<std::uint32_t> nearest(tables_.states.size(), none);
    for (std::uint32_t state = 0; state < nearest.size(); ++state) {
        const std::uint32_t outer = nearest[state] = nearest[tables_.states[state].parent];
        Builder inState(context_.module, {verb, Name::State, state}, result);
        Node own = candidatesOf(inState, state);
        if (own.isEmpty())
            continue;
        if (const auto sure = std::ranges::find(own.operands, Op::Return, &Node::op); sure != own.operands.end())
            own.operands.erase(sure + 1, own.operands.end());
        else if (result != voidType)
            own.operands.push_back(giveBack(outer == none ? transitionValue(none) : call(context_.module, outer)));
        else
            append(own, context_.run(outer));
        inState.add(std::move(own));
        nearest[state] = inState.finish();
    }
    return nearest;
}

// A function that gives the transition that a leaf would take, or none.
std::uint32_t Transitions::search(std::string_view verb, const std::function<std::vector<std::uint32_t>()>& searches) {
    return context_.function({verb}, transitionType, [&](Builder& find) {
        Node byLeaf = switchOn(find.parameter("leaf", stateType));
        const std::vector<std::uint32_t> nearest = searches();
        for (std::uint32_t state = 0; state < nearest.size(); ++state) {
            if (tables_.states[state].isLeaf() && nearest[state] != none)
                addCase(byLeaf, state, state, giveBack(call(context_.module, nearest[state])));
        }
        find.add(block(std::move(byLeaf), giveBack(transitionValue(none))));
    });
}

Node Transitions::ifEnabled(std::uint32_t transition, Node then, Node otherwise) {
    return when(context_.run(tables_.transitions[transition].guard),
                block(context_.notify(Hook::GuardHeld, transition), std::move(then)),
                block(context_.notify(Hook::GuardFailed, transition), std::move(otherwise)));
}

Node Transitions::choose(std::uint32_t transition, Node then) {
    return tables_.transitions[transition].guard == none ? then : ifEnabled(transition, std::move(then), {});
}

// Where many transitions in a row each wait for one event, a switch goes straight to those for the event in hand.
Node Transitions::listenersOf(Builder& builder, std::uint32_t state, const Node& event) {
    constexpr std::size_t fewestForASwitch = 16;
    Node all;
    std::vector<std::pair<std::uint32_t, Node>> run;
    const auto endRun = [&] {
        Node byEvent = switchOn(event);
        std::map<std::uint32_t, Node> cases;
        for (auto& [one, chosen] : run)
            run.size() < fewestForASwitch ? append(all, when(between(event, one, one), std::move(chosen)))
                                          : append(cases[one], std::move(chosen));
        for (auto& [one, chosen] : cases)
            addCase(byEvent, one, one, std::move(chosen));
        if (!cases.empty())
            append(all, std::move(byEvent));
        run.clear();
    };
    const auto listeners = tables_.states[state].listeners.of(tables_.listeners);
    for (auto next = listeners.begin(); next != listeners.end();) {
        const std::uint32_t transition = next->transition;
        const vm::Range firstEvents = next->events;
        std::vector<Node> tests;
        bool matchesAll = false;
        for (; next != listeners.end() && next->transition == transition; ++next) {
            const auto [first, count] = next->events;
            matchesAll = matchesAll || count == tables_.events.size();
            if (count > 0)
                tests.push_back(between(event, first, first + count - 1));
        }
        if (tests.empty() || tables_.transitions[transition].isWire)
            continue;
        Node chosen = offer(builder, transition, giveBack);
        if (!matchesAll && tests.size() == 1 && firstEvents.count == 1) {
            run.emplace_back(firstEvents.first, std::move(chosen));
            continue;
        }
        endRun();
        append(all, matchesAll ? std::move(chosen) : when(combineAll(Op::Or, tests), std::move(chosen)));
    }
    endRun();
    return all;
}

std::uint32_t Transitions::eventOfLeaf(const Node& event) {
    const auto candidatesOf = [&](Builder& builder, std::uint32_t state) { return listenersOf(builder, state, event); };
    return search("findForEvent", [&] { return searchesByState("onEvent", transitionType, candidatesOf); });
}

std::uint32_t Transitions::eventlessOfLeaf() {
    const auto candidatesOf = [&](Builder& builder, std::uint32_t state) {
        Node all;
        for (const std::uint32_t transition : context_.list(tables_.states[state].eventless))
            append(all, offer(builder, transition, giveBack));
        return all;
    };
    return search("findEventless", [&] {
        return context_.module.eventlessByState = searchesByState("eventless", transitionType, candidatesOf);
    });
}

Node Transitions::takeForEvent(const Node& event) {
    const auto inLanes = [&](std::span<const LanesToSearch> stretches) {
        if (stretches.empty())
            return take(transitionValue(none));
        if (stretches.size() > 1 || stretches[0].lanes.count > 1)
            return block(pickForEvent(eventOfLeaf(event), stretches), takePicks());
        return take(call(context_.module, eventOfLeaf(event),
                         Context::activeIn(context_.laneNumbered(stretches[0].lanes.first))));
    };
    const auto isEmit = [](const vm::Event& one) { return one.emits != none; };
    if (tables_.states[0].lanes == 1 && std::ranges::none_of(tables_.events, isEmit))
        return block(followWires(event), inLanes(std::array{LanesToSearch{{0, 1}}}));
    const std::vector<std::vector<LanesToSearch>> lanes = lanesByEvent(tables_, context_.module);
    Node byEvent = switchOn(event);
    for (std::uint32_t one = 0; one < tables_.events.size(); ++one)
        addCase(byEvent, one, one, isEmit(tables_.events[one]) ? emitAfterDelay(one) : inLanes(lanes[one]));
    return block(followWires(event), std::move(byEvent));
}

Node Transitions::takeForTimer(const Node& timer) {
    const auto isGuardedTimer = [](const vm::Transition& row) {
        return row.delay != none && (row.guard != none || row.weight != none);
    };
    if (std::ranges::none_of(tables_.transitions, isGuardedTimer))
        return take(timer);
    const auto write = [&](Builder& test) {
        const Node due = test.parameter("timer", transitionType);
        Node byTimer = switchOn(due);
        for (std::uint32_t one = 0; one < tables_.transitions.size(); ++one) {
            const vm::Transition& row = tables_.transitions[one];
            if (!isGuardedTimer(row))
                continue;
            Node all;
            for (const std::uint32_t alternative : context_.list(row.alternatives))
                append(all, offer(test, alternative, giveBack));
            const Node takeNone = giveBack(transitionValue(none));
            addCase(byTimer, one, one,
                    row.weight == none ? ifEnabled(one, {}, takeNone) : block(std::move(all), takeNone));
        }
        test.add(block(std::move(byTimer), giveBack(due)));
    };
    return take(context_.call({"offerTimer"}, transitionType, write, timer));
}

Node Transitions::takeEventless(Builder& builder, Node otherwise) {
    if (reach_)
        return takeEventlessWhereChanged(std::move(otherwise));
    return builder.apart([&] {
        if (eventlessLanes_.count > 1) {
            builder.add(block(pickEventless([](std::uint32_t) { return Node(); }),
                              when(hasNoPicks(), std::move(otherwise), takePicks())));
            return;
        }
        const Node leaf = Context::activeIn(context_.laneNumbered(eventlessLanes_.first));
        const Node found = builder.declare("found", call(context_.module, eventlessOfLeaf(), leaf));
        builder.add(when(equal(found, -1), std::move(otherwise), take(found)));
    });
}

// The runtime notes the last transitions before the limit, to name the loop.
Node Transitions::returnAtStepLimit(const Node& transition) {
    const auto write = [&](Builder& test) {
        test.function.isRare = true;
        const Node last = test.parameter("transition", transitionType);
        test.add(block(
            when(steps() <= vm::maxMicrosteps,
                 block(context_.isForSource ? Node() : service(Service::NoteLoop, last), giveBack(boolean(false)))),
            set(context_.isOver(), 1), context_.unsettle(), test.report(FaultKind::EndlessLoop),
            giveBack(boolean(true))));
    };
    Node isAtLimit = context_.call({"isEndless"}, boolType, write, transition);
    return block(set(steps(), steps() + 1), when(steps() > vm::maxMicrosteps - vm::watchedSteps && std::move(isAtLimit),
                                                 make(Op::Return, voidType)));
}

Node Transitions::beginMicrostep() {
    return block(set(load(Storage::Call, boolType, HasTaken), 1), context_.notify(Hook::MicrostepBegan));
}

// An event that enables nothing counts as a step too: guards can call the game, and the game can send again.
Node Transitions::take(Node transition) {
    const auto whole = [&](std::uint32_t one) {
        const auto microstep = [&](const Node& domain) {
            return block(leave(one, domain), act(one), arrive(one, domain));
        };
        // Compilers of source are slow on one huge function.
        if (!context_.isForSource && !tables_.transitions[one].domainFollowsHistory)
            return microstep({});
        return context_.call({"take", Name::Transition, one}, voidType,
                             [&](Builder& own) { own.add(microstep(own.keep("domain", domainOf(one)))); });
    };
    const auto write = [&](Builder& step) {
        const Node chosen = step.parameter("transition", transitionType);
        step.add(block(returnAtStepLimit(chosen), when(equal(chosen, -1), make(Op::Return, voidType)), beginMicrostep(),
                       byTransition(chosen, whole), context_.notify(Hook::MicrostepEnded)));
    };
    return context_.call({"takeTransition"}, voidType, write, std::move(transition));
}

// Less wires and the defaults of history states, which are never chosen.
Node Transitions::byTransition(Node transition, const std::function<Node(std::uint32_t)>& write) const {
    Node all = switchOn(std::move(transition));
    for (std::uint32_t one = 0; one < tables_.transitions.size(); ++one) {
        if (!tables_.states[tables_.transitions[one].source].isHistory() && !tables_.transitions[one].isWire)
            addCase(all, one, one, write(one));
    }
    return all;
}

Node Transitions::act(std::uint32_t transition) {
    return block(context_.notify(Hook::TransitionTaken, transition),
                 reach_ ? markChanged(reach_->byTransition[transition]) : Node(),
                 context_.run(tables_.transitions[transition].action));
}

Node Transitions::domainOf(std::uint32_t transition) {
    const vm::Transition& row = tables_.transitions[transition];
    return row.domainFollowsHistory ? states_.findDomain(transition) : stateValue(row.domain == none ? 0 : row.domain);
}

Node Transitions::leave(std::uint32_t transition, const Node& domain) {
    const vm::Transition& row = tables_.transitions[transition];
    if (row.domainFollowsHistory)
        return states_.leave(domain);
    return row.domain == none ? Node() : states_.leave(row.domain, row.source);
}

Node Transitions::arrive(std::uint32_t transition, const Node& domain) {
    const vm::Transition& row = tables_.transitions[transition];
    if (row.domainFollowsHistory)
        return states_.arriveIn(domain, row);
    return row.domain == none ? Node() : states_.arriveIn(row.domain, context_.list(row.targets));
}

} // namespace stateyard::lower

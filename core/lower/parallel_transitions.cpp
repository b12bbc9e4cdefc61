// Transitions that several regions pick at once.
#include "core/lower/transitions.h"

namespace stateyard::lower {

using namespace ir;

Node Transitions::pick(Node position) {
    return at(context_.callSlot("picks", transitionType, tables_.states[0].lanes), std::move(position));
}

Node Transitions::pickDomain(Node position) {
    return at(context_.callSlot("domains", stateType, tables_.states[0].lanes), std::move(position));
}

// A function of a transition, which gives `usual` unless `valueFor` has something else.
Node Transitions::property(std::string_view verb, const Node& transition, const Node& usual,
                           const std::function<std::optional<Node>(std::uint32_t)>& valueFor) {
    const auto write = [&](Builder& look) {
        look.add(byTransition(look.parameter("transition", transitionType), [&](std::uint32_t one) {
            std::optional<Node> value = valueFor(one);
            return value && *value != usual ? giveBack(std::move(*value)) : Node();
        }));
        look.add(giveBack(usual));
    };
    return context_.call({verb}, usual.type, write, transition);
}

Node Transitions::hasTargets(const Node& transition) {
    return property("hasTargets", transition, boolean(true),
                    [&](std::uint32_t one) { return boolean(tables_.transitions[one].domain != none); });
}

Node Transitions::pickInLanes(std::string_view verb, std::uint32_t search, Node first, Node end) {
    const auto write = [&](Builder& each) {
        const Node from = each.parameter("first", intType);
        each.countUp("lane", from, each.parameter("end", intType), [&](const Node& lane) {
            const Node found = each.declare("found", call(context_.module, search, Context::activeIn(lane)));
            each.add(when(differs(found, -1), addPick(found)));
        });
    };
    return context_.call({verb}, voidType, write, std::move(first), std::move(end));
}

Node Transitions::pickInFirstLeaf(std::uint32_t search, vm::Range lanes) {
    const auto write = [&](Builder& each) {
        const Node from = each.parameter("first", intType);
        each.countUp("lane", from, each.parameter("end", intType), [&](const Node& lane) {
            each.add(when(differs(Context::activeIn(lane), 0),
                          block(pickInLanes("pickForEvent", search, lane, lane + 1), make(Op::Return, voidType))));
        });
    };
    const Node first = context_.laneNumbered(lanes.first);
    return context_.call({"pickInFirstLeaf"}, voidType, write, first, first + lanes.count);
}

Node Transitions::pickForEvent(std::uint32_t search, std::span<const LanesToSearch> stretches) {
    Node all = block(set(pickCount(), 0));
    for (const auto& [lanes, areAlike] : stretches) {
        const Node first = context_.laneNumbered(lanes.first);
        append(all, areAlike ? pickInFirstLeaf(search, lanes)
                             : pickInLanes("pickForEvent", search, first, first + lanes.count));
    }
    return all;
}

// The first lane is counted from the end, so that the zeros with which a call begins mean no lanes.
Node Transitions::markChanged(vm::Range lanes) {
    if (!reach_ || lanes.count == 0)
        return {};
    const auto write = [&](Builder& mark) {
        const Node fromEnd = mark.parameter("fromEnd", intType);
        const Node upTo = mark.parameter("upTo", intType);
        mark.add(block(when(fromEnd > changedFromEnd(), set(changedFromEnd(), fromEnd)),
                       when(upTo > changedUpTo(), set(changedUpTo(), upTo))));
    };
    return context_.call({"markChanged"}, voidType, write, intValue(tables_.states[0].lanes - lanes.first),
                         intValue(lanes.first + lanes.count));
}

// The marks stay until nothing is found, since a pick that lost a conflict may still be enabled.
Node Transitions::takeEventlessWhereChanged(Node otherwise) {
    const std::uint32_t lanes = tables_.states[0].lanes;
    return block(
        when(equal(context_.settled(), 0), block(markChanged({0, lanes}), set(context_.settled(), 1))),
        markChanged(reach_->always), set(pickCount(), 0),
        pickInLanes("pickEventlessIn", eventlessOfLeaf(), intValue(lanes) - changedFromEnd(), changedUpTo()),
        when(hasNoPicks(), block(set(changedFromEnd(), 0), set(changedUpTo(), 0), std::move(otherwise)), takePicks()));
}

// Every call ends with this finding nothing, so each lane has a switch of its own, and a leaf adds its pick itself.
Node Transitions::pickEventless(const std::function<Node(std::uint32_t)>& before) {
    const auto taking = [&](const Node& found) { return block(addPick(found), make(Op::Return, voidType)); };
    const auto candidatesOf = [&](Builder& builder, std::uint32_t state) {
        Node all;
        for (const std::uint32_t transition : context_.list(tables_.states[state].eventless))
            append(all, offer(builder, transition, taking));
        return all;
    };
    if (eventlessPickers_.empty())
        context_.module.eventlessByState = eventlessPickers_ = searchesByState("pickEventless", voidType, candidatesOf);
    const auto forLeaf = [&](std::uint32_t leaf) { return block(before(leaf), context_.run(eventlessPickers_[leaf])); };
    Node all = block(set(pickCount(), 0));
    for (Node& lane : context_.byLeafOfEachLane(forLeaf))
        append(all, std::move(lane));
    return all;
}

// Each leaf inside a transition's source can find it.
Node Transitions::addPick(const Node& transition) {
    const auto isShared = [&](const vm::Transition& row) { return tables_.states[row.source].lanes > 1; };
    const auto write = [&](Builder& adding) {
        const Node found = adding.parameter("transition", transitionType);
        if (std::ranges::any_of(tables_.transitions, isShared)) {
            Node mayBeThere = property("isShared", found, boolean(false),
                                       [&](std::uint32_t one) { return boolean(isShared(tables_.transitions[one])); });
            adding.add(when(std::move(mayBeThere), adding.apart([&] {
                adding.countUp("position", intValue(0), pickCount(), [&](const Node& position) {
                    adding.add(when(equal(pick(position), found), make(Op::Return, voidType)));
                });
            })));
        }
        adding.add(block(set(pick(pickCount()), found), set(pickCount(), pickCount() + 1)));
    };
    return context_.call({"addPick"}, voidType, write, transition);
}

Node Transitions::takePicks() {
    return context_.call({"takePicks"}, voidType, [&](Builder& all) {
        all.add(when(pickCount() > 1, takeTogether(),
                     take(select(equal(pickCount(), 0), transitionValue(none), pick(intValue(0))))));
    });
}

// States are left last first, then the actions run, and then states are entered.
Node Transitions::takeTogether() {
    const bool hasConflicts = std::ranges::any_of(tables_.transitions, [&](const vm::Transition& row) {
        return row.domain != none && tables_.states[row.domain].lanes > 1;
    });
    const bool needsDomains =
        hasConflicts || std::ranges::any_of(tables_.transitions, &vm::Transition::domainFollowsHistory);
    const auto phase = [&](std::string_view verb, const Node& position, auto statementsFor) {
        const auto write = [&](Builder& part) {
            const Node chosen = part.parameter("transition", transitionType);
            const Node domain = part.parameter("domain", stateType);
            part.add(byTransition(chosen, [&](std::uint32_t one) { return (this->*statementsFor)(one, domain); }));
        };
        return context_.call({verb}, voidType, write, pick(position),
                             needsDomains ? pickDomain(position) : stateValue(0));
    };
    return context_.call({"takeTogether"}, voidType, [&](Builder& step) {
        const auto forEachPick = [&](std::string_view name, auto statementFor) {
            step.countUp(name, intValue(0), pickCount(),
                         [&](const Node& position) { step.add(statementFor(position)); });
        };
        if (needsDomains) {
            forEachPick("picked", [&](const Node& position) {
                return set(pickDomain(position), property("findDomain", pick(position), stateValue(0),
                                                          [&](std::uint32_t one) { return domainOf(one); }));
            });
        }
        if (hasConflicts)
            step.add(removeConflicts());
        step.add(block(returnAtStepLimit(pick(intValue(0))), beginMicrostep()));
        forEachPick("leaving", [&](const Node& position) {
            return phase("leaveFor", pickCount() - 1 - position, &Transitions::leave);
        });
        forEachPick("acting", [&](const Node& position) {
            return byTransition(pick(position), [&](auto one) { return act(one); });
        });
        forEachPick("arriving",
                    [&](const Node& position) { return phase("arriveFor", position, &Transitions::arrive); });
        step.add(context_.notify(Hook::MicrostepEnded));
    });
}

// Whether one state is the other, or has it inside.
Node Transitions::holds(const Node& outer, const Node& inner) {
    const auto write = [&](Builder& test) {
        const Node around = test.parameter("outer", stateType);
        const Node within = test.parameter("inner", stateType);
        Node byOuter = switchOn(around);
        for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
            if (const std::uint32_t last = tables_.states[state].end - 1; last > state)
                addCase(byOuter, state, state, giveBack(between(within, state, last)));
        }
        test.add(block(std::move(byOuter), giveBack(equal(within, around))));
    };
    return context_.call({"holds"}, boolType, write, outer, inner);
}

// Two transitions conflict if the domain of one holds that of the other, and the later wins only from inside the
// earlier's source. The domains that are kept are apart and in document order, so a newcomer's rivals are the last.
Node Transitions::removeConflicts() {
    const auto sourceOf = [&](const Node& position) {
        return property("sourceOf", pick(position), stateValue(0),
                        [&](std::uint32_t one) { return stateValue(tables_.transitions[one].source); });
    };
    return context_.call({"removeConflicts"}, voidType, [&](Builder& sort) {
        const Node kept = sort.declare("kept", intValue(0));
        const auto keep = [&](const Node& position) {
            return block(set(pick(kept), pick(position)), set(pickDomain(kept), pickDomain(position)),
                         set(kept, kept + 1));
        };
        sort.countUp("next", intValue(0), pickCount(), [&](const Node& next) {
            const Node firstRival = sort.declare("firstRival", kept);
            const Node wins = sort.declare("wins", boolean(true));
            const Node earlier = sort.declare("earlier", select(hasTargets(pick(next)), kept, 0));
            Node areApart =
                !holds(pickDomain(earlier), pickDomain(next)) && !holds(pickDomain(next), pickDomain(earlier));
            Node isInside = differs(sourceOf(earlier), sourceOf(next)) && holds(sourceOf(earlier), sourceOf(next));
            Node compare = block(when(std::move(areApart), make(Op::Break, voidType)), set(firstRival, earlier),
                                 set(wins, std::move(isInside)));
            sort.add(repeatWhile(wins && earlier > 0, block(set(earlier, earlier - 1),
                                                            when(hasTargets(pick(earlier)), std::move(compare)))));
            sort.add(when(wins, sort.apart([&] {
                const Node end = sort.declare("end", kept);
                sort.add(set(kept, firstRival));
                sort.countUp("rival", firstRival, end,
                             [&](const Node& rival) { sort.add(when(!hasTargets(pick(rival)), keep(rival))); });
                sort.add(keep(next));
            })));
        });
        sort.add(set(pickCount(), kept));
    });
}

} // namespace stateyard::lower

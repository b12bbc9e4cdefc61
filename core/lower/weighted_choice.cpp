// Lowers the draw among weighted transitions. Each guard and weight is worked out once, in order.
#include "core/lower/transitions.h"

namespace stateyard::lower {

using namespace ir;

Node Transitions::offer(Builder& builder, std::uint32_t transition, const Taking& taking) {
    if (tables_.transitions[transition].weight == none)
        return choose(transition, taking(transitionValue(transition)));
    return builder.apart([&] {
        const Node weight = builder.declare("weight", weightOf(transition));
        builder.add(when(weight > 0, taking(draw(transition, weight))));
    });
}

// Zero if its guard does not hold, or after a run-time error.
Node Transitions::weightOf(std::uint32_t transition) {
    return context_.call({"enabledWeight", Name::Transition, transition}, floatType, [&](Builder& own) {
        const Node weight = own.declare("weight", constant(floatType, 0));
        own.add(block(choose(transition, set(weight, context_.run(tables_.transitions[transition].weight))),
                      giveBack(weight)));
    });
}

// Each region inside a state finds that state's transitions, and all must come to the same one.
void Transitions::returnEarlierPick(Builder& builder, std::span<const std::uint32_t> alternatives) {
    const vm::Transition& first = tables_.transitions[alternatives.front()];
    if (tables_.states[first.source].lanes == 1 || first.delay != none)
        return;
    builder.countUp("position", intValue(0), pickCount(), [&](const Node& position) {
        Node byPick = switchOn(pick(position));
        for (const std::uint32_t one : alternatives)
            addCase(byPick, one, one, giveBack(pick(position)));
        builder.add(std::move(byPick));
    });
}

Node Transitions::draw(std::uint32_t firstEnabled, const Node& weight) {
    const auto alternatives = context_.list(tables_.transitions[firstEnabled].alternatives);
    // On its own, since a wrong outcome from the game ends the function that asked for it.
    const auto drawFraction = [](Builder& own) {
        Node fraction = service(Service::RandomFraction);
        fraction.fault = own.fault(FaultKind::WrongValue);
        own.add(giveBack(std::move(fraction)));
    };
    const auto write = [&](Builder& own) {
        own.function.isRare = true;
        const Node first = own.parameter("first", transitionType);
        const Node firstWeight = own.parameter("firstWeight", floatType);
        returnEarlierPick(own, alternatives);
        Node deciding = service(Service::DecideChoice, transitionValue(alternatives.front()));
        for (const std::uint32_t one : alternatives) {
            Node later = constant(floatType, 0);
            if (one != alternatives.front())
                later = select(first < transitionValue(one), weightOf(one), 0);
            deciding.operands.push_back(
                own.declare("weight", select(equal(first, transitionValue(one)), firstWeight, std::move(later))));
        }
        const std::vector<Node> weights(deciding.operands.begin() + 1, deciding.operands.end());
        if (!context_.isForSource) {
            const Node decided = own.declare("decided", std::move(deciding));
            own.add(when(differs(decided, -1), giveBack(decided)));
        }
        // Scaling by a power of two changes no outcome, and keeps the sum of the largest floats finite.
        constexpr double scale = 0.5 / vm::mostAlternatives;
        const Node sum = own.declare("sum", constant(floatType, 0));
        for (const Node& one : weights)
            own.add(set(sum, sum + one * scale));
        const Node point = own.declare("point", context_.call({"drawFraction"}, floatType, drawFraction) * sum);
        const Node drawn = own.declare("drawn", first);
        own.add(set(sum, 0));
        for (std::size_t position = 0; position < weights.size(); ++position)
            own.add(
                block(when(weights[position] > 0 && sum <= point, set(drawn, transitionValue(alternatives[position]))),
                      set(sum, sum + weights[position] * scale)));
        own.add(giveBack(drawn));
    };
    return context_.call({"draw", Name::Transition, alternatives.front()}, transitionType, write,
                         transitionValue(firstEnabled), weight);
}

} // namespace stateyard::lower

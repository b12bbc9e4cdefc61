#include "core/exchange/xstate/long_delays.h"

#include "core/exchange/common/machine_queries.h"
#include "core/language/parser.h"
#include "core/model/state_names.h"

namespace stateyard::exchange::xstate {
namespace {

constexpr double longestTimeoutSeconds = 2'147'483.647;

bool mayBeLong(const language::Expr& seconds) {
    return !isNumberLiteral(seconds) || seconds.number > longestTimeoutSeconds;
}

bool holdsLongSend(const language::Block& block) {
    // Of the arguments of `send`, only the delay is neither a string nor a record.
    const auto isLongDelay = [](const language::Expr& argument) {
        return argument.kind != language::ExprKind::StringLiteral && argument.kind != language::ExprKind::Record &&
               mayBeLong(argument);
    };
    return std::ranges::any_of(block, [&](const language::Statement& one) {
        const bool isSend = isCallOf(one.value, "send");
        return (isSend && std::ranges::any_of(one.value.operands, isLongDelay)) || holdsLongSend(one.then) ||
               holdsLongSend(one.otherwise);
    });
}

} // namespace

bool mayBeLongDelay(const Timer& timer) {
    const auto seconds = language::parseExpression(timer.seconds);
    return seconds && mayBeLong(*seconds);
}

bool mayHaveLongSends(const Machine& machine) {
    return std::ranges::any_of(allCode(machine), [&](const Place& place) {
        const auto block = language::parseBlock(codeAt(machine, place), place.part);
        return (isOnDiagram(place.element) || place.part == CodePart::Function) && block && holdsLongSend(*block);
    });
}

} // namespace stateyard::exchange::xstate

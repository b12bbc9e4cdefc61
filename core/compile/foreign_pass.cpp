// Warns of each piece of foreign code, since the machine runs without it.
#include "core/compile/build.h"
#include "core/support/text.h"

namespace stateyard {

void noteForeignCode(Build& build) {
    const Machine& machine = build.machine;
    const auto warn = [&](const Place& place, std::string_view effect, std::string_view code) {
        build.usage.foreignCode = true;
        const Problem problem{Severity::Warning, place, std::string(effect) + excerptOf(code), LintRule::ForeignCode};
        if (!isSilenced(machine, problem) && !machine[rootState].silenced.contains(LintRule::ForeignCode))
            build.problems.push_back(problem);
    };
    constexpr std::string_view isSkipped = "foreign code, never run: ";
    for (const StateHandle state : build.sources.states) {
        for (const Foreign& part : machine[state].foreign) {
            if (part.isCode())
                warn({state}, isSkipped, part.shown());
        }
    }
    for (const ParsedCode& code : build.code) {
        const auto look = [&](const Expr& whole, bool isStatement) {
            const auto visit = [&](const Expr& part) {
                if (part.kind == ExprKind::Foreign)
                    warn({code.place.element, code.place.part, part.span},
                         isStatement && &part == &whole ? isSkipped : "foreign condition, taken as false: ", part.text);
            };
            forEachExpr(whole, visit);
        };
        const auto inStatement = [&](const Statement& one) { look(one.value, one.kind == StatementKind::Call); };
        if (const auto* block = std::get_if<Block>(&code.tree))
            forEachStatement(*block, inStatement);
        else
            look(std::get<Expr>(code.tree), false);
    }
}

} // namespace stateyard

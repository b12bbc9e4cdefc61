// Warns of each piece of foreign code, since the machine runs without it.
#include "core/compile/context.h"
#include "core/support/text.h"

namespace stateyard::compile {

void noteForeignCode(Context& context) {
    const Machine& machine = context.machine;
    const auto warn = [&](const Place& place, std::string_view effect, std::string_view code) {
        context.usage.foreignCode = true;
        const Problem problem{Severity::Warning, place, std::string(effect) + excerptOf(code), LintRule::ForeignCode};
        if (!isSilenced(machine, problem) && !machine[rootState].silenced.contains(LintRule::ForeignCode))
            context.problems.push_back(problem);
    };
    constexpr std::string_view isSkipped = "foreign code, never run: ";
    for (const StateHandle state : context.sources.states) {
        for (const Foreign& part : machine[state].foreign) {
            if (part.isCode())
                warn({state}, isSkipped, part.shown());
        }
    }
    for (const ParsedCode& code : context.code) {
        const auto look = [&](const language::Expr& whole, bool isStatement) {
            const auto visit = [&](const language::Expr& part) {
                if (part.kind == language::ExprKind::Foreign)
                    warn({code.place.element, code.place.part, part.span},
                         isStatement && &part == &whole ? isSkipped : "foreign condition, taken as false: ", part.text);
            };
            language::forEachExpr(whole, visit);
        };
        const auto inStatement = [&](const language::Statement& one) {
            look(one.value, one.kind == language::StatementKind::Call);
        };
        if (const auto* block = std::get_if<language::Block>(&code.tree))
            language::forEachStatement(*block, inStatement);
        else
            look(std::get<language::Expr>(code.tree), false);
    }
}

} // namespace stateyard::compile

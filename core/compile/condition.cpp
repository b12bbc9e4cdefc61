#include "core/compile/condition.h"

#include "core/compile/build.h"
#include "core/compile/emitter.h"
#include "core/language/parser.h"
#include "core/language/type_checker.h"
#include "runtime/vm/step.h"

namespace stateyard {

Expected<Condition, CodeMessage> Condition::compile(const Program& program, std::string_view code) {
    auto expression = parseExpression(code);
    if (!expression)
        return expression.error();
    const auto findState = [&](std::string_view reference) -> Expected<std::uint32_t, std::string> {
        const auto state = findStateOrExplain(program, reference);
        if (!state)
            return state.error();
        return indexOf(*state);
    };
    const Symbols symbols(program.tables());
    TypeChecker checker(symbols, {CodePart::Invariant, findState, nullptr});
    if (!checker.checkAs(*expression, {TypeKind::Bool}, "the condition"))
        return checker.error();

    Condition condition;
    if (!Emitter(program.tables(), condition.code_).emit(*expression, {}))
        return CodeMessage{{}, std::string(tooManyPendingValues)};
    const auto noteVariable = [&read = condition.variables_](const Expr& part) {
        if (part.kind == ExprKind::Variable && std::ranges::find(read, VariableId{part.symbol}) == read.end())
            read.push_back(VariableId{part.symbol});
    };
    forEachExpr(*expression, noteVariable);
    return condition;
}

bool Condition::holds(Instance& instance) const {
    return vm::Step(instance).test(code_, 0);
}

std::vector<std::size_t> brokenInvariants(Instance& instance) {
    const vm::Tables& tables = instance.program().tables();
    std::vector<std::size_t> broken;
    for (std::size_t position = 0; position < tables.invariants.size(); ++position) {
        const std::uint32_t address = tables.invariants[position];
        if (address != vm::none && !vm::Step(instance).test(tables.code, address))
            broken.push_back(position);
    }
    return broken;
}

Expected<StateId, std::string> findStateOrExplain(const Program& program, std::string_view reference) {
    if (const auto state = program.findState(reference))
        return *state;
    const std::string_view name = reference.substr(reference.rfind('/') + 1);
    Names names = namesOf(program.tables().stateNames);
    std::vector<std::string> namesakes;
    for (std::uint32_t state = 1; state < names.size(); ++state) {
        if (names[state] == name)
            namesakes.push_back(program.path(StateId{state}));
    }
    if (!namesakes.empty())
        return quote(reference) + " is not enough to find one state; write " + listOfChoices(namesOf(namesakes));
    names.erase(names.begin());
    return "unknown state " + quote(reference) + didYouMean(name, names);
}

} // namespace stateyard

#include "core/compile/formula.h"

#include "core/bytecode/emit.h"
#include "core/compile/build.h"
#include "core/language/parser.h"
#include "core/language/type_checker.h"
#include "runtime/vm/step.h"

namespace stateyard {

Expected<Formula, CodeMessage> Formula::compile(const Program& program, std::string_view code, TypeKind wanted,
                                                std::string_view role) {
    auto expression = parseExpression(code);
    if (!expression)
        return expression.error();
    const auto findState = [&](std::string_view reference) -> Expected<std::uint32_t, std::string> {
        const auto state = findStateOrExplain(program, reference);
        if (!state)
            return state.error();
        return indexOf(*state);
    };
    const Symbols symbols(vm::tablesOf(program));
    TypeChecker checker(symbols, {CodePart::Invariant, findState, nullptr});
    const bool isText = wanted == TypeKind::String;
    // The runtime joins text only for log(), so text is worked out as a call of that.
    Block logged(1);
    Expr& value = logged.front().value;
    value = isText ? Expr{.kind = ExprKind::Call, .text = "log", .operands = {*expression}} : *expression;
    if (!(isText ? checker.checkBlock(logged) : checker.checkAs(value, {wanted}, role)))
        return checker.error();

    Formula formula;
    formula.type_ = wanted;
    const vm::Tables& tables = vm::tablesOf(program);
    using Tree = std::variant<Expr, Block>;
    bytecode::Emitted emitted =
        bytecode::emit(lower::lowerFormula(tables, isText ? Tree(logged) : Tree(value)), tables);
    if (!emitted.tooLarge.empty())
        return CodeMessage{{}, std::string(bytecode::tooManyPendingValues)};
    formula.code_ = std::move(emitted.code);
    formula.address_ = emitted.addresses.back();
    const auto noteVariable = [&read = formula.variables_](const Expr& part) {
        if (part.kind == ExprKind::Variable && std::ranges::find(read, VariableId{part.symbol}) == read.end())
            read.emplace_back(part.symbol);
    };
    forEachExpr(value, noteVariable);
    return formula;
}

// On a copy, since the instance may be in the middle of a step, and with a host of its own, which tells nobody.
Expected<Literal, Formula::Failure> Formula::evaluate(const Instance& instance) const {
    const Program& program = instance.program();
    std::string text;
    Host host(std::shared_ptr<const Program>(std::shared_ptr<void>(), &program));
    host.onLog([&text](Instance&, std::string_view line) { text = line; });
    host.onFault([&](Instance&, const Fault& fault) { text = describe(program, fault); });
    Instance copy = instance;
    const auto result = vm::Step(copy, host).evaluate(code_, address_);
    if (!result)
        return Failure{text};
    if (type_ == TypeKind::String)
        return Literal(text);
    return literalOf(vm::toValue(vm::tablesOf(program), {type_}, *result));
}

bool Formula::holds(const Instance& instance) const {
    const auto value = evaluate(instance);
    return value && std::get<bool>(*value);
}

std::vector<std::size_t> brokenInvariants(Instance& instance) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    std::vector<std::size_t> broken;
    for (std::size_t position = 0; position < tables.invariants.size(); ++position) {
        const std::uint32_t address = tables.invariants[position].address;
        if (address != vm::none && vm::Step(instance).evaluate(tables.code, address).value_or(vm::Slot()).integer == 0)
            broken.push_back(position);
    }
    return broken;
}

Expected<StateId, std::string> findStateOrExplain(const Program& program, std::string_view reference) {
    if (const auto state = program.findState(reference))
        return *state;
    const std::string_view name = reference.substr(reference.rfind('/') + 1);
    Names names = namesOf(vm::tablesOf(program).stateNames);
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

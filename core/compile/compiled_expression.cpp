#include "core/compile/compiled_expression.h"

#include "core/bytecode/emit.h"
#include "core/compile/context.h"
#include "core/compose/code_renamer.h"
#include "core/language/parser.h"
#include "core/language/type_checker.h"
#include "core/support/containers.h"
#include "runtime/vm/step.h"

namespace stateyard::compile {

Expected<CompiledExpression, language::CodeMessage> CompiledExpression::compile(const Program& program,
                                                                                std::string_view code, TypeKind wanted,
                                                                                std::string_view role,
                                                                                const Aliases& aliases) {
    std::vector<language::Token> tokens = language::tokenize(code);
    compose::joinDottedNames(tokens, [&](const std::string& path) -> std::optional<std::string> {
        const auto variable =
            program.findVariable(path.substr(0, path.find('/'))) ? std::nullopt : program.findVariable(path);
        return variable ? std::optional(program.name(*variable)) : std::nullopt;
    });
    for (language::Token& token : tokens) {
        if (const auto alias = token.kind == language::TokenKind::Name ? valueAt(aliases, token.text) : std::nullopt)
            token.text = *alias;
    }
    auto expression = language::parseExpression(language::Lexer(tokens));
    if (!expression)
        return expression.error();
    const auto findState = [&](std::string_view reference) -> Expected<std::uint32_t, std::string> {
        const auto state = findStateOrExplain(program, reference);
        if (!state)
            return state.error();
        return indexOf(*state);
    };
    const language::Symbols symbols(vm::tablesOf(program));
    language::TypeChecker checker(symbols, {CodePart::Invariant, findState, nullptr});
    const bool isText = wanted == TypeKind::String;
    // The runtime joins text only for log(), so text is worked out as a call of that.
    language::Block logged(1);
    language::Expr& value = logged.front().value;
    value = isText ? language::Expr{.kind = language::ExprKind::Call, .text = "log", .operands = {*expression}}
                   : *expression;
    if (!(isText ? checker.checkBlock(logged) : checker.checkAs(value, {wanted}, role)))
        return checker.error();

    CompiledExpression formula;
    formula.type_ = wanted;
    const vm::Tables& tables = vm::tablesOf(program);
    formula.tree_ = isText ? lower::CodeTree(logged) : lower::CodeTree(value);
    const ir::Module module = lower::lowerFormula(tables, formula.tree_);
    bytecode::Emitted emitted = bytecode::emit(module, tables);
    if (!emitted.tooLarge.empty())
        return language::CodeMessage{{}, std::string(bytecode::tooManyPendingValues)};
    formula.code_ = std::move(emitted.code);
    formula.address_ = emitted.addresses.back();
    forEachNode(module.functions.back().body, [&read = formula.variables_](const ir::Node& node) {
        if (node.readsVariable() && std::ranges::count(read, VariableId{node.symbol}) == 0)
            read.emplace_back(node.symbol);
    });
    return formula;
}

std::string withPathsAsCode(const Program& program, std::string code) {
    const std::vector<language::Token> tokens = language::tokenize(code);
    for (std::size_t first = 0; first < tokens.size(); ++first) {
        std::string path = tokens[first].text;
        if (tokens[first].kind != language::TokenKind::Name || program.findVariable(path))
            continue;
        for (std::size_t last = first + 2; last < tokens.size() && tokens[last - 1].is("/"); last += 2) {
            path += "/" + tokens[last].text;
            if (!program.findVariable(path))
                continue;
            for (; first < last; first += 2)
                code[tokens[first + 1].span.offset] = '.';
            break;
        }
    }
    return code;
}

// On a copy, since the instance may be in the middle of a step, and with a host of its own, which tells nobody.
Expected<Literal, CompiledExpression::Failure> CompiledExpression::evaluate(const Instance& instance) const {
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

bool CompiledExpression::holds(const Instance& instance) const {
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

} // namespace stateyard::compile

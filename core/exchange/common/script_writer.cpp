#include "core/exchange/common/script_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/support/text.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace stateyard::exchange::inline common {
namespace {

using language::Expr;
using language::ExprKind;

struct ScriptOperator {
    ExprKind kind;
    std::string_view symbol;
    int binding;
};

constexpr auto scriptOperators = std::to_array<ScriptOperator>({
    {ExprKind::Or, "||", 1},
    {ExprKind::And, "&&", 2},
    {ExprKind::Equal, "===", 3},
    {ExprKind::NotEqual, "!==", 3},
    {ExprKind::Less, "<", 4},
    {ExprKind::LessOrEqual, "<=", 4},
    {ExprKind::Greater, ">", 4},
    {ExprKind::GreaterOrEqual, ">=", 4},
    {ExprKind::Add, "+", 5},
    {ExprKind::Subtract, "-", 5},
    {ExprKind::Multiply, "*", 6},
    {ExprKind::Divide, "/", 6},
    {ExprKind::Remainder, "%", 6},
});
constexpr int loosest = 0;
constexpr int unaryBinding = 7;
constexpr int tightest = 8;

bool hasCall(const Expr& expression) {
    return expression.kind == ExprKind::Call || std::ranges::any_of(expression.operands, hasCall);
}

class ScriptWriter {
public:
    enum class Language : std::uint8_t { JavaScript, Stateyard };

    explicit ScriptWriter(const ScriptDialect& words, Language language = Language::JavaScript)
        : words_(words), isNative_(language == Language::Stateyard) {}

    std::string write(const Expr& expression, int weakest) const {
        const auto [text, binding] = piece(expression);
        return binding < weakest ? "(" + text + ")" : text;
    }

private:
    std::pair<std::string, int> piece(const Expr& expression) const {
        const std::vector<Expr>& operands = expression.operands;
        if (isNative_ && expression.kind == ExprKind::FloatLiteral)
            return {expression.text, tightest};
        if (isNative_ && expression.kind == ExprKind::Foreign)
            return {language::foreignLiteral(static_cast<Dialect>(expression.symbol), expression.text), tightest};
        if (isNative_ && expression.kind == ExprKind::Call)
            return {expression.text + "(" + list(operands) + ")", tightest};
        switch (expression.kind) {
        case ExprKind::BoolLiteral: return {scriptOf(Literal(expression.number != 0)), tightest};
        case ExprKind::IntLiteral:
        case ExprKind::FloatLiteral:
            return {scriptOf(Literal(expression.number)), expression.number < 0 ? unaryBinding : tightest};
        case ExprKind::StringLiteral: return {scriptOf(Literal(expression.text)), tightest};
        case ExprKind::Name: return {words_.name(expression.text), tightest};
        case ExprKind::Field: return {words_.field(expression.text), tightest};
        case ExprKind::Call: return {call(expression), tightest};
        case ExprKind::Not: return {"!" + write(operands[0], unaryBinding), unaryBinding};
        case ExprKind::Negate: return {"-" + write(operands[0], tightest), unaryBinding};
        case ExprKind::Conditional:
            return {fmt::format("{} ? {} : {}", write(operands[0], 1), write(operands[1], loosest),
                                write(operands[2], loosest)),
                    loosest};
        case ExprKind::Record: return {"{" + list(operands) + "}", tightest};
        case ExprKind::RecordField: return {expression.text + ": " + write(operands[0], loosest), tightest};
        case ExprKind::Foreign:
            if (static_cast<Dialect>(expression.symbol) == Dialect::Script)
                return {expression.text, loosest};
            return {"false", tightest};
        default: break;
        }
        const ScriptOperator& found = *std::ranges::find(scriptOperators, expression.kind, &ScriptOperator::kind);
        return {fmt::format("{} {} {}", write(operands[0], found.binding),
                            words_.hasStrictEquality ? found.symbol : found.symbol.substr(0, 2),
                            write(operands[1], found.binding + 1)),
                found.binding};
    }

    std::string list(const std::vector<Expr>& expressions) const {
        return join(expressions, ", ", [this](const Expr& one) { return write(one, loosest); });
    }

    std::string call(const Expr& call) const {
        const std::vector<Expr>& arguments = call.operands;
        if (call.text == "In" && arguments.size() == 1 && arguments[0].kind == ExprKind::StringLiteral)
            return words_.inState(arguments[0].text);
        if (call.text == "randomInt" && arguments.size() == 2)
            return randomInt(arguments);
        const language::BuiltIn* builtIn = language::findBuiltIn(call.text);
        if (builtIn == nullptr || builtIn->script.empty() || arguments.size() < builtIn->fewest)
            return words_.function(call.text) + "(" + list(arguments) + ")";
        fmt::dynamic_format_arg_store<fmt::format_context> parts;
        std::vector<std::string> written;
        written.reserve(arguments.size());
        for (const Expr& argument : arguments)
            parts.push_back(written.emplace_back(write(argument, loosest)));
        parts.push_back(fmt::arg("name", call.text));
        parts.push_back(fmt::arg("all", join(written, ", ")));
        return fmt::vformat(builtIn->script, parts);
    }

    std::string randomInt(const std::vector<Expr>& ends) const {
        // The plain form names its low end twice.
        if (hasCall(ends[0]))
            return fmt::format("{}({})", randomIntScript, list(ends));
        return fmt::format("({0} + Math.floor(Math.random() * ({1} - {0} + 1)))", write(ends[0], 6), write(ends[1], 5));
    }

    const ScriptDialect& words_;
    bool isNative_;
};

std::string assignmentCodeOf(const language::Statement& assignment) {
    const Expr& value = assignment.value;
    const std::string& target = assignment.target.text;
    const bool combines =
        value.kind == ExprKind::Add || value.kind == ExprKind::Subtract || value.kind == ExprKind::Multiply;
    if (!combines || value.operands[0].kind != ExprKind::Name || value.operands[0].text != target)
        return target + " = " + codeOf(value);
    return fmt::format("{} {}= {}", target,
                       std::ranges::find(scriptOperators, value.kind, &ScriptOperator::kind)->symbol,
                       codeOf(value.operands[1]));
}

std::string indentedCodeOf(const language::Block& block, const std::string& indent);

std::string indentedCodeOf(const language::Statement& statement, const std::string& indent) {
    if (statement.kind != language::StatementKind::If)
        return statement.kind == language::StatementKind::Call ? codeOf(statement.value) : assignmentCodeOf(statement);
    const auto isOneIf = [](const language::Block& block) {
        return block.size() == 1 && block[0].kind == language::StatementKind::If;
    };
    const auto branch = [&](const language::Block& block) {
        if (block.size() == 1 && !isOneIf(block))
            return indentedCodeOf(block[0], indent);
        return block.empty() ? "{}" : fmt::format("{{\n{}\n{}}}", indentedCodeOf(block, indent + "  "), indent);
    };
    std::string code = "if (" + codeOf(statement.value) + ") " + branch(statement.then);
    if (statement.otherwise.empty())
        return code;
    code += statement.then.size() == 1 && !isOneIf(statement.then) ? "\n" + indent + "else " : " else ";
    return code + (isOneIf(statement.otherwise) ? indentedCodeOf(statement.otherwise[0], indent)
                                                : branch(statement.otherwise));
}

std::string indentedCodeOf(const language::Block& block, const std::string& indent) {
    return join(block, "\n", [&](const language::Statement& one) { return indent + indentedCodeOf(one, indent); });
}

bool isLimitedBy(const Expr& value, std::string_view function, double limit) {
    return isCallOf(value, function) && value.operands.size() == 2 && isNumberLiteral(value.operands[1]) &&
           value.operands[1].number == limit;
}

// A number between the limits, or what an earlier export made of the value.
bool staysWithinLimits(const Expr& value, const Variable& variable) {
    if (isNumberLiteral(value))
        return value.number >= variable.min.value_or(value.number) &&
               value.number <= variable.max.value_or(value.number);
    if (variable.max && !isLimitedBy(value, "min", *variable.max))
        return false;
    return !variable.min || isLimitedBy(variable.max ? value.operands[0] : value, "max", *variable.min);
}

} // namespace

std::string scriptOf(const Expr& expression, const ScriptDialect& words) {
    return ScriptWriter(words).write(expression, loosest);
}

std::string operandScriptOf(const Expr& expression, const ScriptDialect& words) {
    return ScriptWriter(words).write(expression, tightest);
}

std::string assignedScriptOf(const language::Statement& assignment, const Declarations& declarations,
                             const ScriptDialect& words) {
    std::string value = scriptOf(assignment.value, words);
    const auto variable = std::ranges::find(declarations.variables, assignment.target.text, &Variable::name);
    if (variable == declarations.variables.end() || !variable->clamp || staysWithinLimits(assignment.value, *variable))
        return value;
    if (variable->min)
        value = fmt::format("Math.max({}, {})", value, *variable->min);
    if (variable->max)
        value = fmt::format("Math.min({}, {})", value, *variable->max);
    return value;
}

std::string loggedScriptOf(const Expr& call, const ScriptDialect& words) {
    if (call.operands.size() == 1)
        return scriptOf(call.operands[0], words);
    const auto operand = [&](const Expr& argument) { return ScriptWriter(words).write(argument, 6); };
    return call.operands.empty() ? "''" : join(call.operands, " + ' ' + ", operand);
}

std::string scriptOf(const Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal))
        return language::stringLiteral(*text);
    if (const auto* number = std::get_if<double>(&literal))
        return fmt::format("{}", *number);
    return std::get<bool>(literal) ? "true" : "false";
}

std::string codeOf(const Expr& expression) {
    static const ScriptDialect words{.name = [](const std::string& name) { return name; },
                                     .field = [](const std::string& field) { return "event." + field; },
                                     .inState = {},
                                     .function = {},
                                     .hasStrictEquality = false};
    return ScriptWriter(words, ScriptWriter::Language::Stateyard).write(expression, loosest);
}

std::string codeOf(const language::Block& block) {
    return indentedCodeOf(block, "");
}

} // namespace stateyard::exchange::inline common

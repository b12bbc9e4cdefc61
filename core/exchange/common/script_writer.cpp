#include "core/exchange/common/script_writer.h"

#include "core/language/lexer.h"

#include <fmt/format.h>

namespace stateyard {
namespace {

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

    explicit ScriptWriter(const ScriptWords& words, Language language = Language::JavaScript)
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
            return {foreignLiteral(static_cast<Dialect>(expression.symbol), expression.text), tightest};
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
        std::string text;
        for (const Expr& expression : expressions)
            text += (text.empty() ? "" : ", ") + write(expression, loosest);
        return text;
    }

    std::string call(const Expr& call) const {
        const std::vector<Expr>& arguments = call.operands;
        if (call.text == "In" && arguments.size() == 1 && arguments[0].kind == ExprKind::StringLiteral)
            return words_.inState(arguments[0].text);
        if (call.text == "clamp" && arguments.size() == 3)
            return fmt::format("Math.min(Math.max({}, {}), {})", write(arguments[0], loosest),
                               write(arguments[1], loosest), write(arguments[2], loosest));
        if (call.text == "randomInt" && arguments.size() == 2)
            return randomInt(arguments);
        constexpr std::array<std::string_view, 7> inMath{"min", "max", "abs", "floor", "round", "pow", "random"};
        const bool isMath = std::ranges::find(inMath, call.text) != inMath.end();
        return (isMath ? "Math." + call.text : words_.function(call.text)) + "(" + list(arguments) + ")";
    }

    std::string randomInt(const std::vector<Expr>& ends) const {
        // The plain form names its low end twice.
        if (hasCall(ends[0]))
            return fmt::format("{}({})", randomIntScript, list(ends));
        return fmt::format("({0} + Math.floor(Math.random() * ({1} - {0} + 1)))", write(ends[0], 6), write(ends[1], 5));
    }

    const ScriptWords& words_;
    bool isNative_;
};

std::string assignmentCodeOf(const Statement& assignment) {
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

std::string codeOf(const Block& block, const std::string& indent);

std::string codeOf(const Statement& statement, const std::string& indent) {
    if (statement.kind != StatementKind::If)
        return statement.kind == StatementKind::Call ? codeOf(statement.value) : assignmentCodeOf(statement);
    const auto isOneIf = [](const Block& block) { return block.size() == 1 && block[0].kind == StatementKind::If; };
    const auto branch = [&](const Block& block) {
        if (block.size() == 1 && !isOneIf(block))
            return codeOf(block[0], indent);
        return block.empty() ? "{}" : fmt::format("{{\n{}\n{}}}", codeOf(block, indent + "  "), indent);
    };
    std::string code = "if (" + codeOf(statement.value) + ") " + branch(statement.then);
    if (statement.otherwise.empty())
        return code;
    code += statement.then.size() == 1 && !isOneIf(statement.then) ? "\n" + indent + "else " : " else ";
    return code + (isOneIf(statement.otherwise) ? codeOf(statement.otherwise[0], indent) : branch(statement.otherwise));
}

std::string codeOf(const Block& block, const std::string& indent) {
    std::string code;
    for (const Statement& statement : block)
        code += (code.empty() ? "" : "\n") + indent + codeOf(statement, indent);
    return code;
}

bool isLimitedBy(const Expr& value, std::string_view function, double limit) {
    return value.kind == ExprKind::Call && value.text == function && value.operands.size() == 2 &&
           (value.operands[1].kind == ExprKind::IntLiteral || value.operands[1].kind == ExprKind::FloatLiteral) &&
           value.operands[1].number == limit;
}

// A number between the limits, or what an earlier export made of the value.
bool staysWithinLimits(const Expr& value, const Variable& variable) {
    if (value.kind == ExprKind::IntLiteral || value.kind == ExprKind::FloatLiteral)
        return value.number >= variable.min.value_or(value.number) &&
               value.number <= variable.max.value_or(value.number);
    if (variable.max && !isLimitedBy(value, "min", *variable.max))
        return false;
    return !variable.min || isLimitedBy(variable.max ? value.operands[0] : value, "max", *variable.min);
}

} // namespace

std::string scriptOf(const Expr& expression, const ScriptWords& words) {
    return ScriptWriter(words).write(expression, loosest);
}

std::string operandScriptOf(const Expr& expression, const ScriptWords& words) {
    return ScriptWriter(words).write(expression, tightest);
}

std::string assignedScriptOf(const Statement& assignment, const Declarations& declarations, const ScriptWords& words) {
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

std::string loggedScriptOf(const Expr& call, const ScriptWords& words) {
    if (call.operands.size() == 1)
        return scriptOf(call.operands[0], words);
    std::string line;
    for (const Expr& argument : call.operands)
        line += (line.empty() ? "" : " + ' ' + ") + ScriptWriter(words).write(argument, 6);
    return line.empty() ? "''" : line;
}

std::string scriptOf(const Literal& literal) {
    if (const auto* text = std::get_if<std::string>(&literal))
        return stringLiteral(*text);
    if (const auto* number = std::get_if<double>(&literal))
        return fmt::format("{}", *number);
    return std::get<bool>(literal) ? "true" : "false";
}

std::string codeOf(const Expr& expression) {
    static const ScriptWords words{.name = [](const std::string& name) { return name; },
                                   .field = [](const std::string& field) { return "event." + field; },
                                   .inState = {},
                                   .function = {},
                                   .hasStrictEquality = false};
    return ScriptWriter(words, ScriptWriter::Language::Stateyard).write(expression, loosest);
}

std::string codeOf(const Block& block) {
    return codeOf(block, "");
}

} // namespace stateyard

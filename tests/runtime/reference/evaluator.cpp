#include "tests/runtime/reference/evaluator.h"

#include "core/language/parser.h"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace stateyard::reference {
namespace {

using language::ExprKind;

bool isInt(const Datum& datum) {
    return std::holds_alternative<std::int32_t>(datum);
}

bool isNumeric(const Datum& datum) {
    return isInt(datum) || std::holds_alternative<double>(datum);
}

double numberIn(const Datum& datum) {
    return isInt(datum) ? std::get<std::int32_t>(datum) : std::get<double>(datum);
}

// A double holds every sum of two ints exactly, and every product that is small enough to be an int.
Datum checked(double number, bool asInt) {
    if (!std::isfinite(number) || (asInt && (number < -2147483648.0 || number > 2147483647.0)))
        throw Failure{FaultKind::Overflow};
    return asInt ? Datum(static_cast<std::int32_t>(number)) : Datum(number);
}

double nearestWhole(double number) {
    return number - std::floor(number) < 0.5 ? std::floor(number) : std::ceil(number);
}

// Only the exponents whose result the docs fix to the last bit.
Datum squareOrRoot(double base, double exponent) {
    if (exponent == 2)
        return checked(base * base, false);
    if (exponent != 0.5)
        throw std::logic_error("only squares and square roots");
    if (base < 0)
        throw Failure{FaultKind::NoRealPower};
    return std::sqrt(base);
}

template <typename Tree, typename Parse>
const Tree& treeOf(std::map<std::string, Tree>& parsed, const std::string& code, Parse parse) {
    if (!parsed.contains(code))
        parsed.emplace(code, *parse(code));
    return parsed.at(code);
}

} // namespace

Datum combine(ExprKind kind, const Datum& left, const Datum& right) {
    if (!isNumeric(left) || !isNumeric(right)) {
        if (kind == ExprKind::Add)
            return show(left) + show(right);
        return (left == right) == (kind == ExprKind::Equal);
    }
    const double a = numberIn(left);
    const double b = numberIn(right);
    const bool ints = isInt(left) && isInt(right);
    if (b == 0 && (kind == ExprKind::Divide || kind == ExprKind::Remainder))
        throw Failure{FaultKind::DivisionByZero};
    switch (kind) {
    case ExprKind::Add: return checked(a + b, ints);
    case ExprKind::Subtract: return checked(a - b, ints);
    case ExprKind::Multiply: return checked(a * b, ints);
    case ExprKind::Divide: return checked(a / b, false);
    case ExprKind::Remainder: return checked(std::fmod(a, b), ints);
    case ExprKind::Less: return a < b;
    case ExprKind::LessOrEqual: return a <= b;
    case ExprKind::Greater: return a > b;
    case ExprKind::GreaterOrEqual: return a >= b;
    case ExprKind::Equal: return a == b;
    case ExprKind::NotEqual: return a != b;
    default: throw std::logic_error("not an operator");
    }
}

Datum fitted(const TypeName& type, std::optional<double> min, std::optional<double> max, const Datum& value,
             bool clamp) {
    if (!type.isNumber())
        return value;
    const double wanted = numberIn(value);
    const double allowed = std::clamp(wanted, min.value_or(-HUGE_VAL), max.value_or(HUGE_VAL));
    if (allowed != wanted && !clamp)
        throw Failure{FaultKind::OutOfRange};
    return checked(allowed, type.kind == TypeKind::Int);
}

std::string show(const Datum& datum) {
    if (const auto* text = std::get_if<std::string>(&datum))
        return *text;
    if (const auto* flag = std::get_if<bool>(&datum))
        return *flag ? "true" : "false";
    const double size = std::abs(numberIn(datum));
    if (size == 0)
        return "0";
    std::array<char, 64> digits{};
    const auto format = size < 1e-6 || size >= 1e21 ? std::chars_format::scientific : std::chars_format::fixed;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), numberIn(datum), format).ptr};
}

std::int64_t nanosecondsIn(double seconds) {
    const double count = nearestWhole(std::max(seconds, 0.0) * 1e9);
    if (count >= 0x1p63)
        throw Failure{FaultKind::Overflow};
    return static_cast<std::int64_t>(count);
}

Evaluator::Evaluator(const Declarations& declarations, Surroundings& surroundings, std::uint64_t seed)
    : declarations_(declarations), surroundings_(surroundings) {
    for (const Variable& variable : declarations.variables) {
        if (variable.type.isCollection())
            collections[variable.name] = initialItems(variable);
        else
            variables[variable.name] = initialValue(variable);
    }
    draw();
    generator_ += seed;
    draw();
}

Datum Evaluator::initialValue(const Variable& variable) const {
    if (variable.initial)
        return fitted(variable, std::visit([](const auto& value) { return Datum(value); }, *variable.initial), false);
    switch (variable.type.kind) {
    case TypeKind::Bool: return false;
    case TypeKind::String: return std::string();
    case TypeKind::Enum:
        return std::ranges::find(declarations_.enums, variable.type.enumeration, &Enumeration::name)->values.front();
    default: return fitted(variable, 0, true);
    }
}

void Evaluator::run(const std::string& code) {
    run(treeOf(blocks_, code, [](std::string_view text) { return language::parseBlock(text); }));
}

bool Evaluator::holds(const std::string& code) {
    return std::get<bool>(
        evaluate(treeOf(expressions_, code, [](std::string_view text) { return language::parseExpression(text); })));
}

double Evaluator::number(const std::string& code) {
    return numberIn(
        evaluate(treeOf(expressions_, code, [](std::string_view text) { return language::parseExpression(text); })));
}

void Evaluator::assign(const std::string& name, const Datum& value) {
    const Variable& variable = *std::ranges::find(declarations_.variables, name, &Variable::name);
    variables[name] = fitted(variable, value, variable.clamp);
    if (isNumeric(value) && numberIn(variables[name]) != numberIn(value))
        surroundings_.saw("clamped write");
}

Datum Evaluator::evaluate(const language::Expr& expression) {
    const auto operand = [&](std::size_t position) { return evaluate(expression.operands[position]); };
    const auto truth = [&](std::size_t position) { return std::get<bool>(operand(position)); };
    switch (expression.kind) {
    case ExprKind::BoolLiteral: return expression.number != 0;
    case ExprKind::IntLiteral: return static_cast<std::int32_t>(expression.number);
    case ExprKind::FloatLiteral: return expression.number;
    case ExprKind::StringLiteral: return expression.text;
    case ExprKind::Name:
        if (expression.text == "dt")
            return dt;
        if (const Variable* collection = collectionIn(expression))
            return joined(*collection, ", ");
        if (locals_.contains(expression.text) && !variables.contains(expression.text))
            return locals_.at(expression.text);
        return expression.text == "eventName" ? Datum(event.name) : variables.at(expression.text);
    case ExprKind::Field:
        surroundings_.saw("field read");
        if (!event.fields.contains(expression.text))
            throw Failure{FaultKind::MissingField};
        return event.fields.at(expression.text);
    case ExprKind::Call: return call(expression);
    case ExprKind::Index: return itemAt(*collectionIn(expression.operands[0]), keyIn(expression));
    case ExprKind::Member: return member(expression);
    case ExprKind::Method: return method(expression);
    case ExprKind::Not: return !truth(0);
    case ExprKind::And: return truth(0) && truth(1);
    case ExprKind::Or: return truth(0) || truth(1);
    case ExprKind::Conditional: return operand(truth(0) ? 1 : 2);
    case ExprKind::Negate: return combine(ExprKind::Multiply, -1, operand(0));
    default: break;
    }
    if (const Variable* collection = collectionIn(expression.operands[0]);
        collection != nullptr && expression.kind != ExprKind::Add) {
        surroundings_.saw("collections compared");
        return (itemsIn(expression.operands[1], *collection, false) == collections[collection->name]) ==
               (expression.kind == ExprKind::Equal);
    }
    const Datum left = operand(0);
    Datum result = combine(expression.kind, left, operand(1));
    if (const auto* text = std::get_if<std::string>(&result);
        text != nullptr && std::ssize(*text) > declarations_.capacities.stringBytes)
        throw Failure{FaultKind::StringTooLong};
    return result;
}

// Text that goes straight into the log has no limit.
std::string Evaluator::logged(const language::Expr& piece) {
    const auto isText = [](const language::Expr& node, const auto& self) -> bool {
        return node.kind == ExprKind::StringLiteral || (node.kind == ExprKind::Add && self(node.operands[0], self));
    };
    if (piece.kind != ExprKind::Add || !isText(piece, isText))
        return show(evaluate(piece));
    const std::string left = logged(piece.operands[0]);
    return left + logged(piece.operands[1]);
}

Datum Evaluator::call(const language::Expr& expression) {
    surroundings_.saw(expression.text + "()");
    if (expression.text == "raise" || expression.text == "send") {
        post(expression);
        return {};
    }
    std::vector<Datum> arguments;
    arguments.reserve(expression.operands.size());
    for (const language::Expr& operand : expression.operands)
        arguments.push_back(expression.text == "log" ? logged(operand) : evaluate(operand));
    if (expression.text == "cancel") {
        surroundings_.cancel(show(arguments[0]));
        return {};
    }
    if (expression.text != "log")
        return callWithValues(expression.text, arguments);
    std::string line;
    for (std::size_t position = 0; position < arguments.size(); ++position)
        line += (position == 0 ? "" : " ") + show(arguments[position]);
    surroundings_.log(line);
    return {};
}

Datum Evaluator::callWithValues(const std::string& function, const std::vector<Datum>& arguments) {
    const bool ints = std::ranges::all_of(arguments, isInt);
    const auto number = [&](std::size_t position) { return numberIn(arguments[position]); };
    if (function == "In")
        return surroundings_.isIn(show(arguments[0]), isInFunction_);
    if (function == "random")
        return fraction();
    if (function == "randomInt")
        return drawBetween(std::get<std::int32_t>(arguments[0]), std::get<std::int32_t>(arguments[1]));
    if (function == "min")
        return checked(numberIn(std::ranges::min(arguments, {}, numberIn)), ints);
    if (function == "max")
        return checked(numberIn(std::ranges::max(arguments, {}, numberIn)), ints);
    if (function == "abs")
        return checked(std::abs(number(0)), ints);
    if (function == "clamp")
        return checked(std::min(std::max(number(0), number(1)), number(2)), ints);
    if (function == "floor")
        return checked(std::floor(number(0)), true);
    if (function == "round")
        return checked(nearestWhole(number(0)), true);
    if (function == "pow")
        return squareOrRoot(number(0), number(1));
    if (function == "sqrt")
        return squareOrRoot(number(0), 0.5);
    if (function == "ceil")
        return checked(std::ceil(number(0)), true);
    if (function == "sign")
        return static_cast<std::int32_t>(number(0) > 0) - static_cast<std::int32_t>(number(0) < 0);
    if (function == "lerp")
        return number(2) == 1 ? number(1) : checked(number(0) + (number(1) - number(0)) * number(2), false);
    const auto own = std::ranges::find(declarations_.functions, function, &Function::name);
    return own->body ? callOwn(*own, arguments) : surroundings_.callHost(function, arguments);
}

void Evaluator::post(const language::Expr& expression) {
    Message message{expression.operands[0].text};
    auto next = expression.operands.begin() + 1;
    const auto end = expression.operands.end();
    if (next != end && next->kind == ExprKind::Record) {
        const Event& declared = *std::ranges::find(declarations_.events, message.name, &Event::name);
        for (const language::Expr& given : (next++)->operands) {
            const Field& field = *std::ranges::find(declared.fields, given.text, &Field::name);
            message.fields[field.name] = fitted(field, evaluate(given.operands[0]), false);
        }
    }
    const std::int64_t delay = next == end ? 0 : nanosecondsIn(numberIn(evaluate(*next++)));
    if (expression.text == "raise")
        surroundings_.raise(message);
    else
        surroundings_.send(message, delay, next == end ? "" : next->text);
}

std::uint32_t Evaluator::draw() {
    constexpr std::uint64_t stream = 54;
    const std::uint64_t before = generator_;
    generator_ = before * 6364136223846793005U + (2 * stream + 1);
    return std::rotr(static_cast<std::uint32_t>((before ^ (before >> 18U)) >> 27U), static_cast<int>(before >> 59U));
}

std::int32_t Evaluator::drawBetween(std::int32_t low, std::int32_t high) {
    if (low > high)
        throw Failure{FaultKind::EmptyRandomRange};
    const std::int64_t choices = std::int64_t{high} - low + 1;
    std::int64_t drawn = draw();
    while (drawn < (std::int64_t{1} << 32U) % choices)
        drawn = draw();
    return static_cast<std::int32_t>(low + drawn % choices);
}

} // namespace stateyard::reference

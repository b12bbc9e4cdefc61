#include "core/generate/expressions.h"

namespace stateyard::codegen {
namespace {

bool hasLowLimit(const vm::Cell& cell) {
    return cell.min > (cell.type.kind == TypeKind::Int ? -0x1p31 : std::numeric_limits<double>::lowest());
}

bool hasHighLimit(const vm::Cell& cell) {
    return cell.max < (cell.type.kind == TypeKind::Int ? 0x1p31 - 1 : std::numeric_limits<double>::max());
}

bool reachesHost(const Expr& expression) {
    return expression.kind == ExprKind::HostCall || std::ranges::any_of(expression.operands, reachesHost);
}

std::string_view signOf(ExprKind kind) {
    switch (kind) {
    case ExprKind::Add: return "+";
    case ExprKind::Subtract: return "-";
    case ExprKind::Multiply: return "*";
    case ExprKind::Less: return "<";
    case ExprKind::LessOrEqual: return "<=";
    case ExprKind::Greater: return ">";
    case ExprKind::GreaterOrEqual: return ">=";
    case ExprKind::Equal: return "==";
    default: return "!=";
    }
}

bool isNonZeroLiteral(const Expr& expression) {
    if (expression.kind == ExprKind::ToFloat)
        return isNonZeroLiteral(expression.operands[0]);
    return (expression.kind == ExprKind::IntLiteral || expression.kind == ExprKind::FloatLiteral) &&
           expression.number != 0;
}

} // namespace

std::string outsideLimits(const Subject& subject, const vm::Cell& cell, const std::string& value) {
    std::vector<std::string> conditions;
    if (hasLowLimit(cell))
        conditions.push_back(value + " < " + subject.literal(cell.type, cell.min));
    if (hasHighLimit(cell))
        conditions.push_back(value + " > " + subject.literal(cell.type, cell.max));
    return joined(conditions, " || ");
}

std::string outsideType(const Subject& subject, ValueType type, const std::string& value) {
    switch (type.kind) {
    case TypeKind::Float: return fmt::format("!isFinite({})", value);
    case TypeKind::String: return fmt::format("!fits({})", value);
    case TypeKind::Enum:
        return fmt::format("!isBelow(cast<int>({0}), {1})", value,
                           subject.tables.enumerations[type.enumeration].values.size());
    default: return {};
    }
}

std::string clamped(const Subject& subject, const vm::Cell& cell, std::string value) {
    if (hasLowLimit(cell))
        value = fmt::format("larger({}, {})", value, subject.literal(cell.type, cell.min));
    return hasHighLimit(cell) ? fmt::format("smaller({}, {})", value, subject.literal(cell.type, cell.max)) : value;
}

std::string_view misfitOf(ValueType type) {
    return type.kind == TypeKind::String ? "StringTooLong" : "WrongValue";
}

void ExpressionWriter::failIf(const std::string& condition, std::string_view kind, Span span,
                              std::string_view subject) {
    if (!condition.empty())
        lines.when(condition, lineOf("return fail(FaultKind::{}, {}{});", kind, subject_.place(code_.place, span),
                                     subject.empty() ? "" : ", " + stringLiteral(subject)));
}

Phrase ExpressionWriter::value(const Expr& expression) {
    const std::vector<Expr>& parts = expression.operands;
    switch (expression.kind) {
    case ExprKind::Foreign: return {"false", Phrase::Constant};
    case ExprKind::BoolLiteral:
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral:
    case ExprKind::EnumValue: return {subject_.literal(expression.type, expression.number), Phrase::Constant};
    case ExprKind::StringLiteral: return {stringLiteral(expression.text), Phrase::Constant};
    case ExprKind::Variable: {
        const std::string& name = subject_.names.variableFields[expression.symbol];
        return expression.type.kind == TypeKind::String && isHostCallAhead_ ? keepText(name)
                                                                            : Phrase{name, Phrase::Name};
    }
    case ExprKind::Field: return field(expression);
    case ExprKind::Dt: return {"call_->dt", Phrase::Name};
    case ExprKind::EventName: return {"nameIn(lastEvent_)", Phrase::Call};
    case ExprKind::In: return {"isActive(" + subject_.state(expression.symbol) + ')', Phrase::Call};
    case ExprKind::HostCall: return hostResult(expression);
    case ExprKind::Not: return {'!' + value(parts[0]).within(), Phrase::Negation};
    case ExprKind::And:
    case ExprKind::Or: return logical(expression);
    case ExprKind::Conditional: return conditional(expression);
    case ExprKind::ToFloat:
        if (parts[0].kind == ExprKind::IntLiteral)
            return {floatLiteral(static_cast<std::int32_t>(parts[0].number)), Phrase::Constant};
        return {"cast<double>(" + value(parts[0]).text + ')', Phrase::Call};
    case ExprKind::EnumToString: return {"nameOf(" + value(parts[0]).text + ')', Phrase::Call};
    case ExprKind::Negate:
    case ExprKind::Abs: return signChange(expression);
    case ExprKind::Add:
    case ExprKind::Subtract:
    case ExprKind::Multiply:
    case ExprKind::Divide:
    case ExprKind::Remainder: return arithmetic(expression);
    case ExprKind::Pow: return power(expression);
    case ExprKind::Floor: return checkedInt("double", "floorOf(" + value(parts[0]).text + ')', expression.span);
    case ExprKind::Round: return checkedInt("double", "roundHalfUp(" + value(parts[0]).text + ')', expression.span);
    case ExprKind::Random: return keep("double", "drawFraction()");
    case ExprKind::RandomInt: return randomInt(expression);
    case ExprKind::Min:
    case ExprKind::Max:
    case ExprKind::Clamp: return extreme(expression);
    default: return comparison(expression);
    }
}

Phrase ExpressionWriter::named(const Phrase& phrase, ValueType type) {
    return phrase.form <= Phrase::Name ? phrase : keep(subject_.type(type), phrase.text);
}

Phrase ExpressionWriter::keep(std::string_view type, const std::string& text) {
    const std::string name = newName("value");
    lines.add("{} {} = {};", type, name, text);
    return {name, Phrase::Name};
}

Phrase ExpressionWriter::keepText(const std::string& text) {
    const std::string name = newName("text");
    texts.add(R"(KeptText {} = textOf("");)", name);
    lines.add("{} = {};", name, text);
    return {name, Phrase::Name};
}

// The host can write variables, so what is read before it is called is kept.
std::vector<Phrase> ExpressionWriter::operands(const Expr& expression) {
    const std::vector<Expr>& parts = expression.operands;
    const auto lastCall = std::find_if(parts.rbegin(), parts.rend(), reachesHost);
    const std::size_t readEarly = lastCall == parts.rend() ? 0 : parts.rend() - lastCall - 1;
    const bool wasAhead = isHostCallAhead_;
    std::vector<Phrase> phrases;
    for (const Expr& part : parts) {
        const bool isEarly = phrases.size() < readEarly;
        isHostCallAhead_ = wasAhead || isEarly || expression.kind == ExprKind::HostCall;
        const Phrase phrase = value(part);
        const bool isSafe =
            phrase.form == Phrase::Constant ||
            (phrase.form == Phrase::Name && (part.kind != ExprKind::Variable || part.type.kind == TypeKind::String));
        phrases.push_back(isEarly && !isSafe ? keep(subject_.type(part.type), phrase.text) : phrase);
    }
    isHostCallAhead_ = wasAhead;
    return phrases;
}

Phrase ExpressionWriter::field(const Expr& expression) {
    const std::string& name = subject_.names.eventFields[expression.symbol];
    if (!subject_.isSureOfField(code_, expression.symbol))
        failIf(fmt::format("!{}({}.eventId)", subject_.names.member("carries", capitalised(name)),
                           subject_.currentEvent()),
               "MissingField", expression.span, subject_.tables.fieldNames[expression.symbol]);
    return {subject_.currentEvent() + '.' + name, Phrase::Name};
}

std::string ExpressionWriter::hostCall(const Expr& call) {
    std::vector<std::string> arguments;
    // Without brackets, C# could read `a < b, c > (d)` as a generic call.
    for (const Phrase& argument : operands(call))
        arguments.push_back(argument.within(Phrase::Negation));
    return fmt::format("host_->{}({})", subject_.names.functions[call.symbol], joined(arguments));
}

Phrase ExpressionWriter::hostResult(const Expr& call) {
    const std::string text = hostCall(call);
    Phrase result = call.type.kind == TypeKind::String ? keepText(text) : keep(subject_.type(call.type), text);
    failIf(outsideType(subject_, call.type, result.text), misfitOf(call.type), call.span,
           subject_.tables.functions[call.symbol].name);
    return result;
}

Phrase ExpressionWriter::logical(const Expr& expression) {
    const bool isAnd = expression.kind == ExprKind::And;
    const Phrase::Form form = isAnd ? Phrase::Conjunction : Phrase::Disjunction;
    const Phrase left = value(expression.operands[0]);
    Phrase right;
    Lines ahead = apart([&] { right = value(expression.operands[1]); });
    if (ahead.empty())
        return {fmt::format("{} {} {}", left.within(left.form == form ? form : Phrase::Comparison), isAnd ? "&&" : "||",
                            right.within(Phrase::Comparison)),
                form};
    Phrase result = keep("bool", left.text);
    ahead.add("{} = {};", result.text, right.text);
    lines.when(isAnd ? result.text : '!' + result.text, ahead);
    return result;
}

void ExpressionWriter::chain(const std::vector<Case>& cases, const std::function<void()>& otherwise) {
    Lines body = apart([&] {
        for (const auto& [condition, write] : cases) {
            const std::string text = value(*condition).text;
            Lines then = apart(write);
            then.add("break;");
            lines.when(text, then);
        }
        otherwise();
    });
    lines.block("do", body, "} while (false);");
}

bool ExpressionWriter::chainIfLong(const Expr& conditional, const std::function<void(const Expr&)>& write) {
    std::vector<Case> cases;
    const Expr* rest = &conditional;
    for (; rest->kind == ExprKind::Conditional; rest = &rest->operands[2])
        cases.push_back({rest->operands.data(), [&write, rest] { write(rest->operands[1]); }});
    if (cases.size() > mostNestedCases)
        chain(cases, [&] { write(*rest); });
    return cases.size() > mostNestedCases;
}

Phrase ExpressionWriter::conditional(const Expr& expression) {
    std::string chosen;
    const Lines flat = apart([&] {
        chainIfLong(expression, [&](const Expr& part) {
            chosen = chosen.empty() ? newName("value") : chosen;
            const std::string text = value(part).text;
            lines.add("{} = {};", chosen, text);
        });
    });
    if (!flat.empty()) {
        lines.add("{} {};", subject_.type(expression.type), chosen);
        lines.add(flat);
        return {chosen, Phrase::Name};
    }
    const Phrase condition = value(expression.operands[0]);
    Phrase ifTrue;
    Phrase ifFalse;
    Lines aheadIfTrue = apart([&] { ifTrue = value(expression.operands[1]); });
    Lines aheadIfFalse = apart([&] { ifFalse = value(expression.operands[2]); });
    // In C++, two strings can be of two types.
    if (aheadIfTrue.empty() && aheadIfFalse.empty() && expression.type.kind != TypeKind::String)
        return {fmt::format("{} ? {} : {}", condition.within(Phrase::Comparison), ifTrue.within(), ifFalse.within())};
    const std::string name = newName("value");
    lines.add("{} {};", subject_.type(expression.type), name);
    aheadIfTrue.add("{} = {};", name, ifTrue.text);
    aheadIfFalse.add("{} = {};", name, ifFalse.text);
    lines.branch(condition.text, aheadIfTrue, aheadIfFalse);
    return {name, Phrase::Name};
}

Phrase ExpressionWriter::comparison(const Expr& expression) {
    const std::vector<Phrase> sides = operands(expression);
    if (expression.operands[0].type.kind != TypeKind::String)
        return {fmt::format("{} {} {}", sides[0].within(), signOf(expression.kind), sides[1].within()),
                Phrase::Comparison};
    const std::string same = fmt::format("isSame({}, {})", sides[0].text, sides[1].text);
    return expression.kind == ExprKind::Equal ? Phrase{same, Phrase::Call} : Phrase{'!' + same, Phrase::Negation};
}

Phrase ExpressionWriter::extreme(const Expr& expression) {
    const std::vector<Phrase> all = operands(expression);
    Phrase result = all.front();
    for (std::size_t position = 1; position < all.size(); ++position) {
        const bool isMax = expression.kind == ExprKind::Max || (expression.kind == ExprKind::Clamp && position == 1);
        result = {fmt::format("{}({}, {})", isMax ? "larger" : "smaller", result.within(), all[position].within()),
                  Phrase::Call};
        // Compilers limit how deep brackets can nest.
        if (position % 8 == 0)
            result = named(result, expression.type);
    }
    return result;
}

Phrase ExpressionWriter::arithmetic(const Expr& expression) {
    const std::vector<Phrase> sides = operands(expression);
    if (expression.kind == ExprKind::Divide || expression.kind == ExprKind::Remainder)
        return division(expression, sides[0], sides[1]);
    const std::string_view sign = signOf(expression.kind);
    if (expression.type.kind == TypeKind::Float)
        return checkedFloat(
            fmt::format(fmt::runtime(expression.kind == ExprKind::Multiply ? "un_fused({} {} {})" : "{} {} {}"),
                        sides[0].within(), sign, sides[1].within()),
            expression.span);
    const Expr& step = expression.operands[1];
    if (expression.kind == ExprKind::Multiply || sides[0].form != Phrase::Name || step.kind != ExprKind::IntLiteral ||
        step.number <= 0)
        return checkedInt("long", fmt::format("cast<long>({}) {} {}", sides[0].text, sign, sides[1].within()),
                          expression.span);
    const std::string_view limit = expression.kind == ExprKind::Add ? "> intMax -" : "< intMin +";
    failIf(fmt::format("{} {} {}", sides[0].text, limit, sides[1].text), "Overflow", expression.span);
    return {fmt::format("{} {} {}", sides[0].text, sign, sides[1].text)};
}

Phrase ExpressionWriter::division(const Expr& expression, const Phrase& left, Phrase right) {
    if (!isNonZeroLiteral(expression.operands[1])) {
        // A compiler may refuse to divide by a constant zero.
        right = right.form == Phrase::Name ? right : keep(subject_.type(expression.type), right.text);
        failIf(right.text + " == 0", "DivisionByZero", expression.span);
    }
    if (expression.kind == ExprKind::Divide)
        return checkedFloat("un_fused(" + left.within() + " / " + right.text + ')', expression.span);
    const std::string_view function = expression.type.kind == TypeKind::Int ? "remainderOf" : "floatRemainderOf";
    return {fmt::format("{}({}, {})", function, left.within(), right.text), Phrase::Call};
}

Phrase ExpressionWriter::power(const Expr& expression) {
    const std::vector<Phrase> sides = operands(expression);
    const std::string base = named(sides[0], expression.type).text;
    const std::string exponent = named(sides[1], expression.type).text;
    failIf(fmt::format("{} == 0 && {} < 0", base, exponent), "DivisionByZero", expression.span);
    failIf(fmt::format("{0} < 0 && {1} != floorOf({1})", base, exponent), "NoRealPower", expression.span);
    return checkedFloat(fmt::format("powerOf({}, {})", base, exponent), expression.span);
}

Phrase ExpressionWriter::randomInt(const Expr& expression) {
    const std::vector<Expr>& parts = expression.operands;
    const std::vector<Phrase> ends = operands(expression);
    const std::string low = named(ends[0], expression.type).text;
    const std::string high = named(ends[1], expression.type).text;
    if (parts[0].kind != ExprKind::IntLiteral || parts[1].kind != ExprKind::IntLiteral ||
        parts[0].number > parts[1].number)
        failIf(low + " > " + high, "EmptyRandomRange", expression.span);
    return keep("int", fmt::format("drawBetween({}, {})", low, high));
}

Phrase ExpressionWriter::signChange(const Expr& expression) {
    const std::string operand = value(expression.operands[0]).text;
    const bool isAbs = expression.kind == ExprKind::Abs;
    if (expression.type.kind == TypeKind::Int)
        return checkedInt("long", (isAbs ? "wideMagnitudeOf(" : "-cast<long>(") + operand + ')', expression.span);
    return isAbs ? Phrase{"magnitudeOf(" + operand + ')', Phrase::Call} : Phrase{"-(" + operand + ')'};
}

Phrase ExpressionWriter::checkedInt(std::string_view type, const std::string& wide, Span span) {
    const std::string name = keep(type, wide).text;
    failIf("!isInt(" + name + ')', "Overflow", span);
    return {"cast<int>(" + name + ')', Phrase::Call};
}

Phrase ExpressionWriter::checkedFloat(const std::string& text, Span span) {
    Phrase result = keep("double", text);
    failIf("!isFinite(" + result.text + ')', "Overflow", span);
    return result;
}

} // namespace stateyard::codegen

#include "core/language/type_checker.h"

#include "runtime/vm/tables.h"
#include "runtime/vm/unicode.h"

#include <fmt/core.h>

#include <utility>

namespace stateyard::language {
namespace {

bool isNumber(ValueType type) {
    return type.kind == TypeKind::Int || type.kind == TypeKind::Float;
}

bool isText(ValueType type) {
    return type.kind == TypeKind::String || type.kind == TypeKind::Enum;
}

// A string whose every possible value is written in the code, so that it can be held to an enum.
bool isWrittenOut(const Expr& text) {
    if (text.kind == ExprKind::Conditional)
        return isWrittenOut(text.operands[1]) && isWrittenOut(text.operands[2]);
    return text.kind == ExprKind::StringLiteral;
}

void wrap(Expr& expression, ExprKind conversion, TypeKind result) {
    Expr wrapper{.kind = conversion, .span = expression.span, .type = {result}};
    wrapper.operands.push_back(std::move(expression));
    expression = std::move(wrapper);
}

std::string_view conversionHint(const Expr& given, ValueType wanted) {
    if (wanted.kind == TypeKind::Int && given.type.kind == TypeKind::Float)
        return "; use floor() or round()";
    if (wanted.kind == TypeKind::Bool && isNumber(given.type))
        return "; compare it, as in '> 0'";
    if (isText(wanted) && given.kind == ExprKind::IntLiteral)
        return "; put it in quotes";
    return "";
}

} // namespace

Symbols::Symbols(const vm::Tables& tables) : tables_(tables) {
    const auto fill = [](Index& index, const auto& named) {
        for (std::uint32_t position = 0; position < named.size(); ++position)
            index.emplace(named[position].name, position);
    };
    fill(variables_, tables.variables);
    fill(functions_, tables.functions);
    fill(events_, tables.events);
    for (std::uint32_t position = 0; tables.ownFunctions && position < tables.ownFunctions->all.size(); ++position)
        ownFunctions_.emplace(tables.ownFunctions->all[position].signature.name, position);
}

std::optional<std::uint32_t> Symbols::find(const Index& index, std::string_view name) {
    auto found = index.find(name);
    if (found == index.end() && !vm::isAscii(name))
        found = vm::findByName(index, name, &Index::value_type::first);
    return found == index.end() ? std::nullopt : std::optional(found->second);
}

std::string Symbols::describe(ValueType type) const {
    if (type.kind == TypeKind::Enum)
        return "a value of " + tables_.enumerations[type.enumeration].name;
    return (type.kind == TypeKind::Int ? "an " : "a ") + TypeName{type.kind}.text();
}

std::string Symbols::describe(Collection collection) {
    return collection == Collection::Set ? "a set" : (collection == Collection::Table ? "a table" : "a list");
}

bool TypeChecker::fail(Span span, std::string message) {
    error_ = {span, std::move(message)};
    return false;
}

bool TypeChecker::checkAs(Expr& expression, ValueType wanted, std::string_view role) {
    return check(expression) && convert(expression, wanted, role);
}

bool TypeChecker::check(Expr& expression) {
    ++summary_.ownParts;
    summary_.work += repeats_;
    summary_.depth = std::max(summary_.depth, ++depth_);
    const bool fine = checkByKind(expression);
    --depth_;
    return fine;
}

bool TypeChecker::checkByKind(Expr& expression) {
    const auto typed = [&expression](TypeKind kind) {
        expression.type = {kind};
        return true;
    };
    switch (expression.kind) {
    case ExprKind::Foreign:
    case ExprKind::BoolLiteral: return typed(TypeKind::Bool);
    case ExprKind::FloatLiteral: return typed(TypeKind::Float);
    case ExprKind::StringLiteral: return typed(TypeKind::String);
    case ExprKind::IntLiteral:
        if (valueOf(expression.number).kind() != TypeKind::Int)
            return fail(expression.span, quote(expression.text) + " is too large for an int; for a float, add '.0'");
        return typed(TypeKind::Int);
    case ExprKind::Name: return checkName(expression);
    case ExprKind::Field: return checkField(expression);
    case ExprKind::Call: return checkCall(expression, true);
    case ExprKind::Member: return checkMember(expression);
    case ExprKind::Index: return checkIndex(expression);
    case ExprKind::Method: return checkMethod(expression, true);
    case ExprKind::List:
        return fail(expression.span, "items in [ ] can only be assigned to a set or a list, or compared with one; "
                                     "declare a variable of that type");
    case ExprKind::Add: return checkAdd(expression);
    case ExprKind::Negate:
    case ExprKind::Subtract:
    case ExprKind::Multiply:
    case ExprKind::Remainder: return checkNumbers(expression, false);
    case ExprKind::Divide: return checkNumbers(expression, true);
    case ExprKind::Less:
    case ExprKind::LessOrEqual:
    case ExprKind::Greater:
    case ExprKind::GreaterOrEqual: return checkNumbers(expression, false) && typed(TypeKind::Bool);
    case ExprKind::Equal:
    case ExprKind::NotEqual: return checkEquality(expression) && typed(TypeKind::Bool);
    case ExprKind::Not:
    case ExprKind::And:
    case ExprKind::Or:
        return std::ranges::all_of(expression.operands,
                                   [&](Expr& operand) {
                                       return checkAs(operand, {TypeKind::Bool},
                                                      "what " + quote(expression.text) + " is given");
                                   }) &&
               typed(TypeKind::Bool);
    case ExprKind::Conditional: return checkConditional(expression);
    default:
        return fail(expression.span,
                    "fields in { } belong only in raise(...), send(...) and emit(...), or beside a table");
    }
}

bool TypeChecker::checkName(Expr& name) {
    if (const Local* local = findLocal(name.text)) {
        name.kind = ExprKind::Local;
        name.symbol = local->symbol;
        name.type = local->type;
        return true;
    }
    if (const vm::Cell* cell = asCollection(name)) {
        const std::array uses{"", "{0}.has(...) or {0}.size", "{0}[...]", "{0}[0] or {0}.length"};
        return fail(name.span, fmt::format("{} is {}, and a single value is needed here; write it like {}",
                                           quote(name.text), Symbols::describe(cell->collection),
                                           fmt::format(fmt::runtime(uses[indexOf(cell->collection)]), name.text)));
    }
    if (const auto variable = symbols_.variable(name.text)) {
        name.kind = ExprKind::Variable;
        name.symbol = *variable;
        name.type = tables_.variables[*variable].type;
        return true;
    }
    if (name.text == "dt" || name.text == "eventName") {
        if (onlyObserves())
            return fail(name.span, quote(name.text) + " has no value while the machine is at rest");
        const bool isDt = name.text == "dt";
        summary_.needsStep = true;
        if (isDt && surroundings_.part != CodePart::Update && surroundings_.part != CodePart::Function)
            warnings_.push_back({name.span, "'dt' belongs in update code; here it is 0 unless an update led here"});
        name.kind = isDt ? ExprKind::Dt : ExprKind::EventName;
        name.type = {isDt ? TypeKind::Float : TypeKind::String};
        return true;
    }
    if (name.text == "event")
        return fail(name.span, "'event' needs a field, as in event.damage; its name is 'eventName'");
    if (symbols_.function(name.text) || symbols_.ownFunction(name.text))
        return fail(name.span, fmt::format("{} is a function; call it as {}(...)", quote(name.text), name.text));
    const std::string unknown = "unknown variable " + quote(name.text);
    if (name.text == "PI")
        return fail(name.span, unknown + "; did you mean 'Math.PI'?");
    for (const vm::Enumeration& enumeration : tables_.enumerations) {
        if (std::ranges::find(enumeration.values, name.text) != enumeration.values.end())
            return fail(name.span, unknown + "; for the value of " + enumeration.name + ", put it in quotes");
    }
    Names known = namesOf(tables_.variables);
    std::ranges::copy(namesOf(locals_), std::back_inserter(known));
    known.insert(known.end(), {"true", "false", "eventName"});
    return fail(name.span, unknown + didYouMean(name.text, known));
}

bool TypeChecker::checkField(Expr& field) {
    if (onlyObserves())
        return fail(field.span, "'event' has no value while the machine is at rest");
    if (function_ != nullptr)
        return fail(field.span, "a function cannot read the event; give it event." + field.text + " as a parameter");
    const auto found = surroundings_.findField(field.text);
    if (!found)
        return fail(field.span, found.error());
    field.symbol = found->key;
    field.type = found->type;
    return true;
}

bool TypeChecker::checkNumbers(Expr& operation, bool asFloats) {
    return std::ranges::all_of(operation.operands, [this](Expr& operand) { return check(operand); }) &&
           settleNumbers(operation, asFloats);
}

// Makes checked operands all ints or all floats, and gives the operation that type.
bool TypeChecker::settleNumbers(Expr& operation, bool asFloats) {
    for (const Expr& operand : operation.operands) {
        if (!isNumber(operand.type))
            return fail(operation.span,
                        quote(operation.text) + " needs numbers, not " + symbols_.describe(operand.type));
        asFloats = asFloats || operand.type.kind == TypeKind::Float;
    }
    operation.type = {asFloats ? TypeKind::Float : TypeKind::Int};
    return std::ranges::all_of(operation.operands, [&](Expr& operand) { return convert(operand, operation.type, {}); });
}

bool TypeChecker::checkAdd(Expr& sum) {
    const auto isCollection = [this](const Expr& side) {
        const auto variable = side.kind == ExprKind::Name ? symbols_.variable(side.text) : std::nullopt;
        return variable && tables_.variables[*variable].isCollection();
    };
    const std::array wereCollections{isCollection(sum.operands[0]), isCollection(sum.operands[1])};
    if (!checkPrintable(sum.operands[0]) || !checkPrintable(sum.operands[1]))
        return false;
    if (!isText(sum.operands[0].type) && !isText(sum.operands[1].type))
        return settleNumbers(sum, false);
    if ((wereCollections[0] || !isText(sum.operands[0].type)) && (wereCollections[1] || !isText(sum.operands[1].type)))
        return fail(sum.span, "'+' joins a collection only with a string; to add an item, use add(...) or push(...)");
    sum.kind = ExprKind::Join;
    sum.type = {TypeKind::String};
    return true;
}

bool TypeChecker::checkEquality(Expr& comparison) {
    Expr& left = comparison.operands[0];
    Expr& right = comparison.operands[1];
    if (asCollection(left) != nullptr)
        return checkSameItems(comparison, left, right);
    if (asCollection(right) != nullptr)
        return checkSameItems(comparison, right, left);
    return check(left) && check(right) && unify(left, right, comparison);
}

bool TypeChecker::checkConditional(Expr& conditional) {
    std::vector<Expr>& parts = conditional.operands;
    if (!checkAs(parts[0], {TypeKind::Bool}, "the condition") || !check(parts[1]) || !check(parts[2]) ||
        !unify(parts[1], parts[2], conditional))
        return false;
    conditional.type = parts[1].type;
    return true;
}

bool TypeChecker::unify(Expr& left, Expr& right, const Expr& operation) {
    if (left.type == right.type)
        return true;
    if (isNumber(left.type) && isNumber(right.type))
        return convert(left, {TypeKind::Float}, {}) && convert(right, {TypeKind::Float}, {});
    const bool enumOnLeft = left.type.kind == TypeKind::Enum;
    Expr& enumerated = enumOnLeft ? left : right;
    Expr& other = enumOnLeft ? right : left;
    if (enumerated.type.kind == TypeKind::Enum && other.type.kind == TypeKind::String) {
        // `armed ? weapon : 'nothing'` is a fine string, but `weapon == 'nothing'` is a slip.
        if (isWrittenOut(other)) {
            Expr converted = other;
            if (convertToEnum(converted, enumerated.type)) {
                other = std::move(converted);
                return true;
            }
            if (operation.kind != ExprKind::Conditional)
                return false;
        }
        return convert(enumerated, {TypeKind::String}, {});
    }
    return fail(operation.span, fmt::format("{} has {} on one side and {} on the other{}", quote(operation.text),
                                            symbols_.describe(left.type), symbols_.describe(right.type),
                                            conversionHint(other, enumerated.type)));
}

bool TypeChecker::convert(Expr& expression, ValueType wanted, std::string_view role) {
    const TypeKind given = expression.type.kind;
    if (expression.type == wanted)
        return true;
    if (given == TypeKind::Int && wanted.kind == TypeKind::Float) {
        wrap(expression, ExprKind::ToFloat, TypeKind::Float);
        return true;
    }
    if (given == TypeKind::Enum && wanted.kind == TypeKind::String) {
        wrap(expression, ExprKind::EnumToString, TypeKind::String);
        return true;
    }
    if (wanted.kind == TypeKind::Enum && isWrittenOut(expression))
        return convertToEnum(expression, wanted);
    return fail(expression.span, fmt::format("{} must be {}, not {}{}", role, symbols_.describe(wanted),
                                             symbols_.describe(expression.type), conversionHint(expression, wanted)));
}

bool TypeChecker::convertToEnum(Expr& text, ValueType wanted) {
    text.type = wanted;
    if (text.kind == ExprKind::Conditional)
        return convertToEnum(text.operands[1], wanted) && convertToEnum(text.operands[2], wanted);
    const vm::Enumeration& enumeration = tables_.enumerations[wanted.enumeration];
    const auto found = vm::findByName(enumeration.values, text.text);
    if (found == enumeration.values.end())
        return fail(text.span, quote(text.text) + " is not a value of " + enumeration.name +
                                   suggestOrList(text.text, namesOf(enumeration.values)));
    text.kind = ExprKind::EnumValue;
    text.number = static_cast<double>(found - enumeration.values.begin());
    return true;
}

} // namespace stateyard::language

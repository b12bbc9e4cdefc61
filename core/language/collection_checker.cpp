// Checks the use of sets, tables and lists.
#include "core/language/methods.h"
#include "core/language/type_checker.h"

#include <fmt/core.h>

#include <span>

namespace stateyard::language {
namespace {

ValueType keyTypeOf(const vm::Cell& collection) {
    return collection.collection == Collection::List ? ValueType{TypeKind::Int}
                                                     : ValueType{TypeKind::Enum, collection.keyEnum};
}

ValueType itemTypeOf(const vm::Cell& collection) {
    return collection.collection == Collection::Set ? keyTypeOf(collection) : collection.type;
}

Names membersOf(Collection collection) {
    Names names;
    if (collection != Collection::Table)
        names.push_back(sizeWordOf(collection));
    for (const MethodInfo& method : methods) {
        if (method.of == collection || method.of == Collection::None)
            names.push_back(method.name);
    }
    return names;
}

// With the word that people know from another collection, or another language.
std::string whyNoMember(const vm::Cell& cell, const std::string& name) {
    const std::array<Names, 4> alike{{{"size", "length", "count", "Count", "len"},
                                      {"has", "includes", "contains", "Contains"},
                                      {"add", "push", "append", "insert", "Add"},
                                      {"delete", "remove", "erase", "Remove"}}};
    const Names members = membersOf(cell.collection);
    const std::string message =
        fmt::format("{} is {}, and has no {}", quote(cell.name), Symbols::describe(cell.collection), quote(name));
    for (const Names& words : alike) {
        const auto ours = std::ranges::find_first_of(members, words);
        if (ours != members.end() && std::ranges::count(words, name) > 0)
            return message + "; did you mean " + quote(*ours) + "?";
    }
    if (name == "clear" && cell.collection == Collection::List)
        return message + "; to empty it, write " + cell.name + " = []";
    return message + suggestOrList(name, members);
}

template <typename... Operands>
Expr checkedNode(ExprKind kind, ValueType type, Span span, Operands... operands) {
    Expr made{.kind = kind, .span = span, .type = type};
    (made.operands.push_back(std::move(operands)), ...);
    return made;
}

// Balanced, since a collection can be long.
Expr allOf(std::span<Expr> tests) {
    if (tests.empty())
        return {.number = 1, .type = {TypeKind::Bool}};
    if (tests.size() == 1)
        return std::move(tests[0]);
    const std::size_t half = tests.size() / 2;
    return checkedNode(ExprKind::And, {TypeKind::Bool}, tests[0].span, allOf(tests.first(half)),
                       allOf(tests.subspan(half)));
}

} // namespace

const vm::Cell* TypeChecker::asCollection(Expr& expression) {
    const auto variable = expression.kind == ExprKind::Name ? symbols_.variable(expression.text) : std::nullopt;
    if (!variable || !tables_.variables[*variable].isCollection())
        return nullptr;
    expression.kind = ExprKind::Variable;
    expression.symbol = *variable;
    expression.type = tables_.variables[*variable].type;
    return &tables_.variables[*variable];
}

const vm::Cell* TypeChecker::requireCollection(Expr& access) {
    Expr& object = access.operands[0];
    if (const vm::Cell* cell = asCollection(object))
        return cell;
    if (const auto enumeration = vm::findByName(tables_.enumerations, object.text, &vm::Enumeration::name);
        object.kind == ExprKind::Name && access.kind == ExprKind::Member && enumeration != tables_.enumerations.end())
        fail(object.span, fmt::format("write a value of {} in quotes, as in {}", object.text, quote(access.text)));
    else if (check(object))
        fail(access.span, fmt::format("only a set, a table or a list can have {} after it, and this is {}",
                                      quote(access.kind == ExprKind::Index ? "[" : "." + access.text),
                                      symbols_.describe(object.type)));
    return nullptr;
}

bool TypeChecker::checkMember(Expr& member) {
    const vm::Cell* const cell = requireCollection(member);
    if (cell == nullptr)
        return false;
    if (cell->collection == Collection::Table) {
        Expr key{.kind = ExprKind::StringLiteral, .span = member.span, .text = member.text};
        const bool isKey = convertToEnum(key, keyTypeOf(*cell));
        member.operands.push_back(std::move(key));
        member.kind = ExprKind::Index;
        member.type = cell->type;
        return isKey;
    }
    if (member.text != sizeWordOf(cell->collection)) {
        const bool isMethod = std::ranges::count(membersOf(cell->collection), member.text) > 0;
        return fail(member.span, isMethod ? fmt::format("call it as {}.{}(...)", cell->name, member.text)
                                          : whyNoMember(*cell, member.text));
    }
    member.kind = ExprKind::Size;
    member.type = {TypeKind::Int};
    return cell->collection == Collection::List || addTurns(member.span, cell->capacity);
}

bool TypeChecker::checkIndex(Expr& item) {
    const vm::Cell* const cell = requireCollection(item);
    if (cell == nullptr)
        return false;
    if (cell->collection == Collection::Set)
        return fail(item.span, fmt::format("{} is a set, and has no [ ]; use {}.has(...), add(...) or delete(...)",
                                           quote(cell->name), cell->name));
    Expr& key = item.operands[1];
    if (!checkAs(key, keyTypeOf(*cell), cell->collection == Collection::List ? "the index" : "the key"))
        return false;
    if (key.kind == ExprKind::IntLiteral && (key.number < 0 || key.number >= cell->capacity))
        return fail(key.span, fmt::format("{} has a capacity of {}, so an index is from 0 to {}", quote(cell->name),
                                          cell->capacity, cell->capacity - 1));
    item.type = cell->type;
    return true;
}

bool TypeChecker::checkMethod(Expr& call, bool resultNeeded) {
    const vm::Cell* const cell = requireCollection(call);
    if (cell == nullptr)
        return false;
    const auto* const method = std::ranges::find(methods, call.text, &MethodInfo::name);
    if (cell->collection != Collection::Table && call.text == sizeWordOf(cell->collection))
        return fail(call.span, fmt::format("write {}.{} without ( )", cell->name, call.text));
    if (method == methods.end() || (method->of != cell->collection && method->of != Collection::None))
        return fail(call.span, whyNoMember(*cell, call.text));
    if (const std::size_t wanted = method->takes == MethodInfo::Nothing ? 0 : 1; call.operands.size() != wanted + 1)
        return fail(call.span, fmt::format("{} takes {}, not {}", quote(call.text), counted(wanted, "argument"),
                                           call.operands.size() - 1));
    if (resultNeeded && method->gives == MethodInfo::NoValue)
        return fail(call.span, quote(call.text) + " gives no value");
    if (!resultNeeded && !method->writes)
        warnings_.push_back({call.span, "the result of " + quote(call.text) + " is not used; assign it to a variable"});
    call.symbol = static_cast<std::uint32_t>(method - methods.begin());
    call.type = std::array<ValueType, 5>{
        {{}, {TypeKind::Bool}, {TypeKind::Int}, {TypeKind::String}, cell->type}}[method->gives];
    if ((method->writes && !noteWriteTo(call.operands[0])) ||
        (method->visitsEveryItem && !addTurns(call.span, cell->capacity)))
        return false;
    if (method->takes == MethodInfo::Separator)
        return checkQuoted(call.operands[1], "the separator") && check(call.operands[1]);
    return method->takes == MethodInfo::Nothing ||
           checkAs(call.operands[1], itemTypeOf(*cell), "an item of " + quote(cell->name));
}

bool TypeChecker::checkItems(Expr& literal, const vm::Cell& collection) {
    if (!addTurns(literal.span, collection.capacity))
        return false;
    if (collection.collection == Collection::Table)
        return checkTableItems(literal, collection);
    if (literal.kind != ExprKind::List)
        return fail(literal.span, fmt::format("{} is {}, so write its items in [ ] here", quote(collection.name),
                                              Symbols::describe(collection.collection)));
    if (collection.collection == Collection::List && literal.operands.size() > collection.capacity)
        return fail(literal.span, fmt::format("{} has a capacity of {}, so it cannot have {}", quote(collection.name),
                                              collection.capacity, counted(literal.operands.size(), "item")));
    return std::ranges::all_of(literal.operands, [&](Expr& item) {
        return checkAs(item, itemTypeOf(collection), "an item of " + quote(collection.name));
    });
}

bool TypeChecker::checkTableItems(Expr& literal, const vm::Cell& table) {
    if (literal.kind != ExprKind::Record)
        return fail(literal.span, quote(table.name) + " is a table, so write its keys and values in { } here");
    std::vector<bool> isGiven(table.capacity);
    for (Expr& entry : literal.operands) {
        Expr key{.kind = ExprKind::StringLiteral, .span = entry.span, .text = entry.text};
        if (!convertToEnum(key, keyTypeOf(table)) ||
            !checkAs(entry.operands[0], table.type, "the value for " + quote(entry.text)))
            return false;
        entry.symbol = static_cast<std::uint32_t>(key.number);
        if (isGiven[entry.symbol])
            return fail(entry.span, "the key " + quote(entry.text) + " is given twice");
        isGiven[entry.symbol] = true;
    }
    const auto missing = std::find(isGiven.begin(), isGiven.end(), false);
    return missing == isGiven.end() ||
           fail(literal.span, "no value is given for the key " +
                                  quote(tables_.enumerations[table.keyEnum].values[missing - isGiven.begin()]));
}

// It becomes a test of each item, so no target needs to compare collections.
bool TypeChecker::checkSameItems(Expr& comparison, const Expr& collection, Expr& literal) {
    const vm::Cell& cell = tables_.variables[collection.symbol];
    if (!checkItems(literal, cell))
        return false;
    const Span span = comparison.span;
    constexpr ValueType boolean{TypeKind::Bool};
    const auto constant = [span](ValueType type, std::size_t number, std::string text = {}) {
        return Expr{.kind = type.kind == TypeKind::Enum ? ExprKind::EnumValue : ExprKind::IntLiteral,
                    .span = span,
                    .text = std::move(text),
                    .number = static_cast<double>(number),
                    .type = type};
    };
    std::vector<Expr> tests;
    std::set<double> members;
    for (Expr& item : literal.operands) {
        if (cell.collection != Collection::Set) {
            const bool isTable = cell.collection == Collection::Table;
            const std::size_t position = isTable ? item.symbol : tests.size();
            Expr key = constant(keyTypeOf(cell), position, isTable ? item.text : "");
            tests.push_back(checkedNode(ExprKind::Equal, boolean, span,
                                        checkedNode(ExprKind::Index, cell.type, span, collection, std::move(key)),
                                        std::move(isTable ? item.operands[0] : item)));
        } else if (item.kind != ExprKind::EnumValue) {
            return fail(item.span, "to compare a set, write each of its members in quotes");
        } else if (members.insert(item.number).second) {
            tests.push_back(checkedNode(ExprKind::Method, boolean, span, collection, std::move(item)));
            tests.back().symbol = indexOf(Method::Has);
        }
    }
    if (cell.collection != Collection::Table)
        tests.insert(tests.begin(),
                     checkedNode(ExprKind::Equal, boolean, span, checkedNode(ExprKind::Size, {}, span, collection),
                                 constant({}, tests.size())));
    Expr same = allOf(tests);
    comparison = comparison.kind == ExprKind::Equal ? std::move(same)
                                                    : checkedNode(ExprKind::Not, boolean, span, std::move(same));
    return true;
}

bool TypeChecker::checkPrintable(Expr& expression) {
    const vm::Cell* const cell = asCollection(expression);
    if (cell == nullptr)
        return check(expression);
    const Span span = expression.span;
    expression = checkedNode(ExprKind::Method, {TypeKind::String}, span, std::move(expression),
                             Expr{.kind = ExprKind::StringLiteral,
                                  .span = span,
                                  .text = std::string(usualSeparator),
                                  .type = {TypeKind::String}});
    expression.symbol = indexOf(Method::Join);
    return addTurns(span, cell->capacity);
}

} // namespace stateyard::language

#include "core/edit/string_literal_uses.h"

#include "core/edit/code_tokens.h"
#include "core/edit/locals.h"
#include "core/language/parser.h"
#include "runtime/vm/unicode.h"

namespace stateyard::edit {
namespace {

using language::Expr;
using language::ExprKind;

template <typename Item>
const Item* itemNamed(const std::vector<Item>& items, const std::string& name) {
    const auto found = vm::findByName(items, name, &Item::name);
    return found == items.end() ? nullptr : &*found;
}

template <typename Item>
const TypeName* typeOfItem(const std::vector<Item>& items, const std::string& name) {
    const Item* item = itemNamed(items, name);
    return item != nullptr ? &item->type : nullptr;
}

bool hasOnlyLiterals(const Expr& value) {
    if (value.kind == ExprKind::Conditional)
        return hasOnlyLiterals(value.operands[1]) && hasOnlyLiterals(value.operands[2]);
    return value.kind == ExprKind::StringLiteral;
}

// Whether an index, a member or a method yields an item of the collection before it.
bool givesItem(const Expr& access, const TypeName* collection) {
    if (access.kind == ExprKind::Method)
        return access.text == "pop" || access.text == "shift";
    return access.kind == ExprKind::Index || (collection != nullptr && collection->collection == Collection::Table);
}

} // namespace

const TypeName* StringLiteralUses::typeOfField(const std::string& name) {
    const std::vector<Event>& events = machine_.declarations.events;
    std::vector<const TypeName*> types;
    for (const Event& event : events) {
        if (const TypeName* type = typeOfItem(event.fields, name))
            types.push_back(type);
    }
    if (std::ranges::all_of(types, [&](const TypeName* type) { return *type == *types.front(); }))
        return types.empty() ? nullptr : types.front();
    if (!fieldReads_.contains(name))
        fieldReads_[name] = readsOfField(machine_, name);
    const EventSet& suppliers = fieldReads_[name][{place_.element, place_.part}];
    return suppliers.empty() ? types.front() : typeOfItem(events[*suppliers.begin()].fields, name);
}

const TypeName* StringLiteralUses::typeOfName(const Expr& name) const {
    if (name.kind != ExprKind::Name)
        return nullptr;
    const auto local = locals_.find(name.text);
    return local != locals_.end() ? &local->second : typeOfItem(machine_.declarations.variables, name.text);
}

// As the type checker has it: `armed ? weapon : 'sword'` is of the enum, and `armed ? weapon : 'nothing'` is a string.
std::optional<std::string> StringLiteralUses::enumOf(const Expr& value) {
    const TypeName* type = nullptr;
    if (value.kind == ExprKind::Name) {
        type = typeOfName(value);
        type = type != nullptr && type->isCollection() ? nullptr : type;
    } else if (value.kind == ExprKind::Index || value.kind == ExprKind::Member || value.kind == ExprKind::Method) {
        type = typeOfName(value.operands[0]);
        type = givesItem(value, type) ? type : nullptr;
    } else if (value.kind == ExprKind::Field) {
        type = typeOfField(value.text);
    } else if (value.kind == ExprKind::Call) {
        const Function* function = itemNamed(machine_.declarations.functions, value.text);
        type = function != nullptr && function->returns ? &*function->returns : nullptr;
    } else if (value.kind == ExprKind::Conditional) {
        auto first = enumOf(value.operands[1]);
        const auto second = enumOf(value.operands[2]);
        if (first == second || (first && isValueOf(value.operands[2], *first)))
            return first;
        return second && isValueOf(value.operands[1], *second) ? second : std::nullopt;
    }
    return type != nullptr && type->kind == TypeKind::Enum ? std::optional(type->enumeration) : std::nullopt;
}

bool StringLiteralUses::isValueOf(const Expr& value, const std::string& enumeration) {
    if (value.kind == ExprKind::Conditional)
        return isValueOf(value.operands[1], enumeration) && isValueOf(value.operands[2], enumeration);
    const Enumeration* declared = itemNamed(machine_.declarations.enums, enumeration);
    return value.kind == ExprKind::StringLiteral && declared != nullptr &&
           vm::findByName(declared->values, value.text) != declared->values.end();
}

// `isKept` says that the value is stored or compared, and so can decide what the machine does.
void StringLiteralUses::use(const Expr& value, const TypeName* wanted, bool isKept) {
    const bool wantsEnum = wanted != nullptr && wanted->kind == TypeKind::Enum;
    if (wanted != nullptr && wanted->isCollection() &&
        (value.kind == ExprKind::List || value.kind == ExprKind::Record)) {
        useItems(value, *wanted);
    } else if (const auto own = wantsEnum ? std::nullopt : enumOf(value)) {
        if (isKept)
            enumsUsedAsText_.insert(*own);
        const TypeName type{TypeKind::Enum, *own};
        use(value, &type, isKept);
    } else if (value.kind == ExprKind::Conditional) {
        use(value.operands[0], nullptr, false);
        use(value.operands[1], wanted, isKept);
        use(value.operands[2], wanted, isKept);
    } else if (value.kind == ExprKind::StringLiteral) {
        if (wantsEnum)
            values_[value.span.offset] = wanted->enumeration;
        else if (isKept)
            plainTexts_.insert(value.text);
    } else {
        usesEventNameAsText_ =
            usesEventNameAsText_ || (isKept && value.kind == ExprKind::Name && value.text == "eventName");
        visit(value);
    }
}

void StringLiteralUses::visit(const Expr& expression) {
    if (expression.kind == ExprKind::Equal || expression.kind == ExprKind::NotEqual) {
        visitComparison(expression.operands[0], expression.operands[1]);
    } else if (expression.kind == ExprKind::Call) {
        visitCall(expression);
    } else if (expression.kind == ExprKind::Index || expression.kind == ExprKind::Member ||
               expression.kind == ExprKind::Method) {
        visitAccess(expression);
    } else {
        for (const Expr& operand : expression.operands)
            use(operand, nullptr, false);
    }
}

void StringLiteralUses::visitAccess(const Expr& access) {
    const TypeName* collection = typeOfName(access.operands[0]);
    const TypeName key = collection != nullptr ? TypeName{TypeKind::Enum, collection->keyEnum} : TypeName();
    const bool isKeyed = collection != nullptr && !collection->keyEnum.empty();
    if (access.kind == ExprKind::Member && isKeyed && collection->collection == Collection::Table)
        values_[access.span.offset] = collection->keyEnum;
    for (const Expr& argument : std::span(access.operands).subspan(1)) {
        if (access.text == "join")
            continue;
        use(argument, isKeyed ? &key : (access.kind == ExprKind::Method ? collection : nullptr), true);
    }
}

void StringLiteralUses::useItems(const Expr& literal, const TypeName& collection) {
    const TypeName item =
        collection.collection == Collection::Set ? TypeName{TypeKind::Enum, collection.keyEnum} : collection.itemType();
    for (const Expr& entry : literal.operands) {
        if (entry.kind == ExprKind::RecordField)
            values_[entry.span.offset] = collection.keyEnum;
        use(entry.kind == ExprKind::RecordField ? entry.operands[0] : entry, &item, true);
    }
}

void StringLiteralUses::visitCall(const Expr& call) {
    const Function* function = itemNamed(machine_.declarations.functions, call.text);
    for (std::size_t position = 0; position < call.operands.size(); ++position) {
        const Expr& argument = call.operands[position];
        if (argument.kind != ExprKind::Record) {
            const bool isTyped = function != nullptr && position < function->parameters.size();
            use(argument, isTyped ? &function->parameters[position].type : nullptr, isTyped && function->body);
            continue;
        }
        const Event* event = itemNamed(machine_.declarations.events, call.operands[0].text);
        for (const Expr& entry : argument.operands)
            use(entry.operands[0], event != nullptr ? typeOfItem(event->fields, entry.text) : nullptr, true);
    }
}

void StringLiteralUses::visitComparison(const Expr& left, const Expr& right) {
    const auto isEventName = [this](const Expr& side) {
        return side.kind == ExprKind::StringLiteral && eventNames_.contains(side.span.offset);
    };
    if (isEventName(left) || isEventName(right))
        return;
    for (const auto& [named, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        if (const TypeName* type = typeOfName(*named); type != nullptr && type->isCollection())
            return use(*other, type, true);
    }
    const auto first = enumOf(left);
    const auto second = enumOf(right);
    std::optional<TypeName> shared;
    if (first && (second || hasOnlyLiterals(right)))
        shared = {TypeKind::Enum, *first};
    else if (second && hasOnlyLiterals(left))
        shared = {TypeKind::Enum, *second};
    use(left, shared ? &*shared : nullptr, true);
    use(right, shared ? &*shared : nullptr, true);
}

void StringLiteralUses::begin(std::string_view code, const Place& place) {
    place_ = place;
    values_.clear();
    eventNames_.clear();
    locals_.clear();
    for (const Field& parameter : parametersAt(machine_, place))
        locals_[parameter.name] = parameter.type;
    const std::vector<language::Token> tokens = language::tokenize(code);
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        if (namesEvent(tokens, position))
            eventNames_.insert(tokens[position].span.offset);
    }
}

void StringLiteralUses::readStatement(const language::Statement& statement) {
    using language::StatementKind;
    const Expr& target = statement.target;
    const Expr& value = statement.value;
    if (statement.kind == StatementKind::Assign) {
        visit(target);
        use(value, typeOfName(target.operands.empty() ? target : target.operands[0]), true);
    } else if (statement.kind == StatementKind::Return && place_.part == CodePart::Function) {
        const auto& result = machine_.declarations.functions[std::get<DeclarationRef>(place_.element).position].returns;
        use(value, result ? &*result : nullptr, true);
    } else if (statement.kind == StatementKind::Declare) {
        const auto enumeration = enumOf(value);
        const TypeName type = enumeration ? TypeName{TypeKind::Enum, *enumeration} : TypeName{TypeKind::String};
        use(value, &type, true);
        locals_[target.text] = type;
    } else if (statement.kind == StatementKind::ForOf) {
        const TypeName* source = typeOfName(value);
        locals_[target.text] = source != nullptr && source->collection == Collection::List
                                   ? source->itemType()
                                   : TypeName{TypeKind::Enum, source != nullptr ? source->keyEnum : value.text};
    } else {
        use(value, nullptr, false);
    }
}

StringLiteralUses::EnumValues StringLiteralUses::read(std::string_view condition) {
    begin(condition, {});
    if (const auto expression = language::parseExpression(condition))
        use(*expression, nullptr, false);
    return values_;
}

StringLiteralUses::EnumValues StringLiteralUses::read(const Place& place) {
    if (const auto* shown = std::get_if<StageRef>(&place.element))
        return read(machine_.stage.items[*shown->item].expression(place.aspect));
    const std::string& code = codeAt(machine_, place);
    begin(code, place);
    const auto readOne = [this](const language::Statement& statement) { readStatement(statement); };
    if (isExpression(place.part)) {
        if (const auto expression = language::parseExpression(code))
            use(*expression, nullptr, false);
    } else if (const auto block = language::parseBlock(code, place.part)) {
        language::forEachStatement(*block, readOne);
    }
    return values_;
}

void StringLiteralUses::readAll() {
    for (const Place& place : allCode(machine_))
        read(place);
    const auto keep = [this](const TypeName* type, const Literal& value) {
        if (const auto* text = std::get_if<std::string>(&value);
            text != nullptr && type != nullptr && type->kind == TypeKind::String)
            plainTexts_.insert(*text);
    };
    for (const Variable& variable : machine_.declarations.variables) {
        keep(&variable.type, startOf(variable, machine_.declarations));
        for (const InitialItem& item : variable.initialItems)
            keep(&variable.type, item.value);
    }
    for (const StageItem& item : machine_.stage.items) {
        const Event* event = itemNamed(machine_.declarations.events, item.event);
        for (const auto& [name, value] : item.fields)
            keep(event != nullptr ? typeOfItem(event->fields, name) : nullptr, value);
    }
}

bool StringLiteralUses::hasPlainText(const std::string& text, const std::string& exceptEnum) const {
    return plainTexts_.contains(text) ||
           std::ranges::any_of(machine_.declarations.enums, [&](const Enumeration& other) {
               return other.name != exceptEnum && enumsUsedAsText_.contains(other.name) &&
                      std::ranges::count(other.values, text) > 0;
           });
}

} // namespace stateyard::edit

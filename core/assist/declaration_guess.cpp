#include "core/assist/declaration_guess.h"

#include "core/edit/symbols.h"
#include "core/language/built_ins.h"
#include "core/language/parser.h"
#include "core/model/event_names.h"

#include <span>

namespace stateyard::assist {
namespace {

using language::Expr;
using language::ExprKind;

class Guesser {
public:
    Guesser(const Machine& machine, const std::vector<std::string>& events, const std::vector<Field>& parameters)
        : machine_(machine), events_(events) {
        for (const Field& parameter : parameters)
            locals_[parameter.name] = parameter.type;
    }

    const std::optional<GuessedDeclaration>& guess() const { return guess_; }

    void visit(const language::Block& block) {
        for (const language::Statement& statement : block) {
            // The head of a counted loop declares its counter.
            if (statement.kind == language::StatementKind::For)
                visit(statement.otherwise);
            if (statement.kind == language::StatementKind::ForOf) {
                const TypeName source =
                    typeOf(statement.value).value_or(TypeName{TypeKind::Enum, statement.value.text});
                locals_[statement.target.text] =
                    source.keyEnum.empty() ? source.itemType() : TypeName{TypeKind::Enum, source.keyEnum};
            } else if (statement.kind == language::StatementKind::Declare || statement.hasValue) {
                visit(statement.value, TypeName{});
                locals_[statement.target.text] = typeOf(statement.value).value_or(TypeName{});
            } else if (statement.kind == language::StatementKind::Assign && statement.value.kind == ExprKind::List) {
                considerCollection(statement.target, Collection::List, statement.value.operands);
            } else if (statement.kind == language::StatementKind::Assign && statement.value.kind != ExprKind::Record) {
                const TypeName type = typeOf(statement.target).value_or(typeOf(statement.value).value_or(TypeName{}));
                visit(statement.target, type);
                visit(statement.value, type);
            } else {
                visit(statement.value,
                      statement.kind == language::StatementKind::If ? std::optional(boolean()) : std::nullopt);
            }
            visit(statement.then);
            visit(statement.otherwise);
        }
    }

    // `wanted` is what its surroundings make of the expression; nothing if they drop its value.
    void visit(const Expr& expression, const std::optional<TypeName>& wanted) {
        if (guess_)
            return;
        if (expression.kind == ExprKind::Method || expression.kind == ExprKind::Member ||
            expression.kind == ExprKind::Index) {
            visitAccess(expression);
            return;
        }
        const bool isCall = expression.kind == ExprKind::Call;
        if (isCall || expression.kind == ExprKind::Name)
            consider(expression, isCall, wanted);
        else if (expression.kind == ExprKind::Field)
            considerField(expression.text, wanted);
        for (const Expr& operand : expression.operands) {
            const bool isCondition = expression.kind == ExprKind::Conditional && &operand == expression.operands.data();
            visit(operand, isCondition ? boolean() : wantedOfOperands(expression, wanted.value_or(TypeName{})));
        }
    }

private:
    static TypeName boolean() { return {TypeKind::Bool}; }

    bool isUndeclared(const Expr& name) const {
        const bool isCall = name.kind == ExprKind::Call;
        if (isCall ? name.symbol == 1 || language::findBuiltIn(name.text) != nullptr
                   : name.kind != ExprKind::Name || locals_.contains(name.text))
            return false;
        return !edit::whyNotName(machine_, {isCall ? Section::Functions : Section::Variables, ""}, name.text);
    }

    void visitAccess(const Expr& access) {
        const auto arguments = std::span(access.operands).subspan(1);
        if (access.kind == ExprKind::Method &&
            (access.text == "has" || access.text == "add" || access.text == "delete"))
            considerCollection(access.operands[0], Collection::Set, arguments);
        else if (access.kind == ExprKind::Method && (access.text == "push" || access.text == "includes"))
            considerCollection(access.operands[0], Collection::List, arguments);
        const TypeName collection = typeOf(access.operands[0]).value_or(TypeName{});
        const TypeName item = access.kind == ExprKind::Index ? TypeName{} : collection.itemType();
        for (const Expr& argument : arguments)
            visit(argument, collection.keyEnum.empty() ? item : TypeName{TypeKind::Enum, collection.keyEnum});
    }

    void considerCollection(const Expr& name, Collection collection, std::span<const Expr> items) {
        constexpr int usualCapacity = 8;
        if (guess_ || name.kind != ExprKind::Name || !isUndeclared(name))
            return;
        TypeName type = typeAmong(items).value_or(TypeName{});
        for (const Enumeration& enumeration : machine_.declarations.enums) {
            if (!items.empty() && items[0].kind == ExprKind::StringLiteral &&
                std::ranges::count(enumeration.values, items[0].text) > 0)
                type = {TypeKind::Enum, enumeration.name};
        }
        if (collection == Collection::List)
            guess_ = Variable{.name = name.text,
                              .type = {type.kind, type.enumeration, collection},
                              .capacity = std::max(usualCapacity, static_cast<int>(items.size()))};
        else if (type.kind == TypeKind::Enum)
            guess_ = Variable{.name = name.text, .type = {TypeKind::Bool, {}, collection, type.enumeration}};
    }

    void consider(const Expr& name, bool isCall, const std::optional<TypeName>& wanted) {
        if (!isUndeclared(name))
            return;
        if (!isCall) {
            const TypeName type = wanted.value_or(TypeName{}).itemType();
            // A value that only lacks its quotes.
            const auto enumeration =
                std::ranges::find(machine_.declarations.enums, type.enumeration, &Enumeration::name);
            if (enumeration != machine_.declarations.enums.end() &&
                std::ranges::count(enumeration->values, name.text) > 0)
                return;
            guess_ = Variable{.name = name.text, .type = type, .clamp = type.isNumber()};
            return;
        }
        Function function{.name = name.text, .returns = wanted ? std::optional(wanted->itemType()) : std::nullopt};
        for (const Expr& argument : name.operands) {
            const std::string number =
                function.parameters.empty() ? "" : std::to_string(function.parameters.size() + 1);
            function.parameters.push_back({"value" + number, typeOf(argument).value_or(TypeName{}).itemType()});
        }
        guess_ = function;
    }

    // A transition on `hit` matches `hit.fire` too, which has fields of its own.
    std::optional<std::string> firstLacking(const std::string& field, const std::string& handled) const {
        bool hasDeclaredFamily = false;
        for (const Event& declared : machine_.declarations.events) {
            if (!isInFamily(declared.name, handled))
                continue;
            if (std::ranges::count(declared.fields, field, &Field::name) == 0)
                return declared.name;
            hasDeclaredFamily = true;
        }
        return hasDeclaredFamily ? std::nullopt : std::optional(handled);
    }

    void considerField(const std::string& name, const std::optional<TypeName>& wanted) {
        for (const std::string& handled : events_) {
            if (const auto event = firstLacking(name, handled)) {
                guess_ = FieldOfEvent{*event, {name, typeOfField(name).value_or(wanted.value_or(TypeName{}))}};
                return;
            }
        }
    }

    TypeName wantedOfOperands(const Expr& expression, const TypeName& wanted) const {
        if (expression.kind == ExprKind::Not || expression.kind == ExprKind::And || expression.kind == ExprKind::Or)
            return boolean();
        if (expression.kind == ExprKind::Call)
            return {};
        if (wanted.kind == TypeKind::Float)
            return wanted;
        return typeAmong(expression.operands)
            .value_or(wanted.isNumber() || expression.kind == ExprKind::Conditional ? wanted : TypeName{});
    }

    // A float wins over an int.
    std::optional<TypeName> typeAmong(std::span<const Expr> operands) const {
        std::optional<TypeName> found;
        for (const Expr& operand : operands) {
            if (const auto type = typeOf(operand); type && (!found || type->kind == TypeKind::Float))
                found = type;
        }
        return found;
    }

    std::optional<TypeName> typeOfName(const Expr& name) const {
        const Declarations& declared = machine_.declarations;
        if (const auto local = locals_.find(name.text); local != locals_.end() && name.kind == ExprKind::Name)
            return local->second;
        const language::BuiltIn* builtIn = name.kind == ExprKind::Call ? language::findBuiltIn(name.text) : nullptr;
        if (name.text == "dt" || (builtIn != nullptr && builtIn->types == language::BuiltIn::Floats))
            return TypeName{TypeKind::Float};
        if (name.text == "In")
            return boolean();
        if (const auto found = std::ranges::find(declared.functions, name.text, &Function::name);
            name.kind == ExprKind::Call && found != declared.functions.end())
            return found->returns;
        const auto found = std::ranges::find(declared.variables, name.text, &Variable::name);
        return found == declared.variables.end() ? std::nullopt : std::optional(found->type);
    }

    std::optional<TypeName> typeOfField(const std::string& name) const {
        for (const Event& event : machine_.declarations.events) {
            if (const auto found = std::ranges::find(event.fields, name, &Field::name); found != event.fields.end())
                return found->type;
        }
        return std::nullopt;
    }

    std::optional<TypeName> typeOfAccess(const Expr& access) const {
        const auto collection = typeOf(access.operands[0]);
        if (access.kind == ExprKind::Method && access.text != "pop" && access.text != "shift")
            return TypeName{access.text == "join" ? TypeKind::String
                                                  : (access.text == "indexOf" ? TypeKind::Int : TypeKind::Bool)};
        if (access.kind == ExprKind::Member && (!collection || collection->collection != Collection::Table))
            return TypeName{};
        return collection ? std::optional(collection->itemType()) : std::nullopt;
    }

    std::optional<TypeName> typeOf(const Expr& expression) const {
        switch (expression.kind) {
        case ExprKind::IntLiteral: return TypeName{};
        case ExprKind::FloatLiteral:
        case ExprKind::Divide: return TypeName{TypeKind::Float};
        case ExprKind::StringLiteral: return TypeName{TypeKind::String};
        case ExprKind::Name:
        case ExprKind::Call: return typeOfName(expression);
        case ExprKind::Field: return typeOfField(expression.text);
        case ExprKind::Index:
        case ExprKind::Member:
        case ExprKind::Method: return typeOfAccess(expression);
        case ExprKind::Conditional: return typeAmong(std::span(expression.operands).subspan(1));
        case ExprKind::Negate:
        case ExprKind::Add:
        case ExprKind::Subtract:
        case ExprKind::Multiply:
        case ExprKind::Remainder:
        case ExprKind::Record:
        case ExprKind::RecordField: return typeAmong(expression.operands);
        default: return boolean();
        }
    }

    const Machine& machine_;
    const std::vector<std::string>& events_;
    std::map<std::string, TypeName> locals_;
    std::optional<GuessedDeclaration> guess_;
};

} // namespace

std::optional<GuessedDeclaration> guessDeclaration(const Machine& machine, std::string_view code, CodePart part,
                                                   const std::vector<std::string>& events,
                                                   const std::vector<Field>& parameters) {
    Guesser guesser(machine, events, parameters);
    if (isExpression(part)) {
        if (const auto expression = language::parseExpression(code))
            guesser.visit(*expression, TypeName{part == CodePart::Delay || part == CodePart::Weight ? TypeKind::Float
                                                                                                    : TypeKind::Bool});
    } else if (const auto block = language::parseBlock(code, part)) {
        guesser.visit(*block);
    }
    return guesser.guess();
}

std::string describeGuess(const GuessedDeclaration& guess) {
    if (const auto* variable = std::get_if<Variable>(&guess))
        return "Declare " + variable->name + " as " + (variable->type.kind == TypeKind::Int ? "an " : "a ") +
               variable->type.text();
    if (const auto* own = std::get_if<FieldOfEvent>(&guess))
        return "Add the field " + own->field.name + " (" + own->field.type.text() + ") to " + own->event;
    return "Declare the function " + std::get<Function>(guess).name;
}

void declare(edit::Draft& draft, GuessedDeclaration guess) {
    if (auto* variable = std::get_if<Variable>(&guess)) {
        variable->handle = draft.newVariableHandle();
        draft.declarations().variables.push_back(*variable);
    } else if (const auto* own = std::get_if<FieldOfEvent>(&guess)) {
        std::vector<Event>& events = draft.declarations().events;
        const auto event = std::ranges::find(events, own->event, &Event::name);
        (event != events.end() ? *event : events.emplace_back(Event{own->event})).fields.push_back(own->field);
    } else {
        draft.declarations().functions.push_back(std::get<Function>(guess));
    }
}

} // namespace stateyard::assist

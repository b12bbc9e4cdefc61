#include "core/exchange/xstate/declaration_builder.h"

#include "core/exchange/common/imported_code.h"
#include "core/exchange/common/machine_queries.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/support/containers.h"

#include <fmt/format.h>

namespace stateyard::exchange::xstate {
namespace {

bool canHold(const TypeName& type, const Literal& value) {
    const TypeKind kind = valueOf(value).kind();
    return !type.isCollection() && (kind == type.kind || (kind == TypeKind::Int && type.kind == TypeKind::Float) ||
                                    (kind == TypeKind::String && type.kind == TypeKind::Enum));
}

std::string signatureOf(ImplementationKind role, const Json& form, const std::vector<Field>& parameters) {
    std::string signature = std::string(nameOf(role)) + json::toJson(form);
    for (const Field& parameter : parameters)
        signature += parameter.type.text();
    return signature;
}

// The reference as version 5 writes it. Version 4 has its parameters beside the type.
Json formOf(const Json& reference) {
    if (isText(reference) || reference.items.size() == 1)
        return textOf(typeOf(reference));
    Json rest = reference;
    take(rest, "type");
    Json form = objectOf({{"type", textOf(typeOf(reference))}});
    if (rest.find("params") == nullptr)
        put(form, "params", std::move(rest));
    else
        form.items.insert(form.items.end(), rest.items.begin(), rest.items.end());
    return form;
}

struct Arguments {
    std::vector<Field> parameters;
    std::vector<std::string> codes;
    bool leavesParams = false;
};

// What becomes an argument leaves a null in the form, for an export to fill.
Arguments takeArguments(Json& form) {
    Arguments arguments;
    const auto params = std::ranges::find(form.items, "params", &Json::key);
    if (params == form.items.end())
        return arguments;
    for (Json& param : isObject(*params) ? std::span(params->items) : std::span(&*params, 1)) {
        const auto value = language::isIdentifier(param.key) ? scalarOf(param) : std::nullopt;
        arguments.leavesParams = arguments.leavesParams || !value;
        if (!value)
            continue;
        const TypeKind kind = valueOf(*value).kind();
        arguments.parameters.push_back({param.key, {kind == TypeKind::Int ? TypeKind::Float : kind}});
        arguments.codes.push_back(literalCode(*value));
        param = {.key = param.key, .text = "null"};
    }
    return arguments;
}

} // namespace

std::string literalCode(const Literal& value) {
    const auto* number = std::get_if<double>(&value);
    const std::string code = scriptOf(value);
    const bool isBeyondInts = number != nullptr && valueOf(value).kind() == TypeKind::Float;
    return isBeyondInts && code.find_first_of(".e") == std::string::npos ? code + ".0" : code;
}

DeclarationBuilder::DeclarationBuilder(ImportContext& importer)
    : importer_(importer), declarations_(importer.machine.declarations),
      taken_(language::reservedWords().begin(), language::reservedWords().end()) {
    for (const Function& function : declarations_.functions) {
        taken_.insert(function.name);
        for (const ImplementationKind role :
             {ImplementationKind::Action, ImplementationKind::Guard, ImplementationKind::Delay}) {
            if (const auto form = originOf(function.extra, nameOf(role))) {
                functionsBySignature_[signatureOf(role, *form, function.parameters)] = function.name;
                hostNames_.emplace(role, typeOf(*form));
            }
        }
    }
}

void DeclarationBuilder::readContext(const Json* context) {
    std::map<std::string, Variable> declared;
    for (const Variable& variable : std::exchange(declarations_.variables, {}))
        declared.emplace(contextKeyOf(variable), variable);
    if (context == nullptr)
        return;
    Json rest = *context;
    if (isObject(rest)) {
        for (const Json& member : context->items) {
            const auto known = declared.find(member.key);
            if (const auto value = scalarOf(member))
                addVariable(member, *value, known == declared.end() ? std::nullopt : std::optional(known->second));
            else if (known != declared.end())
                addCollection(member, known->second);
        }
        std::erase_if(rest.items, [this](const Json& member) { return variablesByKey_.contains(member.key); });
    }
    if (!isObject(rest) || !rest.items.empty())
        importer_.keep(rest, importer_.machine.states[rootState].foreign);
}

// Only the types that an export carries can tell a set from a list, or a table from any other object.
void DeclarationBuilder::addCollection(const Json& member, Variable declared) {
    const bool isTable = declared.type.collection == Collection::Table;
    if (!declared.type.isCollection() || member.kind != (isTable ? Json::Kind::Object : Json::Kind::Array) ||
        !std::ranges::all_of(member.items, [](const Json& item) { return scalarOf(item).has_value(); }))
        return;
    if (json::toJson(member) != json::toJson(contextValueOf(declared, declarations_)))
        declared.initialItems = mapTo<InitialItem>(member.items, [isTable](const Json& item) {
            return InitialItem{isTable ? std::optional(item.key) : std::nullopt, *scalarOf(item)};
        });
    taken_.insert(declared.name);
    variablesByKey_[member.key] = declarations_.variables.size();
    declarations_.variables.push_back(std::move(declared));
}

void DeclarationBuilder::addVariable(const Json& member, const Literal& value, std::optional<Variable> declared) {
    if (declared && canHold(declared->type, value)) {
        taken_.insert(declared->name);
    } else {
        const bool isOnlyAFunction = language::findBuiltIn(member.key) != nullptr &&
                                     !language::isReservedFor(Section::Variables, member.key) &&
                                     std::ranges::count(declarations_.variables, member.key, &Variable::name) == 0;
        declared = Variable{.handle = importer_.machine.newVariableHandle(),
                            .name = isOnlyAFunction ? member.key : freeName(member.key),
                            .type = {valueOf(value).kind()}};
        if (declared->name != member.key) {
            declared->extra.push_back(originKey("key", textOf(member.key)));
            importer_.remark(member,
                             fmt::format("the context's {} is the variable {}", quote(member.key), declared->name));
        }
    }
    if (startOf(*declared, declarations_) != value)
        declared->initial = value;
    variablesByKey_[member.key] = declarations_.variables.size();
    declarations_.variables.push_back(std::move(*declared));
}

std::optional<std::string> DeclarationBuilder::assignment(const Json& member) {
    const auto found = variablesByKey_.find(member.key);
    const auto value = scalarOf(member);
    if (found == variablesByKey_.end() || !value)
        return std::nullopt;
    Variable& variable = declarations_.variables[found->second];
    if (variable.type.isNumber() && valueOf(*value).kind() == TypeKind::Float)
        variable.type = {TypeKind::Float};
    return canHold(variable.type, *value) ? std::optional(variable.name + " = " + literalCode(*value)) : std::nullopt;
}

std::string DeclarationBuilder::call(ImplementationKind role, const Json& reference) {
    Json form = formOf(reference);
    Arguments arguments = takeArguments(form);
    Function function;
    function.parameters = std::move(arguments.parameters);
    std::string& name = functionsBySignature_[signatureOf(role, form, function.parameters)];
    if (name.empty()) {
        name = function.name = freeName(typeOf(form));
        if (role != ImplementationKind::Action)
            function.returns = TypeName{role == ImplementationKind::Guard ? TypeKind::Bool : TypeKind::Float};
        if (role == ImplementationKind::Delay)
            function.note = "In milliseconds.";
        function.extra.push_back(originKey(nameOf(role), form));
        const std::string what = fmt::format("the {} {}", nameOf(role), quote(typeOf(form)));
        if (name != typeOf(form))
            importer_.remark(reference, fmt::format("{} is the host function {}", what, name));
        if (arguments.leavesParams)
            importer_.remark(reference, what + " has params that cannot be arguments; they are kept for export");
        declarations_.functions.push_back(std::move(function));
    }
    return fmt::format("{}({})", name, fmt::join(arguments.codes, ", "));
}

bool DeclarationBuilder::knows(const language::Expr& expression, const std::set<std::string>& locals) const {
    const std::string& name = expression.text;
    const auto isValue = [&] {
        return name == "dt" || name == "eventName" || locals.contains(name) ||
               std::ranges::count(declarations_.variables, name, &Variable::name) > 0 ||
               std::ranges::count(declarations_.enums, name, &Enumeration::name) > 0;
    };
    if ((expression.kind == language::ExprKind::Name && !isValue()) ||
        (expression.kind == language::ExprKind::Call && !taken_.contains(name) &&
         language::findBuiltIn(name) == nullptr))
        return false;
    return std::ranges::all_of(expression.operands,
                               [&](const language::Expr& operand) { return knows(operand, locals); });
}

bool DeclarationBuilder::knows(const language::Block& block) const {
    const std::set<std::string> locals = localsIn(block);
    bool knowsAll = true;
    const auto look = [&](const language::Statement& one) {
        knowsAll = knowsAll && knows(one.target, locals) && knows(one.value, locals);
    };
    language::forEachStatement(block, look);
    return knowsAll;
}

std::string DeclarationBuilder::freeName(std::string_view wanted) {
    const std::string stem = camelCased(wanted);
    std::string name = stem;
    while (!taken_.insert(name).second)
        name = stem + std::to_string(++nameCounts_[stem] + 1);
    return name;
}

} // namespace stateyard::exchange::xstate

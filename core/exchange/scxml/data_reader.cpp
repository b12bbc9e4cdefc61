// Reads <data>, and the machine's own <script>, as variables and functions.
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/script_definitions.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;
using language::ExprKind;

std::optional<Literal> literalIn(const Expr& value) {
    switch (value.kind) {
    case ExprKind::BoolLiteral: return value.number != 0;
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral: return value.number;
    case ExprKind::StringLiteral: return value.text;
    case ExprKind::Negate:
        if (value.operands[0].kind == ExprKind::FloatLiteral)
            return -value.operands[0].number;
        return std::nullopt;
    default: return std::nullopt;
    }
}

TypeName typeOfLiteral(const Expr& value) {
    switch (value.kind) {
    case ExprKind::BoolLiteral: return {TypeKind::Bool};
    case ExprKind::IntLiteral: return {TypeKind::Int};
    case ExprKind::StringLiteral: return {TypeKind::String};
    default: return {TypeKind::Float};
    }
}

// An array, or an object with fixed keys, of plain values that have one type. It gives the enum of a table's keys.
std::optional<Enumeration> readItems(const Expr& literal, Variable& variable) {
    const bool isTable = literal.kind == ExprKind::Record;
    Enumeration keys;
    std::set<TypeKind> kinds;
    for (const Expr& entry : literal.operands) {
        const Expr& item = isTable ? entry.operands[0] : entry;
        const auto value = literalIn(item);
        if (!value || (isTable && (entry.text.empty() || std::ranges::count(keys.values, entry.text) > 0)))
            return std::nullopt;
        if (isTable)
            keys.values.push_back(entry.text);
        variable.initialItems.push_back({isTable ? std::optional(entry.text) : std::nullopt, *value});
        kinds.insert(typeOfLiteral(item).kind);
    }
    if (kinds.contains(TypeKind::Float))
        kinds.erase(TypeKind::Int);
    if (kinds.size() > 1 || (isTable && kinds.empty()))
        return std::nullopt;
    variable.type = {
        kinds.empty() ? TypeKind::Int : *kinds.begin(), {}, isTable ? Collection::Table : Collection::List};
    return keys;
}

class DataReader {
public:
    explicit DataReader(ImportContext& context)
        : context_(context), bindsLate_(attributeOf(context.document.root(), "binding") == "late") {}

    void read(StateHandle state, pugi::xml_node node) {
        if (tagOf(node) == editorInfo)
            return;
        if (tagOf(node) != "data")
            context_.keep(state, node);
        else if (const auto whyNot = declare(state, node))
            context_.keep(state, node, *whyNot);
        else
            context_.dropAttributes(node, {"id", "expr", "src"});
    }

    // Only one that does nothing but define functions and variables.
    void readScript(pugi::xml_node script) {
        const std::string code = textOf(script);
        const auto definitions = definitionsIn(code);
        if (!definitions || definitions->empty() || !script.first_attribute().empty() || !context_.isEcmaScript ||
            hasComment(code) || context_.untranslatable.contains(script))
            return;
        context_.readScripts.insert(script);
        for (const Definition& one : *definitions) {
            const std::string name =
                context_.nameMapping.originalValue(one.name, one.parameters ? Section::Functions : Section::Variables);
            std::optional<std::string> whyNot = "it defines " + quote(name) + " again, or that cannot be a name";
            if (!language::isReservedFor(Section::Variables, name) && seen_.insert(name).second)
                whyNot = one.parameters ? defineFunction(script, name, one)
                                        : declareVariable(rootState, script, name, one.code);
            if (!whyNot && context_.valueless.contains(name) && !context_.definitions.contains(name))
                whyNot = "it defines " + quote(name) + " without a plain value";
            if (whyNot)
                context_.untranslatable.try_emplace(script, *whyNot);
            else if (one.isConstant && !context_.machine.declarations.variables.back().type.isCollection())
                context_.machine.declarations.variables.back().isConstant = true;
        }
    }

    // Computed values are assigned before any other code runs.
    ImportedCode start{{rootState, CodePart::Entry}, {}};

private:
    std::optional<std::string> declare(StateHandle state, pugi::xml_node data) {
        const std::string id = attributeOf(data, "id");
        const std::string code = attributeOf(data, "expr");
        const bool isHostFunction = code.find(hostFunctionMark) != std::string::npos;
        const auto definition = functionIn(code);
        const bool isFunction = isHostFunction || definition;
        const std::string name =
            context_.nameMapping.originalValue(id, isFunction ? Section::Functions : Section::Variables);
        if (!language::isIdentifier(name) || language::isReservedFor(Section::Variables, name))
            return "its id cannot be the name of a variable";
        if (!seen_.insert(name).second) {
            context_.remark(data, "the data id " + quote(name) + " is used twice; only the first is a variable");
            return "";
        }
        if (!attributeOf(data, "src").empty())
            return "the file in 'src' is not loaded";
        if (name != id && !context_.nameMapping.values.knows(id))
            context_.remark(data, quote(id) + " is a reserved word in Stateyard, so it is renamed to " + quote(name));
        if (isFunction)
            return isHostFunction ? declareFunction(name, code) : defineFunction(data, name, *definition);
        const std::string content(trimmed(textOf(data)));
        const auto isContent = [](pugi::xml_node child) {
            return child.type() == pugi::node_element && tagOf(child) != editorInfo;
        };
        if (!data.find_child(isContent).empty() || (!content.empty() && !json::parseJson(content)))
            return "it holds no plain value";
        return declareVariable(state, data, name, code + content);
    }

    std::optional<std::string> declareVariable(StateHandle state, pugi::xml_node data, const std::string& name,
                                               const std::string& code) {
        Variable variable{.handle = context_.machine.newVariableHandle(), .name = name};
        const bool isLate = bindsLate_ && state != rootState;
        if (!code.empty()) {
            auto value = readExpression(context_, code, start.place);
            if (!value)
                return value.error();
            if (value->kind == ExprKind::Record || value->kind == ExprKind::List)
                return declareCollection(state, data, std::move(variable), *value);
            variable.initial = literalIn(*value);
            variable.type = typeOfLiteral(*value);
            if (!variable.initial && (isLate || !readsOnlyVariables(*value)))
                return "its value is computed by foreign code";
            if (!variable.initial)
                assignAtStart(data, name, std::move(*value));
        }
        if (isLate)
            context_.remark(data, quote(name) + " has its value from the start, although the binding is late");
        if (!variable.initial)
            context_.valueless[name] = {state, data};
        declared_.insert(name);
        context_.machine.declarations.variables.push_back(std::move(variable));
        return std::nullopt;
    }

    std::optional<std::string> declareCollection(StateHandle state, pugi::xml_node data, Variable variable,
                                                 const Expr& literal) {
        Declarations& declarations = context_.machine.declarations;
        if (literal.operands.size() > largestListCapacity)
            return "it has more than " + withCommas(largestListCapacity) + " items";
        auto keys = bindsLate_ && state != rootState ? std::nullopt : readItems(literal, variable);
        if (!keys)
            return "it is not an array or an object of plain values of one type";
        if (variable.type.collection == Collection::Table) {
            keys->name = variable.type.keyEnum = variable.name + "Key";
            declarations.enums.push_back(std::move(*keys));
        } else if (variable.initialItems.empty()) {
            context_.valueless[variable.name] = {state, data};
        }
        declared_.insert(variable.name);
        context_.definitions.emplace(variable.name, data);
        declarations.variables.push_back(std::move(variable));
        return std::nullopt;
    }

    std::optional<std::string> defineFunction(pugi::xml_node element, const std::string& name,
                                              const Definition& definition) {
        if (auto known = valueAt(context_.untranslatable, element))
            return known;
        std::vector<Function>& functions = context_.machine.declarations.functions;
        const Place place{DeclarationRef{Section::Functions, functions.size()}, CodePart::Function};
        auto body = readStatements(context_, definition.code, place);
        if (!body)
            return body.error();
        Function& function = functions.emplace_back(Function{.name = name, .body = ""});
        for (const std::string& parameter : *definition.parameters)
            function.parameters.push_back({context_.nameMapping.originalValue(parameter, Section::Variables)});
        context_.definitions.emplace(name, element);
        context_.scripts.push_back({place, {{.translation = std::move(*body)}}});
        return std::nullopt;
    }

    bool readsOnlyVariables(Expr& value) const {
        bool only = true;
        forEachNode(value, [&](const Expr& node) {
            const bool isForeignCall = node.kind == ExprKind::Call && language::findBuiltIn(node.text) == nullptr;
            if (isForeignCall || node.kind == ExprKind::Record || node.kind == ExprKind::Field ||
                (node.kind == ExprKind::Name && !declared_.contains(node.text)))
                only = false;
        });
        return only;
    }

    void assignAtStart(pugi::xml_node data, const std::string& name, Expr value) {
        pugi::xml_document source;
        const pugi::xml_node assign = source.append_child("assign");
        setAttribute(assign, "location", attributeOf(data, "id"));
        setAttribute(assign, "expr", attributeOf(data, "expr"));
        const Expr target{.kind = ExprKind::Name, .text = name};
        start.steps.push_back(
            {.translation = language::Block{{language::StatementKind::Assign, target, std::move(value)}},
             .source = {Dialect::Scxml, "", markupOf(assign)},
             .line = context_.document.lineOf(data)});
    }

    // (function (a, b) { /* mark */ return 0; })
    std::optional<std::string> declareFunction(const std::string& name, const std::string& code) {
        const std::size_t mark = code.find(hostFunctionMark);
        Function function{.name = name};
        const std::string_view head = trimmed(std::string_view(code).substr(0, mark));
        if (head.empty() || head.find('{') != head.size() - 1)
            return "it is a function";
        for (const language::Token& token : language::tokenize(head)) {
            if (token.kind == language::TokenKind::Name && token.text != "function")
                function.parameters.push_back({token.text});
        }
        const std::vector<language::Token> body = language::tokenize(code.substr(mark));
        const bool returns = body.size() == 5 && body[0].isWord("return");
        if (!returns && body.size() != 2)
            return "it is a function";
        if (returns) {
            const auto result =
                readExpression(context_, code.substr(mark + body[1].span.offset, body[1].span.length), start.place);
            if (!result || !literalIn(*result))
                return "it is a function";
            function.returns = typeOfLiteral(*result);
        }
        context_.machine.declarations.functions.push_back(std::move(function));
        return std::nullopt;
    }

    ImportContext& context_;
    bool bindsLate_;
    std::set<std::string> seen_;
    std::set<std::string> declared_;
};

} // namespace

void readData(ImportContext& context) {
    DataReader reader(context);
    for (const auto& [state, element] : context.states) {
        for (const pugi::xml_node model : element.children("datamodel")) {
            context.dropAttributes(model, {});
            for (const pugi::xml_node node : model.children())
                reader.read(state, node);
        }
    }
    for (const pugi::xml_node script : context.document.root().children("script"))
        reader.readScript(script);
    context.scripts.push_back(std::move(reader.start));
}

} // namespace stateyard::exchange::scxml

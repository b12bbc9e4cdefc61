// Reads <data> as variables, and as the host functions that an export wrote there.
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"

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

    // Computed values are assigned before any other code runs.
    ImportedCode start{{rootState, CodePart::Entry}, {}};

private:
    std::optional<std::string> declare(StateHandle state, pugi::xml_node data) {
        const std::string id = attributeOf(data, "id");
        const std::string code = attributeOf(data, "expr");
        const bool isFunction = code.find(hostFunctionMark) != std::string::npos;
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
            return declareFunction(name, code);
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
            if (value->kind == ExprKind::Record)
                return "it holds no plain value";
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
    context.scripts.push_back(std::move(reader.start));
}

} // namespace stateyard::exchange::scxml

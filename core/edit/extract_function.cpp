#include "core/edit/extract_function.h"

#include "core/compile/context.h"
#include "core/edit/code_tokens.h"
#include "core/edit/locals.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/language/parser.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::edit {
namespace {

using language::Expr;
using language::ExprKind;

std::string selectedIn(std::string_view code, const Place& selection) {
    return std::string(code.substr(selection.span.offset, selection.span.length));
}

// Its nodes in order, without their places. Nothing if the code does not parse.
std::optional<std::vector<std::pair<std::string, std::size_t>>> shapeOf(std::string_view code, CodePart part) {
    std::vector<std::pair<std::string, std::size_t>> shape;
    const auto add = [&shape](const Expr& node) { shape.emplace_back(node.text, node.operands.size()); };
    const auto from = [&](const auto& tree) {
        if (tree)
            language::forEachExpr(*tree, add);
        return tree ? std::optional(shape) : std::nullopt;
    };
    return isExpression(part) ? from(language::parseExpression(code)) : from(language::parseBlock(code, part));
}

TypeName typeNameOf(ValueType type, const vm::Tables& tables) {
    return {type.kind, type.kind == TypeKind::Enum ? tables.enumerations[type.enumeration].name : ""};
}

// By the offset of the name, literal or operator. A conversion has the span of what it converts, and comes first.
std::map<std::uint32_t, Expr> checkedNodesAt(const compile::Context& context, const Place& place) {
    std::map<std::uint32_t, Expr> nodes;
    for (const compile::ParsedCode& code : context.code) {
        if (code.place.element != place.element || code.place.part != place.part)
            continue;
        compile::forEachExpr(code, [&nodes](const Expr& node) {
            const auto [known, isNew] = nodes.try_emplace(node.span.offset, Expr{.kind = node.kind, .type = node.type});
            if (const ExprKind outer = known->second.kind;
                outer == ExprKind::ToFloat || outer == ExprKind::EnumToString)
                known->second = {.kind = node.kind, .type = node.type};
        });
    }
    return nodes;
}

std::optional<std::string> firstErrorIn(const compile::Context& context, const std::vector<Element>& elements) {
    const auto found = std::ranges::find_if(context.problems, [&](const Problem& problem) {
        return problem.severity == Severity::Error && std::ranges::count(elements, problem.place.element) > 0;
    });
    return found == context.problems.end() ? std::nullopt : std::optional(found->message);
}

Extraction extractionFrom(const compile::Context& context, const Place& selection, const std::string& name) {
    const Machine& machine = context.machine;
    const std::string code = selectedIn(codeAt(machine, selection), selection);
    std::map<std::uint32_t, Expr> nodes = checkedNodesAt(context, selection);
    const auto typeAt = [&](Span span) {
        return typeNameOf(nodes[selection.span.offset + span.offset].type, context.tables);
    };
    Extraction made{{.name = name, .returns = typeAt(language::parseExpression(code)->span)}, {}};

    const std::vector<language::Token> tokens = language::tokenize(code);
    std::vector<std::string> arguments;
    std::map<std::size_t, std::string> replaced; // by token
    for (std::size_t position = 0; position < tokens.size(); ++position) {
        const language::Token& token = tokens[position];
        const bool isField = namesField(tokens, position);
        if (!isField && nodes[selection.span.offset + token.span.offset].kind != ExprKind::Local)
            continue;
        const std::string argument = isField ? "event." + token.text : token.text;
        const auto known = static_cast<std::size_t>(std::ranges::find(arguments, argument) - arguments.begin());
        if (known == arguments.size()) {
            std::string parameter = token.text;
            while (isField && (whyNotName(machine, {Section::Variables, ""}, parameter) ||
                               isLocalAt(machine, selection, parameter)))
                parameter += "Given";
            made.function.parameters.push_back({parameter, typeAt(token.span)});
            arguments.push_back(argument);
        }
        if (isField)
            replaced.insert({{position - 2, ""}, {position - 1, ""}, {position, made.function.parameters[known].name}});
    }
    // A function looks for states from the top of the machine.
    for (const language::Token& literal : stateLiteralsIn(code)) {
        if (const auto state = context.names.find(literal.text, scopeOf(machine, selection.element)))
            replaced[static_cast<std::size_t>(std::ranges::find(tokens, literal.span, &language::Token::span) -
                                              tokens.begin())] = context.names.spell(*state, rootState);
    }
    const std::string body =
        rewritten(code, [&](const auto&, std::size_t position) { return valueAt(replaced, position); });
    made.function.body = "return " + std::string(trimmed(body));
    made.call = name + "(" + join(arguments, ", ") + ")";
    return made;
}

} // namespace

bool isWholeExpression(std::string_view code, const Place& selection) {
    if (selection.span.offset + selection.span.length > code.size() || selection.part == CodePart::Stage)
        return false;
    const std::string selected = selectedIn(code, selection);
    const auto alone = language::parseExpression(selected);
    // Part of a name or of a number is not worth a function, and nor is all of one.
    if (!alone || (alone->operands.empty() && alone->kind != ExprKind::Call))
        return false;
    const auto shape = shapeOf(code, selection.part);
    return shape &&
           shape == shapeOf(std::string(code).replace(selection.span.offset, selected.size(), "(" + selected + ")"),
                            selection.part);
}

Expected<Extraction, std::string> planExtraction(const Machine& machine, const Place& selection,
                                                 const std::string& name) {
    if (name.empty())
        return std::string("Type a name for the function.");
    if (auto refusal = whyNotName(machine, {Section::Functions, ""}, name))
        return *refusal;
    if (symbolsUsed(machine).contains({Section::Functions, name}))
        return "The code already calls a function " + quote(name) + ".";
    if (!isWholeExpression(codeAt(machine, selection), selection))
        return std::string("Select a whole expression.");
    compile::Context before(machine);
    compile::analyse(before);
    if (const auto error = firstErrorIn(before, {selection.element}))
        return "First fix this error: " + *error;

    Extraction extraction = extractionFrom(before, selection, name);
    Machine tried = machine;
    makeEdit(tried, [&](Draft& draft) { extractFunction(draft, selection, extraction); });
    compile::Context after(tried);
    compile::analyse(after);
    if (const auto error = firstErrorIn(
            after, {selection.element, DeclarationRef{Section::Functions, machine.declarations.functions.size()}}))
        return "This cannot be a function: " + *error;
    return extraction;
}

void extractFunction(Draft& draft, const Place& selection, const Extraction& extraction) {
    const Machine& machine = draft.machine();
    const std::string selected = selectedIn(codeAt(machine, selection), selection);
    const std::string_view expression = trimmed(selected);
    editCode(draft, selection)
        .replace(selection.span.offset + selected.find(expression), expression.size(), extraction.call);
    const bool meansTheSameEverywhere = extraction.function.parameters.empty() && stateLiteralsIn(expression).empty();
    for (const Place& place : allCode(machine)) {
        if (meansTheSameEverywhere && isExpression(place.part) && place.part != CodePart::Stage &&
            trimmed(codeAt(machine, place)) == expression)
            editCode(draft, place) = extraction.call;
    }
    draft.declarations().functions.push_back(extraction.function);
}

} // namespace stateyard::edit

// Reads executable content: assign, if, foreach, raise, send, cancel, log and script.
#include "core/exchange/common/statement_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/script_reader.h"
#include "core/language/lexer.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::exchange::scxml {
namespace {

using language::Expr;

// Each <elseif> counts, since it nests in the language.
constexpr std::size_t deepestBranch = 100;

using Translation = Expected<language::Block, std::string>;
using AllowedParts = std::vector<std::string_view>;

language::Block callOf(std::string function, std::vector<Expr> arguments) {
    return {{.kind = language::StatementKind::Call,
             .value = operation(language::ExprKind::Call, std::move(function), std::move(arguments))}};
}

// An attribute or a child that the translation would not account for.
std::optional<std::string> unknownPartOf(pugi::xml_node element, const AllowedParts& parts) {
    const auto isAllowed = [&parts](std::string_view name) { return std::ranges::count(parts, name) > 0; };
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (!isAllowed(attribute.name()) && !trimmed(attribute.value()).empty())
            return "it has " + quote(attribute.name());
    }
    for (const pugi::xml_node child : element.children()) {
        if (child.type() == pugi::node_element && tagOf(child) != editorInfo && !isAllowed(tagOf(child)))
            return "it holds <" + std::string(child.name()) + ">";
    }
    if (!trimmed(textOf(element)).empty() && !isAllowed("#text"))
        return "it holds text";
    return std::nullopt;
}

class ContentReader {
public:
    ContentReader(ImportContext& context, const Place& place) : context_(context), place_(place) {}

    std::vector<CodeFragment> steps(const std::vector<pugi::xml_node>& nodes, std::size_t depth) {
        std::vector<CodeFragment> all;
        for (const pugi::xml_node node : nodes) {
            if (node.type() != pugi::node_element)
                context_.keep(scopeOf(context_.machine, place_.element), node);
            else if (tagOf(node) == "if" && isPlainIf(node, depth))
                all.push_back(branches(node, node.first_child(), depth + 1));
            else if (tagOf(node) != editorInfo)
                all.push_back(statement(node, depth));
        }
        return all;
    }

private:
    static bool startsBranch(pugi::xml_node node) { return tagOf(node) == "elseif" || tagOf(node) == "else"; }

    static bool isPlainIf(pugi::xml_node element, std::size_t depth) {
        bool hasElse = false;
        for (const pugi::xml_node child : element.children()) {
            if (!startsBranch(child))
                continue;
            if (hasElse || unknownPartOf(child, {"cond"}))
                return false;
            hasElse = tagOf(child) == "else";
            ++depth;
        }
        return depth < deepestBranch;
    }

    // `head` is the <if> or an <elseif>, and `next` the first node of its branch.
    CodeFragment branches(pugi::xml_node head, pugi::xml_node next, std::size_t depth) {
        const auto branch = [&] {
            std::vector<pugi::xml_node> nodes;
            for (; !next.empty() && !startsBranch(next); next = next.next_sibling())
                nodes.push_back(next);
            return steps(nodes, depth);
        };
        context_.dropAttributes(head, {"cond"});
        CodeFragment step = conditionStep(context_, head, place_);
        step.then = branch();
        if (tagOf(next) == "elseif") {
            step.otherwise.push_back(branches(next, next.next_sibling(), depth + 1));
        } else if (!next.empty()) {
            next = next.next_sibling();
            step.otherwise = branch();
        }
        return step;
    }

    CodeFragment statement(pugi::xml_node element, std::size_t depth) {
        CodeFragment step{.source = {Dialect::Scxml, "", markupOf(element)}, .line = context_.document.lineOf(element)};
        if (auto block = tagOf(element) == "foreach" ? loop(element, depth + 1) : translate(element))
            step.translation = std::move(*block);
        else
            step.whyForeign = block.error();
        return step;
    }

    // It is translated whole, or not at all.
    Translation loop(pugi::xml_node element, std::size_t depth) {
        const std::string array = attributeOf(element, "array");
        const std::string item = attributeOf(element, "item");
        const std::string index = attributeOf(element, "index");
        const auto isPlain = [](pugi::xml_node node) {
            return node.type() == pugi::node_element || node.type() == pugi::node_pcdata ||
                   node.type() == pugi::node_cdata;
        };
        if (!language::isIdentifier(array) || !language::isIdentifier(item) ||
            (!index.empty() && !language::isIdentifier(index)) || depth >= deepestBranch)
            return std::string("it does not go through a plain array");
        if (!std::ranges::all_of(descendantsOf(element), isPlain))
            return std::string("a translation would lose its comments");
        const std::vector<Variable>& variables = context_.machine.declarations.variables;
        const char* const declares = std::ranges::count(variables, item, &Variable::name) > 0 ? "" : "const ";
        auto block = readStatements(context_,
                                    index.empty() && *declares != 0
                                        ? fmt::format("for (const {} of {}) {{}}", item, array)
                                        : fmt::format("for (let {0} = 0; {0} < {1}.length; {0}++) {2}{3} = {1}[{0}]",
                                                      index.empty() ? item + "Index" : index, array, declares, item),
                                    place_);
        if (!block)
            return block;
        const std::vector<CodeFragment> inside = steps(childrenOf(element), depth);
        std::optional<std::string> whyNot;
        forEachStep(inside, [&whyNot](const CodeFragment& step) {
            if (!step.translation && !whyNot)
                whyNot = step.whyForeign;
        });
        if (whyNot)
            return *whyNot;
        const language::Block body = blockOf(inside);
        if (mayChange(context_, body, array, Change::Any))
            return std::string("it goes through a copy of an array that it may change");
        std::ranges::copy(body, std::back_inserter(block->front().then));
        return block;
    }

    Translation translate(pugi::xml_node element) const {
        struct Rule {
            std::string_view tag;
            AllowedParts parts;
            Translation (ContentReader::*read)(pugi::xml_node) const;
        };
        static const std::array<Rule, 6> rules{{
            {"assign", {"location", "expr", "#text"}, &ContentReader::assign},
            {"raise", {"event"}, &ContentReader::raise},
            {"send",
             {"event", "eventexpr", "target", "type", "id", "delay", "delayexpr", "namelist", "param"},
             &ContentReader::send},
            {"cancel", {"sendid"}, &ContentReader::cancel},
            {"log", {"label", "expr"}, &ContentReader::log},
            {"script", {"#text"}, &ContentReader::script},
        }};
        const auto* const rule = std::ranges::find(rules, tagOf(element), &Rule::tag);
        if (rule == rules.end())
            return std::string();
        if (const auto unknown = unknownPartOf(element, rule->parts))
            return *unknown;
        return (this->*rule->read)(element);
    }

    Expected<Expr, std::string> expression(std::string_view code) const {
        return readExpression(context_, code, place_);
    }

    Translation assign(pugi::xml_node element) const {
        const auto target = expression(attributeOf(element, "location"));
        if (!target || (target->kind != language::ExprKind::Name && target->kind != language::ExprKind::Index &&
                        target->kind != language::ExprKind::Member))
            return std::string("it does not assign to a plain variable");
        const std::string content = textOf(element);
        // Content is a value in JSON, or else plain text, and never code.
        if (!trimmed(content).empty() && !json::parseJson(content))
            return std::string("it holds text");
        const auto value = expression(attributeOf(element, "expr") + content);
        if (!value)
            return value.error();
        return language::Block{{.kind = language::StatementKind::Assign, .target = *target, .value = *value}};
    }

    Translation raise(pugi::xml_node element) const {
        return callOf("raise", {textLiteral(context_.nameMapping.originalEvent(attributeOf(element, "event")))});
    }

    Translation send(pugi::xml_node element) const {
        const std::string type = attributeOf(element, "type");
        const std::string target = attributeOf(element, "target");
        const bool isRaised = target == "#_internal";
        const bool isEmitted = target == "#_parent";
        if ((!target.empty() && !isRaised && !isEmitted) ||
            (!type.empty() && type != "scxml" && type != "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"))
            return std::string("it sends to a target outside the machine");
        const auto name = expression(quotedOrComputed(element, "event", "eventexpr"));
        if (!name || name->kind != language::ExprKind::StringLiteral)
            return std::string("the event's name is computed");
        std::vector<Expr> arguments{textLiteral(context_.nameMapping.originalEvent(name->text))};
        const auto record = fields(element);
        if (!record)
            return record.error();
        if (!record->operands.empty())
            arguments.push_back(*record);
        if (const std::string code = quotedOrComputed(element, "delay", "delayexpr"); !code.empty()) {
            const auto delay = readDelay(context_, code, place_);
            if (!delay)
                return delay.error();
            arguments.push_back(*delay);
            if (const std::string id = attributeOf(element, "id"); !id.empty())
                arguments.push_back(textLiteral(id));
        }
        if (isEmitted) {
            language::Block call = callOf("emit", std::move(arguments));
            // Marked as the built-in, since a script's own emit() is not.
            call.front().value.symbol = 1;
            return call;
        }
        return callOf(isRaised ? "raise" : "send", std::move(arguments));
    }

    static std::string quotedOrComputed(pugi::xml_node element, const char* plain, const char* computed) {
        const std::string text = attributeOf(element, plain);
        return text.empty() ? attributeOf(element, computed) : language::stringLiteral(text);
    }

    Expected<Expr, std::string> fields(pugi::xml_node element) const {
        std::vector<std::pair<std::string, std::string>> given;
        for (const std::string& name : wordsOf(attributeOf(element, "namelist")))
            given.emplace_back(name, name);
        for (const pugi::xml_node param : element.children("param")) {
            if (const auto unknown = unknownPartOf(param, {"name", "expr", "location"}))
                return *unknown;
            given.emplace_back(attributeOf(param, "name"), attributeOf(param, "expr") + attributeOf(param, "location"));
        }
        Expr record{.kind = language::ExprKind::Record};
        for (const auto& [name, code] : given) {
            const auto value = expression(code);
            if (!value)
                return value.error();
            if (!language::isIdentifier(name))
                return quote(name) + " cannot be the name of a field";
            record.operands.push_back(
                operation(language::ExprKind::RecordField, context_.nameMapping.fields.original(name), {*value}));
        }
        return record;
    }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is one of the rules
    Translation cancel(pugi::xml_node element) const {
        return callOf("cancel", {textLiteral(attributeOf(element, "sendid"))});
    }

    Translation log(pugi::xml_node element) const {
        const std::string label = element.attribute("label").value();
        const std::string code = attributeOf(element, "expr");
        std::vector<Expr> arguments;
        if (!label.empty())
            arguments.push_back(textLiteral(code.empty() ? label : label + ":"));
        if (!code.empty()) {
            const auto value = expression(code);
            if (!value)
                return value.error();
            arguments.push_back(*value);
        }
        return callOf("log", std::move(arguments));
    }

    Translation script(pugi::xml_node element) const { return readStatements(context_, textOf(element), place_); }

    ImportContext& context_;
    const Place& place_;
};

} // namespace

std::vector<CodeFragment> readContent(ImportContext& context, pugi::xml_node element, const Place& place) {
    return ContentReader(context, place).steps(childrenOf(element), 0);
}

} // namespace stateyard::exchange::scxml

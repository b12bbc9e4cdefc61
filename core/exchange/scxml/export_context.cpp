#include "core/exchange/scxml/export_context.h"

#include "core/exchange/common/statement_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/language/built_ins.h"
#include "core/support/text.h"

namespace stateyard::exchange::scxml {
namespace {

bool holdsForeignCode(const compile::Context& compiler) {
    bool found = false;
    for (const compile::ParsedCode& code : compiler.code)
        compile::forEachExpr(
            code, [&found](const language::Expr& node) { found = found || node.kind == language::ExprKind::Foreign; });
    return found || std::ranges::any_of(compiler.machine.subtree(), [&compiler](StateHandle state) {
               return std::ranges::any_of(compiler.machine[state].foreign, &Foreign::isCode);
           });
}

// The leading statements that give variables their first values, in the order declared and from earlier ones alone.
std::size_t countComputedData(const language::Block& entry, const std::vector<Variable>& variables) {
    auto next = variables.begin();
    for (const language::Statement& statement : entry) {
        next = std::ranges::find(next, variables.end(), statement.target.text, &Variable::name);
        bool isData = statement.kind == language::StatementKind::Assign &&
                      statement.target.kind == language::ExprKind::Name && next != variables.end() && !next->initial &&
                      !next->type.isCollection();
        const auto check = [&](const language::Expr& node) {
            const bool isBuiltIn = node.text != "In" && language::findBuiltIn(node.text) != nullptr;
            if (node.kind == language::ExprKind::Foreign || node.kind == language::ExprKind::Field ||
                (node.kind == language::ExprKind::Call && !isBuiltIn) ||
                (node.kind == language::ExprKind::Name &&
                 std::ranges::count(variables.begin(), next, node.text, &Variable::name) == 0))
                isData = false;
        };
        language::forEachExpr(statement.value, check);
        if (!isData)
            return &statement - entry.data();
        ++next;
    }
    return entry.size();
}

bool isAttributeName(const std::string& name) {
    pugi::xml_document probe;
    return probe.load_string(("<a " + name + "=''/>").c_str()) && probe.first_child().first_attribute().name() == name;
}

} // namespace

ExportContext::ExportContext(const compile::Context& parsed)
    : compiler(parsed), machine(parsed.machine), hasForeignCode(holdsForeignCode(parsed)) {
    nameMapping = NameMapping(machine, hasForeignCode);
    for (const compile::ParsedCode& code : parsed.code) {
        code_[{code.place.element, code.place.part}] = &code;
        hasOwnEvents = hasOwnEvents || code.place.part == CodePart::Delay || code.place.part == CodePart::Update;
    }
    for (const Foreign& part : machine[rootState].foreign) {
        // Only foreign code needs it, and few engines have any but ECMAScript.
        if (hasForeignCode && part.dialect == Dialect::Scxml && part.key == "datamodel")
            dataModel = part.text;
    }
    if (const language::Block* entry = blockAt({rootState, CodePart::Entry})) {
        const std::size_t count = hasForeignCode ? countComputedData(*entry, machine.declarations.variables) : 0;
        computedData = std::span(*entry).first(count);
        machineEntry = std::span(*entry).subspan(count);
    }
}

const language::Block* ExportContext::blockAt(const Place& place) const {
    const auto found = code_.find({place.element, place.part});
    return found == code_.end() ? nullptr : std::get_if<language::Block>(&found->second->tree);
}

const language::Expr* ExportContext::expressionAt(const Place& place) const {
    const auto found = code_.find({place.element, place.part});
    return found == code_.end() ? nullptr : std::get_if<language::Expr>(&found->second->tree);
}

ScriptDialect ExportContext::wordsAt(const Place& place) const {
    const auto* transition = std::get_if<TransitionHandle>(&place.element);
    const bool hasEvent = transition != nullptr && std::holds_alternative<OnEvents>(machine[*transition].trigger);
    const bool isUpdate = place.part == CodePart::Update;
    const StateHandle scope = scopeOf(machine, place.element);
    const auto name = [=, this](const std::string& word) {
        if (word == "dt")
            return std::string(isUpdate ? "_event.data.dt" : dtOrZero);
        if (word == "eventName")
            return std::string(hasEvent ? "_event.name" : eventNameOrNothing);
        return nameMapping.values.written(word);
    };
    ScriptDialect words{
        .name = name,
        .field = [this](const std::string& field) { return "_event.data." + nameMapping.fields.written(field); },
        .inState =
            [=, this](const std::string& state) { return "In('" + idOf(compiler.names.resolve(state, scope)) + "')"; },
        .function = name,
        .declarations = &machine.declarations,
        .hasStrictEquality = dataModel.empty()};
    const language::Block* block = blockAt(place);
    std::span<const Field> parameters;
    if (place.part == CodePart::Function)
        parameters = machine.declarations.functions[std::get<DeclarationRef>(place.element).position].parameters;
    return withLocals(
        std::move(words), block != nullptr ? *block : language::Block(), parameters,
        [this](const std::string& local) { return isTakenInScripts(local) || nameMapping.values.knows(local); });
}

std::set<std::size_t> ExportContext::engineCallsIn(const language::Expr& expression) const {
    std::set<std::size_t> calls;
    const auto add = [&](const language::Expr& node) {
        if (const auto found = engineCallsByFunction.find(node.text);
            node.kind == language::ExprKind::Call && found != engineCallsByFunction.end())
            calls.insert(found->second.begin(), found->second.end());
    };
    language::forEachExpr(expression, add);
    return calls;
}

std::string ExportContext::idOf(const StateRef& state) const {
    if (const auto* handle = std::get_if<StateHandle>(&state))
        return nameMapping.idOf(*handle);
    return legalId(std::get<std::string>(state));
}

std::string ExportContext::idsOf(const std::vector<StateRef>& states) const {
    return join(states, " ", [this](const StateRef& state) { return idOf(state); });
}

void ExportContext::noteLoss(std::string what) {
    if (std::ranges::count(losses, what) == 0)
        losses.push_back(std::move(what));
}

void writeMarkup(ExportContext& context, pugi::xml_node parent, const std::string& markup) {
    pugi::xml_document fragment;
    if (!fragment.load_buffer(markup.data(), markup.size(),
                              (parseOptions | pugi::parse_fragment) & ~pugi::parse_doctype, pugi::encoding_utf8)) {
        context.noteLoss("foreign code that is not well-formed XML is left out: " + excerptOf(markup));
        return;
    }
    const bool canHoldData = isState(parent) || parent.parent() == parent.root();
    for (const pugi::xml_node node : fragment.children())
        (canHoldData && tagOf(node) == "data" ? dataModelOf(parent) : parent).append_copy(node);
}

void writeForeignParts(ExportContext& context, pugi::xml_node element, const std::vector<Foreign>& parts) {
    for (const Foreign& part : parts) {
        if (part.dialect != Dialect::Scxml)
            context.noteLoss("a part imported from XState cannot be translated, and is left out: " +
                             excerptOf(part.shown()));
        else if (part.key.empty())
            writeMarkup(context, element, part.text);
        else if (!isAttributeName(part.key))
            context.noteLoss(quote(part.key) + " cannot be the name of an attribute, and is left out");
        else if (element.attribute(part.key.c_str()).empty())
            setAttribute(element, part.key.c_str(), part.text);
    }
}

pugi::xml_node dataModelOf(pugi::xml_node state) {
    const pugi::xml_node present = state.child("datamodel");
    return present.empty() ? state.prepend_child("datamodel") : present;
}

} // namespace stateyard::exchange::scxml

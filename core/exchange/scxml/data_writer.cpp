// Writes variables, functions and helpers as <data>.
#include "core/exchange/common/script_helpers.h"
#include "core/exchange/common/statement_writer.h"
#include "core/exchange/scxml/constants.h"
#include "core/exchange/scxml/export_context.h"

#include <fmt/format.h>

namespace stateyard::exchange::scxml {
namespace {

std::string standInFor(const Function& function, const Declarations& declarations) {
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (std::size_t position = 1; position <= function.parameters.size(); ++position)
        parameters.push_back(fmt::format("argument{}", position));
    std::string result;
    if (function.returns)
        result = " return " + startScriptOf({.name = {}, .type = *function.returns}, declarations) + ";";
    return fmt::format("(function ({}) {{ {}{} }})", fmt::join(parameters, ", "), hostFunctionMark, result);
}

std::string ownFunctionScript(ExportContext& context, const Function& function, const Place& place) {
    const ScriptDialect words = context.wordsAt(place);
    const auto list = [&](const language::Expr& call) {
        context.engineCallsByFunction[function.name].insert(context.engineCalls.size());
        return listEngineCall(context, call, words);
    };
    const language::Block* body = context.blockAt(place);
    return "(" + functionScriptOf(function, body != nullptr ? *body : language::Block(), words, list, 0) + ")";
}

void addEngineCallsOfCalled(ExportContext& context) {
    for (bool hasGrown = !context.engineCalls.empty(); std::exchange(hasGrown, false);) {
        for (const compile::ParsedCode& code : context.compiler.code) {
            if (code.place.part != CodePart::Function)
                continue;
            const std::size_t position = std::get<DeclarationRef>(code.place.element).position;
            std::set<std::size_t>& own =
                context.engineCallsByFunction[context.machine.declarations.functions[position].name];
            const std::size_t before = own.size();
            const auto add = [&](const language::Statement& one) {
                own.merge(context.engineCallsIn(one.target));
                own.merge(context.engineCallsIn(one.value));
            };
            language::forEachStatement(std::get<language::Block>(code.tree), add);
            hasGrown = hasGrown || own.size() > before;
        }
    }
}

} // namespace

void addData(pugi::xml_node root, std::string_view id, std::string_view value) {
    const pugi::xml_node data = dataModelOf(root).append_child("data");
    setAttribute(data, "id", id);
    setAttribute(data, "expr", value);
}

void writeData(ExportContext& context, pugi::xml_node root) {
    const Declarations& declarations = context.machine.declarations;
    const Renaming& names = context.nameMapping.values;
    auto computed = context.computedData.begin();
    for (const Variable& variable : declarations.variables) {
        const bool isComputed = computed != context.computedData.end() && computed->target.text == variable.name;
        addData(root, names.written(variable.name),
                isComputed ? storedScriptOf(computed++->value, &variable, context.wordsAt({rootState, CodePart::Entry}))
                           : startScriptOf(variable, declarations));
    }
    for (std::size_t position = 0; position < declarations.functions.size(); ++position) {
        const Function& function = declarations.functions[position];
        const Place place{DeclarationRef{Section::Functions, position}, CodePart::Function};
        addData(root, names.written(function.name),
                function.body ? ownFunctionScript(context, function, place) : standInFor(function, declarations));
    }
    addEngineCallsOfCalled(context);
}

void writeHelpers(pugi::xml_node root) {
    std::string scripts;
    for (const pugi::xml_node node : descendantsOf(root)) {
        scripts += node.value();
        for (const pugi::xml_attribute attribute : node.attributes())
            scripts += attribute.value();
    }
    std::vector<ScriptHelper> all{
        {takesFunction, takesScript}, {drawnVariable, "null"}, {callsVariable, "[]"}, {callVariable, "null"}};
    all.insert(all.end(), scriptHelpers.begin(), scriptHelpers.end());
    for (const ScriptHelper& helper : all) {
        if (scripts.find(helper.name) == std::string::npos)
            continue;
        addData(root, helper.name, helper.script);
        scripts += helper.script;
    }
}

} // namespace stateyard::exchange::scxml

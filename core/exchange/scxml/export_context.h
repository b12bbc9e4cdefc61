// The state of an SCXML export, and the functions that write its parts.
#pragma once

#include "core/compile/context.h"
#include "core/exchange/common/script_writer.h"
#include "core/exchange/scxml/document.h"
#include "core/exchange/scxml/name_mapping.h"
#include "runtime/vm/unicode.h"

#include <set>

namespace stateyard::exchange::scxml {

struct ExportContext {
    // `parsed` has been through `parseCode`.
    explicit ExportContext(const compile::Context& parsed);

    // Null where there is no code.
    const language::Block* blockAt(const Place& place) const;
    const language::Expr* expressionAt(const Place& place) const;
    ScriptDialect wordsAt(const Place& place) const;
    // Those of the functions that it calls too. Each is numbered by its place in `engineCalls`.
    std::set<std::size_t> engineCallsIn(const language::Expr& expression) const;
    std::string idOf(const StateRef& state) const;
    std::string idsOf(const std::vector<StateRef>& states) const;
    void noteLoss(std::string what);

    const compile::Context& compiler;
    const Machine& machine;
    NameMapping nameMapping;
    // Another data model than ECMAScript, if the machine was imported with one.
    std::string dataModel;
    std::vector<std::string> losses;
    // The elements that name each id of a delayed event.
    std::map<std::string, std::vector<pugi::xml_node>> sends;
    std::map<std::string, std::vector<pugi::xml_node>> cancels;
    bool hasForeignCode;
    // The machine's entry code, in two parts. The first goes into <data>, where foreign data and scripts can read it.
    std::span<const language::Statement> computedData;
    std::span<const language::Statement> machineEntry;
    bool hasOwnEvents = false; // for timers or update code
    int timers = 0;
    int weights = 0;
    // Every raise, send, cancel and log in the machine's own functions, and then in the scripts written so far.
    std::vector<language::Expr> engineCalls;
    std::map<std::string, std::set<std::size_t>, vm::NameOrder> engineCallsByFunction;

private:
    std::map<std::pair<Element, CodePart>, const compile::ParsedCode*> code_;
};

void writeContent(ExportContext& context, pugi::xml_node parent, const Place& place);
void writeDelay(pugi::xml_node send, const language::Expr& seconds, const ScriptDialect& words);
// Gives each <send> an id of its own, as XML demands, and has each <cancel> name them all.
void assignSendIds(ExportContext& context);

// Puts back an element or a comment.
void writeMarkup(ExportContext& context, pugi::xml_node parent, const std::string& markup);
void writeForeignParts(ExportContext& context, pugi::xml_node element, const std::vector<Foreign>& parts);

// The JavaScript that lists an engine call for later.
std::string listEngineCall(ExportContext& context, language::Expr call, const ScriptDialect& words);
// Variables and functions. This comes before any code is written.
void writeData(ExportContext& context, pugi::xml_node root);
// The helpers that the file uses. This comes after all the code is written.
void writeHelpers(pugi::xml_node root);
void addData(pugi::xml_node root, std::string_view id, std::string_view value);
void writeTransitions(ExportContext& context, pugi::xml_node element, StateHandle source);
void prependCondition(pugi::xml_node transition, std::string_view first);
void writeStates(ExportContext& context, pugi::xml_node root);
// What another engine would do otherwise, beyond what the writers have noted.
void noteDifferences(ExportContext& context);

// The <datamodel> of a state, made if need be.
pugi::xml_node dataModelOf(pugi::xml_node state);

} // namespace stateyard::exchange::scxml

// An export in progress, and its parts.
#pragma once

#include "core/compile/build.h"
#include "core/exchange/script_writer.h"
#include "core/exchange/scxml/document.h"
#include "core/exchange/scxml/spellings.h"

namespace stateyard::scxml {

struct Writing {
    // `parsed` has been through `parseCode`.
    explicit Writing(const Build& parsed);

    // Null where there is no code.
    const Block* blockAt(const Place& place) const;
    const Expr* expressionAt(const Place& place) const;
    ScriptWords wordsAt(const Place& place) const;
    std::string idOf(const StateRef& state) const;
    std::string idsOf(const std::vector<StateRef>& states) const;
    void lose(std::string what);

    const Build& build;
    const Machine& machine;
    Spellings spellings;
    // Another data model than ECMAScript, if the machine was imported with one.
    std::string dataModel;
    std::vector<std::string> losses;
    // The elements that name each id of a delayed event.
    std::map<std::string, std::vector<pugi::xml_node>> sends;
    std::map<std::string, std::vector<pugi::xml_node>> cancels;
    bool hasForeignCode;
    // The machine's entry code, in two parts. The first goes into <data>, where foreign data and scripts can read it.
    std::span<const Statement> computedData;
    std::span<const Statement> machineEntry;
    bool hasOwnEvents = false; // for timers or update code
    int timers = 0;

private:
    std::map<std::pair<Element, CodePart>, const ParsedCode*> code_;
};

void writeContent(Writing& writing, pugi::xml_node parent, const Place& place);
void writeDelay(pugi::xml_node send, const Expr& seconds, const ScriptWords& words);
// Gives each <send> an id of its own, as XML demands, and has each <cancel> name them all.
void settleSendIds(Writing& writing);

// Puts back an element or a comment.
void writeMarkup(Writing& writing, pugi::xml_node parent, const std::string& markup);
void writeForeignParts(Writing& writing, pugi::xml_node element, const std::vector<Foreign>& parts);

void writeData(Writing& writing, pugi::xml_node root);
void writeTransitions(Writing& writing, pugi::xml_node element, StateHandle source);
void prependCondition(pugi::xml_node transition, std::string_view first);
void writeStates(Writing& writing, pugi::xml_node root);
// What another engine would do otherwise, beyond what the writers have noted.
void noteDifferences(Writing& writing);

// The <datamodel> of a state, made if need be.
pugi::xml_node dataModelOf(pugi::xml_node state);

} // namespace stateyard::scxml

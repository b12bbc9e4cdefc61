// The state of an SCXML import, and its passes in the order in which they run.
#pragma once

#include "core/exchange/scxml/document.h"
#include "core/exchange/scxml/name_mapping.h"
#include "core/language/syntax.h"
#include "core/model/state_names.h"

#include <set>

namespace stateyard::exchange::scxml {

using CodeTree = std::variant<language::Expr, language::Block>;

// A condition, a time or some statements. It keeps its source, in case the translation does not pass the type checker.
struct CodeFragment {
    std::optional<CodeTree> translation{};
    Foreign source{};
    std::string whyForeign{};
    std::uint32_t line = 0;
    bool isExpression = false;
    // An expression among statements is the condition of these.
    std::vector<CodeFragment> then{};
    std::vector<CodeFragment> otherwise{};

    void reject(std::string why) {
        translation.reset();
        whyForeign = std::move(why);
    }
};

// The code of one place. A guard or a time is one step.
struct ImportedCode {
    Place place;
    std::vector<CodeFragment> steps;
};

struct ImportContext {
    ImportContext(const Document& file, const NameMapping& fileNames) : document(file), nameMapping(fileNames) {}

    void remark(pugi::xml_node at, std::string text) { remarks.push_back({document.lineOf(at), std::move(text)}); }
    // Puts an element or a comment that Stateyard has no words for among the state's foreign parts.
    void keep(StateHandle state, pugi::xml_node node, std::string_view why = {});
    // For an element that leaves nothing behind that could keep them.
    void dropAttributes(pugi::xml_node element, std::initializer_list<std::string_view> known);
    void noteForeign(std::uint32_t line, StateHandle state, std::string_view code, std::string_view why);
    std::optional<StateHandle> stateWithId(const std::string& id, StateHandle from) const;

    const Document& document;
    const NameMapping& nameMapping;
    Machine machine;
    std::vector<format::ImportNote> remarks;
    bool isEcmaScript = true;

    std::vector<std::pair<StateHandle, pugi::xml_node>> states; // in document order
    std::vector<std::pair<TransitionHandle, pugi::xml_node>> transitions;
    std::multimap<std::string, StateHandle> ids;
    std::optional<StateNames> names;
    std::vector<ImportedCode> scripts;
    // Variables that were given no value, and so no type, with their elements.
    std::map<std::string, std::pair<StateHandle, pugi::xml_node>> valueless;
    // The <script> elements of the machine itself that became variables and functions.
    std::set<pugi::xml_node> readScripts;
    // The element that defines each collection, and each function that has a body.
    std::map<std::string, pugi::xml_node> definitions;
    // Elements whose functions cannot be translated, and why. Their callers then cannot be either, so an import that
    // finds a new one starts again.
    std::map<pugi::xml_node, std::string> untranslatable;
};

// The tree's own attributes and elements, which `readExtensions` leaves for the passes after it.
constexpr const char* afterAttribute = "stateyard:after";
constexpr const char* everyAttribute = "stateyard:every";
constexpr const char* weightAttribute = "stateyard:weight";
constexpr const char* parallelAttribute = "stateyard:parallel";
constexpr const char* updateElement = "stateyard:update";

// Turns what an export made of timers, update code and the machine's own parts back into those.
void readExtensions(const Document& document);
std::optional<json::ReadError> readStates(ImportContext& context);
void readData(ImportContext& context);
void readBehaviour(ImportContext& context);
void readGeometry(ImportContext& context);
// Only behind a choice can a transition without an event read the fields of the one that led there.
void markChoices(ImportContext& context);
void inferTypes(ImportContext& context);
enum class Change : std::uint8_t { Any, NewArray };
// Whether the code, or a function that it may call, can change that array.
bool mayChange(const ImportContext& context, const language::Block& block, const std::string& array, Change change);
// These change what has another meaning in JavaScript, or make it foreign. The first comes before `inferTypes`.
void keepStatementMeaning(ImportContext& context);
void keepExpressionMeaning(ImportContext& context);
void finalizeCode(ImportContext& context);

// Translated where it could be, and else foreign.
language::Block blockOf(const std::vector<CodeFragment>& steps);
// The executable content inside an element.
std::vector<CodeFragment> readContent(ImportContext& context, pugi::xml_node element, const Place& place);

template <typename Steps, typename Visit>
void forEachStep(Steps& steps, const Visit& visit) {
    for (auto& step : steps) {
        visit(step);
        forEachStep(step.then, visit);
        forEachStep(step.otherwise, visit);
    }
}

// Every node of a tree, which `visit` may change.
template <typename Visit>
void forEachNode(language::Expr& expression, const Visit& visit) {
    visit(expression);
    for (language::Expr& operand : expression.operands)
        forEachNode(operand, visit);
}

template <typename Visit>
void forEachNode(language::Block& block, const Visit& visit) {
    for (language::Statement& statement : block) {
        forEachNode(statement.target, visit);
        forEachNode(statement.value, visit);
        forEachNode(statement.then, visit);
        forEachNode(statement.otherwise, visit);
    }
}

template <typename Visit>
void forEachNode(ImportedCode& script, const Visit& visit) {
    forEachStep(script.steps, [&visit](CodeFragment& step) {
        if (step.translation)
            std::visit([&visit](auto& tree) { forEachNode(tree, visit); }, *step.translation);
    });
}

} // namespace stateyard::exchange::scxml

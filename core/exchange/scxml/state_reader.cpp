// Reads the tree of states, and gives each a name that is unique among its siblings.
#include "core/edit/structure.h"
#include "core/exchange/scxml/import_context.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::scxml {
namespace {

StateKind kindOf(pugi::xml_node element) {
    const std::string_view tag = tagOf(element);
    if (tag == "history")
        return attributeOf(element, "type") == "deep" ? StateKind::DeepHistory : StateKind::History;
    if (tag == "final")
        return StateKind::Final;
    return tag == "parallel" ? StateKind::Parallel : StateKind::Plain;
}

std::string nameFor(ImportContext& context, pugi::xml_node element, const std::string& id) {
    // Any handle but the machine's says that this is a state's name.
    return id.empty() ? element.name() : edit::storedName(StateHandle{1}, context.nameMapping.nameOfState(id));
}

void addState(ImportContext& context, StateHandle parent, pugi::xml_node element, const std::string& name) {
    const StateHandle state = context.machine.addState(parent, {.name = name, .kind = kindOf(element)});
    context.states.emplace_back(state, element);
    const std::string id = attributeOf(element, "id");
    if (id.empty())
        return;
    if (context.ids.contains(id)) {
        const bool isRenamed = name != nameFor(context, element, id);
        context.remark(element, fmt::format("the id {} is used twice; {}", quote(id),
                                            isRenamed ? "this state is now " + quote(name)
                                                      : "a reference to it finds the nearer state"));
    }
    context.ids.emplace(id, state);
}

std::optional<json::ReadError> readChildren(ImportContext& context, StateHandle parent, pugi::xml_node element,
                                            int depth) {
    std::vector<pugi::xml_node> children = childrenOf(element);
    std::erase_if(children, [](pugi::xml_node child) { return !isState(child); });
    // The first with each id is served before any name is made up.
    NamePool pool;
    std::vector<std::string> names;
    for (const pugi::xml_node child : children) {
        const std::string id = attributeOf(child, "id");
        const std::string name = nameFor(context, child, id);
        names.push_back(!id.empty() && pool.take(name) ? name : "");
    }
    for (std::size_t position = 0; position < children.size(); ++position) {
        const pugi::xml_node child = children[position];
        if (depth == maxStateDepth)
            return json::ReadError{context.document.lineOf(child), "states are nested more than 100 deep"};
        if (context.states.size() > maxStates)
            return json::ReadError{context.document.lineOf(child), "there are more than 50,000 states"};
        if (names[position].empty())
            names[position] = pool.takeLike(nameFor(context, child, attributeOf(child, "id")));
        addState(context, parent, child, names[position]);
        if (auto error = readChildren(context, context.states.back().first, child, depth + 1))
            return error;
    }
    return std::nullopt;
}

} // namespace

std::optional<json::ReadError> readStates(ImportContext& context) {
    const pugi::xml_node root = context.document.root();
    context.states.emplace_back(rootState, root);
    if (!root.attribute(parallelAttribute).empty())
        context.machine.states[rootState].kind = StateKind::Parallel;
    if (auto error = readChildren(context, rootState, root, 0))
        return error;
    context.names.emplace(context.machine);
    return std::nullopt;
}

} // namespace stateyard::exchange::scxml

// Reads the tree of states, and gives each a name that is unique among its siblings.
#include "core/edit/structure.h"
#include "core/exchange/scxml/reading.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::scxml {
namespace {

StateKind kindOf(pugi::xml_node element) {
    const std::string_view tag = tagOf(element);
    if (tag == "history")
        return attributeOf(element, "type") == "deep" ? StateKind::DeepHistory : StateKind::History;
    if (tag == "final")
        return StateKind::Final;
    return tag == "parallel" ? StateKind::Parallel : StateKind::Plain;
}

std::string nameFor(Reading& reading, pugi::xml_node element, const std::string& id) {
    // Any handle but the machine's says that this is a state's name.
    return id.empty() ? element.name() : storedName(StateHandle{1}, reading.spellings.nameOfState(id));
}

void addState(Reading& reading, StateHandle parent, pugi::xml_node element, const std::string& name) {
    const StateHandle state = reading.machine.addState(parent, {.name = name, .kind = kindOf(element)});
    reading.states.emplace_back(state, element);
    const std::string id = attributeOf(element, "id");
    if (id.empty())
        return;
    if (reading.ids.contains(id)) {
        const bool isRenamed = name != nameFor(reading, element, id);
        reading.remark(element, fmt::format("the id {} is used twice; {}", quote(id),
                                            isRenamed ? "this state is now " + quote(name)
                                                      : "a reference to it finds the nearer state"));
    }
    reading.ids.emplace(id, state);
}

std::optional<ReadError> readChildren(Reading& reading, StateHandle parent, pugi::xml_node element, int depth) {
    std::vector<pugi::xml_node> children = childrenOf(element);
    std::erase_if(children, [](pugi::xml_node child) { return !isState(child); });
    // The first with each id is served before any name is made up.
    NamePool pool;
    std::vector<std::string> names;
    for (const pugi::xml_node child : children) {
        const std::string id = attributeOf(child, "id");
        const std::string name = nameFor(reading, child, id);
        names.push_back(!id.empty() && pool.take(name) ? name : "");
    }
    for (std::size_t position = 0; position < children.size(); ++position) {
        const pugi::xml_node child = children[position];
        if (depth == maxStateDepth)
            return ReadError{reading.document.lineOf(child), "states are nested more than 100 deep"};
        if (reading.states.size() > maxStates)
            return ReadError{reading.document.lineOf(child), "there are more than 50,000 states"};
        if (names[position].empty())
            names[position] = pool.takeLike(nameFor(reading, child, attributeOf(child, "id")));
        addState(reading, parent, child, names[position]);
        if (auto error = readChildren(reading, reading.states.back().first, child, depth + 1))
            return error;
    }
    return std::nullopt;
}

} // namespace

std::optional<ReadError> readStates(Reading& reading) {
    const pugi::xml_node root = reading.document.root();
    reading.states.emplace_back(rootState, root);
    if (!root.attribute(parallelAttribute).empty())
        reading.machine.states[rootState].kind = StateKind::Parallel;
    if (auto error = readChildren(reading, rootState, root, 0))
        return error;
    reading.names.emplace(reading.machine);
    return std::nullopt;
}

} // namespace stateyard::scxml

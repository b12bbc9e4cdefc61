#include "core/assist/search.h"

#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"

namespace stateyard::assist {
namespace {

void addDeclarations(std::vector<SearchEntry>& all, const Declarations& declarations) {
    const std::initializer_list<std::pair<Section, const char*>> sections{{Section::Variables, "variable"},
                                                                          {Section::Events, "event"},
                                                                          {Section::Functions, "function"},
                                                                          {Section::Enums, "enum"}};
    for (const auto& [section, noun] : sections) {
        const std::vector<std::string> names = edit::declaredNames(declarations, section);
        for (std::size_t position = 0; position < names.size(); ++position)
            all.push_back({names[position], noun, {DeclarationRef{section, position}}});
    }
}

} // namespace

std::vector<SearchEntry> searchEntriesOf(const Machine& machine, const StateNames& names) {
    std::vector<SearchEntry> all;
    std::vector<SearchEntry> notes;
    const auto nameOfState = [&](StateHandle state) {
        return state == rootState ? "the machine" : machine.path(state);
    };
    for (const StateHandle state : machine.subtree()) {
        if (state != rootState)
            all.push_back({machine[state].name, "state in " + nameOfState(machine[state].parent), {state}});
        if (!machine[state].note.empty())
            notes.push_back({machine[state].note, "note on " + nameOfState(state), {state}});
    }
    addDeclarations(all, machine.declarations);
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& transition = machine[handle];
        const std::string way = (transition.source == rootState ? "any state" : machine[transition.source].name) +
                                (transition.targets.empty() ? "" : " → ") + edit::targetsText(names, transition);
        all.push_back({edit::labelText(names, transition), way, {handle}});
        if (!transition.note.empty())
            notes.push_back({transition.note, "note on " + way, {handle}});
    }
    for (const Place& place : allCode(machine)) {
        if (const auto* state = std::get_if<StateHandle>(&place.element))
            all.push_back(
                {codeAt(machine, place), std::string(nameOf(place.part)) + " of " + nameOfState(*state), place});
        else if (place.part == CodePart::Stage)
            all.push_back({codeAt(machine, place), std::string(nameOf(place.aspect)) + " on the stage", place});
        else if (place.part == CodePart::Function)
            all.push_back({codeAt(machine, place),
                           "code of " +
                               machine.declarations.functions[std::get<DeclarationRef>(place.element).position].name +
                               "()",
                           place});
        else if (place.part == CodePart::Invariant)
            all.push_back({codeAt(machine, place), "invariant", place});
    }
    for (std::size_t item = 0; item < machine.stage.items.size(); ++item) {
        if (!machine.stage.items[item].name.empty())
            all.push_back({machine.stage.items[item].name, "on the stage", {StageRef{item}}});
    }
    all.insert(all.end(), notes.begin(), notes.end());
    return all;
}

} // namespace stateyard::assist

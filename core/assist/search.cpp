#include "core/assist/search.h"

#include "core/edit/label_syntax.h"
#include "core/edit/symbols.h"
#include "core/model/transition_groups.h"
#include "core/support/text.h"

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

std::string valueText(const std::optional<Literal>& value, const std::vector<InitialItem>& items) {
    if (value)
        return toText(valueOf(*value));
    return join(items, ", ", [](const InitialItem& item) {
        return (item.key ? *item.key + ": " : "") + toText(valueOf(item.value));
    });
}

void addValues(std::vector<SearchEntry>& all, const Machine& machine) {
    const Declarations& declarations = machine.declarations;
    for (std::size_t position = 0; const Variable& variable : declarations.variables) {
        const Place place{DeclarationRef{Section::Variables, position++}};
        if (variable.initial || !variable.initialItems.empty())
            all.push_back({variable.name + " = " + valueText(variable.initial, variable.initialItems),
                           variable.isConstant ? "value of a constant" : "initial value", place});
    }
    for (std::size_t position = 0; const Enumeration& enumeration : declarations.enums) {
        for (const std::string& value : enumeration.values)
            all.push_back({value, "value of " + enumeration.name, {DeclarationRef{Section::Enums, position}}});
        ++position;
    }
    for (const StateHandle state : machine.subtree()) {
        for (const Setting& setting : machine[state].use.value_or(Use{}).settings)
            all.push_back({setting.name + " = " + valueText(setting.value, setting.items),
                           "setting of " + machine.path(state),
                           {state}});
    }
}

template <typename Declaration>
void addNotes(std::vector<SearchEntry>& notes, Section section, const std::vector<Declaration>& declared) {
    for (std::size_t position = 0; position < declared.size(); ++position)
        notes.push_back(
            {declared[position].note, "note on " + declared[position].name, {DeclarationRef{section, position}}});
}

void addTransitions(std::vector<SearchEntry>& all, std::vector<SearchEntry>& notes, const StateNames& names) {
    const Machine& machine = names.machine();
    std::map<StateHandle, TransitionGroups> groups;
    for (const TransitionHandle handle : machine.allTransitions()) {
        const Transition& transition = machine[handle];
        const TransitionGroups& around =
            groups.try_emplace(transition.source, machine, transition.source).first->second;
        const std::string way = (transition.source == rootState ? "any state" : machine[transition.source].name) +
                                (transition.targets.empty() ? "" : " → ") + edit::targetsText(names, transition);
        all.push_back({edit::labelText(names, transition, around.alternativesOf(handle)), way, {handle}});
        notes.push_back({transition.caption, "caption of " + way, {handle}});
        notes.push_back({transition.note, "note on " + way, {handle}});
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
        notes.push_back({machine[state].caption, "caption of " + nameOfState(state), {state}});
        notes.push_back({machine[state].note, "note on " + nameOfState(state), {state}});
        for (std::size_t position = 0; const Annotation& one : machine[state].annotations)
            notes.push_back({one.text, one.isFrame() ? "frame" : "sticky note", {AnnotationRef{state, position++}}});
    }
    addDeclarations(all, machine.declarations);
    addNotes(notes, Section::Variables, machine.declarations.variables);
    addNotes(notes, Section::Events, machine.declarations.events);
    addNotes(notes, Section::Functions, machine.declarations.functions);
    addTransitions(all, notes, names);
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
        const StageItem& own = machine.stage.items[item];
        if (!own.name.empty())
            all.push_back({own.name, "on the stage", {StageRef{item}}});
        if (!own.isExpression(ItemProperty::Text))
            notes.push_back({own[ItemProperty::Text], "text on the stage", {StageRef{item}}});
    }
    addValues(all, machine);
    std::erase_if(notes, [](const SearchEntry& entry) { return entry.text.empty(); });
    all.insert(all.end(), notes.begin(), notes.end());
    return all;
}

} // namespace stateyard::assist

#include "core/compare/renames.h"

#include "core/compare/symbol_renames.h"
#include "core/edit/enum_values.h"
#include "core/edit/field_renames.h"
#include "core/edit/symbols.h"

namespace stateyard::compare {
namespace {

using Kind = Named::Kind;

struct Rename {
    Named named;
    std::string from;
    std::string to;
};

Named ownerOf(const Named& named) {
    return {.kind = Kind::Symbol,
            .name = named.owner,
            .section = named.kind == Kind::EnumValue ? Section::Enums : Section::Events};
}

template <typename Declaration>
std::optional<std::size_t> positionOf(const std::vector<Declaration>& all, const std::string& name) {
    const auto found = std::ranges::find(all, name, &Declaration::name);
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

void renameStates(Version& version, const std::vector<Rename>& renames) {
    if (renames.empty())
        return;
    StateMap ownHandles;
    for (const auto& [own, shared] : version.sharedHandles)
        ownHandles[shared] = own;
    edit::makeEdit(version.machine, [&](edit::Draft& draft) {
        for (const Rename& rename : renames) {
            if (const auto state = valueAt(ownHandles, rename.named.state))
                draft.state(*state).name = rename.to;
        }
    });
}

// Names can be swapped, so one that is in the way steps aside first.
Renames renameSymbols(edit::Draft& draft, std::vector<Rename> renames) {
    Renames displaced;
    for (const Rename& rename : renames) {
        const Section section = rename.named.section;
        if (!edit::isDeclared(draft.machine(), {section, rename.from}) && section != Section::Events)
            continue;
        if (edit::isDeclared(draft.machine(), {section, rename.to})) {
            std::string free = rename.to + "2";
            while (edit::isDeclared(draft.machine(), {section, free}))
                free += '_';
            edit::renameEverywhere(draft, {section, rename.to}, free);
            const auto later = std::ranges::find_if(
                renames, [&](const Rename& one) { return one.named.section == section && one.from == rename.to; });
            if (later != renames.end())
                later->from = free;
            else
                displaced[{.kind = Kind::Symbol, .name = rename.to, .section = section}] = free;
        }
        edit::renameEverywhere(draft, {section, rename.from}, rename.to);
    }
    return displaced;
}

void renameValue(edit::Draft& draft, const std::string& owner, const Rename& rename) {
    if (const auto position = positionOf(draft.machine().declarations.enums, owner)) {
        edit::EnumValueList values = draft.machine().declarations.enums[*position].values;
        std::ranges::replace(values, rename.from, rename.to);
        edit::setEnumValues(draft, *position, values);
    }
}

void renameField(edit::Draft& draft, const std::string& owner, const Rename& rename) {
    const std::vector<Event>& events = draft.machine().declarations.events;
    const auto event = positionOf(events, owner);
    if (const auto field = event ? positionOf(events[*event].fields, rename.from) : std::nullopt)
        edit::renameField(draft, *event, *field, rename.to);
}

// In its code, as an initial value, or on its stage.
std::set<std::string> wordsIn(const Machine& machine) {
    std::set<std::string> words;
    const auto add = [&](const Literal& value) { words.emplace(valueOf(value).asText()); };
    for (const Place& place : allCode(machine)) {
        for (language::Token& token : language::tokenize(codeAt(machine, place)))
            words.insert(std::move(token.text));
    }
    for (const Variable& variable : machine.declarations.variables) {
        add(variable.initial.value_or(false));
        for (const InitialItem& item : variable.initialItems) {
            add(item.value);
            words.insert(item.key.value_or(""));
        }
    }
    for (const StageItem& item : machine.stage.items) {
        for (const auto& [field, value] : item.fields) {
            add(value);
            words.insert(field);
        }
    }
    return words;
}

void addValueRenames(const Declarations& older, const Declarations& newer, Renames& renames) {
    for (const Enumeration& old : older.enums) {
        Named named{.kind = Kind::EnumValue, .name = {}, .owner = old.name};
        if (const auto fresh = positionOf(newer.enums, nameAfter(renames, ownerOf(named)))) {
            for (const auto& [from, to] : edit::renamedValues(old.values, newer.enums[*fresh].values)) {
                named.name = from;
                renames[named] = to;
            }
        }
    }
}

void addFieldRenames(const Declarations& older, const Declarations& newer, Renames& renames) {
    for (const Event& old : older.events) {
        Named named{.kind = Kind::Field, .name = {}, .owner = old.name};
        const auto event =
            old.fields.empty() ? std::nullopt : positionOf(newer.events, nameAfter(renames, ownerOf(named)));
        const std::vector<Field> fresh = event ? newer.events[*event].fields : std::vector<Field>();
        for (std::size_t field = 0; field < std::min(old.fields.size(), fresh.size()); ++field) {
            named.name = old.fields[field].name;
            if (!positionOf(fresh, named.name) && !positionOf(old.fields, fresh[field].name) &&
                old.fields[field].type.kind == fresh[field].type.kind)
                renames[named] = fresh[field].name;
        }
    }
}

} // namespace

std::string nameAfter(const Renames& renames, const Named& named) {
    return valueAt(renames, named).value_or(named.name);
}

Renames findRenames(const Version& older, const Version& newer) {
    std::map<StateHandle, std::string_view> newNames;
    for (const auto& [own, shared] : newer.sharedHandles)
        newNames[shared] = newer.machine[own].name;
    Renames renames;
    bool renamesAnObject = false;
    for (const auto& [own, shared] : older.sharedHandles) {
        if (const auto name = valueAt(newNames, shared); name && *name != older.machine[own].name) {
            renames[{Kind::State, older.machine[own].name, shared}] = *name;
            renamesAnObject = renamesAnObject || older.machine[own].isObject();
        }
    }
    // An object's name begins those of its events.
    std::optional<Version> renamed;
    if (renamesAnObject)
        applyRenames(renamed.emplace(older), {}, renames);
    renames.merge(findSymbolRenames(renamed ? *renamed : older, newer));
    addValueRenames(older.machine.declarations, newer.machine.declarations, renames);
    addFieldRenames(older.machine.declarations, newer.machine.declarations, renames);
    if (renames.empty() || renames.rbegin()->first.kind < Kind::EnumValue)
        return renames;
    // Without a use, nothing tells a rename from one name that went and another that came.
    const std::array words{wordsIn(older.machine), wordsIn(newer.machine)};
    std::erase_if(renames, [&](const auto& one) {
        return one.first.kind >= Kind::EnumValue &&
               !(words[0].contains(one.first.name) && words[1].contains(one.second));
    });
    return renames;
}

Renames applyRenames(Version& version, const Renames& had, const Renames& wanted) {
    Renames all = had;
    all.insert(wanted.begin(), wanted.end());
    std::map<Kind, std::vector<Rename>> byKind;
    for (const auto& [named, name] : all) {
        if (Rename rename{named, nameAfter(had, named), nameAfter(wanted, named)}; rename.from != rename.to)
            byKind[named.kind].push_back(std::move(rename));
    }
    renameStates(version, byKind[Kind::State]);
    Renames displaced;
    edit::makeEdit(version.machine, [&](edit::Draft& draft) {
        displaced = renameSymbols(draft, byKind[Kind::Symbol]);
        for (const Rename& rename : byKind[Kind::EnumValue])
            renameValue(draft, nameAfter(wanted, ownerOf(rename.named)), rename);
        for (const Rename& rename : byKind[Kind::Field])
            renameField(draft, nameAfter(wanted, ownerOf(rename.named)), rename);
    });
    return displaced;
}

} // namespace stateyard::compare

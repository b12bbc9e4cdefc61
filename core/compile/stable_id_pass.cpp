// Gives the parts of a reloaded machine the ids that they had before, so that a game need not look them up again.
#include "core/compile/context.h"
#include "runtime/vm/identity.h"

namespace stateyard::compile {
namespace {

using IdEntries = std::vector<vm::Numbering::Part>;
using IdEntriesOf = IdEntries (*)(const vm::Tables&);

IdEntries statesOf(const vm::Tables& tables) {
    IdEntries parts{{0, "", tables.stateNames[0]}};
    for (std::uint32_t state = 1; state < tables.states.size(); ++state)
        parts.push_back({state, vm::identityOfState(tables, state), tables.stateNames[state]});
    return parts;
}

IdEntries variablesOf(const vm::Tables& tables) {
    IdEntries parts;
    for (std::uint32_t variable = 0; variable < tables.variables.size(); ++variable)
        parts.push_back({variable, vm::identityOfVariable(tables, variable), tables.variables[variable].name});
    return parts;
}

template <auto List>
IdEntries namedPartsOf(const vm::Tables& tables) {
    IdEntries parts;
    for (const auto& named : tables.*List)
        parts.push_back({static_cast<std::uint32_t>(parts.size()), named.name, named.name});
    return parts;
}

// Never zero. Programs with the same names in the same order can take each other's ids.
template <typename List, typename NameOf>
std::uint32_t checksumOfNames(const List& list, NameOf nameOf) {
    std::uint64_t hash = vm::hashOf("");
    for (const auto& part : list)
        hash = vm::hashOf("/", vm::hashOf(std::invoke(nameOf, part), hash));
    return static_cast<std::uint32_t>(hash ^ hash >> 32U) | 1U;
}

void continueNumbering(vm::Numbering vm::Numberings::*kind, IdEntriesOf partsOf, const vm::Tables& before,
                       vm::Tables& tables) {
    vm::Numbering& numbering = tables.numberings.*kind;
    numbering.checksum = (before.numberings.*kind).checksum;
    numbering.parts = (before.numberings.*kind).parts;
    if (numbering.parts.empty())
        numbering.parts = partsOf(before);
    // The done events of namesakes share a name, so an identity can have several ids.
    std::multimap<std::string, std::uint32_t> unclaimed;
    for (std::uint32_t id = 0; id < numbering.parts.size(); ++id) {
        numbering.parts[id].position = vm::none;
        unclaimed.emplace(numbering.parts[id].identity, id);
    }
    for (vm::Numbering::Part& part : partsOf(tables)) {
        const auto known = unclaimed.lower_bound(part.identity);
        if (known != unclaimed.end() && known->first == part.identity) {
            numbering.parts[numbering.ids.emplace_back(known->second)] = std::move(part);
            unclaimed.erase(known);
        } else {
            numbering.ids.push_back(static_cast<std::uint32_t>(numbering.parts.size()));
            numbering.parts.push_back(std::move(part));
        }
    }
    numbering.count = static_cast<std::uint32_t>(numbering.parts.size());
}

void redirectLostEvents(vm::Tables& tables) {
    vm::Numbering& events = tables.numberings.events;
    std::map<std::string_view, std::uint32_t> positions;
    for (std::uint32_t event = 0; event < tables.events.size(); ++event)
        positions.emplace(tables.events[event].name, event);
    const std::vector<vm::FastPaths::Row> rows = std::exchange(tables.fastPaths.rows, {});
    for (vm::Numbering::Part& event : events.parts) {
        for (std::string_view name = event.name; event.position == vm::none;) {
            name = name.substr(0, name.find('.') == std::string_view::npos ? 0 : name.rfind('.'));
            if (const auto found = positions.find(name); found != positions.end() || name.empty())
                event.position = name.empty() ? vm::unknownEvent : found->second;
        }
        tables.fastPaths.rows.push_back(rows[event.position]);
    }
}

} // namespace

void numberParts(vm::Tables& tables, CompileMode mode, const vm::Tables* before) {
    const auto asTheyLie = [](const auto& list) {
        return vm::Numbering{static_cast<std::uint32_t>(list.size()), {}, {}};
    };
    tables.numberings = {asTheyLie(tables.states), asTheyLie(tables.events), asTheyLie(tables.variables),
                         asTheyLie(tables.functions)};
    if (before == nullptr && mode == CompileMode::ForGames) {
        vm::Numberings& all = tables.numberings;
        all.states.checksum = checksumOfNames(std::span(tables.stateNames).subspan(1), std::identity());
        all.events.checksum = checksumOfNames(tables.events, &vm::Event::name);
        all.variables.checksum = checksumOfNames(tables.variables, &vm::Cell::name);
        all.functions.checksum = checksumOfNames(tables.functions, &vm::Function::name);
    }
    if (before == nullptr)
        return;
    continueNumbering(&vm::Numberings::states, statesOf, *before, tables);
    continueNumbering(&vm::Numberings::events, namedPartsOf<&vm::Tables::events>, *before, tables);
    continueNumbering(&vm::Numberings::variables, variablesOf, *before, tables);
    continueNumbering(&vm::Numberings::functions, namedPartsOf<&vm::Tables::functions>, *before, tables);
    redirectLostEvents(tables);
    for (vm::FaultSite& fault : tables.code.faults) {
        if (fault.site.state())
            fault.site.owner = tables.numberings.states.idAt(fault.site.owner);
    }
}

} // namespace stateyard::compile

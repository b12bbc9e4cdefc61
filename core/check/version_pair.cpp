#include "core/check/version_pair.h"

#include "core/explore/event_senders.h"
#include "core/explore/value_bounds.h"
#include "core/support/text.h"
#include "runtime/vm/identity.h"

namespace stateyard::check {
namespace {

using namespace explore;

// Each variable of the current version that a save can set, with the old one that it comes from.
std::map<VariableId, VariableId> savedVariablesOf(const vm::Tables& old, const vm::Tables& current) {
    std::map<VariableId, VariableId> pairs;
    for (std::uint32_t variable = 0; variable < old.variables.size(); ++variable) {
        const std::uint32_t same =
            vm::findIdentity(current.identities.variables, vm::identityOfVariable(old, variable));
        if (same != vm::none && !old.variables[variable].isConstant)
            pairs.emplace(VariableId{same}, VariableId{variable});
    }
    return pairs;
}

// Loading compares a value with the limits, and refuses some values of another type.
ValueUse withLoading(ValueUse use, const vm::Cell& old, const vm::Cell& current) {
    if (hasMin(current))
        use.constants.insert(current.min);
    if (hasMax(current))
        use.constants.insert(current.max);
    use.isOpaque = use.isOpaque || old.type.kind != current.type.kind;
    return use;
}

} // namespace

Expected<VersionPair, Problem> instrumentVersions(const Machine& old, const Machine& current) {
    const auto plainOld = instrument(old);
    const auto plainCurrent = instrument(current);
    if (!plainOld || !plainCurrent)
        return plainOld ? plainCurrent.error() : plainOld.error();
    const vm::Tables& oldTables = plainOld->tables();
    const auto saved = savedVariablesOf(oldTables, plainCurrent->tables());
    // A player is stranded only if no event at all can help.
    Assumptions ofCurrent{plainCurrent->unclearEvents};
    for (const auto& [variable, source] : saved) {
        const vm::Cell& cell = plainCurrent->tables().variables[indexOf(variable)];
        const ir::Bounds any{leastOf(cell), mostOf(cell)};
        const TypeKind kind = oldTables.variables[indexOf(source)].type.kind;
        ofCurrent.loaded[variable] = kind == TypeKind::Int || kind == TypeKind::Float
                                         ? plainOld->facts[indexOf(source)].range
                                         : VariableRange{any, any};
    }
    VersionPair pair{{}, *instrument(current, ofCurrent)};
    Assumptions ofOld;
    for (const VariableId variable : pair.current.kept) {
        const auto source = saved.find(variable);
        if (source == saved.end())
            continue;
        const vm::Cell& cell = oldTables.variables[indexOf(source->second)];
        if (plainOld->sources.whole(old).declarations.variables[indexOf(source->second)].input)
            pair.limitations.push_back(quote(cell.name) + " was an input, so a saved game can hold any value for it. "
                                                          "Not all of them were tried.");
        ofOld.alsoKept[source->second] = withLoading(pair.current.facts[indexOf(variable)].use, cell,
                                                     pair.current.tables().variables[indexOf(variable)]);
    }
    pair.old = *instrument(old, ofOld);
    for (const InstrumentedMachine* version : {&*plainCurrent, &*plainOld}) {
        if (!version->unclearEvents.empty())
            pair.limitations.push_back(adviceOnUnclearEvents(version->unclearEvents));
    }
    return pair;
}

} // namespace stateyard::check

// A machine as it was when it compiled. A run keeps using it while the document has errors.
#pragma once

#include "core/compile/compiler.h"
#include "core/model/state_names.h"
#include "stateyard/program.h"

namespace stateyard::run {

struct MachineVersion {
    MachineVersion(Machine source, const compile::Compilation& compilation)
        : machine(std::move(source)), program(compilation.program), sources(compilation.sources),
          ownEvents(compilation.ownEvents) {}

    std::optional<TransitionId> idOf(TransitionHandle handle) const {
        const auto found = std::ranges::find(sources.transitions, handle);
        if (found == sources.transitions.end())
            return std::nullopt;
        return static_cast<TransitionId>(found - sources.transitions.begin());
    }

    // With as much of its path as tells it from the others.
    std::string nameOf(StateId state) const {
        return sources[state] == rootState ? machine.name() : names.spell(sources[state], rootState);
    }

    // With no use, every state is.
    bool isWithin(StateId state, std::optional<compose::ScopeId> use) const {
        return !use || whole.isAtOrInside(sources[state], (*sources.expansion)[*use].state);
    }

    const Machine machine;
    const std::shared_ptr<const Program> program;
    const compile::SourceMap sources;
    const std::vector<std::pair<Place, EventId>> ownEvents; // each raise and send in the code
    // With all that it uses pasted in. The handles in `sources` are of this.
    const Machine& whole = sources.whole(machine);
    const StateNames names{whole};
};

} // namespace stateyard::run

// Finds the transitions that each weighted choice is among.
#include "core/compile/context.h"
#include "core/model/transition_groups.h"
#include "core/support/containers.h"

namespace stateyard::compile {

void linkAlternatives(Context& context, const State& state) {
    std::optional<TransitionGroups> groups;
    for (const TransitionHandle handle : state.transitions) {
        const Transition& transition = context.machine[handle];
        if (!transition.isWeighted() || context.tables.transitions[context.idOf(handle)].alternatives.count > 0)
            continue;
        if (!groups)
            groups.emplace(context.machine, transition.source);
        const std::vector<TransitionHandle>& all = groups->alternativesOf(handle);
        const vm::Range ids =
            context.addList(mapTo<std::uint32_t>(all, [&](TransitionHandle one) { return context.idOf(one); }));
        for (const TransitionHandle one : all) {
            context.tables.transitions[context.idOf(one)].alternatives = ids;
            if (context.machine[one].fixedWeight().value_or(0) < 0)
                context.error({one, CodePart::Weight},
                              "a weight cannot be below zero; a weight of 0 turns a transition off");
        }
        if (all.size() > vm::mostAlternatives)
            context.error({all.back()}, "too many weighted transitions: one trigger of a state can have " +
                                            std::to_string(vm::mostAlternatives));
        if (all.size() == 1 && transition.fixedWeight() > 0.0)
            context.warn(
                {handle, CodePart::Weight},
                "no other transition of this state with the same trigger has a weight, so this one has a share "
                "of 100 %; add one with a weight for the other cases");
        context.usage.random = true;
    }
}

bool sharesTimer(const vm::Tables& tables, std::uint32_t transition) {
    const vm::Range alternatives = tables.transitions[transition].alternatives;
    return alternatives.count > 0 && tables.lists[alternatives.first] != transition;
}

} // namespace stateyard::compile

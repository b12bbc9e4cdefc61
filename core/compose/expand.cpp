#include "core/compose/steps.h"

namespace stateyard::compose {
namespace {

bool needsExpanding(const Machine& machine) {
    const auto isShorthand = [&](TransitionHandle handle) {
        return machine[handle].isWire() || std::holds_alternative<Done>(machine[handle].trigger);
    };
    return std::ranges::any_of(machine.subtree(), [&](StateHandle state) {
        return machine[state].use || std::ranges::any_of(machine[state].transitions, isShorthand);
    });
}

} // namespace

void reportAt(Expansion& expansion, ScopeId scope, std::string message) {
    expansion.problems.push_back({Severity::Error, {expansion.usesLeadingTo(scope).front()}, std::move(message)});
}

std::shared_ptr<const Expansion> expand(const Machine& machine, std::optional<OneUse> only) {
    if (!needsExpanding(machine))
        return nullptr;
    const auto expansion = std::make_shared<Expansion>(machine);
    pasteStates(*expansion, only);
    expansion->wholeNames.emplace(expansion->whole);
    pasteDeclarations(*expansion);
    linkTransitions(*expansion);
    expandCode(*expansion);
    checkUses(*expansion);
    return expansion;
}

} // namespace stateyard::compose

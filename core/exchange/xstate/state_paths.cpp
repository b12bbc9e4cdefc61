#include "core/exchange/xstate/state_paths.h"

#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/naming.h"

#include <set>

namespace stateyard::exchange::xstate {
namespace {

std::string asStep(std::string_view key) {
    std::string step;
    for (const char c : key)
        step.append(c == '.' || c == '\\' ? "\\" : "") += c;
    return step;
}

} // namespace

StatePaths::StatePaths(const Machine& machine) : machine_(machine), keys_(machine.states.extent()) {
    keys_[indexOf(rootState)] = machine.name().empty() ? "(machine)" : machine.name();
    for (const StateHandle parent : machine.subtree()) {
        std::set<std::string> taken;
        for (const StateHandle child : machine[parent].children) {
            std::string key = originalStateName(machine[child].name);
            const bool losesItsPlace = machine[parent].kind == StateKind::Parallel && isIndexKey(key);
            if (key.empty() || key.starts_with('#') || key == "__proto__" || losesItsPlace)
                key.insert(0, "_");
            while (!taken.insert(key).second)
                key += '_' + std::to_string(taken.size());
            keys_[indexOf(child)] = std::move(key);
        }
    }
}

std::string StatePaths::idOf(StateHandle state) const {
    for (const Foreign& part : machine_[state].foreign) {
        const auto id =
            part.dialect == Dialect::XState && part.key == "id" ? json::parseJson(part.text) : json::ReadError{};
        if (id && isText(*id) && !id->text.empty() && id->text != keyOf(rootState) && state != rootState)
            return id->text;
    }
    std::string id = keyOf(state);
    while (state != rootState) {
        state = machine_[state].parent;
        id.insert(0, keyOf(state) + '.');
    }
    return id;
}

std::string StatePaths::absolute(const StateRef& target) const {
    const auto* state = std::get_if<StateHandle>(&target);
    if (state == nullptr)
        return std::get<std::string>(target);
    return '#' + asStep(keyOf(rootState)) + (*state == rootState ? "" : '.' + below(rootState, *state));
}

std::string StatePaths::from(StateHandle source, const StateRef& target) const {
    const auto* state = std::get_if<StateHandle>(&target);
    // XState puts the source's key before a leading dot without escaping it.
    const bool takesLeadingDot = source == rootState || asStep(keyOf(source)) == keyOf(source);
    if (state != nullptr && takesLeadingDot && machine_.isInside(*state, source))
        return '.' + below(source, *state);
    if (state != nullptr && machine_.isInside(*state, machine_[source].parent))
        return below(machine_[source].parent, *state);
    return absolute(target);
}

std::string StatePaths::below(StateHandle outer, StateHandle inner) const {
    const StateHandle parent = machine_[inner].parent;
    return (parent == outer ? "" : below(outer, parent) + '.') + asStep(keyOf(inner));
}

} // namespace stateyard::exchange::xstate

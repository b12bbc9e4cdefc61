// Where an imported transition leads, what it leaves on the way, and where XState does that otherwise.
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/transition_reader.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {

void TransitionReader::setTargets(Transition& transition, const Json& config) {
    const StateHandle source = transition.source;
    for (const Json& target : itemsOf(config.find("target"))) {
        if (target.kind == Json::Kind::Null || (isText(target) && target.text.empty()))
            continue;
        const auto found = isText(target) ? importer_.findTarget(source, target.text) : std::nullopt;
        transition.targets.push_back(referenceTo(found, target, source, importer_, code_.names()));
    }
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    if (targets.empty())
        return;
    const bool stays = staysInSource(transition, config);
    checkRegions(transition, stays, config);
    checkTargets(transition, stays, config);
    // A parallel state beside targets within it only says that it is left too, which it is here anyway.
    std::erase_if(transition.targets, [&](const StateRef& target) {
        const auto* outer = std::get_if<StateHandle>(&target);
        return outer != nullptr && machine_[*outer].kind == StateKind::Parallel &&
               std::ranges::any_of(targets, [&](StateHandle inner) { return machine_.isInside(inner, *outer); });
    });
    const bool targetsItself = stays && targets == std::vector{source};
    if (targets == std::vector{rootState} || (targetsItself && machine_[source].kind != StateKind::Parallel)) {
        const State& whole = machine_[targets.front()];
        const auto starts = whole.kind == StateKind::Parallel ? whole.children : machine_.startsOf(targets.front());
        transition.targets = {starts.begin(), starts.end()};
        if (targetsItself && source != rootState)
            transition.extra.push_back(originKey("self", jsonOf(true)));
    }
    transition.internal =
        stays && !transition.targets.empty() && source != rootState && machine_[source].kind != StateKind::Parallel;
}

void TransitionReader::checkTargets(const Transition& transition, bool stays, const Json& config) {
    const StateHandle source = transition.source;
    const bool isFour = importer_.version == Version::Four;
    for (const StateHandle target : resolvedStates(transition.targets)) {
        if ((source == rootState ? !stays : target == rootState) && showsReentry(rootState))
            importer_.remark(config, "XState may leave and enter the machine itself here; Stateyard never does");
        if (isFour && isTrueAt(config, "internal") && machine_.isInside(source, target))
            importer_.remark(config, fmt::format("version 4 does not leave {} here, since the transition is internal; "
                                                 "Stateyard does",
                                                 shownState(machine_, target)));
        const StateHandle owner = machine_[target].parent;
        if (!machine_[target].isHistory() || (!machine_.isAtOrInside(source, owner)))
            continue;
        if (isFour)
            importer_.remark(config,
                             fmt::format("in version 4 {} remembers the state that is active now; here, the one "
                                         "that was when its parent was last left",
                                         shownState(machine_, target)));
        else if (source != owner && !isTrueAt(config, "reenter") && showsReentry(source))
            importer_.remark(config, fmt::format("if {} leads back to {}, XState enters that without leaving it first",
                                                 shownState(machine_, target), shownState(machine_, source)));
    }
}

bool TransitionReader::staysInSource(const Transition& transition, const Json& config) {
    const StateHandle source = transition.source;
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    if (!std::ranges::all_of(targets, [&](StateHandle one) { return machine_.isAtOrInside(one, source); }))
        return false;
    if (config.find("reenter") != nullptr)
        return !isTrueAt(config, "reenter");
    const bool isStated = config.find("internal") != nullptr;
    const bool isRelative =
        std::ranges::any_of(itemsOf(config.find("target")), [](const Json& one) { return one.text.starts_with('.'); });
    if (importer_.version == Version::Unstated && !isRelative && source != rootState && showsReentry(source))
        importer_.remark(config,
                         fmt::format("this is read as in version 5, where it does not leave {}; for version 4's "
                                     "meaning add \"reenter\": true",
                                     shownState(machine_, source)));
    const bool stays = isStated ? isTrueAt(config, "internal") : importer_.version != Version::Four || isRelative;
    if (stays && importer_.version == Version::Four && !machine_[source].children.empty() &&
        showsReentryInside(source, targets.front()))
        importer_.remark(config, "if the target is active already, version 4 does not enter it again; Stateyard does");
    return stays;
}

void TransitionReader::checkRegions(const Transition& transition, bool stays, const Json& config) {
    const StateHandle kept = stays ? transition.source : enclosingStateOf(machine_, transition);
    if (machine_[kept].kind != StateKind::Parallel)
        return;
    const bool isRegion = machine_[machine_[kept].parent].kind == StateKind::Parallel;
    const bool remembers =
        std::ranges::any_of(machine_[kept].children, [this](StateHandle one) { return machine_[one].isHistory(); });
    if (importer_.version == Version::Four)
        importer_.remark(config,
                         fmt::format("version 4 leaves the other regions of {} as they are; here this transition "
                                     "starts them again",
                                     shownState(machine_, kept)));
    else if (kept != rootState && (isRegion || remembers || showsReentry(kept)))
        importer_.remark(config,
                         fmt::format("XState starts the regions of {} again without leaving it; here it is left "
                                     "and entered too",
                                     shownState(machine_, kept)));
}

bool TransitionReader::showsReentry(StateHandle state) const {
    return machine_[state].hasCode() || importer_.configOf(state).find("after") != nullptr;
}

// Of the states that a transition from `source` to itself, or to a state inside it, can enter again.
bool TransitionReader::showsReentryInside(StateHandle source, StateHandle target) const {
    const StateHandle top = target == source ? source : machine_.childToward(source, target);
    return std::ranges::any_of(machine_.subtree(top),
                               [&](StateHandle one) { return one != source && showsReentry(one); });
}

} // namespace stateyard::exchange::xstate

#include "core/exchange/xstate/transition_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"

namespace stateyard::exchange::xstate {
namespace {

// The narrowest other family that takes in the descriptor.
const Descriptor* nextBroader(const std::vector<Descriptor>& all, const Descriptor& descriptor) {
    const Descriptor* best = nullptr;
    for (const Descriptor& other : all) {
        if (other != descriptor && other.covers(descriptor) && (best == nullptr || best->covers(other)))
            best = &other;
    }
    return best;
}

bool namesOnlyItsEvent(const Transition& transition, const EventFilter& filter) {
    return filter.guard == "false" && !transition.isWeighted() && transition.targets.empty() &&
           transition.action.empty();
}

// An import makes a self-transition that does not re-enter into one that only starts the source's children again.
bool stillTargetsItself(const Machine& machine, const Transition& transition) {
    const State& source = machine[transition.source];
    if (!originOf(transition.extra, "self") || transition.source == rootState || source.kind == StateKind::Parallel)
        return false;
    const std::vector<StateHandle> starts = machine.startsOf(transition.source);
    return transition.targets == std::vector<StateRef>(starts.begin(), starts.end()) &&
           (starts.empty() || (transition.internal && machine[starts[0]].parent == transition.source));
}

Json callWithDelay(std::string_view type, const std::string& delay) {
    return objectOf({{"type", textOf(type)}, {"params", textOf(delay)}});
}

// Puts first a candidate that waits on for as long as the delay has time left.
Json afterAllParts(const Json& candidates, const std::string& delay) {
    std::vector<Json> all{
        objectOf({{"guard", callWithDelay(timeLeftGuard, delay)}, {"actions", callWithDelay(nextPartAction, delay)}})};
    std::ranges::copy(itemsOf(&candidates), std::back_inserter(all));
    return oneOrList(std::move(all));
}

// Only a delay's one target may be bare text.
void wrapBareTargets(Json& candidates) {
    if (candidates.kind != Json::Kind::Array)
        return;
    for (Json& one : candidates.items) {
        if (isText(one))
            one = objectOf({{"target", one}});
    }
}

} // namespace

void putForeign(Json& object, const std::vector<Foreign>& parts) {
    for (const Foreign& part : parts) {
        auto value = part.dialect == Dialect::XState ? json::parseJson(part.text) : json::ReadError{};
        if (value && object.find(part.key) == nullptr)
            put(object, part.key, std::move(*value));
    }
}

TransitionWriter::TransitionWriter(const Machine& machine, const StatePaths& paths, CodeWriter& code)
    : machine_(machine), paths_(paths), code_(code), events_(machine) {
    hasOwnEvents_ = code.sidecar.hasLongSends() ||
                    std::ranges::any_of(machine.declarations.variables, &Variable::input) ||
                    std::ranges::any_of(machine.subtree(), [&](StateHandle state) {
                        return !machine[state].update.empty() || hasTimers(machine, state);
                    });
}

WrittenTransitions TransitionWriter::write(StateHandle source) {
    WrittenTransitions written;
    std::vector<Listener> listeners;
    for (const TransitionHandle handle : machine_[source].transitions) {
        if (std::holds_alternative<OnEvents>(machine_[handle].trigger))
            listeners.push_back({handle, events_.filterOf(machine_[handle])});
        else if (machine_[handle].isEventless())
            written.always.push_back(configOf(handle));
    }
    writeTimers(source, listeners, written);
    writeEvents(listeners, written);
    return written;
}

// XState goes from exact names to ever broader ones, so each name lists all that match it, in document order.
void TransitionWriter::writeEvents(const std::vector<Listener>& listeners, WrittenTransitions& written) {
    std::vector<Descriptor> descriptors;
    std::set<std::string> keys;
    for (const Listener& listener : listeners) {
        std::ranges::copy_if(listener.filter.descriptors, std::back_inserter(descriptors),
                             [&](const Descriptor& one) { return keys.insert(keyOf(one)).second; });
    }
    const auto listenersMatching = [&](const Descriptor& descriptor) {
        std::vector<const Listener*> matching;
        for (const Listener& listener : listeners) {
            if (std::ranges::any_of(listener.filter.descriptors, [&](auto& one) { return one.covers(descriptor); }))
                matching.push_back(&listener);
        }
        return matching;
    };
    for (const Descriptor& descriptor : descriptors) {
        std::vector<const Listener*> matching = listenersMatching(descriptor);
        // Those at the end are reached anyway if they are all that the next broader name has.
        if (const Descriptor* broader = nextBroader(descriptors, descriptor)) {
            const std::vector<const Listener*> later = listenersMatching(*broader);
            const auto isUnguarded = [this](const Listener* one) {
                return trimmed(one->filter.guard).empty() && !machine_[one->transition].isWeighted() &&
                       !isAmongAlternatives(machine_, one->transition);
            };
            if (later.size() <= matching.size() && std::equal(later.rbegin(), later.rend(), matching.rbegin())) {
                const auto own = std::span(matching).first(matching.size() - later.size());
                // Before 5.32.2, XState never goes on from an exact name to a wildcard.
                if (descriptor.isFamily || own.empty() || std::ranges::any_of(own, isUnguarded))
                    matching.resize(own.size());
            }
        }
        if (!matching.empty())
            written.on.emplace_back(keyOf(descriptor), candidatesOf(matching, descriptor.name.empty()));
    }
}

Json TransitionWriter::candidatesOf(const std::vector<const Listener*>& listeners, bool matchesEverything) {
    std::vector<Json> candidates;
    for (const Listener* listener : listeners) {
        const Transition& transition = machine_[listener->transition];
        if (namesOnlyItsEvent(transition, listener->filter))
            continue;
        auto guard = code_.guard(listener->transition, listener->filter.guard, matchesEverything && hasOwnEvents_);
        candidates.push_back(
            configOf(transition, std::move(guard), code_.actions(transition.action, transition.source)));
    }
    return oneOrList(std::move(candidates));
}

void TransitionWriter::writeTimers(StateHandle source, std::vector<Listener>& listeners, WrittenTransitions& written) {
    std::set<std::string> taken;
    std::optional<double> openDelay; // of the timer before, if taking that one stops this one
    for (const TransitionHandle handle : machine_[source].transitions) {
        const Transition& transition = machine_[handle];
        const Timer* timer = transition.timer();
        std::vector<TransitionHandle> sharing = machine_.alternativesOf(handle);
        if (sharing.empty())
            sharing.push_back(handle);
        if (timer == nullptr || handle != sharing.front())
            continue;
        const auto constant =
            timer->repeats || transition.isWeighted() ? std::nullopt : constantDelayOf(timer->seconds);
        const auto before = std::exchange(openDelay, leavesSource(machine_, transition) ? constant : std::nullopt);
        auto candidates = takeCandidates(transition, listeners);
        if (constant && constant == before && !candidates) {
            const auto earlier = itemsOf(&written.after.back().second);
            std::vector<Json> merged(earlier.begin(), earlier.end());
            merged.push_back(configOf(handle));
            written.after.back().second = oneOrList(std::move(merged));
            continue;
        }
        const std::string delay = code_.delay(*timer, source, taken);
        taken.insert(delay);
        if (code_.sidecar.keepsPeriod(delay))
            written.entryActions.push_back(callWithDelay(keepPeriodAction, delay));
        if (timer->repeats)
            candidates = repeating(sharing, delay);
        Json taking = candidates
                          ? std::move(*candidates)
                          : oneOrList(mapTo<Json>(sharing, [this](TransitionHandle one) { return configOf(one); }));
        written.after.emplace_back(delay, code_.sidecar.waitsInParts(delay) ? afterAllParts(taking, delay) : taking);
    }
    for (auto& [delay, candidates] : written.after)
        wrapBareTargets(candidates);
}

// An import makes one timer for several candidates, which raises an event for them. They go back under its delay,
// unless a `*` may match that event too.
std::optional<Json> TransitionWriter::takeCandidates(const Transition& timer, std::vector<Listener>& listeners) {
    const auto event = originOf(timer.extra, "candidates");
    if (!event || events_.hasWildcard() || timer.action != "raise(" + language::stringLiteral(event->text) + ")" ||
        !timer.guard.empty() || timer.isWeighted() || !timer.targets.empty() || std::get<Timer>(timer.trigger).repeats)
        return std::nullopt;
    const auto isCandidate = [&](const Listener& listener) {
        return machine_[listener.transition].trigger == Trigger(OnEvents{{event->text}});
    };
    std::vector<const Listener*> matching;
    for (const Listener& listener : listeners) {
        if (isCandidate(listener))
            matching.push_back(&listener);
    }
    Json candidates = candidatesOf(matching, false);
    std::erase_if(listeners, isCandidate);
    return candidates;
}

// The timer is started again, by the transition unless that leaves the state, or else by a fallback.
Json TransitionWriter::repeating(const std::vector<TransitionHandle>& sharing, const std::string& delay) {
    const Json again = callWithDelay(repeatAction, delay);
    std::vector<Json> candidates;
    for (const TransitionHandle handle : sharing) {
        const Transition& transition = machine_[handle];
        std::vector<Json> actions = code_.actions(transition.action, transition.source);
        if (!leavesSource(machine_, transition))
            actions.insert(actions.begin(), again);
        candidates.push_back(configOf(transition, code_.guard(handle, transition.guard, false), std::move(actions)));
    }
    if (std::ranges::all_of(sharing, [this](TransitionHandle one) { return machine_[one].canBeDisabled(); }))
        candidates.push_back(objectOf({{"actions", again}}));
    return oneOrList(std::move(candidates));
}

Json TransitionWriter::configOf(TransitionHandle handle) {
    const Transition& transition = machine_[handle];
    return configOf(transition, code_.guard(handle, transition.guard, false),
                    code_.actions(transition.action, transition.source));
}

Json TransitionWriter::configOf(const Transition& transition, std::optional<Json> guard, std::vector<Json> actions) {
    Json config = objectOf();
    if (guard)
        put(config, "guard", std::move(*guard));
    putTargets(config, transition);
    putList(config, "actions", std::move(actions));
    if (!transition.note.empty())
        put(config, "description", textOf(transition.note));
    putForeign(config, transition.foreign);
    const bool isOnlyATarget = config.items.size() == 1 && config.items[0].key == "target" && isText(config.items[0]);
    return isOnlyATarget ? textOf(config.items[0].text) : config;
}

void TransitionWriter::putTargets(Json& config, const Transition& transition) const {
    const StateHandle source = transition.source;
    const std::vector<StateHandle> targets = resolvedStates(transition.targets);
    if (stillTargetsItself(machine_, transition)) {
        put(config, "target", textOf(paths_.from(source, source)));
        return;
    }
    const bool leaves = !targets.empty() && leavesSource(machine_, transition);
    const bool mayStay = std::ranges::any_of(targets, [&](StateHandle target) {
        return machine_.isAtOrInside(target, source) ||
               (machine_[target].isHistory() && machine_.isInside(source, machine_[target].parent));
    });
    std::vector<Json> written;
    written.reserve(transition.targets.size() + 1);
    for (const StateRef& target : transition.targets)
        written.push_back(textOf(paths_.from(source, target)));
    // XState does not leave a parallel state that holds the source and the targets, unless it is a target too.
    if (const StateHandle domain = domainOf(machine_, transition);
        leaves && domain != enclosingStateOf(machine_, transition))
        written.push_back(textOf(paths_.from(source, machine_.childToward(domain, source))));
    putList(config, "target", std::move(written));
    if (leaves && mayStay)
        put(config, "reenter", jsonOf(true));
}

std::string TransitionWriter::keyOf(const Descriptor& descriptor) const {
    if (descriptor.doneState)
        return descriptor.name + paths_.idOf(*descriptor.doneState);
    if (descriptor.name.empty())
        return "*";
    return originalEventName(descriptor.name) + (descriptor.isFamily ? ".*" : "");
}

} // namespace stateyard::exchange::xstate

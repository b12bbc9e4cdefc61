#include "core/exchange/xstate/transition_reader.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/event_matching.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/language/lexer.h"
#include "core/model/event_names.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

bool isWildcard(std::string_view key) {
    return key == "*" || key.ends_with(".*");
}

bool coversAnother(std::string_view wildcard, const std::set<std::string_view>& keys) {
    if (wildcard == "*" || keys.contains(familyOf(wildcard)))
        return true;
    const std::string_view start = wildcard.substr(0, wildcard.size() - 1);
    auto next = keys.lower_bound(start);
    if (*next == wildcard)
        ++next;
    return next != keys.end() && next->starts_with(start);
}

const std::string& exactNameOf(const Transition& transition) {
    return std::get<std::string>(std::get<OnEvents>(transition.trigger).patterns.front());
}

bool isTransitionKey(std::string_view key) {
    constexpr auto keys =
        std::to_array<std::string_view>({"target", "actions", "guard", "cond", "in", "reenter", "internal",
                                         "description", "event", "delay", "eventType", "source"});
    return std::ranges::find(keys, key) != keys.end();
}

} // namespace

StateRef referenceTo(std::optional<StateHandle> found, const Json& target, StateHandle from, ImportContext& importer,
                     const StateNames& names) {
    if (found)
        return *found;
    const std::string text = isText(target) ? target.text : json::toJson(target);
    StateRef guess = names.resolve(text, from);
    const auto* state = std::get_if<StateHandle>(&guess);
    importer.remark(target,
                    fmt::format("XState finds no state {} from {}{}", quote(text), shownState(importer.machine, from),
                                state != nullptr ? "; it is read as " + shownState(importer.machine, *state) : ""));
    return guess;
}

void TransitionReader::read(StateHandle source) {
    const Json& config = importer_.configOf(source);
    if (machine_[source].isHistory())
        readHistoryDefault(source);
    if (const Json* done = config.find("onDone"); done != nullptr && source != rootState)
        add(source, OnEvents{{DoneEvent{source}}}, *done);
    if (const Json* invoke = config.find("invoke"); invoke != nullptr && !isEmptyList(*invoke))
        readInvoke(source, *invoke);
    if (const Json* on = config.find("on"))
        readEvents(source, *on);
    if (const Json* always = config.find("always"))
        add(source, Eventless{}, *always);
    readTimers(source);
    // A timer with several candidates raises an event for them, which they must match before a `*` does.
    if (!importer_.isOwnExport && importer_.version != Version::Four) {
        std::ranges::stable_partition(machine_.states[source].transitions, [this](TransitionHandle one) {
            return machine_[one].trigger != Trigger(OnEvents{{"*"}});
        });
    }
}

void TransitionReader::readTimers(StateHandle source) {
    const Json* after = importer_.configOf(source).find("after");
    for (const Json& entry : after != nullptr ? std::span(after->items) : std::span<const Json>()) {
        if (isObject(*after))
            readTimer(source, {.kind = Json::Kind::String, .line = entry.line, .text = entry.key}, entry);
        else if (const Json* delay = entry.find("delay"); delay != nullptr && !delay->text.empty())
            readTimer(source, *delay, entry);
        else
            importer_.remark(entry, "this delayed transition has no delay, and is left out");
    }
}

void TransitionReader::readEvents(StateHandle source, const Json& table) {
    auto entries = mapTo<const Json*>(table.items, [&](const Json& entry) { return &entry; });
    // Exact names are tried first, then wildcards from the longest down.
    // An export writes every name as a wildcard, so there one keeps its place unless it takes in another key.
    std::set<std::string_view> keys;
    for (const Json* entry : entries)
        keys.insert(entry->key);
    std::map<const Json*, std::size_t> ranks;
    for (const Json* entry : entries) {
        const bool comesLater = isWildcard(entry->key) && (!importer_.isOwnExport || coversAnother(entry->key, keys));
        ranks[entry] = comesLater ? entry->key.size() : std::string::npos;
    }
    std::ranges::stable_sort(entries, std::greater(), [&ranks](const Json* entry) { return ranks.at(entry); });
    for (const Json* entry : entries) {
        if (isObject(table) || entry->find("event") != nullptr)
            readEvent(source, isObject(table) ? entry->key : textAt(*entry, "event"), *entry);
        else
            importer_.remark(*entry, "this transition has no event, and is left out");
    }
}

void TransitionReader::readEvent(StateHandle source, const std::string& key, const Json& candidates) {
    if (key == updateEvent && source == rootState && importer_.isOwnExport) {
        readUpdates(candidates);
        return;
    }
    if (key == postponedEvent && source == rootState && importer_.isOwnExport)
        return;
    // A machine that XState itself has serialized lists its delayed transitions among the events.
    const auto given = itemsOf(&candidates);
    if (const Json* delay = given.empty() ? nullptr : given.front().find("delay");
        delay != nullptr && !delay->text.empty() && key.starts_with(afterPrefix)) {
        readTimer(source, *delay, candidates);
        return;
    }
    if (isWildcard(key) && !importer_.isOwnExport)
        wildcards_.emplace_back(key, &candidates);
    add(source, key.empty() ? Trigger(Eventless{}) : OnEvents{{patternOf(key, candidates)}}, candidates);
}

void TransitionReader::readUpdates(const Json& transition) {
    for (Json action : itemsOf(transition.find("actions"))) {
        const std::string owner = textAt(take(action, "params").value_or(Json{}), "in");
        if (const auto state = importer_.follow(rootState, owner))
            machine_.states[*state].update = inSequence(machine_[*state].update, code_.actions(&action));
        else
            importer_.remark(action, fmt::format("there is no state {}, so its update code is left out", quote(owner)));
    }
}

EventPattern TransitionReader::patternOf(const std::string& key, const Json& where) {
    for (const std::string_view prefix : {doneStatePrefix, doneEventPrefix}) {
        if (!key.starts_with(prefix))
            continue;
        const std::string id = key.substr(prefix.size());
        if (const auto state = importer_.withId(id))
            return DoneEvent{*state};
        return code_.names().resolvePattern(std::string(doneEventPrefix) + id, rootState);
    }
    for (const ActorOutcome& outcome : actorOutcomes) {
        if (importer_.version == Version::Four && key.starts_with(outcome.prefixInVersion4))
            return std::string(outcome.prefix) + key.substr(outcome.prefixInVersion4.size());
        if (key.starts_with(outcome.prefix))
            return key;
    }
    if (key.starts_with("xstate."))
        importer_.remark(where, fmt::format("{} stands for XState's own events, which are not sent here", quote(key)));
    if (key == "done.*" && !importer_.isOwnExport)
        importer_.remark(where, "here 'done.*' also matches the done events of states; on XState it does not");
    if (isWildcard(key) && key.find('*') == key.size() - 1)
        return key;
    if (importer_.isOwnExport && isWildcard(key))
        return storedEventName(std::string(familyOf(key))) + ".*";
    std::string name = storedEventName(key);
    if (name != key)
        importer_.remark(where, fmt::format("the event {} is called {} here", quote(key), quote(name)));
    return name;
}

void TransitionReader::readTimer(StateHandle source, const Json& delay, const Json& candidates) {
    const Timer timer = code_.timer(delay);
    std::vector<Transition> transitions = candidatesOf(source, timer, candidates);
    if (timer.repeats && transitions.size() > 1 && transitions.back() == Transition{.source = source, .trigger = timer})
        transitions.pop_back();
    // Timers of one length do as well as a shared one, if whichever is taken stops the rest.
    const bool needsOneTimer = transitions.size() > 1 && !std::ranges::all_of(transitions, &Transition::isWeighted) &&
                               (timer.seconds.find('(') != std::string::npos ||
                                !std::all_of(transitions.begin(), transitions.end() - 1,
                                             [this](const Transition& one) { return leavesSource(machine_, one); }));
    if (needsOneTimer) {
        const std::string event = storedEventName(fmt::format("{} waited {}", importer_.idOf(source), delay.text));
        machine_.addTransition(source, {.trigger = timer,
                                        .action = "raise(" + language::stringLiteral(event) + ")",
                                        .extra = {originKey("candidates", textOf(event))}});
        for (Transition& transition : transitions)
            transition.trigger = OnEvents{{event}};
    }
    for (Transition& transition : transitions)
        machine_.addTransition(source, std::move(transition));
}

void TransitionReader::readInvoke(StateHandle source, Json invoke) {
    int position = 0;
    for (Json& actor : invoke.kind == Json::Kind::Array ? std::span(invoke.items) : std::span(&invoke, 1)) {
        std::string id = textAt(actor, "id");
        if (id.empty())
            id = fmt::format("{}.{}", position, importer_.idOf(source));
        ++position;
        for (const ActorOutcome& outcome : actorOutcomes) {
            if (const auto candidates = take(actor, outcome.key))
                add(source, OnEvents{{storedEventName(std::string(outcome.prefix) + id)}}, *candidates);
        }
    }
    importer_.keep(invoke, machine_.states[source].foreign);
}

void TransitionReader::readHistoryDefault(StateHandle history) {
    const StateHandle parent = machine_[history].parent;
    const Json* targets = importer_.configOf(history).find("target");
    Transition transition;
    if (const Json* passage = targets != nullptr ? importer_.passageIn(parent, *targets) : nullptr) {
        targets = passage->find("target");
        transition.action = code_.actions(passage->find("actions"));
    }
    for (const Json& target : itemsOf(targets))
        transition.targets.push_back(
            referenceTo(importer_.follow(parent, target.text), target, history, importer_, code_.names()));
    // Without a target, XState takes the parent's initial transition, action and all.
    if (transition.targets.empty() && !machine_[parent].initialAction.empty()) {
        const std::vector<StateHandle> starts = machine_.startsOf(parent);
        transition = {.action = machine_[parent].initialAction, .targets = {starts.begin(), starts.end()}};
    }
    if (!transition.targets.empty())
        machine_.addTransition(history, std::move(transition));
}

std::vector<Transition> TransitionReader::candidatesOf(StateHandle source, const Trigger& trigger, const Json& list) {
    std::vector<Transition> transitions;
    for (const Json& given : itemsOf(&list)) {
        if (!isText(given) && !isObject(given) && given.kind != Json::Kind::Null) {
            importer_.remark(given, excerptOf(json::toJson(given)) + " is not a transition, and is left out");
            continue;
        }
        if (const Json* guard = given.find("guard"); guard != nullptr && typeOf(*guard) == timeLeftGuard)
            continue;
        Json config = isText(given) ? objectOf({{"target", given}}) : given;
        config.line = given.line;
        Transition& transition = transitions.emplace_back(Transition{.source = source, .trigger = trigger});
        if (!code_.readWeight(config, transition))
            transition.guard = code_.guardOf(config, source);
        transition.action = code_.actions(config.find("actions"));
        transition.note = textAt(config, "description");
        setTargets(transition, config);
        for (const Json& member : config.items) {
            if (!isTransitionKey(member.key))
                importer_.keep(member, transition.foreign);
        }
    }
    return transitions;
}

void TransitionReader::add(StateHandle source, const Trigger& trigger, const Json& list) {
    std::vector<Transition> transitions = candidatesOf(source, trigger, list);
    const auto* on = std::get_if<OnEvents>(&trigger);
    // An empty list names the event, yet does not keep it from the parent as an empty transition would.
    if (on != nullptr && itemsOf(&list).empty())
        transitions.push_back({.trigger = trigger, .guard = "false"});
    const auto* name = on != nullptr ? std::get_if<std::string>(&on->patterns.front()) : nullptr;
    for (Transition& transition : transitions) {
        const TransitionHandle handle = machine_.addTransition(source, std::move(transition));
        if (name != nullptr && !isWildcard(*name))
            exact_.push_back(handle);
    }
}

std::set<std::string> TransitionReader::exactNames() const {
    std::set<std::string> names;
    for (const TransitionHandle handle : exact_)
        names.insert(exactNameOf(machine_[handle]));
    return names;
}

void TransitionReader::checkWildcards() {
    const bool hasAnyTimer =
        std::ranges::any_of(machine_.subtree(), [this](StateHandle state) { return hasTimers(machine_, state); });
    const std::set<std::string> names = exactNames();
    for (const auto& [key, where] : wildcards_) {
        if (key == "*" && hasAnyTimer)
            importer_.remark(*where, "on XState '*' also matches a timer that fires; here it matches only events");
        if (const std::string stem = key.substr(0, key.size() - 2); key != "*" && names.contains(stem))
            importer_.remark(*where, fmt::format("an event in {} that the machine never names counts as {} here; "
                                                 "declare it to tell them apart",
                                                 quote(key), quote(stem)));
    }
}

// So that an export writes them as the config did.
void TransitionReader::keepExactNames() {
    const Json list{.kind = Json::Kind::Array, .items = mapTo<Json>(exactNames(), textOf)};
    if (!list.items.empty())
        machine_.states[rootState].extra.push_back(originKey(exactEventsAspect, list));
}

// Here `hit` says the same as `hit.*`.
void TransitionReader::dropNeedlessWildcards() {
    for (const TransitionHandle handle : machine_.allTransitions()) {
        for (EventPattern& pattern : machine_.transitions[handle].patterns()) {
            if (auto* name = std::get_if<std::string>(&pattern); name != nullptr && name->ends_with(".*"))
                *name = std::string(familyOf(*name));
        }
    }
}

void TransitionReader::finish() {
    checkWildcards();
    const EventNames events(machine_);
    for (const TransitionHandle handle : exact_) {
        Transition& transition = machine_.transitions[handle];
        const std::string& name = exactNameOf(transition);
        if (events.hasLonger(name))
            transition.guard = both(exactTest(name), transition.guard);
    }
    if (importer_.isOwnExport) {
        dropNeedlessWildcards();
        return;
    }
    keepExactNames();
    for (const Shadowing& shadowing : findShadowings(machine_, code_.names())) {
        Transition& outer = machine_.transitions[shadowing.outer];
        for (const TransitionHandle handle : shadowing.inner) {
            const Transition& inner = machine_[handle];
            const bool matchesAsMuch = inner.trigger == outer.trigger || inner.trigger == Trigger(OnEvents{{"*"}});
            if (matchesAsMuch && shadowing.inner.size() <= mostShadows && inner.guard.find("In(") == std::string::npos)
                outer.guard = both(outer.guard, unlessTaken(code_.names(), outer, inner));
        }
    }
}

} // namespace stateyard::exchange::xstate

#include "core/exchange/xstate/config_writer.h"

#include "core/exchange/common/machine_queries.h"
#include "core/exchange/xstate/differences.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/losses.h"
#include "core/exchange/xstate/transition_writer.h"
#include "core/language/parser.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

using Members = std::vector<std::pair<std::string, Json>>;

std::optional<std::string> firstSyntaxError(const Machine& machine, const StateNames& names) {
    for (Place place : allCode(machine)) {
        if (!isOnDiagram(place.element) && place.part != CodePart::Function)
            continue;
        const auto errorOf = [](const auto& parsed) { return parsed ? std::nullopt : std::optional(parsed.error()); };
        const std::string& code = codeAt(machine, place);
        if (const auto error = isExpression(place.part) ? errorOf(language::parseExpression(code))
                                                        : errorOf(language::parseBlock(code, place.part))) {
            place.span = error->span;
            return fmt::format("{}: {}", describe(machine, names, place), error->text);
        }
    }
    for (const TransitionHandle transition : machine.allTransitions()) {
        if (const Timer* timer = machine[transition].timer(); timer != nullptr && trimmed(timer->seconds).empty())
            return describe(machine, names, {transition}) + ": the time is missing";
    }
    return std::nullopt;
}

void putMembers(Json& object, std::string_view key, Members members) {
    Json table = objectOf();
    for (auto& [name, value] : members)
        put(table, name, std::move(value));
    if (!members.empty())
        put(object, key, std::move(table));
}

// Takes the first whose key is the text, or starts with it.
std::optional<Json> takeMember(Members& members, const std::string& text, bool isWholeKey) {
    const auto found = std::ranges::find_if(members, [&](const auto& member) {
        return isWholeKey ? member.first == text : member.first.starts_with(text);
    });
    if (found == members.end())
        return std::nullopt;
    Json taken = std::move(found->second);
    members.erase(found);
    return taken;
}

// An actor's default id holds the path of its state, which may have changed since the import.
void restoreOutcomes(Json& invoke, Members& on) {
    int position = 0;
    for (Json& actor : invoke.kind == Json::Kind::Array ? std::span(invoke.items) : std::span(&invoke, 1)) {
        const std::string id = textAt(actor, "id");
        for (const ActorOutcome& outcome : actorOutcomes) {
            const std::string event = std::string(outcome.prefix) + (id.empty() ? fmt::format("{}.", position) : id);
            const bool hasRoom = isObject(actor) && actor.find(outcome.key) == nullptr;
            if (auto candidates = hasRoom ? takeMember(on, event, !id.empty()) : std::nullopt)
                put(actor, outcome.key, std::move(*candidates));
        }
        ++position;
    }
}

class ConfigWriter {
public:
    ConfigWriter(const Machine& machine, const StateNames& names, const StatePaths& paths,
                 std::set<StateHandle> watched)
        : code(machine, names, paths), machine_(machine), paths_(paths), transitions_(machine, paths, code),
          watched_(std::move(watched)) {}

    Json write() {
        Json config = objectOf({{"id", textOf(paths_.keyOf(rootState))}});
        putContext(config);
        putState(config, rootState, {});
        return config;
    }

    CodeWriter code;

private:
    void putContext(Json& config) const {
        Json context = objectOf();
        std::set<std::string> keys;
        for (const Variable& variable : machine_.declarations.variables) {
            if (keys.insert(contextKeyOf(variable)).second)
                put(context, contextKeyOf(variable), contextValueOf(variable, machine_.declarations));
        }
        Json kept = objectOf();
        putForeign(kept, machine_[rootState].foreign);
        for (const Json& member : take(kept, "context").value_or(Json{}).items) {
            if (!member.key.empty() && keys.insert(member.key).second)
                context.items.push_back(member);
        }
        if (!context.items.empty())
            put(config, "context", std::move(context));
    }

    // `aimedAt` holds what the `initial` of a parallel parent names inside this region.
    void putState(Json& config, StateHandle handle, const std::vector<StateRef>& innerTargets) {
        const State& state = machine_[handle];
        if (!state.note.empty())
            put(config, "description", textOf(state.note));
        if (state.kind == StateKind::Parallel || state.kind == StateKind::Final)
            put(config, "type", textOf(state.kind == StateKind::Final ? "final" : "parallel"));
        Json kept = objectOf();
        putForeign(kept, state.foreign);
        if (textAt(kept, "id") == paths_.keyOf(rootState))
            take(kept, "id");
        if (state.kind == StateKind::Choice) {
            const auto given = itemsOf(kept.find("tags"));
            Json tags{.kind = Json::Kind::Array, .items = {given.begin(), given.end()}};
            tags.items.push_back(textOf(choiceTag));
            put(config, "tags", std::move(tags));
        }
        Json children = objectOf();
        const std::vector<StateRef>& initial = innerTargets.empty() ? state.initial : innerTargets;
        putInitial(config, handle, initial, children);
        if (!state.isHistory())
            putBehaviour(config, handle, kept);
        putChildren(children, handle, initial);
        if (!children.items.empty())
            take(kept, "states");
        for (Json& member : kept.items) {
            if (config.find(member.key) == nullptr)
                config.items.push_back(std::move(member));
        }
        if (!children.items.empty())
            put(config, "states", std::move(children));
    }

    void putChildren(Json& children, StateHandle parent, const std::vector<StateRef>& initial) {
        std::vector<Json> written;
        for (const StateHandle child : machine_[parent].children) {
            Json& config = written.emplace_back(objectOf());
            config.key = paths_.keyOf(child);
            if (machine_[child].isHistory())
                putHistory(config, child, children);
            std::vector<StateRef> innerTargets;
            if (machine_[parent].kind == StateKind::Parallel) {
                std::ranges::copy_if(resolvedStates(initial), std::back_inserter(innerTargets),
                                     [&](StateHandle target) { return machine_.isInside(target, child); });
            }
            putState(config, child, innerTargets);
        }
        children.items.insert(children.items.begin(), std::move_iterator(written.begin()),
                              std::move_iterator(written.end()));
    }

    void putInitial(Json& config, StateHandle handle, const std::vector<StateRef>& initial, Json& children) {
        const State& state = machine_[handle];
        const auto first =
            std::ranges::find_if(state.children, [this](auto one) { return !machine_[one].isHistory(); });
        std::vector<Json> actions = code.actions(state.initialAction, handle);
        if (first == state.children.end() || (state.kind == StateKind::Parallel && actions.empty()))
            return;
        const bool isNamed = !initial.empty() && state.kind != StateKind::Parallel;
        const auto* only = isNamed ? std::get_if<StateHandle>(&initial.front()) : &*first;
        Json target;
        if (only == nullptr)
            target = textOf(std::get<std::string>(initial.front()));
        else if (machine_[*only].parent == handle && (!isNamed || initial.size() == 1))
            target = textOf(paths_.keyOf(*only));
        else
            target = addPassage(children, handle, initial, {});
        put(config, "initial",
            actions.empty() ? target : objectOf({{"target", target}, {"actions", oneOrList(std::move(actions))}}));
    }

    void putHistory(Json& config, StateHandle handle, Json& siblings) {
        const State& history = machine_[handle];
        const State& parent = machine_[history.parent];
        put(config, "type", textOf("history"));
        if (history.kind == StateKind::DeepHistory)
            put(config, "history", textOf("deep"));
        const Transition fallback = history.transitions.empty() ? Transition{.targets = usualStartOf(history.parent)}
                                                                : machine_[history.transitions.front()];
        std::vector<Json> actions =
            parent.kind == StateKind::Parallel ? std::vector<Json>() : code.actions(fallback.action, handle);
        if (!actions.empty()) {
            put(config, "target", addPassage(siblings, history.parent, fallback.targets, std::move(actions)));
            return;
        }
        auto targets =
            mapTo<Json>(fallback.targets, [&](const StateRef& target) { return textOf(paths_.from(handle, target)); });
        putList(config, "target", std::move(targets));
    }

    // Nothing where XState's own choice is the same.
    std::vector<StateRef> usualStartOf(StateHandle parent) const {
        const State& state = machine_[parent];
        const std::vector<StateHandle> starts = machine_.startsOf(parent);
        const bool startsInHistory =
            !starts.empty() && machine_[starts[0]].isHistory() && machine_[starts[0]].parent == parent;
        if (!startsInHistory && state.initialAction.empty() && state.kind != StateKind::Parallel)
            return {};
        if (!startsInHistory && !starts.empty())
            return {starts.begin(), starts.end()};
        return defaultChildrenOf(machine_, parent);
    }

    // Gives the key of a new child that is left at once for the targets.
    Json addPassage(Json& passages, StateHandle parent, const std::vector<StateRef>& targets,
                    std::vector<Json> actions) {
        std::string key = actions.empty() ? "(initial)" : "(default)";
        while (passages.find(key) != nullptr ||
               std::ranges::any_of(machine_[parent].children, [&](auto one) { return paths_.keyOf(one) == key; }))
            key += '_';
        auto written = mapTo<Json>(targets, [&](const StateRef& target) { return textOf(paths_.absolute(target)); });
        Json onward = objectOf();
        putList(onward, "target", std::move(written));
        putList(onward, "actions", std::move(actions));
        put(passages, key, objectOf({{"tags", textOf(passageTag)}, {"always", onward}}));
        return textOf(key);
    }

    void putBehaviour(Json& config, StateHandle handle, Json& kept) {
        const State& state = machine_[handle];
        WrittenTransitions written = transitions_.write(handle);
        std::vector<Json> entry = code.actions(state.entry, handle);
        entry.insert(entry.end(), written.entryActions.begin(), written.entryActions.end());
        // XState would run the exit code of these when the machine finishes.
        std::vector<Json> exit = isNeverLeft(machine_, handle) ? std::vector<Json>() : code.actions(state.exit, handle);
        if (watched_.contains(handle)) {
            const Json address = textOf(paths_.absolute(handle));
            entry.insert(entry.begin(), objectOf({{"type", textOf(enterAction)}, {"params", address}}));
            exit.push_back(objectOf({{"type", textOf(leaveAction)}, {"params", address}}));
        }
        putList(config, "entry", std::move(entry));
        putList(config, "exit", std::move(exit));
        if (auto invoke = take(kept, "invoke")) {
            restoreOutcomes(*invoke, written.on);
            put(config, "invoke", std::move(*invoke));
        }
        if (auto done = takeMember(written.on, std::string(doneStatePrefix) + paths_.idOf(handle), true))
            put(config, "onDone", std::move(*done));
        if (handle == rootState)
            addUpdates(written.on);
        if (handle == rootState && code.sidecar.hasLongSends())
            written.on.emplace_back(postponedEvent, objectOf({{"actions", textOf(postponedEvent)}}));
        putMembers(config, "on", std::move(written.on));
        putList(config, "always", std::move(written.always));
        putMembers(config, "after", std::move(written.after));
    }

    void addUpdates(Members& on) {
        std::vector<Json> actions;
        for (const StateHandle state : machine_.subtree()) {
            if (const auto name = code.actionName(machine_[state].update, state))
                actions.push_back(objectOf(
                    {{"type", textOf(*name)}, {"params", objectOf({{"in", textOf(paths_.absolute(state))}})}}));
        }
        if (actions.empty())
            return;
        takeMember(on, std::string(updateEvent), true);
        on.emplace_back(updateEvent, objectOf({{"actions", oneOrList(std::move(actions))}}));
    }

    const Machine& machine_;
    const StatePaths& paths_;
    TransitionWriter transitions_;
    std::set<StateHandle> watched_;
};

} // namespace

Expected<Config, std::string> writeConfig(const Machine& machine) {
    const StateNames names(machine);
    if (auto error = firstSyntaxError(machine, names))
        return std::move(*error);
    const StatePaths paths(machine);
    // Only writing the code tells which states it watches, and those then need actions of their own.
    for (std::set<StateHandle> watched;;) {
        ConfigWriter writer(machine, names, paths, watched);
        Json json = writer.write();
        auto module = writer.code.sidecar.finish();
        if (writer.code.sidecar.watchedStates() == watched)
            return Config{std::move(json), lossesOf(machine, names, paths), std::move(module)};
        watched = writer.code.sidecar.watchedStates();
    }
}

} // namespace stateyard::exchange::xstate

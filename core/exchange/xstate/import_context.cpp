#include "core/exchange/xstate/import_context.h"

#include "core/edit/structure.h"
#include "core/exchange/xstate/json_tree.h"
#include "core/exchange/xstate/naming.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::xstate {
namespace {

// Split at dots. A backslash keeps the character after it.
std::vector<std::string> stepsOf(std::string_view path) {
    std::vector<std::string> steps(1);
    for (std::size_t at = 0; at < path.size(); ++at) {
        if (path[at] == '.')
            steps.emplace_back();
        else
            steps.back() += path[at] == '\\' && at + 1 < path.size() ? path[++at] : path[at];
    }
    return steps;
}

bool hasTag(const Json& state, std::string_view tag) {
    return std::ranges::any_of(itemsOf(state.find("tags")), [tag](const Json& one) { return one.text == tag; });
}

bool hasAnyOf(const Json& object, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return object.find(key) != nullptr; });
}

// Tells the version by the keys that only one of them has.
class VersionSigns {
public:
    void inState(const Json& state) {
        const Json* on = state.find("on");
        four_ = four_ || (on != nullptr && (on->kind == Json::Kind::Array || on->find("") != nullptr)) ||
                hasAnyOf(state, {"onEntry", "onExit", "activities", "parallel", "predictableActionArguments",
                                 "preserveActionOrder", "tsTypes", "schema", "strict"});
        for (const Json* table : {on, state.find("after")}) {
            for (const Json& entry : table != nullptr ? std::span(table->items) : std::span<const Json>())
                inTransitions(&entry);
        }
        inTransitions(state.find("always"));
        inTransitions(state.find("onDone"));
        for (const Json& invoke : itemsOf(state.find("invoke"))) {
            for (const ActorOutcome& outcome : actorOutcomes)
                inTransitions(invoke.find(outcome.key));
        }
    }

    Version version() const {
        if (five_)
            return Version::Five;
        return four_ ? Version::Four : Version::Unstated;
    }

private:
    void inTransitions(const Json* transitions) {
        for (const Json& transition : itemsOf(transitions)) {
            four_ = four_ || hasAnyOf(transition, {"cond", "in", "internal"});
            five_ = five_ || hasAnyOf(transition, {"guard", "reenter"});
        }
    }

    bool four_ = false;
    bool five_ = false;
};

} // namespace

std::optional<json::ReadError> ImportContext::build(const Json& config, const std::string& name) {
    std::string id = textAt(config, "id");
    if (id.empty())
        id = textAt(config, "key");
    machine = Machine(id.empty() ? name : id);
    machine.states[rootState].kind = kindOf(config);
    if (id.empty())
        id = "(machine)";
    nodes_.push_back({&config, id, id});
    ids_[id] = rootState;
    if (auto error = addChildren(rootState, 1))
        return error;
    VersionSigns signs;
    for (const Node& node : nodes_)
        signs.inState(*node.config);
    version = isOwnExport ? Version::Five : signs.version();
    return std::nullopt;
}

std::optional<json::ReadError> ImportContext::addChildren(StateHandle parent, int depth) {
    const Json* states = configOf(parent).find("states");
    if (states == nullptr || !isObject(*states))
        return std::nullopt;
    auto children = mapTo<const Json*>(states->items, [&](const Json& child) { return &child; });
    if (machine[parent].kind == StateKind::Parallel) {
        std::ranges::stable_sort(children, {}, [](const Json* region) {
            return isIndexKey(region->key) ? std::stoi(region->key) : std::numeric_limits<int>::max();
        });
    }
    for (const Json* child : children) {
        if (nodes_.size() > maxStates)
            return json::ReadError{child->line, "too many states: a machine can have 50,000"};
        if (depth > maxStateDepth)
            return json::ReadError{child->line, "nested too deeply: a machine can have 100 levels of states"};
        if (const Json* onward = child->find("always"); onward != nullptr && hasTag(*child, passageTag))
            nodes_[indexOf(parent)].passages[child->key] = onward;
        else if (auto error = addChildren(addChild(parent, *child), depth + 1))
            return error;
    }
    return std::nullopt;
}

StateHandle ImportContext::addChild(StateHandle parent, const Json& config) {
    const std::string name = config.key.empty() ? "(unnamed)" : edit::storedName(StateHandle{1}, config.key);
    if (name != config.key)
        remark(config, fmt::format("the state {} is called {} here", quote(config.key), quote(name)));
    if (!isObject(config))
        remark(config, fmt::format("the state {} is not an object, and is treated as empty", quote(config.key)));
    const StateHandle state = machine.addState(parent, {.name = name, .kind = kindOf(config)});
    const std::string path = nodes_[indexOf(parent)].path + '.' + config.key;
    const std::string ownId = textAt(config, "id");
    nodes_.push_back({&config, ownId.empty() ? path : ownId, path});
    nodes_[indexOf(parent)].children[config.key] = state;
    if (ids_.contains(ownId))
        remark(*config.find("id"), fmt::format("the id {} is used twice; targets lead to the last", quote(ownId)));
    ids_[idOf(state)] = state;
    return state;
}

StateKind ImportContext::kindOf(const Json& config) {
    const std::string type = textAt(config, "type");
    const std::string history = textAt(config, "history");
    const bool remembers = (!history.empty() || isTrueAt(config, "history")) && config.find("states") == nullptr;
    if (type == "history" || (type.empty() && remembers))
        return history == "deep" ? StateKind::DeepHistory : StateKind::History;
    if (type == "parallel" || isTrueAt(config, "parallel"))
        return StateKind::Parallel;
    if (type == "final")
        return StateKind::Final;
    if (const Json* given = config.find("type"); given != nullptr && type != "atomic" && type != "compound")
        remark(*given, fmt::format("{} is not a type of state, and is left out{}", excerptOf(json::toJson(*given)),
                                   didYouMean(type, {"parallel", "final", "history"})));
    return hasTag(config, choiceTag) && config.find("states") == nullptr ? StateKind::Choice : StateKind::Plain;
}

std::optional<StateHandle> ImportContext::withId(const std::string& id) const {
    return valueAt(ids_, id);
}

std::optional<StateHandle> ImportContext::childOf(StateHandle parent, const std::string& key) const {
    const auto& children = nodes_[indexOf(parent)].children;
    return valueAt(children, key);
}

std::optional<StateHandle> ImportContext::follow(StateHandle scope, std::string_view path) const {
    std::optional<StateHandle> state = scope;
    for (const std::string& step : stepsOf(path)) {
        if (!state || step.empty())
            break;
        state = step.starts_with('#') ? withId(step.substr(1)) : childOf(*state, step);
    }
    // Version 4 takes an id whole, dots and all.
    return !state && path.starts_with('#') ? withId(std::string(path.substr(1))) : state;
}

std::optional<StateHandle> ImportContext::findTarget(StateHandle source, std::string_view target) const {
    return target.starts_with('.') ? follow(source, target.substr(1)) : follow(machine[source].parent, target);
}

const Json* ImportContext::passageIn(StateHandle parent, const Json& key) const {
    const auto& passages = nodes_[indexOf(parent)].passages;
    return valueAt(passages, key.text).value_or(nullptr);
}

void ImportContext::keep(const Json& member, std::vector<Foreign>& parts) {
    const Foreign& part = parts.emplace_back(Foreign{Dialect::XState, member.key, json::toJson(member)});
    if (part.isCode()) {
        remarks.push_back({member.line, "kept, but never run: " + excerptOf(part.shown()), true});
        return;
    }
    Annotation& annotation = annotations_[member.key];
    if (annotation.uses++ == 0)
        annotation.firstLine = member.line;
}

std::vector<format::ImportNote> ImportContext::takeRemarks() {
    for (const auto& [key, annotation] : annotations_) {
        const std::string others = annotation.uses == 1 ? "" : fmt::format(" (in {} places)", annotation.uses);
        const Names known{"target", "actions", "guard", "reenter", "entry", "always", "after", "initial", "states"};
        const bool isKnown = std::ranges::find(known, key) != known.end();
        remarks.push_back(
            {annotation.firstLine, fmt::format("{} is kept for export, and does nothing here{}{}", quote(key), others,
                                               isKnown ? "" : didYouMean(key, known))});
    }
    std::ranges::stable_sort(remarks, {}, &format::ImportNote::line);
    return std::move(remarks);
}

} // namespace stateyard::exchange::xstate

// Reads the state machines of Godot's AnimationTree.
#include "core/exchange/godot/scene_readers.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::godot {
namespace {

constexpr std::string_view statePrefix = "states/";

// "Idle" for "states/Idle/node".
std::optional<std::string> nameIn(const std::string& key, std::string_view prefix, std::string_view suffix) {
    if (key.size() <= prefix.size() + suffix.size() || !key.starts_with(prefix) || !key.ends_with(suffix))
        return std::nullopt;
    return key.substr(prefix.size(), key.size() - prefix.size() - suffix.size());
}

class AnimationTreeReader {
public:
    AnimationTreeReader(const SceneFile& file, MachineBuilder& builder)
        : file_(file), builder_(builder),
          isGodot3_(!file.sections().empty() && file.sections().front().attribute("format").number(3) < 3) {}

    void read() {
        for (const SceneSection& section : file_.sections())
            noteNamesAndClips(section);
        std::set<const SceneSection*> inner;
        for (const SceneSection& section : file_.sections()) {
            if (isStateMachine(section))
                std::ranges::copy(machinesInside(section), std::inserter(inner, inner.end()));
        }
        for (const SceneSection& section : file_.sections()) {
            if (isStateMachine(section) && !inner.contains(&section))
                fill(section, builder_.addState(rootState, nameOf(section), section.line));
            if (const SceneSection& root = section.tag == "resource" ? section : file_.resolve(section["tree_root"]);
                file_.typeOf(root) == "AnimationNodeBlendTree" && !machinesInside(root).empty())
                noteBlendTree(root);
        }
    }

private:
    struct Link {
        std::string from;
        std::string to;
        const SceneSection* settings;
    };

    bool isStateMachine(const SceneSection& section) const {
        return section.tag != "ext_resource" && section.tag != "gd_resource" &&
               file_.typeOf(section) == "AnimationNodeStateMachine";
    }

    std::string nameOf(const SceneSection& machine) const { return valueAt(names_, &machine).value_or("Animation"); }

    void noteNamesAndClips(const SceneSection& section) {
        for (const auto& [key, value] : section.properties) {
            if (const auto name = key == "tree_root" ? section.attribute("name").text : nameIn(key, "nodes/", "/node"))
                names_[&file_.resolve(value)] = *name;
            else if (const auto clip = nameIn(key, "anims/", ""))
                clips_[*clip] = &file_.resolve(value);
        }
        const std::vector<SceneValue>& library = section["_data"].items;
        for (std::size_t key = 0; key + 1 < library.size(); key += 2)
            clips_[library[key].text] = &file_.resolve(library[key + 1]);
    }

    // Through any blend trees and blend spaces, but not through other state machines.
    std::vector<const SceneSection*> machinesInside(const SceneSection& outer) const {
        std::vector<const SceneSection*> machines;
        std::set<const SceneSection*> seen{&outer};
        for (std::deque waiting{&outer}; !waiting.empty(); waiting.pop_front()) {
            for (const auto& [key, value] : waiting.front()->properties) {
                if (const SceneSection* inner = &file_.resolve(value);
                    key.ends_with("/node") && seen.insert(inner).second)
                    isStateMachine(*inner) ? machines.push_back(inner) : waiting.push_back(inner);
            }
        }
        return machines;
    }

    void noteBlendTree(const SceneSection& tree) {
        std::vector<std::string> nodes;
        for (const auto& [key, value] : tree.properties) {
            if (const auto name = nameIn(key, "nodes/", "/node"))
                nodes.push_back(*name);
        }
        addToNote(builder_[rootState].note, "A blend tree mixes " + join(nodes, ", ") + ".");
        builder_.remark(tree.line,
                        "the blend tree around the state machines is kept as a note, so they all run from the start");
    }

    void fill(const SceneSection& machine, StateHandle parent) {
        builder_.remarkOnce(
            machine.line, "what only concerns how animations look is left out: their tracks and the times of blending");
        for (const auto& [key, value] : machine.properties) {
            if (const auto name = nameIn(key, statePrefix, "/node");
                name && (isGodot3_ || (name != "Start" && name != "End")))
                describe(file_.resolve(value), addState(machine, parent, *name, StateKind::Plain));
        }
        std::vector<Link> links;
        const std::vector<SceneValue>& items = machine["transitions"].items;
        for (std::size_t first = 0; first + 2 < items.size(); first += 3)
            links.push_back({items[first].text, items[first + 1].text, &file_.resolve(items[first + 2])});
        std::ranges::stable_sort(links, {}, [](const Link& link) { return (*link.settings)["priority"].number(1); });
        if (const auto start = valueAt(states_, std::pair(parent, machine["start_node"].text)))
            builder_[parent].initial = {*start};
        if (const auto end = valueAt(states_, std::pair(parent, machine["end_node"].text)))
            builder_[*end].isEnding = true;
        const auto starts = std::ranges::count(links, "Start", &Link::from);
        for (const Link& link : links) {
            const auto target = stateNamed(machine, parent, link.to);
            const bool isPlainStart = !isGodot3_ && link.from == "Start" && starts == 1 &&
                                      (*link.settings)["advance_condition"].text.empty() &&
                                      (*link.settings)["advance_expression"].text.empty();
            if (isPlainStart && target)
                builder_[parent].initial = {*target};
            else if (const auto source = stateNamed(machine, parent, link.from); source && target)
                addTransition(*link.settings, *source, *target);
            else
                builder_.remark(
                    machine.line,
                    fmt::format("the transition from {} to {} is left out, since the file lacks one of them",
                                quote(link.from), quote(link.to)));
        }
    }

    StateHandle addState(const SceneSection& machine, StateHandle parent, const std::string& name, StateKind kind) {
        const StateHandle state = states_[{parent, name}] = builder_.addState(parent, name, machine.line, kind);
        if (const std::vector<SceneValue>& position = machine[std::string(statePrefix) + name + "/position"].items;
            position.size() == 2)
            builder_.place(state, position[0].number(), position[1].number());
        return state;
    }

    // Start and End become states only where an arrow needs them. Godot 4.0 also has paths into inner machines.
    std::optional<StateHandle> stateNamed(const SceneSection& machine, StateHandle parent, const std::string& name) {
        if (const auto state = valueAt(states_, std::pair(parent, name)); state || isGodot3_)
            return state;
        if (name == "End")
            return addState(machine, parent, name, StateKind::Final);
        if (name == "Start") {
            builder_[parent].initial = {addState(machine, parent, name, StateKind::Plain)};
            return states_.at({parent, name});
        }
        const std::size_t slash = name.find('/');
        const auto inner =
            slash == std::string::npos ? std::nullopt : valueAt(states_, std::pair(parent, name.substr(0, slash)));
        return inner ? valueAt(states_, std::pair(*inner, name.substr(slash + 1))).value_or(*inner) : inner;
    }

    void describe(const SceneSection& node, StateHandle state) {
        const std::string& clip = node["animation"].text;
        if (isStateMachine(node) && open_.insert(&node).second) {
            fill(node, state);
            open_.erase(&node);
        } else if (!clip.empty()) {
            if (lowerCased(clip) != lowerCased(builder_[state].name))
                builder_[state].note = "It plays " + clip + ".";
            if (const auto found = valueAt(clips_, clip.substr(clip.rfind('/') + 1));
                found && (*found)->tag == "sub_resource")
                lengths_[state] = (**found)["length"].number(1);
        } else if (const std::string type = file_.typeOf(node); !type.empty() && type != "AnimationNodeAnimation") {
            addToNote(builder_[state].note, replaceAll(type, "AnimationNode", "") + " " + node.attribute("path").text);
            builder_.remarkOnce(node.line, "each blend tree or blend space is kept as a note of its state");
            const std::vector<const SceneSection*> machines = machinesInside(node);
            builder_[state].kind = machines.size() > 1 ? StateKind::Parallel : StateKind::Plain;
            for (const SceneSection* machine : machines)
                describe(*machine, builder_.addState(state, nameOf(*machine), machine->line));
        }
    }

    void addTransition(const SceneSection& settings, StateHandle source, StateHandle target) {
        constexpr double atEnd = 2;
        const std::string& condition = settings["advance_condition"].text;
        const double mode = settings["advance_mode"].number(1);
        const bool isAutomatic =
            mode == 2 || settings["auto_advance"].text == "true" || (isGodot3_ && !condition.empty());
        const TransitionHandle transition = builder_.addTransition(source, target);
        if (mode == 0 || settings["disabled"].text == "true") {
            builder_.addCode(transition, CodePart::Guard, "false", settings.line);
            return builder_.remark(settings.line, "a disabled transition got the guard false");
        }
        const std::string expression = translatedExpression(settings["advance_expression"].text, builder_);
        if (!isAutomatic) {
            builder_[transition].trigger = OnEvents{{identifierFor("to " + builder_[target].name)}};
            addToNote(builder_[transition].note, condition + " " + expression);
            return builder_.remarkOnce(settings.line, "a transition that only travel() takes got an event that is "
                                                      "named after its target; the event goes one step, and at once");
        }
        const bool hasCondition = !condition.empty() && settings["auto_advance"].text != "true";
        if (hasCondition)
            builder_.addCode(
                transition, CodePart::Guard,
                builder_.declare(condition, {.name = {}, .type = {TypeKind::Bool}, .input = true}, settings.line),
                settings.line);
        builder_.addCode(transition, CodePart::Guard, expression, settings.line);
        if (settings["switch_mode"].number() == atEnd && builder_[source].name != "Start")
            builder_[transition].trigger = triggerAtEndOf(source, hasCondition || !expression.empty(), settings.line);
    }

    Trigger triggerAtEndOf(StateHandle state, bool hasGuard, std::uint32_t line) {
        if (states_.contains({state, "End"}) && builder_[states_.at({state, "End"})].kind == StateKind::Final)
            return Done();
        if (!lengths_.contains(state))
            builder_.remark(
                line, fmt::format("the length of the animation {} is not in this file, so its constant is 1 second",
                                  quote(builder_[state].name)));
        return Timer{builder_.lengthOf(state, std::max(valueAt(lengths_, state).value_or(1), 0.001)), hasGuard};
    }

    const SceneFile& file_;
    MachineBuilder& builder_;
    bool isGodot3_;
    std::map<const SceneSection*, std::string> names_;
    std::map<std::string, const SceneSection*> clips_;
    std::map<std::pair<StateHandle, std::string>, StateHandle> states_; // by their parent, and their name in Godot
    std::map<StateHandle, double> lengths_;
    std::set<const SceneSection*> open_;
};

} // namespace

void addAnimationStateMachines(const SceneFile& file, MachineBuilder& builder) {
    AnimationTreeReader(file, builder).read();
}

} // namespace stateyard::exchange::godot

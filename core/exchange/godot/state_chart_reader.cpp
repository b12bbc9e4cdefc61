// Reads the nodes of the add-on godot-statecharts.
#include "core/exchange/godot/scene_readers.h"
#include "core/language/lexer.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace stateyard::exchange::godot {
namespace {

class StateChartReader {
public:
    StateChartReader(const SceneFile& file, MachineBuilder& builder) : file_(file), builder_(builder) {}

    void read() {
        for (const SceneSection& section : file_.sections()) {
            if (section.tag == "node")
                addNode(section);
        }
        for (const auto& [node, state] : stateNodes_)
            addStartOf(*node, state);
        for (const SceneSection* node : transitionNodes_)
            addTransition(*node);
        for (const SceneSection& section : file_.sections()) {
            if (section.tag == "connection")
                addConnection(section);
        }
    }

private:
    // From the scene's root, whose own path is ".".
    static std::string pathOf(const SceneSection& node, const std::string& relative = ".") {
        const std::string& parent = node.attribute("parent").text;
        std::vector<std::string> steps;
        const std::string whole =
            replaceAll((parent.empty() ? "." : parent + "/" + node.attribute("name").text) + "/" + relative, "/", "\n");
        for (const TextLine& step : linesIn(whole)) {
            if (step.text == ".." && !steps.empty())
                steps.pop_back();
            else if (step.text != "." && !step.text.empty())
                steps.emplace_back(step.text);
        }
        return steps.empty() ? "." : join(steps, "/");
    }

    // Such as "atomic_state".
    std::string scriptOf(const SceneSection& section) const {
        const std::string& path = file_.resolve(section["script"]).attribute("path").text;
        const std::string name = path.substr(path.rfind('/') + 1);
        return name.substr(0, name.rfind('.'));
    }

    std::optional<StateHandle> stateAt(const SceneSection& from, const SceneValue& path) const {
        const std::string text = path.isString ? path.text : path.argument();
        return text.empty() ? std::nullopt : valueAt(states_, text.starts_with('%') ? text : pathOf(from, text));
    }

    void addNode(const SceneSection& node) {
        const std::string script = scriptOf(node);
        if (script == "state_chart") {
            charts_.insert(pathOf(node));
            addToNote(builder_[rootState].note, node["editor_description"].text);
            return declareProperties(node);
        }
        const std::string parentPath = node.attribute("parent").text;
        const auto parent = charts_.contains(parentPath) ? rootState : valueAt(states_, parentPath);
        if (!parent)
            return;
        if (parent != rootState && (script == "transition" || !node["to"].text.empty()))
            return transitionNodes_.push_back(&node);
        const bool isHistory = script == "history_state";
        if (!script.ends_with("_state") && (script.empty() || node.attribute("type").text != "Node")) {
            addToNote(builder_[*parent].note, "Node: " + node.attribute("name").text);
            return builder_.remark(node.line,
                                   fmt::format("the node {} is no state and no transition, and is kept as a note",
                                               quote(node.attribute("name").text)));
        }
        const StateKind kind = isHistory ? (node["deep"].text == "true" ? StateKind::DeepHistory : StateKind::History)
                               : script == "parallel_state" ? StateKind::Parallel
                                                            : StateKind::Plain;
        const StateHandle state = states_[pathOf(node)] =
            builder_.addState(*parent, node.attribute("name").text, node.line, kind);
        if (node["unique_name_in_owner"].text == "true")
            states_["%" + node.attribute("name").text] = state;
        stateNodes_.emplace_back(&node, state);
        builder_[state].note = node["editor_description"].text;
        if (kind == StateKind::Plain && script != "atomic_state" && script != "compound_state") {
            addToNote(builder_[state].note,
                      fmt::format("Script: {} {}{}", script, node["state_name"].text, node["animation_name"].text));
            builder_.remark(node.line, fmt::format("the script {} does not run, and is kept as a note", quote(script)));
        }
    }

    void declareProperties(const SceneSection& chart) {
        const std::vector<SceneValue>& items = chart["initial_expression_properties"].items;
        for (std::size_t key = 0; key + 1 < items.size(); key += 2) {
            const SceneValue& value = items[key + 1];
            Variable variable{.name = {}, .input = true};
            if (value.isString)
                std::tie(variable.type.kind, variable.initial) = std::pair(TypeKind::String, value.text);
            else if (value.text == "true" || value.text == "false")
                std::tie(variable.type.kind, variable.initial) = std::pair(TypeKind::Bool, value.text == "true");
            else if (value.number(0) == value.number(1))
                std::tie(variable.type.kind, variable.initial) = std::pair(
                    value.text.find_first_of(".e") == std::string::npos && value.text.size() < 10 ? TypeKind::Int
                                                                                                  : TypeKind::Float,
                    value.number());
            if (variable.initial)
                builder_.declare(items[key].text, std::move(variable), chart.line);
            else
                builder_.remark(chart.line,
                                fmt::format("the property {} is left out, since no variable can hold its value",
                                            quote(items[key].text)));
        }
    }

    void addStartOf(const SceneSection& node, StateHandle state) {
        if (const auto initial = stateAt(node, node["initial_state"]);
            initial && builder_.machine().isInside(*initial, state))
            builder_[state].initial = {*initial};
        if (const auto usual = builder_[state].isHistory() ? stateAt(node, node["default_state"]) : std::nullopt)
            builder_.addTransition(state, *usual);
    }

    std::string guardOf(const SceneSection& node, const SceneSection& guard, int& guardsLeft) {
        const std::string script = scriptOf(guard);
        if (guard.tag.empty() || --guardsLeft < 0)
            return guardsLeft < 0 ? "guard: too many" : "";
        const auto inner = [&](const SceneValue& reference) {
            const std::string text = guardOf(node, file_.resolve(reference), guardsLeft);
            return text.empty() ? "true"
                   : language::isIdentifier(text) || (text.starts_with("In(") && text.find(')') + 1 == text.size())
                       ? text
                       : "(" + text + ")";
        };
        if (script == "expression_guard")
            return translatedExpression(guard["expression"].text, builder_);
        if (script == "not_guard")
            return guard["guard"].items.empty() ? "" : "!" + inner(guard["guard"]);
        if (script == "all_of_guard" || script == "any_of_guard")
            return guard["guards"].items.empty() && script == "any_of_guard"
                       ? "false"
                       : join(guard["guards"].items, script == "all_of_guard" ? " && " : " || ", inner);
        const auto state = script == "state_is_active_guard" ? stateAt(node, guard["state"]) : std::nullopt;
        return state ? builder_.isActive(*state) : "guard: " + script + guard.attribute("path").text;
    }

    // Empty for none. Old versions of the add-on have a number under another name.
    std::string delayOf(const SceneSection& node) {
        const SceneValue& delay =
            node["delay_in_seconds"].text.empty() ? node["delay_seconds"] : node["delay_in_seconds"];
        if (delay.number(0) != delay.number(1))
            return translatedExpression(delay.text, builder_);
        return delay.number() > 0 ? json::jsonLiteral(delay.number()) + "s" : "";
    }

    void addTransition(const SceneSection& node) {
        constexpr int mostGuards = 200;
        const StateHandle source = states_.at(node.attribute("parent").text);
        const auto target = stateAt(node, node["to"]);
        const std::string delay = delayOf(node);
        const std::string& event = node["event"].text;
        int guardsLeft = mostGuards;
        const std::string guard = guardOf(node, file_.resolve(node["guard"]), guardsLeft);
        if (!target) {
            addToNote(builder_[source].note,
                      fmt::format("Transition {} to {}", node.attribute("name").text, node["to"].argument()));
            return builder_.remark(node.line, fmt::format("the transition {} leads to no state, and is kept as a note",
                                                          quote(node.attribute("name").text)));
        }
        TransitionHandle transition =
            builder_.addTransition(source, *target, event.empty() ? Trigger() : OnEvents{{eventNameFor(event)}});
        builder_.addCode(transition, CodePart::Guard, guard, node.line);
        if (!delay.empty() && !event.empty()) {
            transition = delayed(transition, delay, node);
        } else if (!delay.empty()) {
            builder_[transition].trigger = Timer{delay};
            builder_.addCode(transition, CodePart::Delay, delay, node.line);
            if (!guard.empty())
                builder_.remark(node.line,
                                "the guard of a delayed transition is tested when the delay ends, not when it begins");
        }
        builder_[transition].internal = builder_.machine().isInside(*target, source);
        builder_[transition].note = node["editor_description"].text;
        transitions_[pathOf(node)] = transition;
    }

    // The event starts the wait, and a second transition ends it.
    TransitionHandle delayed(TransitionHandle first, const std::string& delay, const SceneSection& node) {
        const StateHandle source = builder_[first].source;
        const std::string event = fmt::format("delay{}", indexOf(first));
        const std::string id = language::stringLiteral(fmt::format("state{}", indexOf(source)));
        builder_.machine().declarations.events.push_back({.name = event, .internal = true});
        builder_.addCode(first, CodePart::Action, fmt::format("cancel({0}); send('{1}', {2}, {0})", id, event, delay),
                         node.line);
        if (cancelling_.insert(source).second)
            builder_.addCode(source, CodePart::Exit, "cancel(" + id + ")", node.line);
        builder_.remark(
            node.line,
            "a transition with an event and a delay became two; if the event comes again, the delay starts again");
        return builder_.machine().addTransition(
            source, {.trigger = OnEvents{{event}}, .targets = std::exchange(builder_[first].targets, {})});
    }

    // The method that a signal calls becomes a host function.
    void addConnection(const SceneSection& connection) {
        static const std::map<std::string, CodePart> parts{{"state_entered", CodePart::Entry},
                                                           {"state_exited", CodePart::Exit},
                                                           {"state_processing", CodePart::Update},
                                                           {"state_physics_processing", CodePart::Update},
                                                           {"taken", CodePart::Action}};
        const std::string& signal = connection.attribute("signal").text;
        const std::string& method = connection.attribute("method").text;
        const auto state = valueAt(states_, connection.attribute("from").text);
        const auto transition = valueAt(transitions_, connection.attribute("from").text);
        const auto part = valueAt(parts, signal);
        if (charts_.contains(connection.attribute("from").text))
            return keepAsNote(builder_[rootState].note, connection);
        if (!state && !transition)
            return;
        if (part && (part == CodePart::Action) == transition.has_value()) {
            builder_.addCode(transition ? Element(*transition) : *state, *part,
                             identifierFor(method) + (part == CodePart::Update ? "(dt)" : "()"), connection.line);
            if (!connection.attribute("binds").items.empty())
                builder_.remark(connection.line, fmt::format("the bound arguments of {} are left out", quote(method)));
        } else {
            keepAsNote(transition ? builder_[*transition].note : builder_[*state].note, connection);
        }
    }

    void keepAsNote(std::string& note, const SceneSection& connection) {
        const std::string& signal = connection.attribute("signal").text;
        addToNote(note, signal + " calls " + connection.attribute("method").text);
        builder_.remark(connection.line,
                        fmt::format("the signal {} has no counterpart, and is kept as a note", quote(signal)));
    }

    const SceneFile& file_;
    MachineBuilder& builder_;
    std::set<std::string> charts_; // these three are by path
    std::map<std::string, StateHandle> states_;
    std::map<std::string, TransitionHandle> transitions_;
    std::vector<std::pair<const SceneSection*, StateHandle>> stateNodes_;
    std::vector<const SceneSection*> transitionNodes_;
    std::set<StateHandle> cancelling_;
};

} // namespace

void addStateCharts(const SceneFile& file, MachineBuilder& builder) {
    StateChartReader(file, builder).read();
}

} // namespace stateyard::exchange::godot

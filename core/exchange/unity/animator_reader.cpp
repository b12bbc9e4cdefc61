// Makes a machine of an Animator controller's layers, states and transitions.
#include "core/exchange/unity/animator_parameters.h"
#include "core/exchange/unity/unity.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <cmath>
#include <fmt/core.h>

namespace stateyard::exchange::unity {
namespace {

class AnimatorReader {
public:
    AnimatorReader(const AssetFile& file, const AssetObject& controller, const std::string& name)
        : file_(file), controller_(controller),
          builder_(controller["m_Name"].text().empty() ? name : controller["m_Name"].text()),
          parameters_(controller, builder_) {}

    format::Imported read() {
        const std::vector<AssetValue> layers = controller_["m_AnimatorLayers"].items();
        if (layers.size() > 1)
            builder_[rootState].kind = StateKind::Parallel;
        for (const AssetValue& layer : layers)
            addLayer(layer, layers.size() > 1 ? builder_.addState(rootState, layer["m_Name"].text(), controller_.line)
                                              : rootState);
        if (builder_[rootState].children.empty())
            throw ImportFailure(controller_.line, "this Animator controller has no states");
        for (StateMachine& machine : machines_)
            addEntry(machine);
        addLeftovers();
        for (StateMachine& machine : machines_)
            addTransitionsOf(machine);
        parameters_.addRememberedTriggers();
        builder_.remark(controller_.line, "what only concerns how animations look is left out: the clips, the times of "
                                          "blending, the masks and the weights of layers");
        return builder_.finish();
    }

private:
    struct StateMachine {
        const AssetObject* object;
        StateHandle state;
        StateMachine* parent;
        StateHandle layer;
        std::vector<const AssetObject*> states{};
        std::optional<StateHandle> exit{};
    };

    void addLayer(const AssetValue& layer, StateHandle state) {
        if (const AssetObject* machine = file_.find(layer["m_StateMachine"]);
            layer["m_SyncedLayerIndex"].number(-1) >= 0) {
            builder_[state].note =
                "It is synced with layer " + layer["m_SyncedLayerIndex"].text() + ", and has the same states.";
            builder_.remark(controller_.line,
                            fmt::format("the synced layer {} is kept as a note", quote(builder_[state].name)));
        } else if (machine != nullptr && handles_.emplace(machine, state).second) {
            addStatesOf(machines_.emplace_back(StateMachine{machine, state, nullptr, state}));
        } else {
            builder_.remark(controller_.line, fmt::format("the states of the layer {} are not in this file",
                                                          quote(layer["m_Name"].text())));
        }
    }

    // A file can keep states that were deleted. They get a parent that nothing leads to.
    void addLeftovers() {
        std::vector<const AssetObject*> states = file_.allOfType("AnimatorState");
        std::erase_if(states, [this](const AssetObject* state) { return handles_.contains(state); });
        if (states.empty() || machines_.empty())
            return;
        static const AssetObject nothing;
        StateMachine& first = machines_.front();
        const StateHandle holder = builder_.addState(first.state, "Not in any layer", states.front()->line);
        builder_[holder].silenced = {LintRule::NoWayIn, LintRule::UnreachableState};
        machines_.push_back({&nothing, holder, &first, first.layer, states});
        for (const AssetObject* state : states)
            noteExtras(*state, handles_[state] = builder_.addState(holder, (*state)["m_Name"].text(), state->line));
        builder_.remark(states.front()->line,
                        fmt::format("Unity does not show {} of this file; delete the state {} if you do not need that",
                                    counted(states.size(), "state"), quote(builder_[holder].name)));
    }

    void place(StateHandle state, const AssetValue& position) {
        builder_.place(state, position["x"].number(), position["y"].number());
    }

    void addStatesOf(StateMachine& machine) {
        noteExtras(*machine.object, machine.state);
        for (const auto& [list, key] :
             {std::pair("m_ChildStates", "m_State"), {"m_ChildStateMachines", "m_StateMachine"}}) {
            for (const AssetValue& child : (*machine.object)[list].items()) {
                const AssetObject* object = file_.find(child[key]);
                if (object == nullptr || handles_.contains(object)) {
                    builder_.remark(machine.object->line,
                                    "a state that is missing from the file, or is listed twice, is left out");
                    continue;
                }
                const StateHandle state = handles_[object] =
                    builder_.addState(machine.state, (*object)["m_Name"].text(), object->line);
                place(state, child["m_Position"]);
                if (object->type == "AnimatorStateMachine") {
                    addStatesOf(machines_.emplace_back(StateMachine{object, state, &machine, machine.layer}));
                } else {
                    machine.states.push_back(object);
                    noteExtras(*object, state);
                }
            }
        }
    }

    void noteExtras(const AssetObject& object, StateHandle state) {
        std::string& note = builder_[state].note;
        if (const AssetObject* motion = file_.find(object["m_Motion"]);
            motion != nullptr && motion->type == "BlendTree") {
            const double type = (*motion)["m_BlendType"].number();
            addToNote(note, type == 4 ? "A direct blend tree."
                                      : "A blend tree on " + (*motion)["m_BlendParameter"].text() +
                                            (type == 0 ? "" : " and " + (*motion)["m_BlendParameterY"].text()) + ".");
            builder_.remarkOnce(motion->line, "each blend tree is kept as a note of its state");
        }
        if (const std::string tag = object["m_Tag"].text(); !tag.empty())
            addToNote(note, "Tag: " + tag);
        for (const AssetValue& reference : object["m_StateMachineBehaviours"].items()) {
            const AssetObject* behaviour = file_.find(reference);
            const std::string name = behaviour == nullptr ? "" : (*behaviour)["m_Name"].text();
            addToNote(note, "Behaviour: " + (!name.empty() || behaviour == nullptr
                                                 ? name
                                                 : "the script " + (*behaviour)["m_Script"]["guid"].text()));
            builder_.remarkOnce(object.line, "the scripts on states do not run, and are kept as notes");
        }
    }

    std::optional<StateHandle> stateOf(const AssetValue& reference) const {
        return valueAt(handles_, file_.find(reference));
    }

    std::vector<const AssetObject*> objectsIn(const AssetValue& list) const {
        std::vector<const AssetObject*> objects = mapTo<const AssetObject*>(
            list.items(), [this](const AssetValue& reference) { return file_.find(reference); });
        std::erase(objects, nullptr);
        return objects;
    }

    // Entry is a state only if it has conditions.
    void addEntry(StateMachine& machine) {
        const Machine& whole = builder_.machine();
        auto first = stateOf((*machine.object)["m_DefaultState"]);
        if (!first || !whole.isInside(*first, machine.state))
            first = whole[machine.state].children.empty() ? std::nullopt
                                                          : std::optional(whole[machine.state].children.front());
        if (first && !objectsIn((*machine.object)["m_EntryTransitions"]).empty()) {
            const StateHandle entry =
                builder_.addState(machine.state, "Entry", machine.object->line, StateKind::Choice);
            place(entry, (*machine.object)["m_EntryPosition"]);
            defaults_[entry] = *std::exchange(first, entry);
        }
        if (first)
            builder_[machine.state].initial = {*first};
    }

    StateHandle startOf(StateHandle state) {
        return builder_[state].initial.empty() ? state : std::get<StateHandle>(builder_[state].initial.front());
    }

    // From Exit, a state machine goes on along its own arrows. Without one, its parent begins again.
    StateHandle exitOf(StateMachine& machine) {
        if (machine.exit)
            return *machine.exit;
        machine.exit = builder_.addState(machine.state, "Exit", machine.object->line, StateKind::Choice);
        place(*machine.exit, (*machine.object)["m_ExitPosition"]);
        for (const AssetValue& entry : machine.parent == nullptr
                                           ? std::vector<AssetValue>()
                                           : (*machine.parent->object)["m_StateMachineTransitions"].items()) {
            if (file_.find(entry["first"]) == machine.object)
                addTransitions(*machine.parent, *machine.exit, objectsIn(entry["second"]));
        }
        addFallback(*machine.exit, startOf(machine.parent == nullptr ? machine.state : machine.parent->state));
        return *machine.exit;
    }

    void addFallback(StateHandle choice, StateHandle target) {
        if (!hasFallback_.contains(choice))
            builder_.addTransition(choice, target);
    }

    void addTransitionsOf(StateMachine& machine) {
        for (const AssetObject* state : machine.states)
            addTransitions(machine, handles_.at(state), objectsIn((*state)["m_Transitions"]), state);
        addTransitions(machine, machine.layer, objectsIn((*machine.object)["m_AnyStateTransitions"]));
        if (const StateHandle entry = startOf(machine.state); defaults_.contains(entry)) {
            addTransitions(machine, entry, objectsIn((*machine.object)["m_EntryTransitions"]));
            addFallback(entry, defaults_.at(entry));
        }
        for (const AssetValue& entry : (*machine.object)["m_StateMachineTransitions"].items()) {
            const auto inner = std::ranges::find(machines_, file_.find(entry["first"]), &StateMachine::object);
            if (inner != machines_.end() && inner->parent == &machine && !entry["second"].items().empty())
                exitOf(*inner);
        }
    }

    std::optional<StateHandle> targetOf(StateMachine& machine, const AssetObject& transition) {
        if (transition["m_IsExit"].flag())
            return exitOf(machine);
        const auto state = stateOf(transition["m_DstState"]);
        const auto target = state ? state : stateOf(transition["m_DstStateMachine"]);
        return target == machine.layer || target == rootState ? std::optional(startOf(*target)) : target;
    }

    // `state` is the source, if that is a real state.
    void addTransitions(StateMachine& machine, StateHandle source, const std::vector<const AssetObject*>& transitions,
                        const AssetObject* state = nullptr) {
        const bool hasSolo =
            std::ranges::any_of(transitions, [](const AssetObject* one) { return (*one)["m_Solo"].flag(); });
        for (const AssetObject* object : transitions) {
            const auto target = targetOf(machine, *object);
            if (!target || *target == rootState) {
                builder_.remark(object->line, "a transition whose target is missing from the file is left out");
                continue;
            }
            const TransitionHandle transition = builder_.addTransition(source, *target);
            builder_[transition].note = (*object)["m_Name"].text();
            const bool isChoice = builder_[source].kind == StateKind::Choice;
            const bool hasConditions = !(*object)["m_Conditions"].items().empty();
            if (state != nullptr && (*object)["m_HasExitTime"].flag())
                addExitTime(*object, *state, transition, hasConditions);
            parameters_.addConditions(*object, transition, machine.layer);
            if (source == machine.layer)
                restrictAnyState(*object, transition, *target);
            if ((*object)["m_Mute"].flag() || (hasSolo && !(*object)["m_Solo"].flag()))
                disable(*object, transition, "is muted");
            else if (!hasConditions && !isChoice && builder_[transition].isEventless())
                disable(*object, transition, "has no condition and no exit time");
            else if (!hasConditions && isChoice)
                hasFallback_.insert(source);
        }
    }

    void disable(const AssetObject& object, TransitionHandle transition, std::string_view why) {
        builder_.addCode(transition, CodePart::Guard, "false", object.line);
        builder_.remark(object.line,
                        fmt::format("a transition that {} got the guard false, since Unity does not take it", why));
    }

    // An exit time is a share of the clip. Unity tests the conditions there in each loop, which a timer can only come
    // near.
    void addExitTime(const AssetObject& object, const AssetObject& state, TransitionHandle transition,
                     bool hasConditions) {
        const double share = object["m_ExitTime"].number();
        const double speed = std::abs(state["m_Speed"].number(1));
        const double factor =
            std::round(1000 * (share > (hasConditions ? 0.1 : 0) ? share : 1) / (speed > 0 ? speed : 1)) / 1000;
        const std::string length = builder_.lengthOf(builder_[transition].source, 1);
        builder_[transition].trigger = Timer{
            factor == 1 ? length : length + " * " + json::jsonLiteral(std::clamp(factor, 0.001, 1e6)), hasConditions};
        builder_.remarkOnce(object.line, "each exit time became a timer; the clips are in other files, so set each "
                                         "constant whose name ends in Length to the seconds that its clip takes");
    }

    void restrictAnyState(const AssetObject& object, TransitionHandle transition, StateHandle target) {
        builder_[transition].internal = builder_[transition].source != rootState;
        builder_.remarkOnce(object.line,
                            "Unity tries the transitions of Any State first, but here a state's own come first");
        // Without an event, it would be taken again and again.
        if (builder_[transition].isEventless() || object["m_CanTransitionToSelf"].number(1) == 0)
            builder_.addCode(transition, CodePart::Guard, "!" + builder_.isActive(target), object.line);
        if (object["m_HasExitTime"].flag())
            builder_.remark(object.line, "the exit time of a transition from Any State is left out");
    }

    const AssetFile& file_;
    const AssetObject& controller_;
    MachineBuilder builder_;
    AnimatorParameters parameters_;
    std::deque<StateMachine> machines_;
    std::map<const AssetObject*, StateHandle> handles_;
    std::map<StateHandle, StateHandle> defaults_; // by Entry
    std::set<StateHandle> hasFallback_;
};

} // namespace

Expected<format::Imported, json::ReadError> importAnimatorController(std::string_view bytes, const std::string& name) {
    if (bytes.substr(0, 8).find(std::string_view("\0\0", 2)) != std::string_view::npos)
        return json::ReadError{0, "Unity saved this file in its binary form; in Project Settings > Editor, set Asset "
                                  "Serialization to Force Text"};
    return importText(bytes, [&](std::string_view text) {
        const AssetFile file(text);
        if (!file.allOfType("StateMachine").empty())
            throw ImportFailure(
                0, "Unity 4 saved this controller; open it in Unity 5 or later, change something, and save it again");
        if (const auto controllers = file.allOfType("AnimatorController"); !controllers.empty())
            return AnimatorReader(file, *controllers.front(), name).read();
        if (!file.allOfType("AnimatorOverrideController").empty())
            throw ImportFailure(0, "this is an Animator Override Controller, which only replaces clips; import the "
                                   "controller that it is based on");
        throw ImportFailure(0, "this file holds no Animator controller of Unity");
    });
}

} // namespace stateyard::exchange::unity

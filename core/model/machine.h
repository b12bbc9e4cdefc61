// A machine as a plain value. It may hold errors: it still opens, draws and saves, and only does not run.
#pragma once

#include "core/model/annotation.h"
#include "core/model/foreign.h"
#include "core/model/stage.h"
#include "core/model/use.h"
#include "stateyard/ids.h"

#include <deque>
#include <span>

namespace stateyard::inline model {

constexpr std::size_t maxStates = 50'000;
constexpr int maxStateDepth = 100;
constexpr std::size_t maxBends = 32;

// A handle names one thing for as long as the machine is in memory, through every edit and undo.
enum class StateHandle : std::uint32_t {};
enum class TransitionHandle : std::uint32_t {};

// The machine itself is the outermost state.
constexpr StateHandle rootState{};

// A state, or the text of a reference that finds none.
using StateRef = std::variant<StateHandle, std::string>;

struct DoneEvent {
    StateRef state;

    bool operator==(const DoneEvent&) const = default;
};
using EventPattern = std::variant<std::string, DoneEvent>;

struct Eventless {
    bool operator==(const Eventless&) const = default;
};
struct OnEvents {
    std::vector<EventPattern> patterns;

    bool operator==(const OnEvents&) const = default;
};
struct Timer {
    std::string seconds; // an expression
    bool repeats = false;

    bool operator==(const Timer&) const = default;
};
// Its source has reached a final child.
struct Done {
    std::string outcome; // the name of that child; empty for any

    bool operator==(const Done&) const = default;
};
using Trigger = std::variant<Eventless, OnEvents, Timer, Done>;

struct Transition {
    StateHandle source{};
    Trigger trigger{};
    std::string guard{};
    std::string action{};
    std::vector<StateRef> targets{};
    std::string inside{}; // if its one target uses a machine: the state in there that it aims at
    // Makes it a wire, which sends this event whenever its trigger is heard, and competes with no transition.
    std::optional<std::string> wireTo{};
    bool internal = false;
    std::string weight{}; // an expression
    std::string id{};
    std::string caption{}; // shown in place of its trigger and code
    std::string note{};
    // The centre of a label that the user placed, from the top-left corner of the source's parent.
    std::optional<Point> label{};
    // Points that the user made the arrow pass through, measured like the label.
    std::vector<Point> bends{};
    LintRules silenced{};
    std::vector<Foreign> foreign{};
    ExtraKeys extra{};
    ExtraKeys viewExtra{};

    // None unless its trigger is events.
    std::span<const EventPattern> patterns() const;
    std::span<EventPattern> patterns();
    // Null unless its trigger is a timer.
    const Timer* timer() const { return std::get_if<Timer>(&trigger); }
    bool isEventless() const { return std::holds_alternative<Eventless>(trigger); }
    bool isWire() const { return wireTo.has_value(); }
    // The event that a wire listens for.
    const std::string& wireFrom() const { return std::get<std::string>(patterns().front()); }
    bool isWeighted() const;
    // Its weight, if that is a plain number.
    std::optional<double> fixedWeight() const;
    // Whether its guard or its weight can keep it from being taken.
    bool canBeDisabled() const;
    bool isUnconditional() const { return isEventless() && !canBeDisabled(); }
    bool isPinned() const { return label || !bends.empty(); }
    bool operator==(const Transition&) const = default;
};

enum class StateKind : std::uint8_t { Plain, Parallel, Final, History, DeepHistory, Choice };

struct State {
    std::string name;
    StateKind kind = StateKind::Plain;
    StateHandle parent{};
    std::vector<StateHandle> children{};
    std::vector<TransitionHandle> transitions{};
    std::optional<Use> use{};
    std::vector<StateRef> initial{};
    std::string entry{};
    std::string initialAction{}; // after the entry code, if nothing inside the state is aimed at
    std::string update{};
    std::string exit{};
    std::string id{};
    std::string caption{}; // shown in place of its code
    std::string note{};
    std::vector<Annotation> annotations{}; // among its children
    // From the top-left corner of the parent.
    std::optional<Box> view{};
    std::optional<Colour> colour{};
    bool collapsed = false;      // drawn small, without the states inside
    bool expanded = false;       // drawn with the machine that it uses
    bool staysReachable = false; // it is a soft-lock to be cut off from it
    bool isEnding = false;       // a player who is in it is not stuck
    LintRules silenced{};
    std::vector<Foreign> foreign{};
    ExtraKeys extra{};
    ExtraKeys viewExtra{};

    bool hasCode() const { return !(entry.empty() && initialAction.empty() && update.empty() && exit.empty()); }
    bool isHistory() const { return kind == StateKind::History || kind == StateKind::DeepHistory; }
    bool hidesChildren() const { return collapsed && !children.empty(); }
    bool canHoldStates() const { return !use && (kind == StateKind::Plain || kind == StateKind::Parallel); }
    bool isObject() const { return use && use->isObject; }
    bool operator==(const State&) const = default;
};

// Values by handle. Handles are never reused, and a reference stays valid while other values come and go.
template <typename Handle, typename T>
class HandleTable {
public:
    Handle add(std::optional<T> value) {
        values_.push_back(std::move(value));
        return static_cast<Handle>(values_.size() - 1);
    }
    bool has(Handle handle) const { return indexOf(handle) < values_.size() && values_[indexOf(handle)].has_value(); }
    const T& operator[](Handle handle) const { return *values_[indexOf(handle)]; }
    T& operator[](Handle handle) { return *values_[indexOf(handle)]; }
    std::optional<T>& slot(Handle handle) { return values_[indexOf(handle)]; }
    // One more than the highest handle's index, for arrays kept beside the table.
    std::size_t extent() const { return values_.size(); }

private:
    std::deque<std::optional<T>> values_;
};

// A timed transition, and what it is known by within its state if it has no id.
struct NamedTimer {
    TransitionHandle handle;
    std::string trigger;  // "after 3s"
    std::string numbered; // "after 3s#2", for the second such
};

struct Machine {
    explicit Machine(std::string name = "Untitled") { states.add(State{.name = std::move(name)}); }

    const State& operator[](StateHandle state) const { return states[state]; }
    const Transition& operator[](TransitionHandle transition) const { return transitions[transition]; }
    const std::string& name() const { return states[rootState].name; }

    // These link the new one in after its siblings, but wires stay last. An open document is changed through a Draft
    // instead.
    StateHandle addState(StateHandle parent, State state);
    TransitionHandle addTransition(StateHandle source, Transition transition);
    VariableHandle newVariableHandle() { return VariableHandle{variablesMade++}; }

    // `top` and everything inside it, in document order.
    std::vector<StateHandle> subtree(StateHandle top = rootState) const;
    std::vector<TransitionHandle> allTransitions() const;
    // Strictly inside, at any depth.
    bool isInside(StateHandle inner, StateHandle outer) const;
    bool isAtOrInside(StateHandle inner, StateHandle outer) const { return inner == outer || isInside(inner, outer); }
    // The innermost state that is, or holds, each of the two.
    StateHandle commonAncestor(StateHandle a, StateHandle b) const;
    // The child of `outer` that is, or holds, `inner`.
    StateHandle childToward(StateHandle outer, StateHandle inner) const;
    int depth(StateHandle state) const;
    // "Shut/Locked"; empty for the machine itself.
    std::string path(StateHandle state) const;
    // Where entering `state` leads when nothing inside it is aimed at: its `initial`, or its first child.
    std::vector<StateHandle> startsOf(StateHandle state) const;
    // The alternatives of a weighted choice share the timer of the first.
    std::vector<NamedTimer> timersOf(StateHandle state) const;
    // As in TransitionGroups, which is quicker for many transitions of one state.
    std::vector<TransitionHandle> alternativesOf(TransitionHandle transition) const;

    // Null unless the state uses a file, and that has been looked for.
    const UsedFile* fileUsedBy(StateHandle state) const;
    // Null unless that file could be read.
    const Machine* usedBy(StateHandle state) const;
    // Every file that it uses, at any depth, once.
    std::vector<const UsedFile*> allUsedFiles() const;
    // The names of its final children, which may be those of the machine that it uses.
    std::vector<std::string> outcomesOf(StateHandle state) const;

    HandleTable<StateHandle, State> states;
    HandleTable<TransitionHandle, Transition> transitions;
    Declarations declarations;
    Stage stage;
    UsedFiles usedFiles; // no part of its own file
    std::uint32_t variablesMade = 0;
};

struct UseChain {
    const Machine* machine = nullptr; // null if the chain is broken
    std::vector<std::string> names{};
};

// Each of the states is in the machine that the one before it uses.
UseChain chainOfUses(const Machine& outermost, std::span<const StateHandle> uses);

// The references that find a state.
std::vector<StateHandle> resolvedStates(const std::vector<StateRef>& references);

} // namespace stateyard::inline model

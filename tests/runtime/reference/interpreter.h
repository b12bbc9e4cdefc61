// A slow and plain second opinion on what a machine means: appendix D of the SCXML recommendation, under its own
// names, with the additions in docs/meaning.md. It works on the model, and uses neither compiler nor runtime.
#pragma once

#include "core/model/state_names.h"
#include "tests/runtime/reference/chart.h"
#include "tests/runtime/reference/evaluator.h"
#include "tests/runtime/reference/game.h"

#include <deque>

namespace stateyard::reference {

// How often each feature was exercised.
using Coverage = std::map<std::string, long>;

// Thrown from what looks like an endless loop, long before the runtime would end it.
struct Runaway {};

class Interpreter : private Surroundings {
public:
    Interpreter(const Machine& machine, std::uint64_t seed, Game& game, Coverage& coverage);

    void start();
    void deliver(const Message& message);
    void update(std::int64_t dt);
    void set(const std::string& variable, const Datum& value);

    std::vector<std::string> activeLeaves() const;
    // Its one value, or what a collection holds at each position.
    std::vector<Datum> valuesOf(const std::string& name) const {
        return evaluator_.variables.contains(name) ? std::vector{evaluator_.variables.at(name)}
                                                   : evaluator_.collections.at(name);
    }
    bool isFinished() const { return !running_; }
    std::optional<std::int64_t> nextDeadline() const;
    long transitionsTaken() const { return transitionsTaken_; }

private:
    // A timer, or else a delayed event. The list of them is in starting order.
    struct Appointment {
        std::int64_t due = 0;
        std::optional<TransitionHandle> timer{};
        std::int64_t period = 0;
        Message message{};
        std::string id{};
    };

    struct EntrySet {
        StateSet statesToEnter;
        StateSet statesForDefaultEntry;
        std::map<StateHandle, TransitionHandle> defaultHistoryContent;
    };

    using Domains = std::map<TransitionHandle, StateHandle>;

    // algorithm.cpp
    void mainEventLoop();
    void takeUp(const Message& message);
    TransitionList selectTransitions(const Message* message);
    TransitionList removeConflictingTransitions(const TransitionList& enabled);
    void microstep(const TransitionList& enabled);
    void exitStates(const TransitionList& enabled);
    StateSet computeExitSet(const TransitionList& transitions) const;
    EntrySet computeEntrySet(const Domains& domains);
    void enterStates(const EntrySet& entry);
    void enterFinalState(StateHandle state);
    void addTargetsToEnter(const StateList& targets, StateHandle outer, EntrySet& entry);
    void addDescendantStatesToEnter(StateHandle state, EntrySet& entry);
    void addAncestorStatesToEnter(StateHandle state, StateHandle ancestor, EntrySet& entry);
    void addRegionsToEnter(StateHandle state, EntrySet& entry);
    bool isInFinalState(StateHandle state) const;
    std::optional<StateHandle> getTransitionDomain(TransitionHandle handle) const;
    StateList getEffectiveTargetStates(const StateList& targets) const;

    // interpreter.cpp
    void attempt(CodePart part, StateHandle owner, const std::function<void()>& work);
    void executeContent(CodePart part, StateHandle owner, const std::string& code);
    bool conditionMatch(TransitionHandle handle);
    TransitionList alternativesOf(TransitionHandle handle) const;
    double enabledWeight(TransitionHandle handle);
    // The transition itself, the alternative that is drawn, or nothing. `earlier` have been picked for this microstep.
    std::optional<TransitionHandle> offer(TransitionHandle handle, const TransitionList& earlier);
    void startTimers(StateHandle state);
    void cancelTimers(StateHandle state);
    bool keepNextAppointment(std::int64_t until);
    void countStep();
    void countFeaturesOf(TransitionHandle handle);

    bool isIn(const std::string& reference, bool isFromTop) override;
    void raise(const Message& message) override;
    void send(const Message& message, std::int64_t delay, const std::string& id) override;
    void cancel(const std::string& id) override;
    void log(const std::string& line) override { game_.logged(line); }
    Datum callHost(const std::string& function, const std::vector<Datum>& arguments) override;
    void saw(const std::string& feature) override { ++coverage_[feature]; }

    const Machine& machine_;
    Chart chart_;
    StateNames names_;
    Evaluator evaluator_;
    Game& game_;
    Coverage& coverage_;

    StateSet configuration_;
    std::map<StateHandle, StateList> historyValue_;
    std::deque<Message> internalQueue_;
    std::deque<Message> externalQueue_;
    bool running_ = true;

    std::vector<Appointment> appointments_;
    std::int64_t now_ = 0;
    StateHandle scope_{};
    int raisedCapacity_;
    int steps_ = 0;
    long transitionsTaken_ = 0;
};

} // namespace stateyard::reference

// What Stateyard adds to appendix D: time, capacities, faults and the game.
#include "tests/runtime/reference/interpreter.h"

#include <utility>

namespace stateyard::reference {

Interpreter::Interpreter(const Machine& machine, std::uint64_t seed, Game& game, Coverage& coverage)
    : machine_(machine), chart_(machine), names_(machine), evaluator_(machine.declarations, *this, seed), game_(game),
      coverage_(coverage), raisedCapacity_(machine.declarations.capacities.raised) {
    for (const StateHandle state : machine.subtree()) {
        if (machine[state].kind == StateKind::Final && machine[state].parent != rootState)
            raisedCapacity_ = std::max(raisedCapacity_, 2 * chart_.mostLeavesAtOnce(rootState));
    }
}

void Interpreter::deliver(const Message& message) {
    steps_ = 0;
    if (running_)
        takeUp(message);
    mainEventLoop();
}

void Interpreter::update(std::int64_t dt) {
    steps_ = 0;
    const std::int64_t until = now_ + dt;
    while (running_ && keepNextAppointment(until))
        mainEventLoop();
    if (!running_)
        return;
    now_ = until;
    evaluator_.dt = static_cast<double>(dt) / 1e9;
    for (const StateHandle state : chart_.inDocumentOrder(configuration_)) {
        if (!machine_[state].update.empty())
            saw("update code");
        executeContent(CodePart::Update, state, machine_[state].update);
    }
    mainEventLoop();
    evaluator_.dt = 0;
}

void Interpreter::set(const std::string& variable, const Datum& value) {
    attempt(CodePart::None, rootState, [&] { evaluator_.assign(variable, value); });
}

std::vector<std::string> Interpreter::activeLeaves() const {
    std::vector<std::string> paths;
    for (const StateHandle state : chart_.inDocumentOrder(configuration_)) {
        if (chart_.isAtomicState(state))
            paths.push_back(machine_.path(state));
    }
    return paths;
}

std::optional<std::int64_t> Interpreter::nextDeadline() const {
    if (!running_ || appointments_.empty())
        return std::nullopt;
    return std::ranges::min_element(appointments_, {}, &Appointment::due)->due - now_;
}

void Interpreter::attempt(CodePart part, StateHandle owner, const std::function<void()>& work) {
    const StateHandle outerScope = std::exchange(scope_, owner);
    try {
        work();
    } catch (const Failure& failure) {
        saw(faultFeature(failure.kind));
        game_.faulted(failure.kind, failure.isInFunction ? CodePart::Function : part,
                      failure.isInFunction ? "" : machine_.path(owner));
    }
    scope_ = outerScope;
}

void Interpreter::executeContent(CodePart part, StateHandle owner, const std::string& code) {
    attempt(part, owner, [&] { evaluator_.run(code); });
}

bool Interpreter::conditionMatch(TransitionHandle handle) {
    const Transition& transition = machine_[handle];
    bool held = transition.guard.empty();
    if (!held)
        attempt(CodePart::Guard, transition.source, [&] { held = evaluator_.holds(transition.guard); });
    return held;
}

// Just itself, if it has no weight.
TransitionList Interpreter::alternativesOf(TransitionHandle handle) const {
    const Transition& own = machine_[handle];
    TransitionList all = machine_[own.source].transitions;
    std::erase_if(all, [&](TransitionHandle other) {
        const Transition& rival = machine_[other];
        const bool isAlike = rival.trigger == own.trigger ||
                             (!own.patterns().empty() && std::ranges::is_permutation(own.patterns(), rival.patterns()));
        return other != handle && (own.weight.empty() || rival.weight.empty() || !isAlike);
    });
    return all;
}

double Interpreter::enabledWeight(TransitionHandle handle) {
    double weight = 0;
    if (conditionMatch(handle))
        attempt(CodePart::Weight, machine_[handle].source, [&] {
            const double given = evaluator_.number(machine_[handle].weight);
            if (given < 0)
                throw Failure{FaultKind::NegativeWeight};
            weight = given;
        });
    return weight;
}

std::optional<TransitionHandle> Interpreter::offer(TransitionHandle handle, const TransitionList& earlier) {
    if (machine_[handle].weight.empty())
        return conditionMatch(handle) ? std::optional(handle) : std::nullopt;
    const double first = enabledWeight(handle);
    if (first == 0)
        return std::nullopt;
    const TransitionList all = alternativesOf(handle);
    if (const auto picked = std::ranges::find_first_of(earlier, all); picked != earlier.end()) {
        saw("one draw for several regions");
        return *picked;
    }
    saw(machine_[handle].timer() != nullptr ? "weighted timer" : "weighted choice");
    // Scaled, so that the sum of huge weights stays finite.
    std::vector<std::pair<TransitionHandle, double>> starts;
    double sum = 0;
    for (auto one = std::ranges::find(all, handle); one != all.end(); ++one) {
        if (const double weight = *one == handle ? first : enabledWeight(*one); weight > 0)
            starts.emplace_back(*one, std::exchange(sum, sum + weight / 512));
    }
    const double point = evaluator_.fraction() * sum;
    while (starts.back().second > point)
        starts.pop_back();
    return starts.back().first;
}

void Interpreter::startTimers(StateHandle state) {
    for (const TransitionHandle transition : machine_[state].transitions) {
        const auto* timer = std::get_if<Timer>(&machine_[transition].trigger);
        if (timer == nullptr || alternativesOf(transition).front() != transition)
            continue;
        attempt(CodePart::Delay, state, [&] {
            const std::int64_t time = nanosecondsIn(evaluator_.number(timer->seconds));
            if (timer->repeats && time == 0)
                throw Failure{FaultKind::PeriodNotPositive};
            appointments_.push_back({now_ + time, transition, timer->repeats ? time : 0});
        });
    }
}

void Interpreter::cancelTimers(StateHandle state) {
    std::erase_if(appointments_, [&](const Appointment& appointment) {
        return appointment.timer && machine_[*appointment.timer].source == state;
    });
}

bool Interpreter::keepNextAppointment(std::int64_t until) {
    const auto next = std::ranges::min_element(appointments_, {}, &Appointment::due);
    if (next == appointments_.end() || next->due > until)
        return false;
    const Appointment kept = *next; // NOLINT(performance-unnecessary-copy-initialization): the original may go
    if (std::ranges::count(appointments_, kept.due, &Appointment::due) > 1)
        saw("due together");
    if (kept.period > 0)
        next->due += kept.period;
    else
        appointments_.erase(next);
    if (kept.due > now_)
        steps_ = 0;
    now_ = kept.due;
    if (kept.timer) {
        std::optional<TransitionHandle> taken;
        for (const TransitionHandle one : alternativesOf(*kept.timer))
            taken = taken ? taken : offer(one, {});
        microstep(taken ? TransitionList{*taken} : TransitionList{});
    } else {
        saw("delayed event");
        takeUp(kept.message);
    }
    return true;
}

void Interpreter::countStep() {
    if (++steps_ > 100)
        throw Runaway{};
}

void Interpreter::countFeaturesOf(TransitionHandle handle) {
    const Transition& transition = machine_[handle];
    const auto count = [this](bool applies, const char* feature) {
        if (applies)
            saw(feature);
    };
    const auto* timer = std::get_if<Timer>(&transition.trigger);
    count(timer != nullptr && timer->repeats, "every");
    count(timer != nullptr && !timer->repeats, "after");
    count(std::holds_alternative<Eventless>(transition.trigger), "eventless");
    if (const auto* on = std::get_if<OnEvents>(&transition.trigger)) {
        count(on->patterns.size() > 1, "event list");
        count(on->patterns.front() == EventPattern("*"), "any event");
        count(on->patterns == std::vector<EventPattern>{"hit"} && evaluator_.event.name != "hit", "dotted event");
        count(on->patterns.size() == 1 && std::holds_alternative<DoneEvent>(on->patterns.front()), "done event");
    }
    const auto domain = getTransitionDomain(handle);
    count(!domain, "targetless");
    count(transition.targets.size() > 1, "several targets");
    count(transition.source == rootState, "root transition");
    count(transition.source != rootState && domain == transition.source, "internal");
    count(domain && chart_.isParallelState(*domain), "between the machine's regions");
    count(machine_[transition.source].kind == StateKind::Choice, "choice");
    for (const StateHandle target : resolvedStates(transition.targets)) {
        const bool fromInside = chart_.isDescendant(transition.source, machine_[target].parent);
        count(machine_[target].isHistory(), fromInside ? "to history from inside" : "to history from outside");
    }
}

bool Interpreter::isIn(const std::string& reference, bool isFromTop) {
    const auto state = names_.find(reference, isFromTop ? rootState : scope_);
    return state && configuration_.contains(*state);
}

void Interpreter::raise(const Message& message) {
    if (std::ssize(internalQueue_) == raisedCapacity_)
        throw Failure{FaultKind::RaisedQueueFull};
    internalQueue_.push_back(message);
}

void Interpreter::send(const Message& message, std::int64_t delay, const std::string& id) {
    const Capacities& capacities = machine_.declarations.capacities;
    if (delay == 0) {
        if (std::ssize(externalQueue_) == capacities.sent)
            throw Failure{FaultKind::SentQueueFull};
        externalQueue_.push_back(message);
        return;
    }
    if (std::ranges::count_if(appointments_, [](const Appointment& one) { return !one.timer; }) == capacities.delayed)
        throw Failure{FaultKind::TooManyDelayedEvents};
    appointments_.push_back({.due = now_ + delay, .message = message, .id = id});
}

void Interpreter::cancel(const std::string& id) {
    if (std::erase_if(appointments_, [&](const Appointment& appointment) { return appointment.id == id; }) > 0)
        saw("cancelled event");
}

Datum Interpreter::callHost(const std::string& function, const std::vector<Datum>& arguments) {
    Datum result = game_.called(function, arguments);
    if (game_.sendsFrom(function))
        attempt(CodePart::None, rootState, [this] { send({Game::sentEvent}, 0, ""); });
    return result;
}

} // namespace stateyard::reference

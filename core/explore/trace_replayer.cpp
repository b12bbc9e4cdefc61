#include "core/explore/trace_replayer.h"

#include "core/simulate/literals.h"
#include "core/simulate/scenario_writer.h"
#include "core/simulate/weighted_outcomes.h"
#include "runtime/vm/random.h"
#include "runtime/vm/step.h"

namespace stateyard::explore {

namespace command = simulate::command;
using Source = Answer::Source;

TraceReplayer::TraceReplayer(const InstrumentedMachine& instrumented, std::span<const vm::Word> start)
    : instrumented_(instrumented), host_(instrumented.program), instance_(host_) {
    std::ranges::copy(start, vm::writableWordsOf(instance_).begin());
    host_.onFault([this](Instance&, const Fault& fault) {
        faults_.try_emplace(FaultLocation::of(fault), describe(*instrumented_.program, fault));
    });
    vm::Access::setChooser(host_, this);
    host_.onRandom([this](Instance&, RandomRequest) { return outcomes_.emplace_back(nextAnswer().asFloat()); });
    for (std::uint32_t function = 0; function < instrumented.probes.size(); ++function) {
        host_.bind(FunctionId{function},
                   [this, probe = instrumented.probes[function]](HostCall& call) { serve(probe, call); });
        if (instrumented.probes[function].kind == Probe::Kind::Result && !instance_.isStarted())
            standing_[FunctionId{function}] = instrumented.results[function].values.front();
    }
}

bool TraceReplayer::changesInput(const Answer& answer) const {
    return literalOf(inputIn(instrumented_.tables(), answer.subject, answer.arguments, words().data())) !=
           literalOf(answer.value);
}

std::size_t TraceReplayer::costOf(const std::vector<Answer>& answers) const {
    return std::ranges::count_if(answers, [this](const Answer& answer) {
        if (answer.source == Source::Input)
            return changesInput(answer);
        const auto standing = standing_.find(FunctionId{answer.subject});
        return answer.source == Source::Random ||
               (answer.source == Source::Result &&
                (standing == standing_.end() || standing->second != literalOf(answer.value)));
    });
}

ReplayedTrace TraceReplayer::trace() const {
    ReplayedTrace trace{script_, {}, taken_, faults_, {words().begin(), words().end()}, metForeignCode_};
    for (const std::vector<simulate::Command>* commands : {&script_.setup, &script_.steps}) {
        for (const simulate::Command& command : *commands)
            trace.lines.push_back(simulate::scenarioLine(*instrumented_.program, command));
    }
    return trace;
}

std::vector<std::byte> TraceReplayer::save(std::span<const vm::Word> words) {
    std::ranges::copy(words, vm::writableWordsOf(instance_).begin());
    return instance_.save();
}

Restored TraceReplayer::restore(std::span<const std::byte> saved) {
    hasStartedTimers_ = hasAskedTheGame_ = false;
    faults_.clear();
    results_.clear();
    outcomes_.clear();
    Restored restored = instance_.restore(saved);
    for (const auto& [location, text] : faults_)
        restored.changes.push_back(text);
    return restored;
}

void TraceReplayer::play(const Branch& branch, std::int64_t time) {
    taken_.insert(branch.taken.begin(), branch.taken.end());
    metForeignCode_ = metForeignCode_ || branch.metForeignCode ||
                      std::ranges::find_first_of(branch.entered, instrumented_.foreignStates) != branch.entered.end();
    play(branch.move, branch.answers, time);
}

void TraceReplayer::play(const Move& move, const std::vector<Answer>& answers, std::int64_t time) {
    const bool isStart = move.kind == Move::Kind::Start;
    std::vector<simulate::Command>& commands = isStart ? script_.setup : script_.steps;
    std::vector<Value> fields;
    command::Send send{move.externalEvent != nullptr ? move.externalEvent->name : ""};
    toGive_.clear();
    faults_.clear();
    broken_.clear();
    decidesDraws_ = std::ranges::count(answers, Source::Random, &Answer::source) > 0;
    toChoose_.clear();
    std::vector<VariableId> changedInputs;
    for (const Answer& answer : answers) {
        if (answer.source == Source::Field) {
            fields.push_back(answer.value);
            send.fields.push_back(literalOf(answer.value));
        } else if (answer.source == Source::Choice) {
            toChoose_.push_back(answer.subject);
        } else if (answer.source != Source::Input) {
            toGive_.push_back(answer.value);
        } else if (changesInput(answer)) {
            writeInput(instrumented_.tables(), answer, vm::writableWordsOf(instance_).data());
            if (std::ranges::count(changedInputs, VariableId{answer.subject}) == 0)
                changedInputs.emplace_back(answer.subject);
        }
    }
    for (const VariableId input : changedInputs) {
        const simulate::VariableValue value = simulate::valueIn(instance_, input);
        commands.push_back(isStart ? simulate::Command(command::Given{input, value}) : command::Set{input, value});
    }
    // Before the first step, `returns` would be read as belonging to the start.
    if (startHadResults_ && !isStart && commands.empty())
        commands.emplace_back(command::ExpectState{instance_.activeLeaves().front()});
    switch (move.kind) {
    case Move::Kind::Look: broken_ = compile::brokenInvariants(instance_); break;
    case Move::Kind::Start: instance_.start(); break;
    case Move::Kind::Send: instance_.send(send.event, fields); break;
    default: instance_.update(std::chrono::nanoseconds(time));
    }
    const std::size_t before = commands.size();
    startHadResults_ = isStart && !results_.empty();
    writeAnswers(commands);
    if (commands.size() == before && before == 1 && std::holds_alternative<command::ExpectState>(commands.front()))
        commands.clear();
    if (move.kind == Move::Kind::Send)
        commands.emplace_back(std::move(send));
    else if (move.kind == Move::Kind::Frame || move.kind == Move::Kind::Deadline)
        commands.emplace_back(command::Wait{std::chrono::nanoseconds(time)});
}

void TraceReplayer::writeAnswers(std::vector<simulate::Command>& commands) {
    for (auto& [function, results] : std::exchange(results_, {})) {
        while (results.size() > 1 && results.back() == results[results.size() - 2])
            results.pop_back();
        const bool goesWithoutSaying = standing_.contains(function) && results == std::vector{standing_.at(function)};
        standing_[function] = results.back();
        if (!goesWithoutSaying)
            commands.emplace_back(command::Returns{function, std::move(results)});
    }
    if (!outcomes_.empty())
        commands.emplace_back(command::Random{std::exchange(outcomes_, {})});
    std::ranges::copy(std::exchange(chosen_, {}), std::back_inserter(commands));
}

// As with an answer, the one that is wanted is missing only if the run has strayed.
std::uint32_t TraceReplayer::choose(std::span<const std::uint32_t> enabled) {
    const bool isOnCourse = !toChoose_.empty() && std::ranges::count(enabled, toChoose_.front()) > 0;
    const std::uint32_t transition = isOnCourse ? toChoose_.front() : enabled.front();
    if (isOnCourse)
        toChoose_.pop_front();
    chosen_.push_back(simulate::commandToChoose(instrumented_.tables(), transition));
    return transition;
}

// There is none left only if the run has strayed from the branch, which whoever asked for it finds out.
Value TraceReplayer::nextAnswer() {
    hasAskedTheGame_ = true;
    if (toGive_.empty())
        return {};
    const Value answer = toGive_.front();
    toGive_.pop_front();
    return answer;
}

// A scenario decides either all the draws of a step, or none.
double TraceReplayer::drawUnused(const HostCall& call) {
    const bool isWhole = call.argumentCount() > 0;
    if (decidesDraws_)
        return outcomes_.emplace_back(isWhole ? call.argument(0).asFloat() : 0);
    vm::Random generator(&vm::writableWordsOf(instance_)[instrumented_.tables().layout.random]);
    return isWhole ? generator.between(call.argument(0).asInt(), call.argument(1).asInt()) : generator.fraction();
}

void TraceReplayer::serve(Probe probe, HostCall& call) {
    const FunctionId function{probe.subject};
    switch (probe.kind) {
    case Probe::Kind::Result: call.giveResult(valueOf(results_[function].emplace_back(literalOf(nextAnswer())))); break;
    case Probe::Kind::IdleResult: {
        std::vector<Literal>& given = results_[function];
        const Literal usual =
            standing_.contains(function) ? standing_.at(function) : instrumented_.results[probe.subject].values.front();
        given.push_back(given.empty() ? usual : given.back());
        call.giveResult(valueOf(given.back()));
        break;
    }
    case Probe::Kind::IdleRandom: call.giveResult(valueOf(drawUnused(call))); break;
    case Probe::Kind::Input:
    case Probe::Kind::InputLength:
        hasAskedTheGame_ = true;
        call.giveResult(inputIn(instrumented_.tables(), probe.subject, positionAskedBy(probe, call), words().data()));
        break;
    case Probe::Kind::Delay: hasStartedTimers_ = true; [[fallthrough]];
    case Probe::Kind::Weight:
    case Probe::Kind::Dt: call.giveResult(call.argument(0)); break;
    default: break;
    }
}

} // namespace stateyard::explore

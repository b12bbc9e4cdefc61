#include "core/explore/successor_generator.h"

#include "core/compile/compiled_expression.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/step.h"

#include <boost/container_hash/hash.hpp>

#include <numeric>
#include <ranges>
#include <utility>

namespace stateyard::explore {
namespace {

// In runs and transitions taken, for one move. Less is spent on a move that cannot be tried in full anyway.
constexpr std::size_t mostEffort = 1'000'000;
constexpr std::size_t mostEffortOnSamples = 20'000;
// So that a few endless loops do not use it all.
constexpr std::size_t mostEffortOfARun = 500;
// Both are exact as floats, so sums of them meet again.
constexpr std::array<std::int64_t, 2> longFrames{250'000'000, 1'000'000'000};
constexpr std::size_t answersRemembered = 256;

constexpr std::string_view tooManyWays = "A single step has too many combinations of values, and not all were tried. "
                                         "To check them all, give the values narrower ranges.";
constexpr std::string_view wideDraw =
    "A randomInt() has more than 100,000 outcomes, and only the lowest, the middle and the highest were tried.";
constexpr std::string_view dtRead =
    "Code depends on dt, and only a few frame lengths were tried. To check everything, use timers instead of dt.";
constexpr std::string_view updateAmongTimers =
    "Update code runs while timers are running, and not every sequence of frame lengths was tried. To check "
    "everything, use an 'every' timer instead of update code.";
constexpr std::string_view nameRead =
    "Code depends on eventName, and only the names that the machine mentions, and one more, were tried.";

std::size_t hashOfArguments(const HostCall& call) {
    std::size_t hash = 0;
    for (std::size_t position = 0; position < call.argumentCount(); ++position) {
        boost::hash_combine(hash, call.argument(position).asFloat());
        boost::hash_combine(hash, call.argument(position).asText());
    }
    return hash;
}

} // namespace

void writeInput(const vm::Tables& tables, const Answer& answer, vm::Word* words) {
    const vm::Cell& cell = tables.variables[answer.subject];
    vm::Word* const own = words + cell.offset;
    if (answer.arguments == Answer::lengthOfList)
        vm::resizeList(tables.layout, cell, own, answer.value.asInt());
    else
        vm::storeValueAt(tables, cell, own + vm::offsetOfItem(tables.layout, cell, answer.arguments), answer.value);
}

Value inputIn(const vm::Tables& tables, std::uint32_t variable, std::size_t position, const vm::Word* words) {
    const vm::Cell& cell = tables.variables[variable];
    if (position == Answer::lengthOfList)
        return vm::positionsInUse(cell, words + cell.offset);
    return vm::valueAtPosition(tables, cell, words + cell.offset, position);
}

std::size_t positionAskedBy(Probe probe, const HostCall& call) {
    if (probe.kind == Probe::Kind::InputLength)
        return Answer::lengthOfList;
    return call.argumentCount() > 0 ? call.argument(0).asInt() : 0;
}

FaultLocation FaultLocation::of(const Fault& fault) {
    if (fault.loop.empty())
        return {fault.kind, fault.site};
    return {fault.kind, {CodePart::Guard, indexOf(std::ranges::min(fault.loop))}};
}

void Branch::restart() {
    after = nullptr;
    answers.clear();
    taken.clear();
    entered.clear();
    faults.clear();
    brokenInvariants.clear();
    limitations.clear();
    risks.clear();
    doubts.clear();
    grain = 0;
    overlapsTimers = dependsOnFrames = startsTimers = metForeignCode = isEndless = false;
}

SuccessorGenerator::SuccessorGenerator(const InstrumentedMachine& instrumented, const TimeModel& clock)
    : instrumented_(instrumented), tables_(instrumented.tables()), clock_(clock), host_(instrumented.program),
      instance_(host_), memory_(vm::writableWordsOf(instance_)), lastSentIn_(tables_.events.size()),
      weights_(tables_.transitions.size()) {
    if (instrumented.abstraction) {
        unknowns_.emplace(*instrumented.abstraction, choices_);
        listWholeTrees();
    }
    host_.setTracer(this);
    vm::Access::setChooser(host_, this);
    host_.onFault([this](Instance&, const Fault& fault) {
        if (std::ranges::count(branch_.faults, FaultLocation::of(fault)) == 0)
            branch_.faults.push_back(FaultLocation::of(fault));
        branch_.isEndless = branch_.isEndless || fault.kind == FaultKind::EndlessLoop;
        if (observer_ != nullptr)
            observer_->faulted(FaultLocation::of(fault));
    });
    host_.onRandom([this](Instance&, RandomRequest request) { return draw(request); });
    for (std::uint32_t function = 0; function < instrumented.probes.size(); ++function)
        host_.bind(FunctionId{function},
                   [this, probe = instrumented.probes[function]](HostCall& call) { serve(probe, call); });
}

bool SuccessorGenerator::chooseAhead(VariableId input) {
    const bool isNew = std::ranges::count(inputsAhead_, input) == 0;
    if (isNew)
        inputsAhead_.push_back(input);
    return isNew;
}

bool SuccessorGenerator::expand(std::span<vm::Word> situation, const Visit& visit) {
    before_ = situation;
    visit_ = &visit;
    if (situation[vm::Layout::status] == vm::Unstarted)
        return tryEveryWay({Move::Kind::Start});
    if (!tables_.invariants.empty() && !tryEveryWay({Move::Kind::Look}))
        return false;
    if (situation[vm::Layout::status] == vm::Finished)
        return true;
    const auto trySending = [this](const ExternalEvent* event) {
        return shortcut_(event) || tryEveryWay({Move::Kind::Send, event});
    };
    return std::ranges::all_of(eventsToSend(situation.data()), trySending) && letTimePass();
}

bool SuccessorGenerator::expand(std::span<vm::Word> situation, Move move, const Visit& visit) {
    before_ = situation;
    visit_ = &visit;
    return tryEveryWay(move);
}

const Branch& SuccessorGenerator::runOnce(std::span<vm::Word> situation, Move move, AnswerPicker& picker) {
    before_ = situation;
    picker_ = &picker;
    branch_.move = move;
    run();
    picker_ = nullptr;
    return branch_;
}

std::span<const ExternalEvent* const> SuccessorGenerator::eventsToSend(const vm::Word* words) {
    ++expansions_;
    toSend_.clear();
    // An event that no active state handles does what a frame does, unless it is remembered or the frame does more.
    if (instrumented_.keepsLastEvent || (tables_.hasUpdateCode && tables_.hasEventless)) {
        addEventsToSend({1, static_cast<std::uint32_t>(tables_.events.size() - 1)});
        addEventsToSend({vm::unknownEvent, 1});
        return toSend_;
    }
    for (std::uint32_t lane = 0; lane < tables_.states[0].lanes; ++lane) {
        for (std::uint32_t state = words[vm::Layout::firstLane + lane]; tables_.states[state].lane == lane;
             state = tables_.states[state].parent) {
            for (const vm::EventTrigger& listener : tables_.states[state].listeners.of(tables_.listeners))
                addEventsToSend(listener.events);
            if (state == 0)
                break;
        }
    }
    return toSend_;
}

void SuccessorGenerator::addEventsToSend(vm::Range events) {
    for (std::uint32_t event = events.first; event < events.first + events.count; ++event) {
        if (std::exchange(lastSentIn_[event], expansions_) == expansions_)
            continue;
        for (const ExternalEvent& externalEvent : instrumented_.externalEvents[event])
            toSend_.push_back(&externalEvent);
    }
}

bool SuccessorGenerator::fireEachTimer() {
    const std::uint32_t count = clock_.timerCount(before_.data());
    for (std::uint32_t timer = 0; timer < count; ++timer) {
        frameRanCode_ = false;
        if (!tryEveryWay({Move::Kind::Deadline, nullptr, 0, timer}) ||
            (frameRanCode_ && !tryEveryWay({Move::Kind::Deadline, nullptr, 0, timer, true})))
            return false;
    }
    return true;
}

bool SuccessorGenerator::letTimePass() {
    const std::optional<std::int64_t> deadline = clock_.deadline(before_.data());
    const auto tryFrame = [&](std::int64_t time) {
        return (deadline && *deadline <= time) || (time == 0 && shortcut_(nullptr)) ||
               tryEveryWay({Move::Kind::Frame, nullptr, time});
    };
    frameReadDt_ = false;
    if ((tables_.hasEventless || tables_.hasUpdateCode) && !tryFrame(0))
        return false;
    if (frameReadDt_ && !std::ranges::all_of(longFrames, tryFrame))
        return false;
    if (unknowns_)
        return fireEachTimer();
    return !deadline || clock_.tick(before_.data()) || tryEveryWay({Move::Kind::Deadline, nullptr, *deadline});
}

bool SuccessorGenerator::runEveryWay() {
    choices_.beginCall();
    std::size_t effort = 0;
    std::size_t allowed = mostEffort;
    for (bool more = true; more;) {
        run();
        more = choices_.hasNextRun();
        branch_.choices = choices_.choices();
        branch_.isCutShort = choices_.isRevisiting() && choices_.listsWholeTree;
        effort += 1 + std::min(branch_.taken.size(), mostEffortOfARun);
        allowed = branch_.limitations.empty() ? allowed : mostEffortOnSamples;
        if (more && effort > allowed) {
            noteLimitation(tooManyWays);
            more = false;
        }
        if (!(*visit_)(branch_))
            return false;
        if (more)
            choices_.beginNextRun();
    }
    return true;
}

void SuccessorGenerator::beginAbstractRun(const Move& move) {
    const bool isTimer = move.kind == Move::Kind::Deadline;
    // The game cannot know which of several timers fires first.
    unknowns_->beginStep(move.externalEvent != nullptr ? &tables_.events[indexOf(move.externalEvent->event)] : nullptr,
                         isTimer && clock_.timerCount(memory_.data()) > 1);
    if (isTimer)
        vm::storeWide(vm::TimerList(&memory_[tables_.layout.timerList], tables_.layout).at(move.subject),
                      std::int64_t{0});
}

void SuccessorGenerator::run() {
    const Move& move = branch_.move;
    std::ranges::copy(before_, memory_.begin());
    branch_.restart();
    inputsRead_.clear();
    ranUpdateCode_ = false;
    if (unknowns_)
        beginAbstractRun(move);
    if (observer_ != nullptr)
        observer_->runBegins(move, before_.data());
    if (move.kind == Move::Kind::Send)
        chooseFields(*move.externalEvent);
    for (const VariableId variable : inputsAhead_)
        readWholeInput(indexOf(variable));
    if (move.kind == Move::Kind::Look) {
        if (move.subject == vm::none)
            branch_.brokenInvariants = compile::brokenInvariants(instance_);
        else if (const auto holds =
                     vm::Step(instance_).evaluate(tables_.code, tables_.invariants[move.subject].address);
                 holds.value_or(vm::Slot()).integer == 0)
            branch_.brokenInvariants.push_back(move.subject);
        return;
    }
    vm::Step step(instance_);
    step_ = &step;
    if (move.kind == Move::Kind::Send)
        send(*move.externalEvent);
    else if (move.kind == Move::Kind::Start)
        step.start();
    else
        step.update(move.time);
    step_ = nullptr;
    if (branch_.isEndless) {
        noteLimitation(afterEndlessLoop);
        return;
    }
    branch_.overlapsTimers = branch_.startsTimers && move.kind != Move::Kind::Deadline && hasOlderTimer();
    clock_.normalise(memory_.data());
    if (unknowns_)
        TimeModel::forgetTimes(tables_.layout, memory_.data());
    saturate(tables_, instrumented_.counters, memory_.data());
    branch_.after = memory_.data();
}

void SuccessorGenerator::chooseFields(const ExternalEvent& externalEvent) {
    fields_.clear();
    for (const Domain& domain : externalEvent.fields)
        fields_.push_back(answer({.source = Answer::Source::Field}, domain));
}

void SuccessorGenerator::send(const ExternalEvent& externalEvent) {
    if (instrumented_.readsEventName)
        noteLimitation(nameRead);
    const bool isRenamed =
        tables_.layout.eventName != vm::none && externalEvent.name != instrumented_.program->name(externalEvent.event);
    step_->send(indexOf(externalEvent.event), isRenamed ? std::string_view(externalEvent.name) : "", fields_);
}

// Beside another that may be new. A delayed event counts as older whenever there was one before.
bool SuccessorGenerator::hasOlderTimer() const {
    if (instance_.isFinished() || clock_.timerCount(before_.data()) == 0 || clock_.timerCount(memory_.data()) < 2)
        return false;
    const vm::TimerList timerList(&memory_[tables_.layout.timerList], tables_.layout);
    const bool hadDelayed = vm::TimerList(&before_[tables_.layout.timerList], tables_.layout).delayedEvents() > 0;
    return std::ranges::any_of(std::views::iota(0U, timerList.size()), [&](std::uint32_t timer) {
        const vm::Word owner = timerList.at(timer)[vm::TimerList::Owner];
        return owner == vm::none ? hadDelayed
                                 : std::ranges::count(branch_.entered, StateId{tables_.transitions[owner].source}) == 0;
    });
}

void SuccessorGenerator::noteLimitation(std::string_view why) {
    const auto isTheSame = [&](std::string_view known) { return known.data() == why.data(); };
    if (!why.empty() && std::ranges::none_of(branch_.limitations, isTheSame))
        branch_.limitations.push_back(why);
}

// On a revisit, the game repeats its last answer and draws are random: a loop that ends only then is not endless.
Value SuccessorGenerator::answer(Answer question, const Domain& domain) {
    noteLimitation(domain.limitation);
    if (picker_ != nullptr) {
        question.value = picker_->pick(question, domain);
    } else if (question.source == Answer::Source::Random) {
        const auto chanceOf = [&](std::size_t value) { return domain.chances.empty() ? 1 : domain.chances[value]; };
        question.value = valueOf(domain.values[choices_.choose(domain.values.size(), Decider::Chance, chanceOf)]);
    } else if (!choices_.isRevisiting()) {
        const Decider decider =
            unknowns_ && question.source == Answer::Source::Input ? unknowns_->deciderOfInputs() : Decider::Game;
        question.value = valueOf(domain.values[choices_.choose(domain.values.size(), decider)]);
    } else {
        auto recent = branch_.answers | std::views::reverse | std::views::take(answersRemembered);
        const auto last = std::ranges::find_if(recent, [&](const Answer& one) {
            return one.source == question.source && one.subject == question.subject &&
                   one.arguments == question.arguments;
        });
        question.value = last != recent.end() ? (*last).value : valueOf(domain.values.front());
    }
    branch_.answers.push_back(question);
    return question.value;
}

// The game can write any input before any step, so its value is chosen only when it is first read.
Value SuccessorGenerator::readInput(std::uint32_t variable, std::size_t position) {
    if (std::ranges::count(inputsRead_, std::pair(variable, position)) == 0) {
        inputsRead_.emplace_back(variable, position);
        const Answer question{Answer::Source::Input, variable, {}, position};
        answer(question,
               position == Answer::lengthOfList ? instrumented_.lengths.at(variable) : instrumented_.inputs[variable]);
        writeInput(tables_, branch_.answers.back(), memory_.data());
    }
    return inputIn(tables_, variable, position, memory_.data());
}

void SuccessorGenerator::readWholeInput(std::uint32_t variable) {
    const vm::Cell& cell = tables_.variables[variable];
    const std::size_t count = cell.collection == Collection::List ? readInput(variable, Answer::lengthOfList).asInt()
                                                                  : std::max(cell.capacity, 1U);
    for (std::size_t position = 0; position < count; ++position)
        readInput(variable, position);
}

std::uint32_t SuccessorGenerator::choose(std::span<const std::uint32_t> enabled) {
    std::array<double, vm::mostAlternatives> room;
    const std::span weights = std::span(room).first(enabled.size());
    // Scaled, so that the sum of the largest floats is finite.
    std::ranges::transform(enabled, weights.begin(),
                           [this](std::uint32_t one) { return weights_[one] / vm::mostAlternatives; });
    const auto chanceOf = [&](std::size_t one) { return weights[one] / std::reduce(weights.begin(), weights.end()); };
    const std::size_t chosen =
        picker_ != nullptr ? picker_->choose(weights) : choices_.choose(enabled.size(), Decider::Chance, chanceOf);
    return branch_.answers.emplace_back(Answer{Answer::Source::Choice, enabled[chosen]}).subject;
}

double SuccessorGenerator::draw(RandomRequest request) {
    if (picker_ != nullptr)
        return branch_.answers.emplace_back(Answer{Answer::Source::Random, 0, picker_->draw(request)}).value.asFloat();
    if (!request.whole)
        return answer({.source = Answer::Source::Random}, instrumented_.random).asFloat();
    const double span = static_cast<double>(request.high) - request.low;
    const bool isWide = span >= Domains::mostValues;
    if (isWide)
        noteLimitation(wideDraw);
    const auto count = static_cast<std::uint64_t>(isWide ? 3 : span + 1);
    const auto position = static_cast<double>(choices_.choose(count, Decider::Chance));
    const double outcome = request.low + (isWide ? std::floor(span * position / 2) : position);
    branch_.answers.push_back({Answer::Source::Random, 0, outcome});
    return outcome;
}

void SuccessorGenerator::serve(Probe probe, HostCall& call) {
    if (observer_ != nullptr)
        observer_->probed(probe, call);
    switch (probe.kind) {
    case Probe::Kind::Effect:
    case Probe::Kind::IdleResult: break;
    case Probe::Kind::IdleRandom: call.giveResult(call.argumentCount() > 0 ? call.argument(0) : 0); break;
    case Probe::Kind::Result:
        call.giveResult(answer({Answer::Source::Result, probe.subject, {}, hashOfArguments(call)},
                               instrumented_.results[probe.subject]));
        break;
    case Probe::Kind::Input:
    case Probe::Kind::InputLength: call.giveResult(readInput(probe.subject, positionAskedBy(probe, call))); break;
    case Probe::Kind::Delay:
        branch_.startsTimers = true;
        branch_.grain = std::gcd(branch_.grain, static_cast<std::int64_t>(call.argument(0).asFloat()));
        call.giveResult(call.argument(0));
        break;
    case Probe::Kind::Weight:
        weights_[probe.subject] = call.argument(0).asFloat();
        call.giveResult(call.argument(0));
        break;
    case Probe::Kind::Dt:
        if (branch_.move.kind == Move::Kind::Frame || branch_.move.kind == Move::Kind::Deadline) {
            frameReadDt_ = branch_.dependsOnFrames = true;
            noteLimitation(dtRead);
        }
        call.giveResult(call.argument(0));
        break;
    case Probe::Kind::Update:
        ranUpdateCode_ = true;
        if (clock_.timerCount(memory_.data()) > 0) {
            branch_.dependsOnFrames = true;
            noteLimitation(updateAmongTimers);
        }
        break;
    case Probe::Kind::OverflowRisk:
        if (std::ranges::count(branch_.risks, probe.subject) == 0)
            branch_.risks.push_back(probe.subject);
        break;
    case Probe::Kind::Foreign: branch_.metForeignCode = true; break;
    default: serveAbstraction(probe, call);
    }
}

void SuccessorGenerator::serveAbstraction(Probe probe, HostCall& call) {
    switch (probe.kind) {
    case Probe::Kind::Guess: call.giveResult(unknowns_->guess()); break;
    case Probe::Kind::Compare:
        call.giveResult(
            unknowns_->compare(instrumented_.abstraction->comparisons[probe.subject], call.argument(0).asFloat()));
        break;
    case Probe::Kind::Forget: unknowns_->assign(instrumented_.abstraction->assignments[probe.subject]); break;
    case Probe::Kind::Doubt: branch_.doubts.push_back(probe.subject); break;
    case Probe::Kind::RunsUpdate:
        frameRanCode_ = true;
        call.giveResult(!branch_.move.skipsUpdateCode);
        break;
    default: break;
    }
}

void SuccessorGenerator::eventTaken(const Instance& instance, EventId event) {
    if (unknowns_)
        unknowns_->noteEventTaken();
    if (observer_ != nullptr)
        observer_->eventTaken(instance, event);
}

void SuccessorGenerator::stateExited(const Instance& instance, StateId state) {
    if (observer_ != nullptr)
        observer_->stateExited(instance, state);
}

void SuccessorGenerator::transitionTaken(const Instance& instance, TransitionId transition) {
    branch_.taken.push_back(transition);
    if (observer_ != nullptr)
        observer_->transitionTaken(instance, transition);
}

void SuccessorGenerator::stateEntered(const Instance& instance, StateId state) {
    branch_.entered.push_back(state);
    if (observer_ != nullptr)
        observer_->stateEntered(instance, state);
}

void SuccessorGenerator::microstepEnded(const Instance& instance) {
    if (observer_ != nullptr)
        observer_->microstepEnded(instance);
    const auto isField = [](const Answer& answer) { return answer.source == Answer::Source::Field; };
    if (picker_ != nullptr || choices_.listsWholeTree || !choices_.isPastSharedPrefix() ||
        std::ranges::all_of(branch_.answers, isField))
        return;
    std::vector<vm::Word> point(memory_.begin(), memory_.end());
    for (const VariableId variable : instrumented_.leftOut) {
        const vm::Cell& cell = tables_.variables[indexOf(variable)];
        std::fill_n(point.begin() + cell.offset, vm::wordsFor(cell, tables_.layout), 0);
    }
    point.push_back(ranUpdateCode_ ? 1 : 0);
    step_->appendEvents(point);
    for (const auto& [variable, position] : inputsRead_)
        point.insert(point.end(), {variable, static_cast<vm::Word>(position)});
    choices_.pass(std::move(point));
}

} // namespace stateyard::explore

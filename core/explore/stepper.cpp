#include "core/explore/stepper.h"

#include "core/compile/formula.h"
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

constexpr std::string_view tooManyWays =
    "A single step has too many combinations of values, and not all were tried. Narrower limits would bound it.";
constexpr std::string_view wideDraw =
    "A randomInt() has more than 100,000 outcomes, and only its ends and its middle were tried.";
constexpr std::string_view dtRead =
    "Code depends on dt, and only a few lengths of frame were tried. Timers in its place would bound it.";
constexpr std::string_view updateAmongTimers =
    "Update code runs while timers do, and not every way of cutting time into frames was tried. An 'every' timer in "
    "its place would bound it.";
constexpr std::string_view nameRead =
    "Code depends on eventName, and only the names that the machine mentions, and one more, were tried.";
constexpr std::string_view afterEndlessLoop = "What follows an endless loop was not explored. Fix the loop first.";

std::size_t hashOfArguments(const HostCall& call) {
    std::size_t hash = 0;
    for (std::size_t position = 0; position < call.argumentCount(); ++position) {
        boost::hash_combine(hash, call.argument(position).asFloat());
        boost::hash_combine(hash, call.argument(position).asText());
    }
    return hash;
}

} // namespace

Mishap Mishap::of(const Fault& fault) {
    if (fault.loop.empty())
        return {fault.kind, fault.site};
    return {fault.kind, {CodePart::Guard, indexOf(std::ranges::min(fault.loop))}};
}

void Branch::restart(Move next) {
    move = next;
    after = nullptr;
    answers.clear();
    taken.clear();
    entered.clear();
    mishaps.clear();
    brokenInvariants.clear();
    doubts.clear();
    risks.clear();
    grain = 0;
    overlapsTimers = dependsOnFrames = startsTimers = metForeignCode = isEndless = false;
}

Stepper::Stepper(const Subject& subject, const Clock& clock)
    : subject_(subject), tables_(subject.tables()), clock_(clock), host_(subject.program), instance_(host_),
      memory_(vm::writableWordsOf(instance_)), lastSentIn_(tables_.events.size()) {
    host_.setTracer(this);
    host_.onFault([this](Instance&, const Fault& fault) {
        if (std::ranges::count(branch_.mishaps, Mishap::of(fault)) == 0)
            branch_.mishaps.push_back(Mishap::of(fault));
        branch_.isEndless = branch_.isEndless || fault.kind == FaultKind::EndlessLoop;
    });
    host_.onRandom([this](Instance&, RandomRequest request) { return draw(request); });
    for (std::uint32_t function = 0; function < subject.probes.size(); ++function)
        host_.bind(FunctionId{function},
                   [this, probe = subject.probes[function]](HostCall& call) { serve(probe, call); });
}

bool Stepper::expand(std::span<vm::Word> situation, const Visit& visit) {
    before_ = situation;
    visit_ = &visit;
    if (situation[vm::Layout::status] == vm::Unstarted)
        return tryEveryWay({Move::Kind::Start});
    if (!tables_.invariants.empty() && !tryEveryWay({Move::Kind::Look}))
        return false;
    return situation[vm::Layout::status] == vm::Finished || (sendEach() && letTimePass());
}

bool Stepper::sendEach() {
    ++expansions_;
    const auto sendAll = [this](vm::Range events) {
        return std::ranges::all_of(std::views::iota(events.first, events.first + events.count),
                                   [this](std::uint32_t event) { return sendIfNew(event); });
    };
    // An event that no active state hears does what a frame does, unless it is remembered or the frame does more.
    if (subject_.keepsLastEvent || (tables_.hasUpdateCode && tables_.hasEventless))
        return sendAll({1, static_cast<std::uint32_t>(tables_.events.size() - 1)}) && sendIfNew(vm::unknownEvent);
    for (std::uint32_t lane = 0; lane < tables_.states[0].lanes; ++lane) {
        for (std::uint32_t state = before_[vm::Layout::firstLane + lane]; tables_.states[state].lane == lane;
             state = tables_.states[state].parent) {
            for (const vm::Listener& listener : tables_.states[state].listeners.of(tables_.listeners)) {
                if (!sendAll(listener.events))
                    return false;
            }
            if (state == 0)
                break;
        }
    }
    return true;
}

bool Stepper::sendIfNew(std::uint32_t event) {
    return std::exchange(lastSentIn_[event], expansions_) == expansions_ ||
           std::ranges::all_of(subject_.stimuli[event], [this](const Stimulus& stimulus) {
               return tryEveryWay({Move::Kind::Send, &stimulus});
           });
}

bool Stepper::letTimePass() {
    const std::optional<std::int64_t> deadline = clock_.deadline(before_.data());
    const auto tryFrame = [&](std::int64_t time) {
        return (deadline && *deadline <= time) || tryEveryWay({Move::Kind::Frame, nullptr, time});
    };
    frameReadDt_ = false;
    if ((tables_.hasEventless || tables_.hasUpdateCode) && !tryFrame(0))
        return false;
    if (frameReadDt_ && !std::ranges::all_of(longFrames, tryFrame))
        return false;
    return !deadline || clock_.tick(before_.data()) || tryEveryWay({Move::Kind::Deadline, nullptr, *deadline});
}

bool Stepper::tryEveryWay(Move move) {
    chooser_.beginCall();
    std::size_t effort = 0;
    std::size_t allowed = mostEffort;
    for (bool more = true; more;) {
        run(move);
        more = chooser_.beginNextRun();
        effort += 1 + std::min(branch_.taken.size(), mostEffortOfARun);
        allowed = branch_.doubts.empty() ? allowed : mostEffortOnSamples;
        if (more && effort > allowed) {
            doubt(tooManyWays);
            more = false;
        }
        if (!(*visit_)(branch_))
            return false;
    }
    return true;
}

void Stepper::run(Move move) {
    std::ranges::copy(before_, memory_.begin());
    branch_.restart(move);
    inputsRead_.clear();
    ranUpdateCode_ = false;
    for (const VariableId variable : subject_.writtenInputs)
        readInput(variable);
    if (move.kind == Move::Kind::Look) {
        branch_.brokenInvariants = brokenInvariants(instance_);
        return;
    }
    vm::Step step(instance_);
    step_ = &step;
    if (move.kind == Move::Kind::Send)
        send(*move.stimulus);
    else if (move.kind == Move::Kind::Start)
        step.start();
    else
        step.update(move.time);
    step_ = nullptr;
    if (branch_.isEndless) {
        doubt(afterEndlessLoop);
        return;
    }
    branch_.overlapsTimers = branch_.startsTimers && move.kind != Move::Kind::Deadline && hasOlderTimer();
    clock_.standardise(memory_.data());
    branch_.after = memory_.data();
}

void Stepper::send(const Stimulus& stimulus) {
    fields_.clear();
    for (const Domain& domain : stimulus.fields)
        fields_.push_back(answer({.source = Answer::Source::Field}, domain));
    if (subject_.readsEventName)
        doubt(nameRead);
    const bool isRenamed =
        tables_.layout.eventName != vm::none && stimulus.name != subject_.program->name(stimulus.event);
    step_->send(indexOf(stimulus.event), isRenamed ? std::string_view(stimulus.name) : "", fields_);
}

// Beside another that may be new. A delayed event counts as older whenever there was one before.
bool Stepper::hasOlderTimer() const {
    if (instance_.isFinished() || clock_.timerCount(before_.data()) == 0 || clock_.timerCount(memory_.data()) < 2)
        return false;
    const vm::Agenda agenda(&memory_[tables_.layout.agenda], tables_.layout);
    const bool hadDelayed = vm::Agenda(&before_[tables_.layout.agenda], tables_.layout).delayedEvents() > 0;
    return std::ranges::any_of(std::views::iota(0U, agenda.size()), [&](std::uint32_t timer) {
        const vm::Word owner = agenda.at(timer)[vm::Agenda::Owner];
        return owner == vm::none ? hadDelayed
                                 : std::ranges::count(branch_.entered, StateId{tables_.transitions[owner].source}) == 0;
    });
}

void Stepper::doubt(std::string_view why) {
    const auto isTheSame = [&](std::string_view known) { return known.data() == why.data(); };
    if (!why.empty() && std::ranges::none_of(branch_.doubts, isTheSame))
        branch_.doubts.push_back(why);
}

// While it coasts, the game keeps to its last answer and dice are rolled: a loop that ends only then is no endless one.
Value Stepper::answer(Answer question, const Domain& domain) {
    doubt(domain.doubt);
    if (!chooser_.isCoasting()) {
        question.value = valueOf(domain.values[chooser_.choose(domain.values.size())]);
    } else if (question.source == Answer::Source::Random) {
        question.value = valueOf(domain.values[chooser_.roll(domain.values.size())]);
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
Value Stepper::readInput(VariableId variable) {
    if (std::ranges::count(inputsRead_, variable) == 0) {
        inputsRead_.push_back(variable);
        instance_.set(variable,
                      answer({Answer::Source::Input, indexOf(variable), {}}, subject_.inputs[indexOf(variable)]));
    }
    return instance_.get(variable);
}

double Stepper::draw(RandomRequest request) {
    if (!request.whole)
        return answer({.source = Answer::Source::Random}, subject_.random).asFloat();
    const double span = static_cast<double>(request.high) - request.low;
    const bool isWide = span >= Domains::mostValues;
    if (isWide)
        doubt(wideDraw);
    const auto count = static_cast<std::uint64_t>(isWide ? 3 : span + 1);
    const auto position = static_cast<double>(chooser_.isCoasting() ? chooser_.roll(count) : chooser_.choose(count));
    const double outcome = request.low + (isWide ? std::floor(span * position / 2) : position);
    branch_.answers.push_back({Answer::Source::Random, 0, outcome});
    return outcome;
}

void Stepper::serve(Probe probe, HostCall& call) {
    switch (probe.kind) {
    case Probe::Kind::Effect:
    case Probe::Kind::IdleResult: break;
    case Probe::Kind::IdleRandom: call.giveResult(call.argumentCount() > 0 ? call.argument(0) : 0); break;
    case Probe::Kind::Result:
        call.giveResult(answer({Answer::Source::Result, probe.subject, {}, hashOfArguments(call)},
                               subject_.results[probe.subject]));
        break;
    case Probe::Kind::Input: call.giveResult(readInput(VariableId{probe.subject})); break;
    case Probe::Kind::Delay:
        branch_.startsTimers = true;
        branch_.grain = std::gcd(branch_.grain, static_cast<std::int64_t>(call.argument(0).asFloat()));
        call.giveResult(call.argument(0));
        break;
    case Probe::Kind::Dt:
        if (branch_.move.kind == Move::Kind::Frame || branch_.move.kind == Move::Kind::Deadline) {
            frameReadDt_ = branch_.dependsOnFrames = true;
            doubt(dtRead);
        }
        call.giveResult(call.argument(0));
        break;
    case Probe::Kind::Update:
        ranUpdateCode_ = true;
        if (clock_.timerCount(memory_.data()) > 0) {
            branch_.dependsOnFrames = true;
            doubt(updateAmongTimers);
        }
        break;
    case Probe::Kind::Risk:
        if (std::ranges::count(branch_.risks, probe.subject) == 0)
            branch_.risks.push_back(probe.subject);
        break;
    case Probe::Kind::Foreign: branch_.metForeignCode = true; break;
    }
}

void Stepper::microstepEnded(const Instance&) {
    if (!chooser_.isOnNewGround() || std::ranges::all_of(branch_.answers, [](const Answer& answer) {
            return answer.source == Answer::Source::Field;
        }))
        return;
    std::vector<vm::Word> point(memory_.begin(), memory_.end());
    for (const VariableId variable : subject_.leftOut) {
        const vm::Cell& cell = tables_.variables[indexOf(variable)];
        std::fill_n(point.begin() + cell.offset, vm::wordsFor(cell.type.kind, tables_.layout), 0);
    }
    point.push_back(ranUpdateCode_ ? 1 : 0);
    step_->appendEvents(point);
    std::ranges::transform(inputsRead_, std::back_inserter(point), [](VariableId input) { return indexOf(input); });
    chooser_.pass(std::move(point));
}

} // namespace stateyard::explore

#include "core/odds/sampling.h"

#include "core/explore/key_packer.h"
#include "core/explore/successor_generator.h"

#include <cmath>
#include <numeric>

namespace stateyard::odds {
namespace {

using namespace explore;

constexpr std::size_t mostStepsOnAGraph = 1'000'000;
constexpr std::size_t mostStepsOfTheRuntime = 50'000;
constexpr std::int64_t frame = 16'666'667; // nanoseconds, at 60 a second

enum class Ending : std::uint8_t { Arrived, Lost, Unended, Stopped };

// The standard's distributions differ between its libraries.
class Dice {
public:
    double fraction() { return static_cast<double>(bits_() >> 11U) * 0x1p-53; }
    std::size_t among(std::span<const double> weights) {
        double point = fraction() * std::reduce(weights.begin(), weights.end());
        std::size_t chosen = 0;
        while (chosen + 1 < weights.size() && (point -= weights[chosen]) >= 0)
            ++chosen;
        return chosen;
    }

private:
    std::mt19937_64 bits_;
};

// One end of Wilson's interval, for a `side` of -1 or 1.
double boundOf(double wins, double runs, double side) {
    constexpr double z = 1.959964;
    return std::clamp(
        (wins + z * z / 2 + side * z * std::sqrt(wins * (runs - wins) / runs + z * z / 4)) / (runs + z * z), 0.0, 1.0);
}

Odds tally(std::size_t runs, const std::function<bool()>& mustStop, const std::function<Ending(Effort&)>& play) {
    Odds odds;
    Effort total;
    double wins = 0;
    for (; odds.runs < runs && !mustStop(); ++odds.runs) {
        Effort effort;
        const Ending ending = play(effort);
        if (ending == Ending::Stopped)
            break;
        odds.unendedRuns += ending == Ending::Unended ? 1 : 0;
        if (ending == Ending::Arrived) {
            ++wins;
            total = {total.moves + effort.moves, total.seconds + effort.seconds};
        }
    }
    if (const auto played = static_cast<double>(odds.runs); played > 0) {
        odds.probability = wins / played;
        odds.low = boundOf(wins, played, -1);
        odds.high = boundOf(wins + static_cast<double>(odds.unendedRuns), played, 1);
    }
    if (wins > 0)
        odds.effort = {total.moves / wins, total.seconds / wins};
    return odds;
}

// A move that changes nothing changes no odds either, so it picks among all moves.
class RandomPlayer final : AnswerPicker {
public:
    // It is to enter all the states, or without any, to break an invariant.
    RandomPlayer(const InstrumentedMachine& instrumented, std::span<const StateId> states,
                 const std::function<bool()>& mustStop)
        : instrumented_(instrumented), states_(states), mustStop_(mustStop), packer_(instrumented),
          clock_(instrumented.tables().layout), generator_(instrumented, clock_) {}

    bool hasEntered(StateId state) const { return !wanted_.contains(state); }
    bool hasMetFaults() const { return hasMetFaults_; }

    Ending play(Effort& effort) {
        constexpr std::size_t triesBeforeALookAtAllMoves = 32;
        constexpr std::size_t stepsBetweenLooksAtTheClock = 64;
        words_ = instrumented_.tables().initialMemory;
        key_ = packer_.pack(words_.data());
        wanted_ = {states_.begin(), states_.end()};
        waitLeft_ = 0;
        isWaiting_ = false;
        std::size_t idleTries = 0;
        for (std::size_t step = 0; step < mostStepsOfTheRuntime; ++step) {
            if (step % stepsBetweenLooksAtTheClock == 0 && mustStop_())
                return Ending::Stopped;
            const Branch& branch = generator_.runOnce(words_, step == 0 ? Move{Move::Kind::Start} : nextMove(), *this);
            if (branch.after == nullptr)
                return Ending::Lost;
            idleTries = follow(branch, effort) ? 0 : idleTries + 1;
            if (states_.empty() ? holds(generator_.runOnce(words_, {Move::Kind::Look}, *this)) : wanted_.empty())
                return Ending::Arrived;
            if (words_[vm::Layout::status] == vm::Finished || (idleTries == triesBeforeALookAtAllMoves && isStuck()))
                return Ending::Lost;
        }
        return Ending::Unended;
    }

private:
    // Gives whether the situation has changed.
    bool follow(const Branch& branch, Effort& effort) {
        const bool enters = std::ranges::any_of(branch.entered, [this](StateId state) {
            return !instrumented_.tables().isActive(indexOf(state), &words_[vm::Layout::firstLane]);
        });
        const bool draws = std::ranges::any_of(branch.answers, &Answer::isDraw);
        std::copy_n(branch.after, words_.size(), words_.begin());
        const bool changes = std::exchange(key_, packer_.pack(words_.data())) != key_;
        for (const StateId state : branch.entered)
            wanted_.erase(state);
        if (changes || enters || draws)
            effort = {effort.moves + (branch.move.externalEvent != nullptr ? 1 : 0),
                      effort.seconds + static_cast<double>(branch.move.time) / 1e9};
        hasMetFaults_ = hasMetFaults_ || !branch.faults.empty();
        framesMatter_ = draws || instrumented_.tables().hasUpdateCode;
        if (!branch.taken.empty())
            waitLeft_ = 0;
        return changes;
    }

    static bool holds(const Branch& look) { return !look.brokenInvariants.empty() && look.faults.empty(); }

    bool entersWanted(const Branch& branch) const {
        return std::ranges::any_of(branch.entered, [this](StateId state) { return wanted_.contains(state); });
    }

    bool isStuck() {
        return generator_.expand(words_, [&](const Branch& branch) {
            return branch.limitations.empty() && !holds(branch) && !entersWanted(branch) &&
                   (branch.after == nullptr || packer_.pack(branch.after) == key_);
        });
    }

    Move nextFrame(bool isShort) {
        const std::int64_t time = isShort ? std::min(waitLeft_, frame) : waitLeft_;
        waitLeft_ -= time;
        return {Move::Kind::Frame, nullptr, time};
    }

    // A wait passes in real frames while those do anything, and ends when a transition is taken.
    Move nextMove() {
        constexpr std::int64_t longestWait = 15 * frame; // with update code
        isWaiting_ = waitLeft_ > 0;
        if (isWaiting_)
            return nextFrame(framesMatter_);
        const vm::Tables& tables = instrumented_.tables();
        const std::optional<std::int64_t> deadline = clock_.deadline(words_.data());
        const auto events = generator_.eventsToSend(words_.data());
        weights_.clear();
        for (const ExternalEvent* event : events) {
            double& combinations = weights_.emplace_back(event->alikeMoves);
            for (const Domain& field : event->fields)
                combinations *= static_cast<double>(field.values.size());
        }
        weights_.push_back(tables.hasEventless && !tables.hasUpdateCode ? 1 : 0);
        weights_.push_back(deadline || tables.hasUpdateCode ? 1 : 0);
        const std::size_t chosen = dice_.among(weights_);
        if (chosen < events.size())
            return {Move::Kind::Send, events[chosen]};
        if (chosen == events.size())
            return {Move::Kind::Frame};
        waitLeft_ = tables.hasUpdateCode ? std::min(deadline.value_or(longestWait), longestWait) : deadline.value_or(0);
        return nextFrame(tables.hasUpdateCode || tables.hasEventless);
    }

    Value pick(const Answer& question, const Domain& domain) override {
        if (isWaiting_ && question.source == Answer::Source::Input)
            return inputIn(instrumented_.tables(), question.subject, question.arguments, words_.data());
        return valueOf(
            domain.values[static_cast<std::size_t>(dice_.fraction() * static_cast<double>(domain.values.size()))]);
    }
    double draw(RandomRequest request) override {
        return request.whole
                   ? request.low + std::floor(dice_.fraction() * (static_cast<double>(request.high) - request.low + 1))
                   : dice_.fraction();
    }
    std::size_t choose(std::span<const double> weights) override { return dice_.among(weights); }

    const InstrumentedMachine& instrumented_;
    std::span<const StateId> states_;
    const std::function<bool()>& mustStop_;
    std::set<StateId> wanted_; // those that this run has yet to enter
    KeyPacker packer_;
    TimeModel clock_;
    SuccessorGenerator generator_;
    Dice dice_;
    std::vector<vm::Word> words_;
    std::vector<vm::Word> key_;
    std::vector<double> weights_;
    std::int64_t waitLeft_ = 0;
    bool isWaiting_ = false; // in a later frame of a wait, when the inputs hold still
    bool framesMatter_ = false;
    bool hasMetFaults_ = false;
};

} // namespace

Odds sample(const Policy& policy, std::size_t runs, const std::function<bool()>& mustStop) {
    Dice dice;
    return tally(runs, mustStop, [&](Effort& effort) {
        std::uint32_t node = PlayGraph::start;
        for (std::size_t step = 0; step < mostStepsOnAGraph && node != PlayGraph::target && policy.canArrive(node);
             ++step) {
            double point = dice.fraction();
            PlayGraph::Edge taken;
            policy.forEachEdge(node, [&](const PlayGraph::Edge& edge, double chance) {
                taken = std::exchange(point, point - chance) >= 0 ? edge : taken;
            });
            node = taken.to;
            effort = {effort.moves + taken.moves, effort.seconds + taken.seconds};
        }
        return node == PlayGraph::target ? Ending::Arrived : policy.canArrive(node) ? Ending::Unended : Ending::Lost;
    });
}

Odds sample(const InstrumentedMachine& instrumented, std::optional<StateId> state, std::size_t runs,
            const std::function<bool()>& mustStop) {
    RandomPlayer player(instrumented, state ? std::span(&*state, 1) : std::span<StateId>(), mustStop);
    Odds odds = tally(runs, mustStop, [&](Effort& effort) { return player.play(effort); });
    odds.hasFaults = player.hasMetFaults();
    return odds;
}

Visits sampleVisits(const InstrumentedMachine& instrumented, std::span<const StateId> states, std::size_t runs,
                    const std::function<bool()>& mustStop) {
    RandomPlayer player(instrumented, states, mustStop);
    Visits visits;
    for (Effort effort; visits.runs < runs; ++visits.runs) {
        const Ending ending = player.play(effort);
        if (ending == Ending::Stopped)
            break;
        visits.unendedRuns += ending == Ending::Unended ? 1 : 0;
        for (const StateId state : states)
            visits.shares[state] += player.hasEntered(state) ? 1 : 0;
    }
    for (auto& [state, share] : visits.shares)
        share /= static_cast<double>(visits.runs);
    return visits;
}

} // namespace stateyard::odds

#include "core/odds/sampling.h"

#include "core/explore/key_packer.h"
#include "core/explore/successor_generator.h"

#include <cmath>
#include <numeric>

namespace stateyard::odds {
namespace {

using namespace explore;

constexpr std::size_t mostStepsOnAGraph = 1'000'000;
constexpr std::size_t mostStepsOfTheRuntime = 20'000;

enum class Ending : std::uint8_t { Arrived, Lost, Unended };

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
    RandomPlayer(const InstrumentedMachine& instrumented, std::span<const StateId> states)
        : instrumented_(instrumented), states_(states), packer_(instrumented), clock_(instrumented.tables().layout),
          generator_(instrumented, clock_) {}

    bool hasEntered(StateId state) const { return !wanted_.contains(state); }

    Ending play(Effort& effort) {
        constexpr std::size_t triesBeforeALookAtAllMoves = 32;
        words_ = instrumented_.tables().initialMemory;
        std::vector<vm::Word> key = packer_.pack(words_.data());
        wanted_ = {states_.begin(), states_.end()};
        std::size_t idleTries = 0;
        for (std::size_t step = 0; step < mostStepsOfTheRuntime; ++step) {
            const Move move = step == 0 ? Move{Move::Kind::Start} : nextMove();
            const Branch& branch = generator_.runOnce(words_, move, *this);
            if (branch.after == nullptr)
                return Ending::Lost;
            const bool enters = std::ranges::any_of(branch.entered, [this](StateId state) {
                return !instrumented_.tables().isActive(indexOf(state), &words_[vm::Layout::firstLane]);
            });
            std::copy_n(branch.after, words_.size(), words_.begin());
            const bool changes = std::exchange(key, packer_.pack(words_.data())) != key;
            for (const StateId state : branch.entered)
                wanted_.erase(state);
            if (changes || enters || std::ranges::any_of(branch.answers, isDraw))
                effort = {effort.moves + (move.externalEvent != nullptr ? 1 : 0),
                          effort.seconds + static_cast<double>(move.time) / 1e9};
            if (states_.empty() ? holds(generator_.runOnce(words_, {Move::Kind::Look}, *this)) : wanted_.empty())
                return Ending::Arrived;
            idleTries = changes ? 0 : idleTries + 1;
            if (words_[vm::Layout::status] == vm::Finished || (idleTries == triesBeforeALookAtAllMoves && isStuck(key)))
                return Ending::Lost;
        }
        return Ending::Unended;
    }

private:
    static bool isDraw(const Answer& answer) {
        return answer.source == Answer::Source::Random || answer.source == Answer::Source::Choice;
    }
    static bool holds(const Branch& look) { return !look.brokenInvariants.empty() && look.faults.empty(); }

    bool entersWanted(const Branch& branch) const {
        return std::ranges::any_of(branch.entered, [this](StateId state) { return wanted_.contains(state); });
    }

    bool isStuck(const std::vector<vm::Word>& key) {
        return generator_.expand(words_, [&](const Branch& branch) {
            return branch.limitations.empty() && !holds(branch) && !entersWanted(branch) &&
                   (branch.after == nullptr || packer_.pack(branch.after) == key);
        });
    }

    Move nextMove() {
        constexpr std::int64_t longestFrame = 250'000'000;
        const vm::Tables& tables = instrumented_.tables();
        const std::optional<std::int64_t> deadline = clock_.deadline(words_.data());
        const auto events = generator_.eventsToSend(words_.data());
        weights_.clear();
        for (const ExternalEvent* event : events) {
            double& combinations = weights_.emplace_back(1);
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
        return {Move::Kind::Frame, nullptr,
                tables.hasUpdateCode ? std::min(deadline.value_or(longestFrame), longestFrame) : deadline.value_or(0)};
    }

    Value pick(const Answer&, const Domain& domain) override {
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
    std::set<StateId> wanted_; // those that this run has yet to enter
    KeyPacker packer_;
    TimeModel clock_;
    SuccessorGenerator generator_;
    Dice dice_;
    std::vector<vm::Word> words_;
    std::vector<double> weights_;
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
    RandomPlayer player(instrumented, state ? std::span(&*state, 1) : std::span<StateId>());
    return tally(runs, mustStop, [&](Effort& effort) { return player.play(effort); });
}

Visits sampleVisits(const InstrumentedMachine& instrumented, std::span<const StateId> states, std::size_t runs,
                    const std::function<bool()>& mustStop) {
    RandomPlayer player(instrumented, states);
    Visits visits;
    for (Effort effort; visits.runs < runs && !mustStop(); ++visits.runs) {
        player.play(effort);
        for (const StateId state : states)
            visits.shares[state] += player.hasEntered(state) ? 1 : 0;
    }
    for (auto& [state, share] : visits.shares)
        share /= static_cast<double>(visits.runs);
    return visits;
}

} // namespace stateyard::odds

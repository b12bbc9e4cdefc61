#include "core/explore/random_play.h"

#include "core/explore/value_bounds.h"
#include "runtime/vm/collections.h"

#include <boost/container_hash/hash.hpp>

#include <unordered_set>

namespace stateyard::explore {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostSymptoms = 20;
// Play ends when its work is this much, plus some times what it took to meet the last new situation.
constexpr std::size_t leastWork = 40'000;
constexpr std::size_t patienceAfterRare = 6;
constexpr std::size_t patienceAfterCommon = 2;
// After an error, the designer should soon hear of it.
constexpr std::size_t workAfterSymptom = 150'000;
// Nobody could use a longer scenario.
constexpr std::size_t mostSteps = 10'000;
constexpr std::size_t mostCommonRestarts = 20'000;
constexpr std::size_t shareOfMemory = 8;
constexpr std::array<std::chrono::nanoseconds, 8> frames{0ms, 20ms, 20ms, 20ms, 100ms, 250ms, 1s, 10s};

// A small number stands for itself, and a larger one for all that are within a third of it.
std::int64_t classOf(const vm::Cell& cell, Value value) {
    constexpr double small = 8;
    constexpr std::int64_t atLimit = 10'000;
    const double number = value.asFloat();
    if (cell.type.kind == TypeKind::String)
        return std::ssize(value.asText());
    if (std::abs(number) <= small || cell.type.kind == TypeKind::Enum)
        return static_cast<std::int64_t>(std::ceil(number));
    if (number == leastOf(cell) || number == mostOf(cell))
        return number < 0 ? -atLimit : atLimit;
    return static_cast<std::int64_t>(std::copysign(1 + 3 * std::log2(std::abs(number)), number));
}

class RandomPlay {
public:
    RandomPlay(const InstrumentedMachine& instrumented, const SearchControl& control, const LostGoalTest& lostGoals)
        : control_(control), instrumented_(instrumented), tables_(instrumented.tables()), lostGoals_(lostGoals),
          player_(instrumented), bytesLeft_(static_cast<std::int64_t>((control.megabytes << 20U) / shareOfMemory)),
          mustStop_(control.stopCondition()) {
        restarts_.push_back({0, {}, tables_.initialMemory});
    }

    std::vector<FailingRun> run() {
        while (work_ < std::min(lastWork_, lastWorkAfterSymptom_) && symptoms_.size() < mostSymptoms && !mustStop_())
            playFrom(chooseRestart());
        return std::move(found_);
    }

private:
    // A situation to go on from.
    struct Restart {
        std::size_t parent = 0;
        std::vector<PlayStep> steps; // from there
        std::vector<vm::Word> words;
        std::size_t depth = 0;
        std::size_t uses = 0;
    };

    std::size_t below(std::size_t count) { return random_() % count; }

    std::size_t chooseRestart() {
        const std::vector<std::size_t>& among = below(2) == 0 ? rare_ : common_;
        if (among.empty() || below(32) == 0)
            return 0;
        const auto any = [&] {
            return among[among.size() - 1 -
                         below(below(2) == 0 ? among.size() : std::min<std::size_t>(among.size(), 16))];
        };
        return std::ranges::min({any(), any(), any()}, {}, [this](std::size_t one) { return restarts_[one].uses; });
    }

    PlayStep nextStep(const PlayStep& last, std::vector<vm::Word>& words, bool repeats) {
        PlayStep step{last.move, static_cast<std::uint32_t>(random_()), last.inputSeed};
        if (words[vm::Layout::status] == vm::Unstarted)
            return {{Move::Kind::Start}, step.seed, below(2) == 0 ? 0 : static_cast<std::uint32_t>(random_())};
        if (repeats && last.move.kind != Move::Kind::Start)
            return below(2) == 0 ? last : step;
        if (below(6) == 0)
            step.inputSeed = static_cast<std::uint32_t>(random_());
        const auto events = player_.eventsToSend(words.data());
        const bool hasTimer = player_.deadline(words.data()).has_value();
        const bool usesTime = hasTimer || tables_.hasUpdateCode || (tables_.hasEventless && below(4) == 0);
        if (!events.empty() && (!usesTime || below(2) == 0))
            step.move = {Move::Kind::Send, events[below(events.size())]};
        else if (hasTimer && below(2) == 0)
            step.move = {Move::Kind::Deadline};
        else
            step.move = {Move::Kind::Frame, nullptr, frames[below(frames.size())].count()};
        return step;
    }

    void playFrom(std::size_t restart) {
        ++restarts_[restart].uses;
        std::vector<vm::Word> words = restarts_[restart].words;
        PlayStep step = restart == 0 ? PlayStep() : restarts_[restart].steps.back();
        std::vector<PlayStep> steps;
        std::vector<Symptom> symptoms;
        bool isRare = false;
        const StepPlayer::Visit visit = [&](const Branch& branch, std::int64_t) {
            work_ += 1 + branch.taken.size();
            std::ranges::copy(symptomsOf(branch, words, lostGoals_), std::back_inserter(symptoms));
            for (const TransitionId transition : branch.taken)
                isRare |= features_.insert(indexOf(transition)).second;
        };
        // Now and then one move is made over and over, as a counter needs.
        const bool isBurst = below(16) == 0;
        for (std::size_t left = std::size_t{8} << below(isBurst ? 9 : 4); left-- > 0;) {
            step = steps.emplace_back(nextStep(step, words, isBurst ? steps.size() > 1 : below(3) == 0));
            const bool goesOn = player_.play(step, words, visit);
            const bool isLost = !symptoms.empty() && std::holds_alternative<LostGoal>(symptoms.back());
            for (const Symptom& symptom : std::exchange(symptoms, {}))
                report(symptom, restart, steps);
            const std::size_t depth = restarts_[restart].depth + steps.size();
            if (!goesOn || isLost || depth > mostSteps || (left % 16 == 0 && mustStop_()))
                return;
            if (isWorthKeeping(words, std::exchange(isRare, false))) {
                bytesLeft_ -= static_cast<std::int64_t>(2 * sizeof(Restart) + steps.size() * sizeof(PlayStep) +
                                                        words.size() * sizeof(vm::Word));
                restarts_.push_back({std::exchange(restart, restarts_.size()), steps, words, depth});
                steps.clear();
            }
        }
    }

    // A situation is rare if a transition or a class of a variable's value is new, and common if only their mix is.
    bool isWorthKeeping(const std::vector<vm::Word>& words, bool isRare) {
        std::size_t mix =
            boost::hash_range(&words[vm::Layout::firstLane], &words[vm::Layout::firstLane] + tables_.states[0].lanes);
        for (const VariableId variable : instrumented_.kept) {
            const vm::Cell& cell = tables_.variables[indexOf(variable)];
            const std::size_t count = cell.isCollection() ? vm::positionsInUse(cell, &words[cell.offset]) : 1;
            for (std::size_t position = 0; position < count; ++position) {
                std::size_t feature = tables_.transitions.size() + cell.offset + position;
                boost::hash_combine(feature,
                                    classOf(cell, vm::valueAtPosition(tables_, cell, &words[cell.offset], position)));
                isRare |= features_.insert(feature).second;
                boost::hash_combine(mix, feature);
            }
        }
        const bool isCommon = common_.size() < mostCommonRestarts && mixes_.insert(mix).second;
        if ((!isRare && !isCommon) || bytesLeft_ < 0)
            return false;
        (isRare ? rare_ : common_).push_back(restarts_.size());
        lastWork_ = std::max(lastWork_, leastWork + work_ * (isRare ? patienceAfterRare : patienceAfterCommon));
        return true;
    }

    void report(const Symptom& symptom, std::size_t restart, std::vector<PlayStep> steps) {
        if (!symptoms_.insert(symptom).second)
            return;
        lastWorkAfterSymptom_ = work_ + workAfterSymptom;
        std::ranges::reverse(steps);
        for (; restart != 0; restart = restarts_[restart].parent)
            steps.insert(steps.end(), restarts_[restart].steps.rbegin(), restarts_[restart].steps.rend());
        std::ranges::reverse(steps);
        if (auto run = shrink(player_, std::move(steps), symptom, lostGoals_, mustStop_))
            found_.push_back(std::move(*run));
        if (control_.progress && !found_.empty())
            control_.progress(restarts_.size(), found_.size());
    }

    const SearchControl& control_;
    const InstrumentedMachine& instrumented_;
    const vm::Tables& tables_;
    const LostGoalTest& lostGoals_;
    StepPlayer player_;
    std::int64_t bytesLeft_;
    std::function<bool()> mustStop_;
    std::mt19937 random_;
    std::vector<Restart> restarts_;
    std::vector<std::size_t> rare_;
    std::vector<std::size_t> common_;
    std::unordered_set<std::size_t> features_;
    std::unordered_set<std::size_t> mixes_;
    std::set<Symptom> symptoms_;
    std::vector<FailingRun> found_;
    std::size_t work_ = 0;
    std::size_t lastWork_ = leastWork;
    std::size_t lastWorkAfterSymptom_ = std::numeric_limits<std::size_t>::max();
};

} // namespace

std::vector<FailingRun> playAtRandom(const InstrumentedMachine& instrumented, const SearchControl& control,
                                     const LostGoalTest& lostGoals) {
    return RandomPlay(instrumented, control, lostGoals).run();
}

} // namespace stateyard::explore

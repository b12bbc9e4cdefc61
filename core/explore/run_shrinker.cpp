#include "core/explore/run_shrinker.h"

namespace stateyard::explore {
namespace {

constexpr std::size_t mostWork = 400'000;

bool isWait(const PlayStep& step) {
    return step.move.kind == Move::Kind::Frame || step.move.kind == Move::Kind::Deadline;
}

class RunShrinker {
public:
    RunShrinker(StepPlayer& player, std::vector<PlayStep> steps, const Symptom& symptom, const LostGoalTest& lostGoals,
                const std::function<bool()>& mustStop)
        : player_(player), steps_(std::move(steps)), symptom_(symptom), lostGoals_(lostGoals), mustStop_(mustStop),
          lastWork_(player.work() + mostWork) {}

    void shrink() {
        removeKindsOfStep();
        removeSteps();
        fixTimes();
        for (std::size_t before = 0; before != steps_.size() && mayGoOn();) {
            before = steps_.size();
            joinWaits();
            simplifyValues();
            removeSteps();
        }
    }

    std::optional<FailingRun> replay() {
        const InstrumentedMachine& instrumented = player_.instrumented();
        TraceReplayer replayer(instrumented, instrumented.tables().initialMemory);
        FailingRun run{symptom_, {}, {}, {}};
        std::vector<vm::Word> words = instrumented.tables().initialMemory;
        for (const PlayStep& step : steps_) {
            run.before.assign(replayer.words().begin(), replayer.words().end());
            player_.play(step, words, [&](const Branch& branch, std::int64_t time) {
                if (branch.move.kind != Move::Kind::Look)
                    run.taken = branch.taken;
                if (branch.move.kind != Move::Kind::Look || shows(branch, words))
                    replayer.play(branch, time);
            });
        }
        run.trace = replayer.trace();
        const auto* fault = std::get_if<FaultLocation>(&symptom_);
        const auto* goal = std::get_if<LostGoal>(&symptom_);
        const bool isShown = fault != nullptr  ? run.trace.faults.contains(*fault)
                             : goal != nullptr ? std::ranges::count(lostGoals_(run.trace.end), *goal) > 0
                                               : replayer.breaks(std::get<BrokenInvariant>(symptom_).position);
        return isShown ? std::optional(std::move(run)) : std::nullopt;
    }

private:
    bool mayGoOn() const { return player_.work() < lastWork_ && !mustStop_(); }

    bool shows(const Branch& branch, std::span<const vm::Word> after) const {
        const std::vector<Symptom> all =
            symptomsOf(branch, after, std::holds_alternative<LostGoal>(symptom_) ? lostGoals_ : noTest_);
        return std::ranges::count(all, symptom_) > 0;
    }

    // Takes the steps, as far as they are needed, if they fail too.
    bool adopt(std::vector<PlayStep> steps) {
        std::vector<vm::Word> words = player_.instrumented().tables().initialMemory;
        bool hasFailed = false;
        const StepPlayer::Visit visit = [&](const Branch& branch, std::int64_t) { hasFailed |= shows(branch, words); };
        std::size_t count = 0;
        for (bool goesOn = true; goesOn && !hasFailed && count < steps.size();)
            goesOn = player_.play(steps[count++], words, visit);
        if (hasFailed) {
            steps.resize(count);
            steps_ = std::move(steps);
        }
        return hasFailed;
    }

    template <typename Change>
    bool tryChange(Change change) {
        std::vector<PlayStep> changed = steps_;
        change(changed);
        return adopt(std::move(changed));
    }

    // A long run is often one move many times, with others in between.
    void removeKindsOfStep() {
        const auto kindOf = [](const PlayStep& step) { return std::pair(step.move.kind, step.move.externalEvent); };
        std::set kindsTried{kindOf(steps_.front())};
        for (const PlayStep& step : std::vector(steps_)) {
            if (kindsTried.insert(kindOf(step)).second && mayGoOn())
                tryChange([&](auto& steps) {
                    std::erase_if(steps, [&](const PlayStep& one) { return kindOf(one) == kindOf(step); });
                });
        }
    }

    void removeSteps() {
        for (std::size_t count = std::bit_floor(steps_.size()); count > 0; count /= 2) {
            for (std::size_t first = 1; first + count <= steps_.size() && mayGoOn();) {
                if (!tryChange([&](auto& steps) { steps.erase(steps.begin() + first, steps.begin() + first + count); }))
                    first += count;
            }
        }
    }

    // So that waits can be joined.
    void fixTimes() {
        std::vector<vm::Word> words = player_.instrumented().tables().initialMemory;
        for (PlayStep& step : steps_) {
            if (step.move.kind == Move::Kind::Deadline)
                step.move = {Move::Kind::Frame, nullptr, player_.deadline(words.data()).value_or(0)};
            player_.play(step, words, [](const Branch&, std::int64_t) {});
        }
    }

    void joinWaits() {
        constexpr std::int64_t longestWait = std::int64_t{1} << 61U;
        for (std::size_t first = 1; first + 1 < steps_.size() && mayGoOn();) {
            const std::int64_t one = steps_[first].move.time;
            const std::int64_t other = steps_[first + 1].move.time;
            const auto joinWithout = [&](std::size_t removed) {
                return tryChange([&](auto& steps) {
                    steps.erase(steps.begin() + removed);
                    steps[first].move.time = one + other;
                });
            };
            if (!isWait(steps_[first]) || !isWait(steps_[first + 1]) || std::max(one, other) > longestWait ||
                !(joinWithout(first) || joinWithout(first + 1)))
                ++first;
        }
    }

    // Each input that changes takes a line.
    void simplifyValues() {
        for (std::size_t at = 0; at < steps_.size() && mayGoOn(); ++at) {
            const std::uint32_t earlier = at > 0 ? steps_[at - 1].inputSeed : 0;
            if (steps_[at].inputSeed != earlier)
                tryChange([&](auto& steps) { steps[at].inputSeed = earlier; });
            if (at < steps_.size() && steps_[at].seed != 0)
                tryChange([&](auto& steps) { steps[at].seed = 0; });
        }
    }

    StepPlayer& player_;
    std::vector<PlayStep> steps_;
    const Symptom& symptom_;
    const LostGoalTest& lostGoals_;
    const LostGoalTest noTest_;
    const std::function<bool()>& mustStop_;
    std::size_t lastWork_;
};

} // namespace

std::vector<Symptom> symptomsOf(const Branch& branch, std::span<const vm::Word> after, const LostGoalTest& lostGoals) {
    std::vector<Symptom> all(branch.faults.begin(), branch.faults.end());
    for (const std::size_t invariant : branch.brokenInvariants)
        all.emplace_back(BrokenInvariant{invariant});
    if (lostGoals && branch.after != nullptr)
        std::ranges::copy(lostGoals(after), std::back_inserter(all));
    return all;
}

std::optional<FailingRun> shrink(StepPlayer& player, std::vector<PlayStep> steps, const Symptom& symptom,
                                 const LostGoalTest& lostGoals, const std::function<bool()>& mustStop) {
    RunShrinker shrinker(player, std::move(steps), symptom, lostGoals, mustStop);
    shrinker.shrink();
    return shrinker.replay();
}

} // namespace stateyard::explore

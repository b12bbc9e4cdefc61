#include "core/odds/play_graph.h"

#include "core/explore/successor_generator.h"
#include "core/explore/visited_set.h"

#include <numeric>
#include <utility>

namespace stateyard::odds {
namespace {

using namespace explore;

class PlayGraphBuilder {
public:
    PlayGraphBuilder(const InstrumentedMachine& instrumented, const PlayGoal& goal, const SearchControl& control,
                     std::int64_t grain)
        : instrumented_(instrumented), goal_(goal), control_(control), end_(control.end()), packer_(instrumented),
          clock_(instrumented.tables().layout, grain), generator_(instrumented, clock_),
          words_(instrumented.tables().initialMemory) {
        generator_.listWholeTrees();
        graph_.nodes.emplace_back();
        nodeOf(words_.data());
    }

    Expected<PlayGraph, std::string> build() {
        for (Situation situation = 0; situation < situations_.size() && whyNot_.empty();) {
            packer_.unpack(situations_[situation], words_);
            current_ = nodes_[situation];
            moves_.clear();
            folder_ = {};
            generator_.expand(words_, [this](const Branch& branch) { return note(branch); });
            if (std::exchange(mustRepeat_, false))
                continue;
            addTick();
            double total = 0;
            for (const PlayGraph::Edge& move : moves_)
                total += move.chance;
            for (PlayGraph::Edge& move : moves_)
                move.chance /= total;
            bytes_ += bytesPerEdge * moves_.size();
            graph_.nodes[current_].edges = moves_;
            ++situation;
        }
        return whyNot_.empty() ? Expected<PlayGraph, std::string>(std::move(graph_)) : whyNot_;
    }

    // If it has stopped because its clock is too coarse.
    std::optional<std::int64_t> betterGrain() const { return needsFinerClock_ ? std::optional(grain_) : std::nullopt; }

private:
    // With what solving needs for it.
    static constexpr std::size_t bytesPerEdge = 160;
    static constexpr std::size_t bytesPerNode = 320;

    std::uint32_t add(PlayGraph::Node node) {
        bytes_ += bytesPerNode + bytesPerEdge * node.edges.size();
        graph_.nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(graph_.nodes.size() - 1);
    }

    std::uint32_t nodeOf(const vm::Word* words) {
        const std::vector<vm::Word> key = packer_.pack(words);
        if (const Situation known = situations_.find(key); known != noSituation)
            return nodes_[known];
        situations_.add(key, VisitedSet::hashOf(key));
        return nodes_.emplace_back(add({}));
    }

    // A state that was active before has been reached already. A move that passes through another state counts as a
    // move, even if it comes back.
    std::uint32_t nodeAfter(const Branch& branch) {
        const std::uint32_t next = nodeOf(branch.after);
        const auto isNewlyActive = [this](StateId state) {
            return current_ == PlayGraph::start ||
                   !instrumented_.tables().isActive(indexOf(state), &words_[vm::Layout::firstLane]);
        };
        std::vector<StateId> entered;
        std::ranges::copy_if(branch.entered, std::back_inserter(entered), [&](StateId state) {
            return std::ranges::binary_search(goal_.notedStates, state) && isNewlyActive(state);
        });
        if (entered.empty() && (next != current_ || std::ranges::none_of(branch.entered, isNewlyActive)))
            return next;
        const auto [entry, isNew] = entryNodes_.try_emplace({next, entered});
        if (isNew) {
            entry->second = add({{{next}}, false});
            for (const StateId state : std::set(entered.begin(), entered.end()))
                graph_.entries[state].push_back(entry->second);
        }
        return entry->second;
    }

    void addTick() {
        const std::optional<std::int64_t> time = clock_.tick(words_.data());
        if (time && !isThere_ && clock_.goToNextRegion(words_.data()))
            moves_.push_back({nodeOf(words_.data()), 0, 1, static_cast<double>(*time) / 1e9});
    }

    // The player sets an input before the step, and so cannot know its draws.
    bool choosesTooLate(const Branch& branch) {
        bool hasDrawn = false;
        for (const Answer& answer : branch.answers) {
            hasDrawn = hasDrawn || answer.isDraw();
            if (hasDrawn && answer.source == Answer::Source::Input)
                mustRepeat_ |= generator_.chooseAhead(VariableId{answer.subject});
        }
        return mustRepeat_;
    }

    std::string whyNotExact(const Branch& branch) {
        constexpr double negligible = 1e-19;
        constexpr unsigned runsBetweenLooksAtTheClock = 64;
        double chance = 1;
        for (const Choice& choice : branch.isCutShort ? branch.choices : std::span<const Choice>())
            chance *= choice.chance;
        if (branch.isEndless)
            return "The machine can go into an endless loop. Run Check to find it.";
        if (!branch.limitations.empty())
            return "The situations cannot all be listed. " + std::string(branch.limitations.front());
        if (branch.move.kind == Move::Kind::Frame && clock_.timerCount(words_.data()) > 0 &&
            std::ranges::any_of(branch.answers, &Answer::isDraw))
            return "A guard draws a random number in every frame while a timer runs, so the odds depend on the frame "
                   "rate. To avoid that, use an 'every' timer.";
        grain_ = std::gcd(grain_, branch.grain);
        needsFinerClock_ = goal_.timesMoves && (clock_.isFine() ? grain_ % clock_.grain() != 0 : branch.overlapsTimers);
        if (needsFinerClock_)
            return "Timers overlap, and their delays have too small a common divisor to try every moment.";
        if (branch.isCutShort && chance > negligible)
            return "One step can make too many choices.";
        if (std::ranges::any_of(branch.risks, [this](std::uint32_t risk) { return instrumented_.risks[risk].decides; }))
            return "A number may overflow.";
        if (runs_++ % runsBetweenLooksAtTheClock != 0)
            return {};
        if (control_.progress)
            control_.progress(current_, graph_.nodes.size());
        const bool isOverLimit = bytes_ + situations_.bytes() > control_.megabytes << 20U ||
                                 std::chrono::steady_clock::now() > end_ || control_.cancelled.stop_requested();
        return isOverLimit ? "The machine has too many situations to list within the limits of time and memory." : "";
    }

    std::uint32_t forkOf(Decider decider, std::span<const ChoiceFolder<std::uint32_t>::Outcome> outcomes) {
        std::map<std::uint32_t, double> chances;
        for (const auto& [chance, node] : outcomes) {
            if (chance > 0)
                chances[node] += decider == Decider::Chance ? chance : 1 / static_cast<double>(outcomes.size());
        }
        if (chances.size() == 1)
            return chances.begin()->first;
        PlayGraph::Node fork{{}, decider != Decider::Chance};
        for (const auto& [node, chance] : chances)
            fork.edges.push_back({node, 0, chance});
        return add(std::move(fork));
    }

    bool note(const Branch& branch) {
        if (whyNot_ = whyNotExact(branch); !whyNot_.empty() || choosesTooLate(branch))
            return false;
        graph_.hasFaults = graph_.hasFaults || !branch.faults.empty();
        if (branch.move.kind == Move::Kind::Look) {
            isThere_ = !branch.brokenInvariants.empty() && branch.faults.empty();
            if (isThere_)
                moves_ = {{PlayGraph::target}};
            return !isThere_;
        }
        // Other values of the fields are other moves.
        const ExternalEvent* event = branch.move.externalEvent;
        const auto fields = event == nullptr ? 0 : std::ranges::count_if(event->fields, [](const Domain& one) {
            return one.values.size() > 1;
        });
        const bool arrives = std::ranges::count(branch.entered, goal_.state) > 0;
        const auto node =
            folder_.add(branch.choices.subspan(fields), arrives ? PlayGraph::target : nodeAfter(branch),
                        [this](Decider decider, const auto& outcomes) { return forkOf(decider, outcomes); });
        if (node && *node != current_)
            moves_.push_back({*node, event != nullptr ? 1.0F : 0.0F, event != nullptr ? event->alikeMoves : 1,
                              static_cast<double>(branch.move.time) / 1e9});
        return true;
    }

    const InstrumentedMachine& instrumented_;
    PlayGoal goal_;
    const SearchControl& control_;
    Deadline end_;
    KeyPacker packer_;
    TimeModel clock_;
    SuccessorGenerator generator_;
    ChoiceFolder<std::uint32_t> folder_;
    VisitedSet situations_;
    std::vector<std::uint32_t> nodes_; // by situation
    std::map<std::pair<std::uint32_t, std::vector<StateId>>, std::uint32_t> entryNodes_;
    PlayGraph graph_;
    std::size_t bytes_ = 0;
    std::size_t runs_ = 0;
    std::string whyNot_;
    std::int64_t grain_ = clock_.grain(); // divides all delays so far
    bool needsFinerClock_ = false;
    // Of the situation in hand.
    std::vector<vm::Word> words_;
    std::uint32_t current_ = 0;
    std::vector<PlayGraph::Edge> moves_;
    bool mustRepeat_ = false;
    bool isThere_ = false; // the condition holds
};

} // namespace

Expected<PlayGraph, std::string> playGraphOf(const InstrumentedMachine& instrumented, const PlayGoal& goal,
                                             const SearchControl& control) {
    const Deadline end = control.end();
    for (std::int64_t grain = 0;;) {
        const SearchControl part = control.part(end, 1);
        PlayGraphBuilder builder(instrumented, goal, part, grain);
        auto graph = builder.build();
        if (!builder.betterGrain())
            return graph;
        // Delays that are all zero suit any grain.
        grain = *builder.betterGrain() > 0 ? *builder.betterGrain() : TimeModel::untimedDelay;
        if (!TimeModel(instrumented.tables().layout, grain).isUsable())
            return graph;
    }
}

} // namespace stateyard::odds

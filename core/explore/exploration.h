// The graph of all that can happen, found breadth first. Situations are numbered by their distance from the first,
// in steps; a tick of a fine clock is no step. The numbers do not depend on how many threads took part.
#pragma once

#include "core/explore/search_control.h"
#include "core/explore/worker_pool.h"

namespace stateyard::explore {

class Exploration {
public:
    enum class Ending : std::uint8_t { Done, OutOfTime, OutOfMemory, Cancelled, WrongClock, Overflowed, TooMany };

    // From an instance's words: with a coarse clock, and again with a fine one if that is needed and within reach.
    // The instrumented machine must outlive the result.
    static std::unique_ptr<Exploration> of(const InstrumentedMachine& instrumented, std::span<const vm::Word> start,
                                           const SearchGoal& goal, const SearchControl& control);

    Exploration(const InstrumentedMachine& instrumented, std::span<const vm::Word> start, std::int64_t grain);

    // In place of a search, for a path that was found in another way: adds a situation that follows the last one.
    void extendPath(Key key);
    // Whether a search with more time, or without the goal's limit, might get further.
    bool wasCutShort() const { return wasCutShort_; }
    bool isTooLarge() const { return wasCutShort_ || ending_ == Ending::OutOfMemory; }

    const InstrumentedMachine& instrumented() const { return instrumented_; }
    const TimeModel& clock() const { return clock_; }
    const KeyPacker& packer() const { return packer_; }
    const std::vector<vm::Word>& start() const { return start_; }
    const Observations& seen() const { return seen_; }
    Completeness completeness() const;
    // Whether those who draw conclusions from it must stop. The search leaves them a sixth of the time.
    bool isPastDeadline() const {
        return cancelled_.stop_requested() || std::chrono::steady_clock::now() > finalDeadline_;
    }

    void putOffDeadline(Deadline end) { finalDeadline_ = std::max(finalDeadline_, end); }

    Situation size() const { return situations_.size(); }
    // Those from here on have been found, but what follows them has not.
    Situation expanded() const { return static_cast<Situation>(traits_.size()); }
    SituationFlags traits(Situation situation) const { return traits_[situation]; }
    const SituationGraph& graph() const { return graph_; }
    Situation parent(Situation situation) const { return graph_.links(situation).parent; }
    std::size_t distance(Situation situation) const {
        return std::ranges::upper_bound(levelEnds_, situation) - levelEnds_.begin();
    }
    // The nearest that meets the goal.
    Situation target() const { return target_; }

    // For a graph that lacks edges: works out again what follows each of those situations, which were expanded, and
    // calls `visit` with both ends of each edge. It gives the first that it had no time or no memory for, if any.
    // `visit` gives the bytes that it has taken so far.
    Situation findEdgesAgain(const std::function<bool(Situation)>& isWanted,
                             const std::function<std::size_t(Situation, Situation)>& visit) const;

    std::vector<vm::Word> wordsOf(Situation situation) const;
    Situation find(const vm::Word* words) const;
    Situation find(const std::vector<vm::Word>& key) const { return situations_.find(key); }
    Situation afterTick(Situation situation) const;

private:
    void addStart(const VisitedSet* alsoFrom = nullptr);
    void search(const SearchGoal& goal, const SearchControl& control, Deadline end, std::size_t bytesAllowed);
    Situation reachWords(std::vector<vm::Word> words, Situation parent);
    void expandSome(WorkerPool& pool, const std::function<bool()>& mustStop);
    void merge(const SearchWorker& worker);
    Situation reach(Key key, std::uint32_t hash, Situation parent);
    bool suitsItsClock(const SearchWorker& worker) const;
    Ending whyStopped() const { return cancelled_.stop_requested() ? Ending::Cancelled : Ending::OutOfTime; }
    std::size_t bytes() const;
    std::string adviceOnSize() const;

    const InstrumentedMachine& instrumented_;
    TimeModel clock_;
    KeyPacker packer_;
    std::vector<vm::Word> start_;
    VisitedSet situations_;
    SituationGraph graph_;
    std::vector<SituationFlags> traits_;
    std::size_t edgesFromStart_ = 0;
    std::vector<Situation> levelEnds_;
    Observations seen_;
    Situation target_ = noSituation;
    Ending ending_ = Ending::Done;
    std::size_t bytesAllowed_ = 0;
    std::stop_token cancelled_;
    Deadline finalDeadline_ = Deadline::max();
    bool wasCutShort_ = false;
};

} // namespace stateyard::explore

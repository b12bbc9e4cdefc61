#include "core/explore/exploration.h"

#include "core/explore/value_bounds.h"
#include "core/support/text.h"
#include "runtime/vm/timer_list.h"

#include <numeric>

namespace stateyard::explore {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20U;
// Where a fine clock can prove nothing, and only finds more.
constexpr std::size_t bytesForASecondLook = 32 * megabyte;
constexpr std::chrono::milliseconds leastTimeToConclude(100);
// Enough to show what an overflow breaks, and to finish a small machine.
constexpr Situation situationsAfterOverflow = 20'000;
// Positions in the lists have 32 bits.
constexpr std::size_t mostMegabytes = 30'000;

std::int64_t grainOfRepeats(const vm::Tables& tables, std::vector<vm::Word> words) {
    const vm::Layout& layout = tables.layout;
    std::int64_t grain = 0;
    for (std::uint32_t timer = 0; layout.timerList != vm::none && timer < words[layout.timerList]; ++timer) {
        const vm::Word* entry = vm::TimerList(&words[layout.timerList], layout).at(timer);
        if (entry[vm::TimerList::Owner] != vm::none)
            grain = std::gcd(grain, vm::periodOf(tables, entry));
    }
    return grain;
}

} // namespace

std::unique_ptr<Exploration> Exploration::of(const InstrumentedMachine& instrumented, std::span<const vm::Word> start,
                                             const SearchGoal& goal, const SearchControl& control) {
    const Deadline end = control.end();
    const std::size_t allowed = std::min(control.megabytes, mostMegabytes) * megabyte;
    auto coarse = std::make_unique<Exploration>(instrumented, start, 0);
    coarse->search(goal, control, end, allowed);
    if (!coarse->seen_.overlapsTimers || coarse->seen_.dependsOnFrames || coarse->ending_ != Ending::Done)
        return coarse;
    std::size_t left = allowed - std::min(coarse->bytes(), allowed);
    if (!coarse->seen_.limitations.empty())
        left = std::min(left, bytesForASecondLook);
    // Delays that are all zero suit any grain.
    std::int64_t grain = std::gcd(coarse->seen_.grain, grainOfRepeats(instrumented.tables(), coarse->start_));
    std::vector<vm::Word> loaded = coarse->start_;
    for (Situation one = 0; goal.alsoFrom != nullptr && one < goal.alsoFrom->size(); ++one) {
        coarse->packer_.unpack((*goal.alsoFrom)[one], loaded);
        grain = std::gcd(grain, grainOfRepeats(instrumented.tables(), loaded));
    }
    grain = grain > 0 ? grain : TimeModel::untimedDelay;
    while (TimeModel(instrumented.tables().layout, grain).isUsable()) {
        auto fine = std::make_unique<Exploration>(instrumented, start, grain);
        fine->search(goal, control, end, left);
        if (fine->ending_ == Ending::Done)
            return fine;
        coarse->wasCutShort_ = fine->wasCutShort_;
        if (fine->ending_ != Ending::WrongClock || fine->seen_.dependsOnFrames)
            break;
        grain = std::gcd(grain, fine->seen_.grain);
    }
    return coarse;
}

Exploration::Exploration(const InstrumentedMachine& instrumented, std::span<const vm::Word> start, std::int64_t grain)
    : instrumented_(instrumented), clock_(instrumented.tables().layout, grain), packer_(instrumented),
      start_(start.begin(), start.end()), seen_(instrumented.tables()) {}

Situation Exploration::reachWords(std::vector<vm::Word> words, Situation parent) {
    clock_.normalise(words.data());
    const std::vector<vm::Word> key = packer_.pack(words.data());
    return reach(key, VisitedSet::hashOf(key), parent);
}

void Exploration::addStart(const VisitedSet* alsoFrom) {
    reachWords(start_, noSituation);
    levelEnds_.push_back(size());
    std::vector<vm::Word> words = start_;
    for (Situation one = 0; alsoFrom != nullptr && one < alsoFrom->size() && ending_ == Ending::Done; ++one) {
        packer_.unpack((*alsoFrom)[one], words);
        reachWords(words, 0);
    }
}

void Exploration::extendPath(Key key) {
    if (size() == 0)
        addStart();
    graph_.addSituation(situations_.add(key, VisitedSet::hashOf(key)) - 1);
}

void Exploration::search(const SearchGoal& goal, const SearchControl& control, Deadline end, std::size_t bytesAllowed) {
    bytesAllowed_ = bytesAllowed;
    cancelled_ = control.cancelled;
    const Deadline deadline = end - control.time / 6;
    finalDeadline_ = std::max<Deadline>(end, deadline + leastTimeToConclude);
    addStart(goal.alsoFrom);

    WorkerPool pool(instrumented_, clock_, packer_, situations_, goal);
    const std::function mustStop = [&] {
        return control.cancelled.stop_requested() || std::chrono::steady_clock::now() > deadline;
    };
    const auto hasArrived = [&] {
        return target_ != noSituation && (!goal.wantsAllWays || expanded() >= levelEnds_[distance(target_)]);
    };
    const auto sawOverflow = [](const std::unique_ptr<SearchWorker>& worker) { return worker->seen().hasOverflow(); };
    const auto isTooMuch = [&] {
        return size() > goal.mostSituations || std::ranges::any_of(pool.workers(), &SearchWorker::givesUp);
    };
    Situation lastToExpand = noSituation;
    while (ending_ == Ending::Done && expanded() < size() && !hasArrived()) {
        expandSome(pool, mustStop);
        graph_.dropEdgesIfLarge(goal.edgeLimits);
        if (goal.endsSoonAfterOverflow && lastToExpand == noSituation &&
            std::ranges::any_of(pool.workers(), sawOverflow))
            lastToExpand = size() + situationsAfterOverflow;
        const bool hasMore = expanded() < size();
        if (!std::ranges::all_of(pool.workers(), [this](const auto& worker) { return suitsItsClock(*worker); }))
            ending_ = Ending::WrongClock;
        else if (hasMore && !hasArrived() && mustStop())
            ending_ = whyStopped();
        else if (hasMore && expanded() > lastToExpand)
            ending_ = Ending::Overflowed;
        else if (hasMore && isTooMuch())
            ending_ = Ending::TooMany;
        if (control.progress)
            control.progress(std::max(expanded(), 1U) - 1, size() - 1);
    }
    if (hasArrived() && ending_ == Ending::OutOfMemory)
        ending_ = Ending::Done;
    wasCutShort_ = ending_ == Ending::OutOfTime || ending_ == Ending::TooMany;
    for (const std::unique_ptr<SearchWorker>& worker : pool.workers())
        seen_.add(worker->seen());
}

bool Exploration::suitsItsClock(const SearchWorker& worker) const {
    return !clock_.isFine() || (worker.seen().grain % clock_.grain() == 0 && !worker.seen().dependsOnFrames);
}

// The workers only read the graph, and their results are merged in order.
void Exploration::expandSome(WorkerPool& pool, const std::function<bool()>& mustStop) {
    std::vector<Situation> next(std::min<std::size_t>(size() - expanded(), pool.capacity()));
    std::iota(next.begin(), next.end(), expanded());
    for (const std::unique_ptr<SearchWorker>& worker : pool.expand(next, mustStop)) {
        if (ending_ == Ending::Done)
            merge(*worker);
    }
}

void Exploration::merge(const SearchWorker& worker) {
    for (const SearchWorker::Successor& successor : worker.successors()) {
        if (successor.known == noSituation)
            situations_.prefetch(successor.hash);
    }
    std::vector<Situation> successors;
    std::size_t next = 0;
    for (const SearchWorker::Expansion& expansion : worker.expansions()) {
        const Situation situation = expanded();
        if (situation == levelEnds_.back())
            levelEnds_.push_back(size());
        successors.clear();
        for (; next < expansion.successorsEnd && ending_ == Ending::Done; ++next) {
            const SearchWorker::Successor& successor = worker.successors()[next];
            successors.push_back(successor.known != noSituation
                                     ? successor.known
                                     : reach(worker.keyOf(successor), successor.hash, situation));
        }
        if (ending_ != Ending::Done)
            return;
        graph_.addSuccessors(successors);
        if (situation == 0)
            edgesFromStart_ = graph_.edgeCount();
        traits_.push_back(expansion.traits);
        if (expansion.traits.isTarget)
            target_ = std::min(target_, situation);
    }
}

// It leaves a third of the time that there is for writing scenarios.
Situation Exploration::findEdgesAgain(const std::function<bool(Situation)>& isWanted,
                                      const std::function<std::size_t(Situation, Situation)>& visit) const {
    const Deadline deadline = finalDeadline_ - (finalDeadline_ - std::chrono::steady_clock::now()) / 3;
    std::size_t taken = 0;
    const std::function mustStop = [&] {
        return cancelled_.stop_requested() || std::chrono::steady_clock::now() > deadline;
    };
    const SearchGoal none;
    WorkerPool pool(instrumented_, clock_, packer_, situations_, none);
    std::vector<Situation> batch;
    for (Situation next = 0;;) {
        for (; next < expanded() && batch.size() < pool.capacity(); ++next) {
            if (isWanted(next))
                batch.push_back(next);
        }
        if (batch.empty())
            return noSituation;
        // A search that has filled the memory has reckoned with room to grow, which it no longer needs.
        if (mustStop() || bytes() + taken > bytesAllowed_ + bytesAllowed_ / 8)
            return batch.front();
        auto from = batch.begin();
        for (const std::unique_ptr<SearchWorker>& worker : pool.expand(batch, mustStop)) {
            std::size_t edge = 0;
            for (const SearchWorker::Expansion& expansion : worker->expansions()) {
                for (; edge < expansion.successorsEnd; ++edge)
                    taken = visit(*from, worker->successors()[edge].known);
                ++from;
            }
        }
        batch.erase(batch.begin(), from);
    }
}

// A new situation brings those that only ticks lead to, since they are no further off.
Situation Exploration::reach(Key key, std::uint32_t hash, Situation parent) {
    if (const Situation known = situations_.find(key, hash); known != noSituation)
        return known;
    const Situation added = situations_.add(key, hash);
    graph_.addSituation(parent);
    std::vector<vm::Word> words = clock_.isFine() ? wordsOf(added) : std::vector<vm::Word>();
    while (clock_.isFine() && bytes() <= bytesAllowed_ && clock_.goToNextRegion(words.data())) {
        const std::vector<vm::Word> later = packer_.pack(words.data());
        if (situations_.find(later) != noSituation)
            break;
        graph_.addSituation(situations_.add(later, VisitedSet::hashOf(later)) - 1);
    }
    if (bytes() > bytesAllowed_)
        ending_ = Ending::OutOfMemory;
    return added;
}

std::size_t Exploration::bytes() const {
    return situations_.bytes() + graph_.bytes() + 2 * sizeof(SituationFlags) * traits_.size();
}

std::vector<vm::Word> Exploration::wordsOf(Situation situation) const {
    std::vector<vm::Word> words(start_.size());
    packer_.unpack(situations_[situation], words);
    return words;
}

Situation Exploration::find(const vm::Word* words) const {
    return words != nullptr ? situations_.find(packer_.pack(words)) : noSituation;
}

Situation Exploration::afterTick(Situation situation) const {
    if (!clock_.isFine())
        return noSituation;
    std::vector<vm::Word> words = wordsOf(situation);
    return clock_.goToNextRegion(words.data()) ? find(words.data()) : noSituation;
}

std::string Exploration::adviceOnSize() const {
    std::string unbounded;
    for (const VariableId variable : instrumented_.kept) {
        const vm::Cell& cell = instrumented_.tables().variables[indexOf(variable)];
        if (!cell.isCollection() &&
            (cell.type.kind == TypeKind::Float || (cell.type.kind == TypeKind::Int && !(hasMin(cell) && hasMax(cell)))))
            unbounded += (unbounded.empty() ? "" : ", ") + quote(cell.name);
    }
    return unbounded.empty()
               ? " To explore more, raise the limit, or give the variables narrower ranges and smaller capacities."
               : " To make the search smaller, use an int with a min and a max for " + unbounded + ".";
}

Completeness Exploration::completeness() const {
    const bool countsTheUnstarted = start_[vm::Layout::status] == vm::Unstarted;
    Completeness result = completenessOf(instrumented_, Method::Search, size() - (countsTheUnstarted ? 1U : 0U));
    result.steps = graph_.edgeCount() - (countsTheUnstarted ? edgesFromStart_ : 0);
    if (ending_ == Ending::Cancelled)
        result.limitations.emplace_back("The search was cancelled.");
    else if (ending_ == Ending::Overflowed)
        result.limitations.emplace_back(
            "The search did not explore everything that can happen after an overflow. Fix the overflow first.");
    else if (ending_ == Ending::TooMany)
        result.limitations.emplace_back(
            "The search stopped early, because the machine is large. Fix the errors, and check again.");
    else if (ending_ != Ending::Done)
        result.limitations.push_back(std::string("The search reached its limit of ") +
                                     (ending_ == Ending::OutOfTime ? "time." : "memory.") + adviceOnSize());
    result.limitations.insert(result.limitations.end(), seen_.limitations.begin(), seen_.limitations.end());
    if (instrumented_.hasForeignCode)
        result.limitations.emplace_back("The machine has foreign code, which was not run.");
    if (seen_.overlapsTimers)
        result.limitations.emplace_back(
            "Timers overlap, and inputs were tried only at the moments when one fires. To check every moment, run "
            "fewer timers at once, or make all delays small multiples of one length.");
    return result;
}

} // namespace stateyard::explore

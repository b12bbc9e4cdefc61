#include "core/explore/worker_pool.h"

namespace stateyard::explore {
namespace {

constexpr unsigned mostThreads = 16;
// Situations for one thread at a time. With fewer, sharing costs more than it saves.
constexpr std::size_t smallestShare = 4;
constexpr std::size_t largestShare = 512;

} // namespace

WorkerPool::WorkerPool(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer,
                       const VisitedSet& situations, const SearchGoal& goal)
    : makeWorker_([&] { return std::make_unique<SearchWorker>(instrumented, clock, packer, situations, goal); }),
      workers_(std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads)) {
    workers_.front() = makeWorker_();
}

WorkerPool::~WorkerPool() {
    mustStop_ = nullptr;
    beginRound();
}

// In a narrow graph a round takes less time than a sleeping thread takes to wake.
void WorkerPool::waitWhile(const std::atomic<unsigned>& value, unsigned old) {
    constexpr int triesBeforeSleep = 1000;
    for (int tries = 0; tries < triesBeforeSleep; ++tries) {
        if (value != old)
            return;
        std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return value != old; });
}

void WorkerPool::wakeAll() {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
}

void WorkerPool::beginRound() {
    busyThreads_ = static_cast<unsigned>(threads_.size());
    ++round_;
    wakeAll();
}

void WorkerPool::serve(std::size_t worker) {
    workers_[worker] = makeWorker_();
    for (unsigned round = 0; waitWhile(round_, round), mustStop_ != nullptr; ++round) {
        expandShare(worker);
        --busyThreads_;
        wakeAll();
    }
}

std::size_t WorkerPool::capacity() const {
    return largestShare * workers_.size();
}

void WorkerPool::expandShare(std::size_t worker) {
    const std::span rest = situations_.subspan(std::min(worker * share_, situations_.size()));
    workers_[worker]->expand(rest.first(std::min(share_, rest.size())), *mustStop_);
}

std::span<const std::unique_ptr<SearchWorker>> WorkerPool::expand(std::span<const Situation> situations,
                                                                  const std::function<bool()>& mustStop) {
    const std::size_t count = std::clamp<std::size_t>(situations.size() / smallestShare, 1, workers_.size());
    situations_ = situations;
    share_ = (situations.size() + count - 1) / count;
    mustStop_ = &mustStop;
    if (count == 1) {
        expandShare(0);
        return workers().first(1);
    }
    while (threads_.size() + 1 < workers_.size())
        threads_.emplace_back([this, worker = threads_.size() + 1] { serve(worker); });
    beginRound();
    expandShare(0);
    while (const unsigned busy = busyThreads_)
        waitWhile(busyThreads_, busy);
    std::size_t inOrder = 1;
    while (inOrder < count && workers_[inOrder - 1]->expansions().size() == share_)
        ++inOrder;
    return workers().first(inOrder);
}

} // namespace stateyard::explore

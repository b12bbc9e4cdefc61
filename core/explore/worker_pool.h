// The workers of one search, on threads that last as long as it does.
#pragma once

#include "core/explore/search_worker.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace stateyard::explore {

class WorkerPool {
public:
    WorkerPool(const InstrumentedMachine& instrumented, const TimeModel& clock, const KeyPacker& packer,
               const VisitedSet& situations, const SearchGoal& goal);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    // As many as one call of `expand` takes.
    std::size_t capacity() const;
    // Gives workers whose expansions, one after another, are those of the first of the situations.
    std::span<const std::unique_ptr<SearchWorker>> expand(std::span<const Situation> situations,
                                                          const std::function<bool()>& mustStop);
    std::span<const std::unique_ptr<SearchWorker>> workers() const { return {workers_.data(), threads_.size() + 1}; }

private:
    void expandShare(std::size_t worker);
    void waitWhile(const std::atomic<unsigned>& value, unsigned old);
    void wakeAll();
    void beginRound();
    void serve(std::size_t worker);

    // Each thread makes its own, so that no two have memory in one cache line.
    std::function<std::unique_ptr<SearchWorker>()> makeWorker_;
    std::vector<std::unique_ptr<SearchWorker>> workers_;
    std::span<const Situation> situations_;
    std::size_t share_ = 0;
    const std::function<bool()>* mustStop_ = nullptr; // none tells the threads to end
    std::atomic<unsigned> round_ = 0;
    std::atomic<unsigned> busyThreads_ = 0;
    // Not the atomics' own wait, which can miss its wake-up in g++ 12 outside Linux.
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::jthread> threads_; // none until there is enough to share
};

} // namespace stateyard::explore

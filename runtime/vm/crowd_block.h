// Some members of a crowd, with a clock of their own. Blocks share nothing, so threads can update them side by side.
//
// A member sleeps when an update would only bring its timers nearer. Its timers then stand still, and the block notes
// when the first is due. Whatever reads those timers or changes the member wakes it first.
#pragma once

#include "runtime/vm/activity.h"
#include "runtime/vm/group_executor.h"
#include "runtime/vm/program_version.h"

#include <atomic>

namespace stateyard::vm {

class CrowdBlock : public Activity {
public:
    explicit CrowdBlock(const Tables& tables);
    CrowdBlock(const CrowdBlock&) = delete;
    CrowdBlock& operator=(const CrowdBlock&) = delete;
    ~CrowdBlock();

    Instance& add(const Host& host, void* owner);
    // Only the first `count` members.
    Outcome update(std::int64_t dt, std::size_t count, const ProgramVersion& latest, GroupExecutor& executor);
    void wake(const Instance& member);
    std::size_t size() const { return members_.size(); }
    std::size_t awakeCount() const;

private:
    // In nanoseconds. Unsigned, so that the clock and any time left can be added.
    using Moment = std::uint64_t;
    static constexpr Moment never = std::numeric_limits<Moment>::max();
    static constexpr std::size_t maskBits = 64;

    void advanceClock(std::int64_t dt, bool wakesAll);
    void divideAwake(std::size_t count, const ProgramVersion* version, GroupExecutor& executor, Group& alone);
    Outcome updateInOrder(const Group& some, std::int64_t dt);
    void sleepIfIdle(Member member, const Tables& tables);
    void sleep(Member member, Moment deadline);

    // Each member's words, side by side. One of another version of the machine, or of a very small or large machine,
    // has its own.
    const Tables& tables_;
    std::vector<Word> words_;
    // Not a vector, which would move each new member and so give it words of its own.
    std::span<Instance> members_{std::allocator<Instance>().allocate(mostGroupMembers), 0};
    // Atomic, since a game's threads may each be sending to a member of their own.
    std::array<std::atomic<std::uint64_t>, mostGroupMembers / maskBits> awake_{};
    Moment clock_ = 0;
    Moment earliest_ = never; // no deadline is before it
    std::uint32_t updates_ = 0;
    std::array<Moment, mostGroupMembers> deadlines_;
};

} // namespace stateyard::vm

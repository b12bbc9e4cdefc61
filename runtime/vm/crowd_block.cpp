#include "runtime/vm/crowd_block.h"

#include "runtime/vm/timer_list.h"

#include <bit>

namespace stateyard::vm {
namespace {

// Members fall asleep only once in this many updates. Else one whose input keeps changing would wake in each.
constexpr std::uint32_t updatesBetweenSleeps = 8;
// Room for a whole block of larger ones would be too much for a crowd of a few.
constexpr std::size_t mostWordsSideBySide = 1024;

bool isInAny(const Tables& tables, const Word* memory, bool State::*property) {
    return std::ranges::any_of(std::span(memory + Layout::firstLane, tables.states[0].lanes),
                               [&](Word leaf) { return tables.states[leaf].*property; });
}

} // namespace

CrowdBlock::CrowdBlock(const Tables& tables) : Activity{true}, tables_(tables) {
    if (const std::size_t words = tables.wordsToAllocate(); words > windowWords && words <= mostWordsSideBySide)
        words_.resize(words * mostGroupMembers);
    deadlines_.fill(never);
}

CrowdBlock::~CrowdBlock() {
    std::ranges::destroy(members_);
    std::allocator<Instance>().deallocate(members_.data(), mostGroupMembers);
}

Instance& CrowdBlock::add(const Host& host, void* owner) {
    Instance* const member = members_.data() + members_.size();
    if (words_.empty() || &tablesOf(host.program()) != &tables_)
        new (member) Instance(host, owner);
    else
        new (member) Instance(host, owner, &words_[members_.size() * tables_.wordsToAllocate()]);
    members_ = {members_.data(), members_.size() + 1};
    member->activity_ = this;
    return *member;
}

std::size_t CrowdBlock::awakeCount() const {
    std::size_t count = 0;
    for (const auto& mask : awake_)
        count += std::popcount(mask.load(std::memory_order_relaxed));
    return count;
}

void CrowdBlock::wake(const Instance& member) {
    const auto index = static_cast<std::size_t>(&member - members_.data());
    if (const Moment deadline = std::exchange(deadlines_[index], never); deadline != never) {
        const Layout& layout = member.programVersion_->tables.layout;
        TimerList timers(member.memory_ + layout.timerList, layout);
        timers.pass(timers.left(timers.soonest()) - static_cast<std::int64_t>(deadline - clock_));
    }
    member.activity_ = nullptr;
    awake_[index / maskBits].fetch_or(std::uint64_t{1} << index % maskBits, std::memory_order_relaxed);
}

void CrowdBlock::sleep(Member member, Moment deadline) {
    members_[member].activity_ = this;
    deadlines_[member] = deadline;
    earliest_ = std::min(earliest_, deadline);
    awake_[member / maskBits].fetch_and(~(std::uint64_t{1} << member % maskBits), std::memory_order_relaxed);
}

// Its guards have just been found false, without a call to the game.
void CrowdBlock::sleepIfIdle(Member member, const Tables& tables) {
    Word* const memory = members_[member].memory_;
    if (isInAny(tables, memory, &State::needsEveryUpdate))
        return;
    if (tables.layout.timerList == none || memory[tables.layout.timerList] == 0)
        return sleep(member, never);
    const TimerList timers(memory + tables.layout.timerList, tables.layout);
    sleep(member, clock_ + timers.left(timers.soonest()));
}

// Those that wake here are brought up to the time before the update.
void CrowdBlock::advanceClock(std::int64_t dt, bool wakesAll) {
    const bool overflows = clock_ + dt > Moment{std::numeric_limits<std::int64_t>::max()};
    if (wakesAll || overflows) [[unlikely]] {
        for (const Instance& member : members_)
            member.wake();
        clock_ = 0;
        earliest_ = never;
    }
    if (const Moment end = clock_ + dt; earliest_ <= end) {
        earliest_ = never;
        for (std::size_t member = 0; member < members_.size(); ++member) {
            if (deadlines_[member] <= end) [[unlikely]]
                wake(members_[member]);
            else
                earliest_ = std::min(earliest_, deadlines_[member]);
        }
    }
    clock_ += dt;
}

// Gives each member that is awake to the executor, or else to `alone`.
void CrowdBlock::divideAwake(std::size_t count, const ProgramVersion* version, GroupExecutor& executor, Group& alone) {
    const bool mayNeedServices = version != nullptr && version->tables.updateNeedsServices;
    const Instance* const members = members_.data();
    Group& together = executor.begin();
    std::uint32_t size = 0;
    for (std::size_t first = 0; first < count; first += maskBits) {
        std::uint64_t mask = awake_[first / maskBits].load(std::memory_order_relaxed);
        mask &= count - first < maskBits ? (std::uint64_t{1} << (count - first)) - 1 : ~std::uint64_t{0};
        for (; mask != 0; mask &= mask - 1) {
            const auto index = static_cast<Member>(first + std::countr_zero(mask));
            const Instance& member = members[index];
            Word* const memory = member.memory_;
            if (member.activity_ == nullptr && (memory == nullptr || memory[Layout::status] != Running)) [[unlikely]] {
                sleep(index, never);
            } else if (member.programVersion_ != version || member.activity_ != nullptr ||
                       (mayNeedServices && isInAny(version->tables, memory, &State::updateNeedsServices)))
                [[unlikely]] {
                alone.add(index);
            } else {
                executor.memoryOf[index] = memory;
                together.members[size++] = index;
            }
        }
    }
    together.size = size;
}

// Callbacks run only at the end, when each member is either before its update or after it. Which of the two it is
// depends on its words alone, and not on whether it slept, so that a game can roll back and get the same again.
Outcome CrowdBlock::update(std::int64_t dt, std::size_t count, const ProgramVersion& latest, GroupExecutor& executor) {
    const bool isWatched = (latest.slowPathReasons & (Traced | UpdatesWatched)) != 0;
    advanceClock(dt, isWatched);
    if (std::ranges::all_of(awake_, [](const auto& mask) { return mask.load(std::memory_order_relaxed) == 0; }))
        return Outcome::Ignored;
    const bool maySleep = updates_++ % updatesBetweenSleeps == 0;
    const Tables& tables = latest.tables;
    executor.prepareFor(tables);
    Group alone;
    divideAwake(std::min(count, members_.size()), isWatched ? nullptr : &latest, executor, alone);
    executor.update(dt);
    alone.add(executor.stopped());
    for (const Member member : maySleep ? executor.finished() : std::span<const Member>())
        sleepIfIdle(member, tables);

    return updateInOrder(alone, dt);
}

Outcome CrowdBlock::updateInOrder(const Group& some, std::int64_t dt) {
    std::array<std::uint64_t, mostGroupMembers / maskBits> masks{};
    for (const Member member : some.all())
        masks[member / maskBits] |= std::uint64_t{1} << member % maskBits;
    Outcome outcome = Outcome::Ignored;
    for (std::size_t word = 0; word < masks.size(); ++word) {
        for (std::uint64_t mask = masks[word]; mask != 0; mask &= mask - 1) {
            // An earlier member's callback may have reset this one.
            Instance& member = members_[word * maskBits + std::countr_zero(mask)];
            if (member.memory_ != nullptr && member.isStarted())
                outcome = std::max(outcome, member.update(std::chrono::nanoseconds(dt)));
        }
    }
    return outcome;
}

} // namespace stateyard::vm

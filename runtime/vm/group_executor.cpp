#include "runtime/vm/group_executor.h"

#include "runtime/vm/inlining.h"
#include "runtime/vm/operations.h"
#include "runtime/vm/read_ahead.h"
#include "runtime/vm/timer_list.h"

#include <utility>

namespace stateyard::vm {
namespace {

// Words are saved this many at a time.
constexpr std::uint32_t chunkWords = 4;

constexpr bool isAmong(Op op, Op first, Op last) {
    return first <= op && op <= last;
}

} // namespace

void GroupExecutor::prepareFor(const Tables& tables) {
    if (std::exchange(tables_, &tables) == &tables)
        return;
    const std::size_t rows = std::max(tables.code.registers, resultRegister + 1);
    registers_ = std::make_unique_for_overwrite<Slot[]>(rows * mostGroupMembers); // NOLINT(modernize-avoid-c-arrays)
    std::fill_n(registers_.get(), resultRegister * mostGroupMembers, Slot{.integer = 0});
    dt_ = 0;
    // Every instance has room for a window of words, so whole chunks fit in all but a few sizes.
    const std::uint32_t words = std::max(tables.layout.words, windowWords);
    const std::uint32_t count = std::min((tables.updatedWords.count + chunkWords - 1) / chunkWords * chunkWords, words);
    savedWords_ = {std::min(tables.updatedWords.first, words - count), count};
    saved_.resize(std::size_t{count} * mostGroupMembers);
    groupAt_.assign(tables.code.instructions.size(), noGroup);
    calls_.reserve(mostNestedCalls);
    waiting_.reserve(groupCount);
    unused_.clear();
    for (std::size_t group = groupCount - 1; group > stoppedGroup; --group)
        unused_.push_back(static_cast<GroupNumber>(group));
}

Group& GroupExecutor::begin() {
    finished_.size = groups_[stoppedGroup].size = 0;
    return groups_[noGroup];
}

template <bool isSaving>
void GroupExecutor::copyUpdatedWords(std::span<const Member> members) {
    const auto [first, count] = savedWords_;
    for (std::uint32_t chunk = 0; chunk < count; chunk += chunkWords) {
        // The last chunk may overlap the one before it.
        const std::uint32_t word = std::min(chunk, count - chunkWords);
        Word* const saved = saved_.data() + word;
        for (const Member member : members) {
            Word* const own = memoryOf[member] + first + word;
            Word* const kept = saved + std::size_t{member} * count;
            std::memcpy(isSaving ? kept : own, isSaving ? own : kept, chunkWords * sizeof(Word));
        }
    }
}

// Those with a timer that falls due stop here.
void GroupExecutor::countDown(Group& group, std::int64_t dt) {
    const Layout layout = tables_->layout;
    Marks marks{};
    std::uint32_t due = 0;
    readAheadThenWrite(
        group.size, [&](std::size_t position) { return memoryOf[group.members[position]]; },
        [&](std::size_t position, Word* memory) {
            if (!passIfNoneDue(layout, memory, dt)) [[unlikely]] {
                marks[position / marksInAWord] |= std::uint64_t{1} << position % marksInAWord;
                ++due;
            }
        });
    if (due > 0)
        moveMarked(group, marks, due, groups_[stoppedGroup]);
}

void GroupExecutor::update(std::int64_t dt) {
    Group& all = groups_[noGroup];
    const Layout& layout = tables_->layout;
    if (layout.timerList != none)
        countDown(all, dt);
    if (all.size == 0)
        return;
    const std::size_t neverBegun = stopped().size();
    if (std::exchange(dt_, dt) != dt)
        std::fill_n(&Registers{registers_.get()}[dtSlot], mostGroupMembers, Slot{.real = toSeconds(dt)});
    for (const Member member : layout.lastEvent == none ? std::span<const Member>() : all.all())
        Registers{&registers_[member]}[eventRegister].integer = memoryOf[member][layout.lastEvent];
    copyUpdatedWords<true>(all.all());
    waitingAt(tables_->code.entries.frame).add(all.all());
    while (Group* group = takeLowest()) {
        run(*group);
        unused_.push_back(static_cast<GroupNumber>(group - groups_.data()));
    }
    calls_.clear();

    const auto halfDone = stopped().subspan(neverBegun);
    copyUpdatedWords<false>(halfDone);
    for (const Member member : layout.timerList == none ? std::span<const Member>() : halfDone)
        TimerList(memoryOf[member] + layout.timerList, layout).pass(-dt);
}

Group* GroupExecutor::takeLowest() {
    if (waiting_.empty())
        return nullptr;
    Group& group = groups_[std::exchange(groupAt_[lowestWaiting_], noGroup)];
    waiting_.pop_back();
    lowestWaiting_ = waiting_.empty() ? none : groups_[waiting_.back()].address;
    // A function lies before all that call it, so a group past a call shows that the call is over.
    while (!calls_.empty() && calls_.back() < group.address)
        calls_.pop_back();
    return &group;
}

STATEYARD_ALWAYS_INLINE inline Group& GroupExecutor::waitingAt(std::uint32_t address) {
    return groupAt_[address] != noGroup ? groups_[groupAt_[address]] : addGroup(address);
}

// `waiting_` is in falling order of address.
Group& GroupExecutor::addGroup(std::uint32_t address) {
    const GroupNumber number = groupAt_[address] = unused_.back();
    unused_.pop_back();
    waiting_.push_back(number);
    for (auto place = waiting_.end() - 1; place != waiting_.begin() && groups_[place[-1]].address < address; --place)
        std::swap(place[-1], place[0]);
    lowestWaiting_ = std::min(lowestWaiting_, address);
    groups_[number].address = address;
    groups_[number].size = 0;
    return groups_[number];
}

void GroupExecutor::run(Group& group) {
    while (group.size > 0 && execute(tables_->code.instructions[group.address], group)) {
        if (group.size > 0 && group.address >= lowestWaiting_)
            return waitingAt(group.address).add(group.all());
    }
}

bool GroupExecutor::stop(Group& group) {
    groups_[stoppedGroup].add(group.all());
    return false;
}

void GroupExecutor::fill(std::uint32_t row, Slot value, const Group& group) {
    for (const Member member : group.all())
        Registers{&registers_[member]}[row] = value;
}

template <Op op>
void GroupExecutor::split(const Instruction in, Group& group) {
    const Code& code = tables_->code;
    Slot* const registers = registers_.get();
    Marks marks{};
    std::uint32_t going = 0;
    for (std::uint32_t first = 0; first < group.size; first += marksInAWord) {
        std::uint64_t some = 0;
        for (std::uint32_t position = std::min(first + marksInAWord, group.size); position-- > first;) {
            const Member member = group.members[position];
            const bool goes = holds(op, in, Registers{registers + member}, memoryOf[member], code);
            some = 2 * some + std::uint64_t{goes};
            going += std::uint32_t{goes};
        }
        marks[first / marksInAWord] = some;
    }
    if (going > 0)
        moveMarked(group, marks, going, op < Op::CheckWhole ? waitingAt(in.d) : groups_[stoppedGroup]);
}

// One at a time, it moves only those of the smaller side. The last member takes the place of one that leaves.
void GroupExecutor::moveMarked(Group& from, const Marks& marks, std::uint32_t count, Group& to) {
    const bool mostGo = 2 * count > from.size;
    std::array<Member, mostGroupMembers> few;
    std::uint32_t size = from.size;
    std::uint32_t taken = 0;
    for (std::uint32_t word = (size - 1) / marksInAWord + 1; word-- > 0;) {
        const std::uint32_t used = std::min(from.size - word * marksInAWord, marksInAWord);
        std::uint64_t some = mostGo ? ~marks[word] & ~std::uint64_t{0} >> (marksInAWord - used) : marks[word];
        while (some != 0) {
            const auto highest = static_cast<std::uint32_t>(std::bit_width(some)) - 1;
            some ^= std::uint64_t{1} << highest;
            few[taken++] = std::exchange(from.members[word * marksInAWord + highest], from.members[--size]);
        }
    }
    from.size = size;
    to.add(mostGo ? from.all() : std::span(few).first(taken));
    if (mostGo) {
        from.size = 0;
        from.add(std::span(few).first(taken));
    }
}

template <Op op>
void GroupExecutor::performAll(Instruction in, Group& group) {
    if constexpr (op == Op::AddToWord)
        split<op>(in, group);
    // A copy, which the compiler can keep in registers.
    const RealSum sum = op == Op::AddToReal ? tables_->code.realSums[std::exchange(in.c, 0)] : RealSum();
    Slot* const registers = registers_.get();
    readAheadThenWrite(
        group.size,
        [&](std::size_t position) { return std::pair(group.members[position], memoryOf[group.members[position]]); },
        [&](std::size_t, std::pair<Member, Word*> one) {
            perform(op, in, Registers{registers + one.first}, one.second, &sum);
        });
}

template <Op op>
void GroupExecutor::splitByTable(const Instruction in, Group& group) {
    const std::uint32_t* const table = &tables_->code.jumpTables[in.c];
    const auto groupFor = [&](Word row) { return &waitingAt(row < in.d ? table[row] : group.address + 1); };
    const auto rowOf = [&](std::size_t position) {
        const Member member = group.members[position];
        const Word value = op == Op::JumpByWord ? memoryOf[member][in.a] : Registers{&registers_[member]}[in.a].integer;
        return std::min(value - in.b, in.d);
    };
    const auto moveAll = [&group](auto groupAt) {
        readAheadThenWrite(group.size, groupAt,
                           [&](std::size_t position, Group* to) { to->add(group.members[position]); });
    };
    // Most tables are short, and then it pays to find each row's group just once.
    std::array<Group*, 16> byRow;
    if (in.d >= byRow.size() || unused_.size() < neededGroups + byRow.size())
        return moveAll([&](std::size_t position) { return groupFor(rowOf(position)); });
    for (Word row = 0; row <= in.d; ++row)
        byRow[row] = groupFor(row);
    moveAll([&](std::size_t position) { return byRow[rowOf(position)]; });
}

bool GroupExecutor::giveBack(const Instruction& in, Group& group) {
    if (calls_.empty()) {
        finished_.add(group.all());
        return false;
    }
    const std::uint32_t target = tables_->code.instructions[calls_.back()].a;
    if (in.op != Op::Return && target < mostCallSlots)
        return stop(group);
    if (in.op == Op::ReturnWhole)
        fill(target, {.integer = signedOf(in.b)}, group);
    else if (in.op == Op::ReturnValue)
        performAll<Op::Move>(Instruction{Op::Move, false, target, in.a, 0, 0}, group);
    waitingAt(calls_.back() + 1).add(group.all());
    return false;
}

// The call's slots stay as they begin, and so are the same for all. To write one is to take a transition.
bool GroupExecutor::execute(const Instruction& in, Group& group) {
    static constexpr auto handlers = []<std::size_t... offset>(std::index_sequence<offset...>) {
        const auto handlerOf = []<Op op>() -> Handler {
            if constexpr (op < Op::Move)
                return &GroupExecutor::split<op>;
            else
                return &GroupExecutor::performAll<op>;
        };
        return std::array{handlerOf.template operator()<static_cast<Op>(indexOf(Op::JumpIfWithin) + offset)>()...};
    }(std::make_index_sequence<indexOf(Op::AddToWord) + 1 - indexOf(Op::JumpIfWithin)>());

    const Op op = in.op;
    bool jumps = false;
    if (op == Op::JumpIfWithin && in.a < mostCallSlots) {
        jumps = holds(Op::JumpIfWithin, in, Registers{registers_.get()}, nullptr, tables_->code);
    } else if (isAmong(op, Op::Move, Op::ToWhole) && in.a < mostCallSlots) {
        if (op != Op::SetWhole || in.b != 0)
            return stop(group);
    } else if (isAmong(op, Op::JumpIfWithin, Op::AddToWord)) {
        (this->*handlers[indexOf(op) - indexOf(Op::JumpIfWithin)])(in, group);
    } else if (op == Op::Service && in.b == indexOf(Service::PopRaised)) {
        fill(in.a, {.integer = 0}, group);
    } else {
        switch (op) {
        case Op::Nothing: break;
        case Op::Call: calls_.push_back(group.address); [[fallthrough]];
        case Op::Jump: jumps = true; break;
        case Op::JumpIfSent:
        case Op::JumpIfWatched: jumps = in.a == 0; break;
        case Op::Halt:
        case Op::Return:
        case Op::ReturnValue:
        case Op::ReturnWhole: return giveBack(in, group);
        case Op::JumpByTable: splitByTable<Op::JumpByTable>(in, group); return false;
        case Op::JumpByWord: splitByTable<Op::JumpByWord>(in, group); return false;
        default: return stop(group);
        }
    }
    group.address = jumps ? in.d : group.address + 1;
    return true;
}

} // namespace stateyard::vm

// Updates many instances at once. Each instruction is decoded once, and then done for all the members that
// have come to it, in a loop without a branch that depends on them. A jump splits such a group, and groups join again
// because the one at the lowest address always goes first.
//
// It does only what most frames are made of: sums, and guards that are false. A member that comes to anything else is
// put back as it was, for a Step to update.
#pragma once

#include "runtime/vm/storage.h"

#include <array>

namespace stateyard::vm {

using Member = std::uint8_t;
constexpr std::size_t mostGroupMembers = 256;

struct Group {
    void add(Member member) { members[size++] = member; }
    void add(std::span<const Member> more) {
        std::memcpy(members.data() + size, more.data(), more.size());
        size += static_cast<std::uint32_t>(more.size());
    }
    std::span<const Member> all() const { return {members.data(), size}; }

    std::uint32_t address = 0;
    std::uint32_t size = 0;
    std::array<Member, mostGroupMembers> members;
};

class GroupExecutor {
public:
    explicit GroupExecutor(const Tables& tables) { prepareFor(tables); }

    // It allocates only for another program than the last.
    void prepareFor(const Tables& tables);
    // The caller fills this group, and `memoryOf` for its members.
    Group& begin();
    void update(std::int64_t dt);

    std::span<const Member> finished() const { return finished_.all(); }
    std::span<const Member> stopped() const { return groups_[stoppedGroup].all(); }

    std::array<Word*, mostGroupMembers> memoryOf{};

private:
    using GroupNumber = std::uint16_t;
    static constexpr GroupNumber noGroup = 0;
    static constexpr GroupNumber stoppedGroup = 1;
    // Each member may need a group of its own. The spare ones may be empty.
    static constexpr std::size_t neededGroups = mostGroupMembers + 2;
    static constexpr std::size_t groupCount = neededGroups + 64;

    // Each register is a row, with a column for each member.
    struct Registers {
        Slot& operator[](std::uint32_t number) const { return first[std::size_t{number} * mostGroupMembers]; }
        Slot* first;
    };

    // A bit for each position in a group.
    static constexpr std::uint32_t marksInAWord = 64;
    using Marks = std::array<std::uint64_t, mostGroupMembers / marksInAWord>;
    using Handler = void (GroupExecutor::*)(Instruction in, Group& group);

    template <bool isSaving>
    void copyUpdatedWords(std::span<const Member> members);
    void countDown(Group& group, std::int64_t dt);
    Group* takeLowest();
    void run(Group& group);
    // Each gives whether the group goes on, at the address that it then has.
    bool execute(const Instruction& in, Group& group);
    bool giveBack(const Instruction& in, Group& group);
    bool stop(Group& group);
    template <Op op>
    void split(Instruction in, Group& group);
    static void moveMarked(Group& from, const Marks& marks, std::uint32_t count, Group& to);
    template <Op op>
    void performAll(Instruction in, Group& group);
    template <Op op>
    void splitByTable(Instruction in, Group& group);
    Group& waitingAt(std::uint32_t address);
    Group& addGroup(std::uint32_t address);
    void fill(std::uint32_t row, Slot value, const Group& group);

    const Tables* tables_ = nullptr;
    std::int64_t dt_ = 0;               // what its register holds
    std::unique_ptr<Slot[]> registers_; // NOLINT(modernize-avoid-c-arrays): most rows are never touched
    Range savedWords_;
    std::vector<Word> saved_;
    std::vector<GroupNumber> groupAt_; // by address
    std::vector<std::uint32_t> calls_; // their addresses
    std::vector<GroupNumber> waiting_;
    std::vector<GroupNumber> unused_;
    std::uint32_t lowestWaiting_ = none;
    Group finished_;
    std::array<Group, groupCount> groups_;
};

} // namespace stateyard::vm

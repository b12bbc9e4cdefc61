// Whatever the cache knows of a move must be what a real run of it does.
#include "core/explore/move_cache.h"
#include "tests/runtime/reference/counting_machine.h"
#include "tests/runtime/reference/dice.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

using explore::Branch;
using explore::Move;
using explore::MoveCache;

class CachedWalk {
public:
    explicit CachedWalk(const explore::InstrumentedMachine& instrumented)
        : clock_(instrumented.tables().layout), packer_(instrumented), cache_(instrumented, clock_, packer_),
          generator_(instrumented, clock_), words_(instrumented.tables().initialMemory) {}

    // Compares each move of the situation, and then makes one. False if there is none, or at an endless loop, which is
    // slow.
    bool step(reference::Dice& dice, std::map<std::string, int>& tally) {
        std::vector<std::vector<vm::Word>> successors;
        const bool ends = generator_.expand(words_, [&](const Branch& branch) {
            if (branch.move.kind == Move::Kind::Send ||
                (branch.move.kind == Move::Kind::Frame && branch.move.time == 0))
                compare(branch, tally);
            if (branch.after != nullptr)
                successors.push_back(packer_.pack(branch.after));
            return !branch.isEndless;
        });
        if (!ends || successors.empty())
            return false;
        packer_.unpack(dice.oneOf(successors), words_);
        return true;
    }

private:
    void compare(const Branch& branch, std::map<std::string, int>& tally) {
        const MoveCache::Effect* effect = cache_.find(branch.move.externalEvent, words_);
        ++tally[effect == nullptr ? "run" : branch.move.kind == Move::Kind::Frame ? "frame" : "event"];
        if (effect == nullptr)
            return;
        ASSERT_TRUE(branch.isPlain() && !branch.startsTimers);
        std::vector<vm::Word> key = packer_.pack(words_.data());
        effect->applyTo(key);
        EXPECT_EQ(key, packer_.pack(branch.after));
        EXPECT_EQ(effect->taken, branch.taken);
        EXPECT_EQ(effect->entered, branch.entered);
        tally["several transitions"] += branch.taken.size() > 1 ? 1 : 0;
        tally["changed"] += key != packer_.pack(words_.data()) ? 1 : 0;
    }

    explore::TimeModel clock_;
    explore::KeyPacker packer_;
    MoveCache cache_;
    explore::SuccessorGenerator generator_;
    std::vector<vm::Word> words_;
};

} // namespace

TEST(MoveCache, KnowsOnlyWhatARealRunDoes) {
    std::map<std::string, int> tally;
    const char* given = std::getenv("STATEYARD_MACHINES");
    for (std::uint32_t seed = 0; seed < (given != nullptr ? std::stoul(given) : 1500) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Machine machine = reference::countingMachine(seed);
        machine.declarations.variables.front().initial = 3.0; // the fuel of eventless transitions
        const auto instrumented = explore::instrument(machine, {.triesExtremes = seed % 2 == 0});
        ASSERT_TRUE(instrumented);
        reference::Dice dice(seed);
        CachedWalk walk(*instrumented);
        for (int steps = 0; steps < 40 && walk.step(dice, tally);)
            ++steps;
    }
    for (const char* kind : {"run", "event", "frame", "changed", "several transitions"})
        EXPECT_GE(tally[kind], 20) << kind;
}

} // namespace stateyard::test

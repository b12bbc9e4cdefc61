#include "core/check/stranded_saves.h"
#include "tests/app/invoke.h"
#include "tests/core/check/replay.h"
#include "tests/runtime/reference/dice.h"
#include "tests/support/git_repository.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

check::Verdict strandedBy(const std::string& old, const std::string& patched) {
    return *check::findStrandedSaves(machineOf(old), machineOf(patched), {.time = std::chrono::minutes(5)});
}

std::string castle(const std::string& guard, const std::string& variables = R"({"name": "key", "type": "bool"})",
                   const std::string& take = "key = true") {
    return R"("variables": [)" + variables + R"(], "states": [
        {"name": "Hall", "transitions": [{"on": "take", "do": ")" +
           take + R"("}, {"on": "jump", "if": ")" + guard + R"(", "to": "Pit"}]},
        {"name": "Pit", "transitions": [{"on": "climb", "if": ")" +
           guard + R"(", "to": "Out"}]}, {"name": "Out", "kind": "final"}])";
}

// The slow way, through the runtime's public functions alone.
class AllSaves {
public:
    using Save = std::vector<std::byte>;

    explicit AllSaves(const std::string& members) : host_(programOf(members)) {
        host_.onFault([](Instance&, const Fault&) {});
    }

    std::set<Save> fromTheStart() {
        Instance instance(host_);
        instance.start();
        return after(instance.save());
    }

    bool canFinish(const Save& save) {
        const auto [entry, isNew] = canFinish_.try_emplace(loaded(save).save());
        if (isNew)
            entry->second =
                std::ranges::any_of(after(save), [this](const Save& one) { return loaded(one).isFinished(); });
        return entry->second;
    }

private:
    Instance loaded(const Save& save) {
        Instance instance(host_);
        EXPECT_TRUE(instance.restore(save));
        return instance;
    }

    std::set<Save> after(const Save& first) {
        std::set<Save> all{loaded(first).save()};
        for (std::vector<Save> waiting{first}; !waiting.empty();) {
            const Save save = std::move(waiting.back());
            waiting.pop_back();
            auto [next, isNew] = next_.try_emplace(save);
            for (int move = 0; isNew && move < 14; ++move) {
                Instance instance = loaded(save);
                const std::array<Value, 1> field{move};
                const EventId event = *instance.program().findEvent(move < 12 ? "hit" : move == 12 ? "a" : "b");
                instance.send(event, std::span(field).first(move < 12 ? 1 : 0));
                next->second.insert(instance.save());
            }
            if (isNew) {
                Instance instance = loaded(save);
                instance.update(std::chrono::seconds(1));
                next->second.insert(instance.save());
            }
            std::ranges::copy_if(next->second, std::back_inserter(waiting),
                                 [&](const Save& one) { return all.insert(one).second; });
        }
        return all;
    }

    Host host_;
    std::map<Save, std::set<Save>> next_;
    std::map<Save, bool> canFinish_;
};

// Two seeds give two versions, with other guards, limits and first values.
std::string versionOf(std::uint32_t seed) {
    reference::Dice dice(seed);
    const auto number = [&](int least, int most) { return std::to_string(dice.between(least, most)); };
    const auto guard = [&] {
        return dice.oneOf(std::vector<std::string>{"n >= " + number(1, 5), "n != " + number(0, 8),
                                                   "n < " + number(2, 12), "v != " + number(0, 11),
                                                   "v < " + number(3, 11), "n >= goal", "goal > 2", "true", "true"});
    };
    const auto state = [&](const std::string& name, const std::string& next) {
        return R"({"name": ")" + name + R"(", "transitions": [{"on": "a", "if": ")" + guard() + R"(", "to": ")" + next +
               R"("}, )" +
               dice.word({R"({"on": "b", "do": "n += 1"})", R"({"on": "b", "do": "n += 1"})",
                          R"({"on": "hit", "do": "v = event.v"})", R"({"on": "b", "do": "n = 0"})",
                          R"({"on": "b", "to": "A"})", R"({"after": "2s", "do": "n += 2"})",
                          R"({"after": "1s", "to": "A"})", R"({"every": "2s", "do": "n += 1"})"}) +
               "]}, ";
    };
    std::string text =
        R"("events": [{"name": "b"}, {"name": "hit", "fields": [{"name": "v", "type": "int", "min": 0, "max": 11}]}],
        "variables": [{"name": "n", "type": "int", "min": 0, "clamp": true, "max": )" +
        dice.word({"6", "16", "16"});
    text += R"(}, {"name": "v", "type": "int", "min": 0, "max": 11}, {"name": "goal", "type": "int", "initial": )" +
            number(1, 4);
    text += R"(}], "states": [)" + state("A", "B");
    const std::string last = dice.word({"C", "C", "C", "D"});
    text += state("B", last);
    return text + state(last, "End") + R"({"name": "End", "kind": "final"}])";
}

} // namespace

TEST(StrandedSaves, AGuardThatIsAddedStrandsThoseWhoHavePassedIt) {
    const check::Verdict verdict = strandedBy(castle("true"), castle("key"));
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_EQ(verdict.findings[0].where, "Pit");
    EXPECT_THAT(*verdict.findings[0].way, ElementsAre("send jump"));
    EXPECT_THAT(verdict.findings[0].problem.message, HasSubstr("the machine is in Pit, key is false"));
    EXPECT_TRUE(strandedBy(castle("key"), castle("true")).isProved());
}

TEST(StrandedSaves, ARenameWithoutAnIdLosesTheVariable) {
    const check::Verdict verdict = strandedBy(castle("key"), replaced(castle("key"), "key", "rope"));
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_THAT(verdict.findings[0].problem.message, HasSubstr("variable 'key' is gone"));
    EXPECT_TRUE(
        strandedBy(castle("key"), castle("rope", R"({"name": "rope", "id": "key", "type": "bool"})", "rope = true"))
            .isProved());
}

TEST(StrandedSaves, ACounterWithNoLimitIsFollowedAsFarAsEitherVersionLooks) {
    const auto quest = [](const std::string& guard) {
        return castle(guard, R"({"name": "n", "type": "int"})", "n += 1");
    };
    EXPECT_TRUE(strandedBy(quest("n >= 10"), quest("n >= 5")).isProved());
    const check::Verdict verdict = strandedBy(quest("n >= 5"), quest("n >= 5 && n != 40"));
    ASSERT_FALSE(verdict.findings.empty());
    EXPECT_THAT(verdict.findings[0].problem.message, HasSubstr("n is 40"));
}

TEST(StrandedSaves, ThoseWhoWereStuckBeforeDoNotCount) {
    const std::string broken = replaced(castle("key"), R"("jump", "if": "key")", R"("jump")");
    EXPECT_TRUE(strandedBy(broken, broken).isProved());
}

TEST(StrandedSaves, ATimerThatHasFiredDoesNotFireAgain) {
    const auto lift = [](const std::string& action, const std::string& guard) {
        return R"("variables": [{"name": "up", "type": "bool"}], "states": [{"name": "Lift", "transitions": [
            {"after": "2s", "do": ")" +
               action + R"("}, {"on": "leave", "if": ")" + guard +
               R"(", "to": "Out"}]}, {"name": "Out", "kind": "final"}])";
    };
    const check::Verdict verdict = strandedBy(lift("up = false", "true"), lift("up = true", "up"));
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_THAT(*verdict.findings[0].way, ElementsAre("wait 2s"));
}

TEST(StrandedSaves, ASaveInAnOldEndingMustReachTheNewOne) {
    const std::string more = R"("variables": [{"name": "medal", "type": "bool"}], "states": [
        {"name": "Town", "transitions": [{"on": "win", "do": "medal = true", "to": "Won"}]},
        {"name": "Won", "transitions": [{"on": "sail", "if": "medal", "to": "Island"}]}, {"name": "Island", "ending": true}])";
    for (const std::string end : {R"("ending": true)", R"("kind": "final")"})
        EXPECT_TRUE(
            strandedBy(R"("states": [{"name": "Town", "transitions": [{"on": "win", "to": "Won"}]}, {"name": "Won", )" +
                           end + "}]",
                       more)
                .hasErrors());
}

TEST(StrandedSaves, ANewTimerWithARandomTimeIsNeitherProvedNorBlamed) {
    const std::string old =
        R"("states": [{"name": "A", "transitions": [{"on": "go", "to": "End"}]}, {"name": "End", "kind": "final"}])";
    const check::Verdict verdict = strandedBy(old, replaced(old, R"("on": "go")", R"~("after": "randomInt(1, 2)")~"));
    EXPECT_THAT(verdict.findings, IsEmpty());
    EXPECT_THAT(verdict.completeness.limitations, ElementsAre(HasSubstr("from chance")));
    EXPECT_TRUE(strandedBy(old, replaced(old, R"("on": "go")", R"("after": "2s")")).isProved());
}

TEST(StrandedSaves, RandomPatchesAgreeWithLoadingEverySave) {
    const char* given = std::getenv("STATEYARD_MACHINES");
    std::map<bool, int> outcomes;
    for (std::uint32_t seed = 0; seed < (given != nullptr ? std::stoul(given) : 200) && !HasFailure(); ++seed) {
        const std::string old = versionOf(seed);
        const std::string patched = versionOf(seed + 1);
        SCOPED_TRACE(machineText(old) + "\n" + machineText(patched));
        AllSaves before(old);
        AllSaves after(patched);
        const auto isStranded = [&](const AllSaves::Save& save) {
            return before.canFinish(save) && !after.canFinish(save);
        };
        const check::Verdict verdict = strandedBy(old, patched);
        EXPECT_THAT(verdict.completeness.limitations, IsEmpty());
        EXPECT_EQ(verdict.hasErrors(), std::ranges::any_of(before.fromTheStart(), isStranded));
        for (const check::Finding& finding : verdict.findings)
            EXPECT_TRUE(isStranded(Replay(programOf(old), *finding.way).simulation.instance().save()));
        ++outcomes[verdict.hasErrors()];
    }
    EXPECT_GT(std::min(outcomes[false], outcomes[true]), 30);
}

TEST(StrandedSaves, TheOldVersionAndWhatItUsesComeFromACommit) {
    const ScratchFolder folder;
    const std::string level = folder.write("level.machine.json", machineText(R"("states": [
        {"name": "Castle", "use": "castle.machine.json", "transitions": [{"on": "done.state.Castle", "to": "End"}]},
        {"name": "End", "kind": "final"}])"));
    folder.write("castle.machine.json", machineText(castle("true")));
    const auto check = [&](const char* source) { return invoke({"check", level.c_str(), "--saves-from", source}); };
    EXPECT_THAT(check("git:HEAD").errors, HasSubstr("the file is not in a Git repository"));
    commitAll(folder.path());
    EXPECT_THAT(check("git:HEAD").out, HasSubstr("No player is stranded."));

    folder.write("castle.machine.json", machineText(castle("key")));
    const Printed printed = check("git:HEAD");
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.out,
                HasSubstr("[stranded-save]\n    # In the old version, save after these steps:\n    send jump\n"));
    EXPECT_THAT(check("git:v9").errors, HasSubstr("has no commit, branch or tag 'v9'"));
    EXPECT_EQ(check("missing.machine.json").status, 2);
}

} // namespace stateyard::test

// The game's side in this process, where a test can move and destroy what it has named.
#include "core/link/client.h"
#include "samples/tower-defense/play/campaign.h"
#include "stateyard/crowd.h"
#include "stateyard/link.h"
#include "tests/live/game_process.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

class LiveRegistry : public testing::Test {
protected:
    LiveRegistry() {
        for (const char* name : {"A", "B", "C"}) {
            Instance& lamp = lamps.emplace_back(*host);
            lamp.start();
            gameLink.add(name, lamp);
        }
    }

    template <typename Message>
    bool comesToHear(const std::function<bool(const Message&)>& isIt) {
        return comesTrue([&] {
            gameLink.poll();
            const auto heard = editor.nextMessage();
            return heard && std::holds_alternative<Message>(*heard) && isIt(std::get<Message>(*heard));
        });
    }

    bool comesToCount(std::size_t count) {
        return comesToHear<link::InstanceTable>(
            [count](const auto& instanceTable) { return instanceTable.rows.size() == count * 8; });
    }

    GameProcess onlyItsHome;
    std::optional<Host> host{
        programOf(R"("states": [{"name": "Off", "transitions": [{"on": "flip", "to": "On"}]}, {"name": "On"}])")};
    std::vector<Instance> lamps;
    Link gameLink{"Lamps"};
    link::Client editor{GameProcess::endpoint()};
};

TEST_F(LiveRegistry, ANameFollowsItsInstanceThroughMovesAndGoesWithIt) {
    ASSERT_TRUE(comesToCount(3));
    editor.sendRequest(link::Watch{3});
    ASSERT_TRUE(comesToHear<link::Trace>([](const auto&) { return true; }));
    std::optional<Instance> copy = lamps[2];
    lamps.erase(lamps.begin());
    lamps.reserve(100);
    ASSERT_TRUE(comesToCount(2));
    copy->send("other");
    copy.reset();
    editor.sendRequest(link::Send{3, {"flip", {}}});
    EXPECT_TRUE(comesToHear<link::Trace>([](const auto& trace) { return trace.inputs.size() == 1; }));
    const StateId on = *host->program().findState("On");
    EXPECT_FALSE(lamps[0].isActive(on));
    EXPECT_TRUE(lamps[1].isActive(on));
    gameLink.remove(lamps[1]);
    EXPECT_TRUE(comesToCount(1));
    lamps.clear();
    host.reset();
    EXPECT_TRUE(comesToHear<link::MachineRemoved>([](const auto&) { return true; }));
}

TEST_F(LiveRegistry, ARespawnedInstanceKeepsItsName) {
    ASSERT_TRUE(comesToCount(3));
    lamps[0] = Instance(*host);
    lamps[0].start();
    editor.sendRequest(link::Watch{1});
    EXPECT_TRUE(comesToHear<link::Trace>([](const auto& trace) { return trace.instance == 1; }));
}

TEST_F(LiveRegistry, ASleepingMemberOfACrowdCanBeWatched) {
    Crowd crowd(*host);
    crowd.add().start();
    crowd.update(0.1);
    ASSERT_EQ(crowd.awakeCount(), 0U);
    gameLink.add("D", crowd[0]);
    ASSERT_TRUE(comesToCount(4));
    editor.sendRequest(link::Watch{4});
    ASSERT_TRUE(comesToHear<link::Trace>([](const auto&) { return true; }));
    for (int frame = 0; frame < 20; ++frame)
        crowd.update(0.1);
    editor.sendRequest(link::Send{4, {"flip", {}}});
    std::size_t inputs = 0;
    EXPECT_TRUE(comesToHear<link::Trace>([&](const auto& trace) { return (inputs += trace.inputs.size()) == 21; }));
    EXPECT_TRUE(crowd[0].isActive(*host->program().findState("On")));
}

#ifdef Q_OS_LINUX
TEST_F(LiveRegistry, AProgramThatTheGameStartsInheritsNoSocket) {
    ASSERT_TRUE(comesToCount(3));
    const auto socketsOfAChild = [] {
        QProcess child;
        child.start("ls", {"-l", "/proc/self/fd"});
        child.waitForFinished();
        return child.readAll().count("socket:");
    };
    const auto before = socketsOfAChild();
    Link second("Second");
    link::Client visitor([] {
        const auto games = link::findGames();
        return *std::ranges::find(games, "Second", &link::GameEndpoint::game);
    }());
    ASSERT_TRUE(comesTrue([&] {
        second.poll();
        visitor.nextMessage();
        return visitor.isAttached();
    }));
    EXPECT_EQ(socketsOfAChild(), before);
}
#endif

TEST_F(LiveRegistry, AHostHasOneLinkAtATimeAndALinkThatEndsTakesItsFileWithIt) {
    {
        Link second("Second");
        EXPECT_EQ(link::findGames().size(), 2);
        EXPECT_FALSE(second.add("A", lamps[0]));
    }
    EXPECT_EQ(link::findGames().size(), 1);
}

TEST_F(LiveRegistry, WithNowhereForItsFileTheLinkSaysSoAndTheGamePlays) {
    qputenv("STATEYARD_LINK_HOME", LIVE_GAME); // a file, not a folder
    Link homeless("Homeless");
    EXPECT_THAT(homeless.problem(), testing::HasSubstr("cannot be written in " LIVE_GAME));
    EXPECT_TRUE(homeless.poll());
}

TEST(LiveTowers, ChangingTheAttackChangesTheBattleThatIsUnderWay) {
    const GameProcess onlyItsHome;
    const auto sample = [] { return std::move(*towers::loadGame(STATEYARD_SOURCE_DIR "/samples/tower-defense")); };
    towers::Campaign changed(sample());
    link::Client editor(GameProcess::endpoint());
    towers::Campaign unchanged(sample());
    const auto play = [&](int frames) {
        for (; frames > 0; --frames) {
            changed.playFrame();
            unchanged.playFrame();
        }
    };
    const auto fallen = [](const towers::Campaign& campaign) {
        return std::ranges::count_if(campaign.battle().troops(),
                                     [](const auto& troop) { return troop.fell.has_value(); });
    };
    ASSERT_TRUE(comesTrue([&] {
        play(1);
        editor.nextMessage();
        return editor.isAttached();
    }));
    play(300);
    EXPECT_EQ(fallen(changed), fallen(unchanged));
    editor.sendRequest(
        link::UsedFileTexts{{{"shot.machine.json", replaced(sourceFile("samples/tower-defense/shot.machine.json"),
                                                            "power * damage", "20 * damage")}}});
    editor.sendRequest(link::Reload{1, sourceFile("samples/tower-defense/tower-defense.machine.json")});
    play(300);
    EXPECT_GT(fallen(changed), fallen(unchanged) + 3);
}

TEST(LiveLocale, AGameIsFoundThoughItsLocaleGroupsDigits) {
    struct Grouping : std::numpunct<char> {
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const GameProcess onlyItsHome;
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Grouping));
    const Link gameLink("Lamps");
    std::locale::global(before);
    EXPECT_EQ(GameProcess::endpoint().game, "Lamps");
}

} // namespace stateyard::test

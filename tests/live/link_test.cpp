// The game's side in this process, where a test can move and destroy what it has named.
#include "core/link/client.h"
#include "stateyard/link.h"
#include "tests/live/game_process.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {

class LiveRoster : public testing::Test {
protected:
    LiveRoster() {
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
            const auto heard = editor.hear();
            return heard && std::holds_alternative<Message>(*heard) && isIt(std::get<Message>(*heard));
        });
    }

    bool comesToCount(std::size_t count) {
        return comesToHear<link::Census>([count](const auto& census) { return census.rows.size() == count * 8; });
    }

    GameProcess onlyItsHome;
    std::optional<Host> host{
        programOf(R"("states": [{"name": "Off", "transitions": [{"on": "flip", "to": "On"}]}, {"name": "On"}])")};
    std::vector<Instance> lamps;
    Link gameLink{"Lamps"};
    link::Client editor{GameProcess::beacon()};
};

TEST_F(LiveRoster, ANameFollowsItsInstanceThroughMovesAndGoesWithIt) {
    ASSERT_TRUE(comesToCount(3));
    editor.ask(link::Watch{3});
    ASSERT_TRUE(comesToHear<link::Trace>([](const auto&) { return true; }));
    Instance copy = lamps[2];
    lamps.erase(lamps.begin());
    lamps.reserve(100);
    ASSERT_TRUE(comesToCount(2));
    copy.send("other");
    editor.ask(link::Send{3, {"flip", {}}});
    EXPECT_TRUE(comesToHear<link::Trace>([](const auto& trace) { return trace.inputs.size() == 1; }));
    const StateId on = *host->program().findState("On");
    EXPECT_FALSE(lamps[0].isActive(on));
    EXPECT_TRUE(lamps[1].isActive(on));
    gameLink.remove(lamps[1]);
    EXPECT_TRUE(comesToCount(1));
    lamps.clear();
    host.reset();
    EXPECT_TRUE(comesToHear<link::Farewell>([](const auto&) { return true; }));
}

TEST_F(LiveRoster, AHostHasOneLinkAtATimeAndALinkThatEndsTakesItsFileWithIt) {
    {
        Link second("Second");
        EXPECT_EQ(link::findGames().size(), 2);
        EXPECT_FALSE(second.add("A", lamps[0]));
    }
    EXPECT_EQ(link::findGames().size(), 1);
}

TEST_F(LiveRoster, WithNowhereForItsFileTheLinkSaysSoAndTheGamePlays) {
    qputenv("STATEYARD_LINK_HOME", "/dev/null");
    Link homeless("Homeless");
    EXPECT_THAT(homeless.problem(), testing::HasSubstr("cannot be written in /dev/null"));
    EXPECT_TRUE(homeless.poll());
}

} // namespace stateyard::test

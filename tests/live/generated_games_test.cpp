// The real window, attached to a real game in each language that code is generated for.
#include "core/link/client.h"
#include "tests/app/invoke.h"
#include "tests/live/live_editor.h"

namespace stateyard::test {

class LiveGenerated : public LiveEditor, public testing::WithParamInterface<const char*> {
protected:
    static bool runsIn(std::string_view kind) { return GetParam() == kind; }
    static bool canReload() { return runsIn("Godot") || runsIn("Browser"); }

    void start(bool isRelease = false) {
        for (const QString name : {"guard.machine.json", "pace.machine.json"})
            ASSERT_TRUE(QFile::copy(STATEYARD_SOURCE_DIR "/tests/live/games/" + name, file(name)));
        qputenv("STATEYARD_CLI", STATEYARD_CLI);
        if (runsIn("Cpp"))
            game.start(isRelease ? LIVE_RELEASED : LIVE_GENERATED, QStringList());
        else
            game.start(STATEYARD_SOURCE_DIR "/tests/live/games/start.sh",
                       {GetParam(), file(""), isRelease ? "release" : ""});
        ASSERT_TRUE(isRelease || comesTrue([] { return !link::findGames().empty(); }));
    }

    void attachAndWatch() {
        start();
        openFile(file("guard.machine.json"));
        chooseGame();
        ASSERT_TRUE(comesToSay("The game runs 3 instances of this machine."));
        watch("Guard 2");
    }

    // The link's panels and reports make the canvas smaller.
    static void fitDiagram() {
        QTest::qWait(50);
        press("Ctrl+0");
    }

    static bool isShutOut(link::Channel channel, const std::string& bytes) {
        channel.sendBytes(bytes);
        return comesTrue([&] {
            channel.flush();
            channel.receive(link::mostBytes);
            return !channel.isOpen();
        });
    }

    static link::Channel greeted() {
        std::optional<link::Channel> channel;
        // The game may not yet have noticed that the last editor has gone.
        EXPECT_TRUE(comesTrue([&] {
            channel.emplace(GameProcess::endpoint().port);
            channel->send(link::encode(link::ToGame(link::Greeting{.secret = GameProcess::endpoint().editorsSecret})));
            channel->flush();
            std::optional<std::string> reply;
            return comesTrue([&] { return (reply = channel->receive(link::mostBytes)) || !channel->isOpen(); }) &&
                   reply && reply->front() == 0;
        }));
        return std::move(*channel);
    }

    static std::string refusalOf(const link::GameEndpoint& endpoint) {
        link::Client client(endpoint);
        EXPECT_TRUE(comesTrue([&] { return !client.nextMessage() && !client.isOpen(); }));
        return client.refusal();
    }
};

TEST_P(LiveGenerated, IsWatchedDrivenAndPausedAndItsRecordingReplays) {
    attachAndWatch();
    fill("hp", "50");
    click("bag.gem");
    fill("damage", "4");
    click("hit");
    EXPECT_TRUE(game.comesToPrint("ow 46 1"));
    click("see");
    EXPECT_TRUE(game.comesToPrint("halt"));
    EXPECT_TRUE(comesToLight("Angry"));
    EXPECT_TRUE(comesToCount({"2", "1"}));
    ASSERT_TRUE(comesTrue([this] { return std::stoi(textOf("sum")) > 400; }));

    click("Pause the game");
    EXPECT_TRUE(game.comesToPrint("paused"));
    press("F5");
    EXPECT_TRUE(game.comesToPrint("plays"));
    click("lost");
    ASSERT_TRUE(comesToLight("Calm"));
    game.kill();
    ASSERT_TRUE(comesToSay("No longer in the game"));
    press("Ctrl+R");
    type("from the game\n");
    const std::string scenario = contentOf(file("guard.from-the-game.scenario"));
    for (const char* line : {"returns countUp", "set seconds=", "set bag=[gem]", "send hit damage=4"})
        EXPECT_THAT(scenario, testing::HasSubstr(line));
    EXPECT_EQ(scenario.rfind("restore"), scenario.find("restore")) << "the editor's copy never went astray";
    EXPECT_EQ(invoke({"test", qPrintable(file("guard.machine.json"))}).status, 0) << scenario;
}

TEST_P(LiveGenerated, AnEditReachesTheGameWhereThatCanBeAndOtherwiseTheOldVersionRunsOn) {
    attachAndWatch();
    fill("hp", "50");
    ASSERT_TRUE(comesTrue([this] { return textOf("hp") == "50"; }));
    fitDiagram();
    editEntryOfAngry("shout()");
    press("Ctrl+F12");
    ASSERT_TRUE(comesToSay("The game refused this version"));
    EXPECT_THAT(report(), testing::HasSubstr(canReload() ? "shout" : "again"));
    fitDiagram();
    editEntryOfAngry("say('hp ' + hp)");
    press("Ctrl+F12");
    ASSERT_TRUE(comesToSay(canReload() ? "Applied to 3 instances in the game." : "The game refused this version"));
    fitDiagram();
    EXPECT_TRUE(comesTrue([this] {
        click(label(transition("Calm")));
        return highlightedStates() == std::vector<std::string>{"Angry"};
    }));
    EXPECT_TRUE(game.comesToPrint(canReload() ? "hp 50" : "halt"));
}

TEST_P(LiveGenerated, OnlyAnEditorWithTheTokenGetsInAndGarbageOnlyClosesItsConnection) {
    start();
#ifdef Q_OS_LINUX
    const QFileInfo own(game.home.filePath(QString("stateyard-games/%1.game").arg(GameProcess::endpoint().port)));
    constexpr auto others = QFile::ReadGroup | QFile::ReadOther | QFile::WriteGroup | QFile::WriteOther;
    EXPECT_FALSE(own.permissions() & others);
    EXPECT_FALSE(QFileInfo(own.path()).permissions() & others);
    const std::string listening =
        QString::asprintf(" 0100007F:%04X 00000000:0000 0A ", GameProcess::endpoint().port).toStdString();
    EXPECT_THAT(std::string(std::istreambuf_iterator<char>(std::ifstream("/proc/net/tcp").rdbuf()), {}),
                testing::HasSubstr(listening));
#endif

    link::GameEndpoint guessed = GameProcess::endpoint();
    guessed.editorsSecret = guessed.gamesSecret;
    EXPECT_EQ(refusalOf(guessed), "the token is wrong");
    // As a web page would try.
    EXPECT_TRUE(isShutOut(link::Channel(guessed.port), "GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n"));
    using namespace std::string_literals;
    // In a browser, giving an instance a name gives it a new number.
    const char instance = runsIn("Browser") ? 4 : 1;
    for (const std::string& garbage : {"\1\0\0\0\x63"s, "\2\0\0\0\3\1"s, "\0\0\0\0"s, "\xFF\xFF\xFF\xFF"s,
                                       "\6\0\0\0\4"s + instance + "\0\0\0\x7F"s, "\5\0\0\0\7\xFF\xFF\xFF\x7F"s})
        EXPECT_TRUE(isShutOut(greeted(), garbage)) << testing::PrintToString(garbage);
    const link::Channel first = greeted();
    EXPECT_EQ(refusalOf(GameProcess::endpoint()), "another editor is attached");
}

// For a browser, the test of the Vite plug-in looks at the build.
class LiveReleased : public LiveGenerated {};

TEST_P(LiveReleased, TheGamePlaysAndHasNoLink) {
    start(true);
    QTest::qWait(300);
    EXPECT_THAT(link::findGames(), testing::IsEmpty());
}

const auto nameOfGame = [](const auto& one) { return one.param; };
#ifdef Q_OS_WIN
// The other engines are installed for Linux only.
INSTANTIATE_TEST_SUITE_P(Live, LiveGenerated, testing::Values("Cpp"), nameOfGame);
INSTANTIATE_TEST_SUITE_P(Live, LiveReleased, testing::Values("Cpp"), nameOfGame);
#else
INSTANTIATE_TEST_SUITE_P(Live, LiveGenerated, testing::Values("Cpp", "CSharp", "Node", "Browser", "Godot"), nameOfGame);
INSTANTIATE_TEST_SUITE_P(Live, LiveReleased, testing::Values("Cpp", "CSharp", "Node", "Godot"), nameOfGame);
#endif

} // namespace stateyard::test

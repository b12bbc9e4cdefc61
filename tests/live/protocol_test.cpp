// A real game, and the editor's end of the link without its window.
#include "core/link/client.h"
#include "runtime/save/bytes.h"
#include "tests/live/game_process.h"
#include "tests/support/machine_text.h"

#include <QFileInfo>
#include <QTest>

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class LiveProtocol : public testing::Test {
protected:
    void SetUp() override {
        std::ofstream(path.toStdString()) << machineText(liveGuard);
        game.start(path);
    }

    void attach() {
        editor.emplace(GameProcess::endpoint());
        description = next<link::MachineInfo>();
    }

    template <typename Message>
    Message next() {
        std::optional<link::ToEditor> heard;
        if (!comesTrue([&] {
                while ((heard = editor->nextMessage()) && !std::holds_alternative<Message>(*heard)) {
                }
                return heard || !editor->isOpen();
            }) ||
            !heard)
            throw std::runtime_error("the message did not come. " + editor->refusal());
        return std::get<Message>(*heard);
    }

    void hit(link::InstanceNumber guard) {
        editor->sendRequest(link::Send{guard, {"hit", {{"damage", TypeKind::Int, 2, {}}}}});
    }

    // From the guard's save, after all that has been asked so far: only a reload has a reply to wait for.
    double variableOf(link::InstanceNumber guard, std::string_view name) {
        editor->sendRequest(link::Watch{});
        editor->sendRequest(link::Reload{0, ""});
        next<link::Reloaded>();
        editor->sendRequest(link::Watch{guard});
        const std::string bytes = next<link::Trace>().save;
        save::Saved saved;
        EXPECT_EQ(save::decode(std::as_bytes(std::span(bytes)), saved), "");
        return std::ranges::find(saved.variables, name, &save::NamedValue::name)->number;
    }

    static link::Channel greeted() {
        link::Channel channel(GameProcess::endpoint().port);
        channel.send(link::encode(link::ToGame(link::Greeting{.secret = GameProcess::endpoint().editorsSecret})));
        channel.flush();
        EXPECT_TRUE(comesTrue([&] { return channel.receive(link::mostBytes).has_value(); }));
        return channel;
    }

    static bool isShutOut(link::Channel& channel, std::string_view bytes) {
        channel.sendBytes(bytes);
        return comesTrue([&] {
            channel.flush();
            while (channel.receive(link::mostBytes)) {
            }
            return !channel.isOpen();
        });
    }

    static std::string lengthOf(std::size_t length) {
        save::Writer writer;
        writer.number(static_cast<std::uint32_t>(length));
        return writer.bytes;
    }

    static std::string refusalFor(const link::GameEndpoint& endpoint) {
        link::Client stranger(endpoint);
        EXPECT_TRUE(comesTrue([&] { return stranger.nextMessage().has_value() || !stranger.isOpen(); }));
        return stranger.refusal();
    }

    void expectServes() {
        if (!editor)
            attach();
        hit(1);
        EXPECT_TRUE(game.comesToPrint("ow"));
    }

    GameProcess game;
    QString path = game.home.filePath("guard.machine.json");
    std::optional<link::Client> editor;
    link::MachineInfo description;
};

TEST_F(LiveProtocol, AnEditorLearnsTheMachineAndItsInstances) {
    EXPECT_EQ(GameProcess::endpoint().game, "Test game");
    attach();
    EXPECT_EQ(description.path, path.toStdString());
    EXPECT_EQ(description.text, machineText(liveGuard));
    const auto instanceTable = next<link::InstanceTable>();
    ASSERT_EQ(instanceTable.newInstances.size(), 3);
    EXPECT_EQ(instanceTable.newInstances[2].name, "Guard 3");
}

#ifdef Q_OS_LINUX
TEST_F(LiveProtocol, OnlyTheUserCanReadTheTokenAndOnlyLoopbackIsListenedOn) {
    const std::uint16_t port = GameProcess::endpoint().port;
    const QString folder = game.home.filePath("stateyard-games");
    for (const QString& name : {folder, QString("%1/%2.game").arg(folder).arg(port)}) {
        EXPECT_TRUE(QFileInfo::exists(name));
        EXPECT_EQ(QFileInfo(name).permissions().toInt() & 0x77U, 0);
    }
    const std::string table(std::istreambuf_iterator<char>(std::ifstream("/proc/net/tcp").rdbuf()), {});
    EXPECT_THAT(table, HasSubstr(QString::asprintf("0100007F:%04X 00000000:0000 0A", port).toStdString()));
}
#endif

TEST_F(LiveProtocol, EventsAndValuesReachOnlyTheInstanceThatIsMeant) {
    attach();
    editor->sendRequest(link::Set{2, {"hp", TypeKind::Int, 50, {}}});
    hit(2);
    hit(99);
    EXPECT_EQ(variableOf(2, "hp"), 48);
    EXPECT_EQ(variableOf(1, "hp"), 9);
}

TEST_F(LiveProtocol, APausedGamePlaysAFrameAtATime) {
    attach();
    editor->sendRequest(link::Pause{true});
    ASSERT_TRUE(game.comesToPrint("paused"));
    const double frames = variableOf(1, "frames");
    editor->sendRequest(link::PlayFrame{});
    ASSERT_TRUE(game.comesToPrint("plays") && game.comesToPrint("paused"));
    EXPECT_EQ(variableOf(1, "frames"), frames + 1);
    editor->sendRequest(link::Pause{false});
    EXPECT_TRUE(game.comesToPrint("plays"));
}

TEST_F(LiveProtocol, AReloadReportsWhatNoLongerFitsAndARefusedOneChangesNothing) {
    attach();
    editor->sendRequest(
        link::Reload{1, replaced(description.text, R"("functions": [)", R"("functions": [{"name": "wave"}, )")});
    auto reloaded = next<link::Reloaded>();
    EXPECT_FALSE(reloaded.isAccepted);
    EXPECT_THAT(reloaded.messages, ElementsAre(HasSubstr("wave() is not bound")));
    editor->sendRequest(link::Reload{1, "{"});
    EXPECT_FALSE(next<link::Reloaded>().isAccepted);
    expectServes();

    editor->sendRequest(link::Send{3, {"see", {}}});
    editor->sendRequest(link::Reload{1, replaced(replaced(description.text, "'ow'", "'argh'"), "Angry", "Cross")});
    reloaded = next<link::Reloaded>();
    EXPECT_TRUE(reloaded.isAccepted);
    EXPECT_EQ(reloaded.instances, 3);
    ASSERT_FALSE(reloaded.changes.empty());
    EXPECT_THAT(reloaded.changes[0].text, HasSubstr("'Angry' is gone"));
    EXPECT_EQ(reloaded.changes[0].instances, 1);
    hit(1);
    EXPECT_TRUE(game.comesToPrint("argh"));
    EXPECT_EQ(variableOf(1, "hp"), 5);
}

#ifdef Q_OS_UNIX
TEST_F(LiveProtocol, AKilledOrFrozenEditorDoesNotHoldTheGame) {
    for (const int signal : {SIGKILL, SIGSTOP}) {
        QProcess pauser;
        pauser.start(LIVE_PAUSER, QStringList());
        ASSERT_TRUE(game.comesToPrint("paused"));
        kill(static_cast<pid_t>(pauser.processId()), signal);
        EXPECT_TRUE(game.comesToPrint("plays"));
        expectServes();
        editor.reset();
        pauser.kill();
        pauser.waitForFinished();
    }
}
#endif

TEST_F(LiveProtocol, AnEditorThatReadsNothingDoesNotStallTheGame) {
    // Far more than the system's buffers hold.
    const std::string huge = replaced(machineText(liveGuard), R"("variables")",
                                      R"("x-notes": ")" + std::string(20'000'000, 'x') + R"(", "variables")");
    game.kill();
    std::ofstream(path.toStdString()) << replaced(huge, "frames++", "frames++; if (frames % 50 == 0) say('on')");
    game.start(path);
    const link::Channel deaf = greeted();
    for (int count = 0; count < 3; ++count)
        EXPECT_TRUE(game.comesToPrint("on"));
}

TEST_F(LiveProtocol, AKilledGameIsNoticedAndNoLongerFound) {
    attach();
    game.kill();
    EXPECT_TRUE(comesTrue([&] { return !editor->nextMessage() && !editor->isOpen(); }));
    EXPECT_TRUE(link::findGames().empty());
}

TEST_F(LiveProtocol, AWrongTokenOrVersionAndASecondEditorAreRefused) {
    link::GameEndpoint forged = GameProcess::endpoint();
    for (const std::string& token : {std::string(), forged.editorsSecret.substr(1), forged.gamesSecret}) {
        forged.editorsSecret = token;
        EXPECT_EQ(refusalFor(forged), "the token is wrong");
    }
    link::Channel later(forged.port);
    later.send(link::encode(link::ToGame(link::Greeting{2, GameProcess::endpoint().editorsSecret})));
    later.flush();
    std::optional<std::string> reply;
    EXPECT_TRUE(comesTrue([&] { return (reply = later.receive(link::mostBytes)).has_value(); }));
    EXPECT_THAT(reply.value_or(""), HasSubstr("the game uses version 1 of the link, and the editor 2"));
    expectServes();
    EXPECT_EQ(refusalFor(GameProcess::endpoint()), "another editor is attached");
    expectServes();
}

TEST_F(LiveProtocol, AProgramThatIsNotTheGameIsNotBelieved) {
    link::GameEndpoint stale = GameProcess::endpoint();
    stale.gamesSecret = "another game's";
    EXPECT_EQ(refusalFor(stale), "the other program does not use the live link's protocol");
}

TEST_F(LiveProtocol, GarbageFromAStrangerClosesOnlyThatConnection) {
    attach();
    const std::string pause = link::encode(link::ToGame(link::Pause{true}));
    for (const std::string& bytes : {std::string("GET / HTTP/1.1\r\n\r\n"), lengthOf(link::maxGreetingBytes + 1),
                                     lengthOf(0), lengthOf(pause.size()) + pause}) {
        link::Channel stranger(GameProcess::endpoint().port);
        EXPECT_TRUE(isShutOut(stranger, bytes));
        expectServes();
    }
}

TEST_F(LiveProtocol, AnOversizedOrTruncatedMessageClosesItsConnection) {
    const std::string send = link::encode(link::ToGame(link::Send{1, {"see", {}}}));
    for (const std::string& bytes :
         {lengthOf(link::mostBytes + 1), lengthOf(send.size() - 1) + send.substr(0, send.size() - 1),
          lengthOf(send.size() + 1) + send + "x", lengthOf(1) + "\xff"}) {
        link::Channel channel = greeted();
        EXPECT_TRUE(isShutOut(channel, bytes));
    }
    {
        link::Channel cutOff = greeted();
        cutOff.sendBytes(lengthOf(send.size()) + send.substr(0, 3));
        cutOff.flush();
    }
    attach();
    EXPECT_EQ(variableOf(1, "sum"), 0) << "no `see` got through";
    expectServes();
}

} // namespace stateyard::test

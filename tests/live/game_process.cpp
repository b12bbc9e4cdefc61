#include "tests/live/game_process.h"

#include <QTest>

#include <gtest/gtest.h>

#include <csignal>

namespace stateyard::test {

// Qt asks once more after a yes, and many of these conditions use up what they look at.
bool comesTrue(const std::function<bool()>& condition) {
    bool held = false;
    return QTest::qWaitFor([&] { return held = held || condition(); },
                           30'000 * std::max(qEnvironmentVariableIntValue("STATEYARD_SLOWNESS"), 1));
}

GameProcess::GameProcess() {
    qputenv("STATEYARD_LINK_HOME", home.path().toUtf8());
    process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
}

void GameProcess::start(const QString& machine, int guards) {
    start(LIVE_GAME, {machine, QString::number(guards)});
}

void GameProcess::start(const QString& program, const QStringList& arguments) {
    process_.start(program, arguments);
    ASSERT_TRUE(comesToPrint("plays"));
}

void GameProcess::kill() {
    process_.kill();
    process_.waitForFinished();
}

#ifdef Q_OS_UNIX
void GameProcess::signal(int number) const {
    ASSERT_GT(process_.processId(), 0) << "with 0, the signal would go to the tests themselves";
    ::kill(static_cast<pid_t>(process_.processId()), number);
}
#endif

bool GameProcess::comesToPrint(const QByteArray& line) {
    return comesTrue([&] {
        while (process_.canReadLine()) {
            if (process_.readLine().trimmed() == line)
                return true;
        }
        return false;
    });
}

} // namespace stateyard::test

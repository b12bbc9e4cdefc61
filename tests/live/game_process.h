// A game, by default programs/game.c, running as a process of its own.
#pragma once

#include "core/link/discovery.h"

#include <QProcess>
#include <QTemporaryDir>

namespace stateyard::test {

constexpr std::string_view liveGuard = R"x(
    "variables": [{"name": "hp", "type": "int", "initial": 9}, {"name": "frames", "type": "int"}, {"name": "sum", "type": "int"}],
    "events": [{"name": "hit", "fields": [{"name": "damage", "type": "int"}]}],
    "functions": [{"name": "say", "parameters": [{"name": "line", "type": "string"}]}, {"name": "countUp", "returns": "int"}],
    "update": "frames++",
    "transitions": [{"on": "hit", "do": "hp -= event.damage; say('ow')"}],
    "states": [
      {"name": "Calm", "view": {"x": 0, "y": 0, "w": 140, "h": 60}, "transitions": [{"on": "see", "to": "Angry"}]},
      {"name": "Angry", "view": {"x": 300, "y": 0, "w": 200, "h": 80}, "entry": "say('halt')",
       "transitions": [{"on": "lost", "to": "Calm"}, {"every": "50ms", "do": "sum += countUp() + randomInt(0, 99)"}]}])x";

bool comesTrue(const std::function<bool()>& condition);

class GameProcess {
public:
    // Only the games of this test can be found.
    GameProcess();
    ~GameProcess() { kill(); }

    // It is playing when this returns.
    void start(const QString& machine, int guards = 3);
    void start(const QString& program, const QStringList& arguments);
    void kill();
    void signal(int number) const;
    // Passes over the lines before it.
    bool comesToPrint(const QByteArray& line);
    static link::GameEndpoint endpoint() { return link::findGames().at(0); }

    QTemporaryDir home;

private:
    QProcess process_;
};

} // namespace stateyard::test

// The real window, and a game to attach it to.
#pragma once

#include "tests/editor/support/editor_fixture.h"
#include "tests/live/game_process.h"
#include "tests/support/machine_text.h"

#include <QTest>
#include <QTextEdit>

#include <fstream>

namespace stateyard::test {

class LiveEditor : public EditorFixture {
protected:
    void attach() {
        std::ofstream(file().toStdString()) << machineText(liveGuard);
        game.start(file());
        chooseGame();
        ASSERT_TRUE(comesToSay("The game runs 3 instances of this machine."));
    }

    static void chooseGame() {
        press("F12");
        type("Test\n");
    }

    void watch(const QString& name) {
        clickRow("Instances", name);
        ASSERT_TRUE(comesToSay("Following the game") && comesToSay(name + ", in ") && comesToSay("Send an event"));
        QTest::qWait(1);
    }

    void editEntryOfAngry(const QString& code) {
        click(title("Angry"));
        press("E");
        fill("On entry", code);
    }

    std::string report() const { return dynamic_cast<QTextEdit&>(widget("Reload report")).toPlainText().toStdString(); }

    bool comesToSay(const QString& text) const {
        return comesTrue([&] { return shows(text); });
    }

    bool comesToLight(const std::string& path) const {
        return comesTrue([&] { return highlightedStates() == std::vector{path}; });
    }

    bool comesToCount(const QStringList& wanted) const {
        return comesTrue([&] {
            return std::ranges::equal(view().overlay().counts, wanted, {}, &std::pair<Point, QString>::second);
        });
    }

    GameProcess game;
};

} // namespace stateyard::test

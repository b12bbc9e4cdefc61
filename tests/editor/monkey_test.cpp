// Random mouse and key events, anywhere in the window and in whatever menus they open.
#include "core/format/machine_file.h"
#include "editor/storage/installed_files.h"
#include "samples/tower-defense/arena/arena_plugin.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/runtime/reference/dice.h"

#include <QApplication>
#include <QTest>
#include <QWindow>

namespace stateyard::test {

class Monkey : public EditorFixture {
protected:
    // For another run than the usual, set STATEYARD_FIRST_SEED.
    Monkey() : EditorFixture({towers::makeArenaPlugin()}), dice(qEnvironmentVariableIntValue("STATEYARD_FIRST_SEED")) {
        qputenv("STATEYARD_LINK_HOME", file("games").toUtf8());
        window.resize(1100, 700);
        willDismissDialogs();
        for (QAction* action : window.findChildren<QAction*>()) {
            // Either would take the keyboard away for good.
            if (action->text() == "&Quit" || action->text() == "&Manual")
                action->disconnect(SIGNAL(triggered(bool)));
            if (!action->shortcut().isEmpty())
                shortcuts.push_back(action->shortcut()[0]);
        }
    }

    // A context menu holds up the event that opened it, so one timer works in it, and another closes it in the end.
    void letLoose(int events, bool simulates) {
        QTimer inMenus;
        QTimer closing;
        inMenus.callOnTimeout([&] {
            if (QApplication::activePopupWidget() != nullptr && QApplication::activeModalWidget() == nullptr)
                act(simulates);
        });
        closing.callOnTimeout([] {
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
        });
        inMenus.start(2);
        closing.start(100);
        while (sent < events && !HasFatalFailure())
            act(simulates);
        QTest::mouseRelease(window.windowHandle(), Qt::LeftButton);
        expectReopens();
    }

    void act(bool simulates) {
        QWidget* popup = QApplication::activePopupWidget();
        if (popup == nullptr && ++rounds % 25 == 0)
            tend(simulates);
        else if (dice.percent(50))
            useMouse(popup != nullptr && dice.percent(80) ? *popup : window);
        else
            useKey(popup != nullptr ? *popup : window, simulates);
    }

    void tend(bool simulates) {
        window.activateWindow();
        expectReopens();
        if (window.tab() == nullptr || rounds % 500 == 0) {
            const char* sample = dice.oneOf<const char*>({"keypad-lock/keypad-lock", "adventure/adventure",
                                                          "river-crossing/river-rules", "tower-defense/tower-defense"});
            ASSERT_EQ(window.openFile(
                          storage::installedDataFolder().filePath(QString("samples/%1.machine.json").arg(sample))),
                      std::nullopt);
        }
        window.tab()->checkRunner.limits.time = std::chrono::milliseconds(100);
        mostEdits = std::max(mostEdits, document().history().count());
        if (playback().mode() != run::Playback::Mode::Stopped)
            ++timesSeenRunning;
        else if (simulates)
            send(window, Qt::Key_F5);
    }

    void expectReopens() const {
        if (window.tab() == nullptr)
            return;
        const std::string text = window.tab()->file.contents();
        const auto reopened = format::readMachine(text);
        ASSERT_TRUE(reopened) << reopened.error().message << '\n' << text;
        ASSERT_EQ(format::writeMachine(*reopened), text);
    }

    QPoint somePointIn(const QWidget& target) {
        const QWidget& area = &target == &window && window.tab() != nullptr && dice.percent(65) ? view() : target;
        const QPoint point(dice.below(std::max(area.width(), 1)), dice.below(std::max(area.height(), 1)));
        const QPoint inside = area.mapTo(&target, point);
        return target.rect().contains(inside) ? inside : target.rect().center();
    }

    void useMouse(QWidget& target) {
        QWindow* surface = target.windowHandle();
        const QPoint point = somePointIn(target);
        const Qt::KeyboardModifiers held = dice.percent(15) ? Qt::ShiftModifier : Qt::NoModifier;
        const int kind = dice.between(0, 19);
        ++sent;
        // A drag spans several events, so that keys fall in the middle of it.
        if (isDragging && kind < 10)
            QTest::mouseMove(surface, point);
        else if (std::exchange(isDragging, false))
            QTest::mouseRelease(surface, Qt::LeftButton, held, point);
        else if (kind < 8)
            QTest::mouseClick(surface, Qt::LeftButton, held, point);
        else if (kind < 11)
            QTest::mouseDClick(surface, Qt::LeftButton, held, point);
        else if (kind < 12)
            QTest::mouseClick(surface, Qt::RightButton, held, point);
        else if (kind < 14)
            turnWheel(*surface, point);
        else if (!std::exchange(isDragging, true))
            QTest::mousePress(surface, Qt::LeftButton, held, point);
    }

    void turnWheel(QWindow& surface, QPoint point) {
        QWheelEvent wheel(point, surface.mapToGlobal(point), {}, {0, dice.percent(50) ? 120 : -120}, {},
                          dice.percent(50) ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&surface, &wheel);
    }

    void useKey(QWidget& target, bool simulates) {
        const int kind = dice.between(0, 9);
        if (kind < 3) {
            send(target, dice.oneOf(shortcuts));
        } else if (kind < 5 && simulates) {
            send(target,
                 dice.oneOf<Qt::Key>({Qt::Key_F7, Qt::Key_F8, Qt::Key_F9, Qt::Key_F10, Qt::Key_F11, Qt::Key_Space}));
        } else if (kind < 7) {
            send(target, dice.oneOf<Qt::Key>({Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Tab, Qt::Key_Up,
                                              Qt::Key_Down, Qt::Key_Left, Qt::Key_Right}));
        } else {
            constexpr std::string_view characters = "sctpfdhvux 019[]/'\"(),.=<&\\";
            ++sent;
            QTest::keyClick(target.windowHandle(), characters[dice.below(characters.size())]);
        }
    }

    void send(QWidget& target, QKeyCombination keys) {
        ++sent;
        QTest::keyClick(target.windowHandle(), keys.key(), keys.keyboardModifiers());
    }

    reference::Dice dice;
    std::vector<QKeyCombination> shortcuts;
    int sent = 0;
    int rounds = 0;
    bool isDragging = false;
    int mostEdits = 0;
    int timesSeenRunning = 0;
};

TEST_F(Monkey, WhileEditingLeavesOnlyMachinesThatReopen) {
    letLoose(5000, false);
    EXPECT_GT(mostEdits, 10);
}

TEST_F(Monkey, WhileSimulatingLeavesOnlyMachinesThatReopen) {
    letLoose(5000, true);
    EXPECT_GT(timesSeenRunning, 10);
}

} // namespace stateyard::test

// The Draw, Play and Check layouts, and what the canvas does while a machine runs.
#include "editor/base/qt_conversions.h"
#include "samples/tower-defense/arena/arena_plugin.h"
#include "tests/editor/support/editor_fixture.h"

#include <QDockWidget>
#include <QTest>

namespace stateyard::test {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class Layouts : public EditorFixture {
protected:
    Layouts() : EditorFixture({towers::makeArenaPlugin()}) {}

    void openSample(const char* name) {
        ASSERT_EQ(window.openFile(QString(":/samples/%1.machine.json").arg(name)), std::nullopt);
    }

    void resizeWindow(QSize size) {
        window.resize(size);
        QTest::qWait(150);
    }

    static std::vector<std::string> panelsOf(const QMainWindow& one) {
        std::vector<std::string> names;
        for (const QDockWidget* dock : one.findChildren<QDockWidget*>()) {
            if (!dock->isHidden())
                names.push_back(dock->objectName().toStdString());
        }
        std::ranges::sort(names);
        return names;
    }

    void awaitStillView() const {
        ASSERT_TRUE(eventually([this] { return !window.tab()->follower.isMoving(); }));
    }

    void openFarApart() {
        std::string states;
        for (int number = 0; number < 3; ++number)
            states +=
                QString(
                    R"(%1{"name": "S%2", "view": {"x": %3, "y": 0, "w": 120, "h": 60}, "transitions": [{"on": "go", "to": "S%4"}]})")
                    .arg(number > 0 ? "," : "")
                    .arg(number)
                    .arg(3000 * number)
                    .arg((number + 1) % 3)
                    .toStdString();
        open(R"("states": [)" + states + "]");
        press("Ctrl+0");
    }
};

TEST_F(Layouts, InDrawTheCanvasHasThreeFifthsOfTheWindow) {
    openSample("tower-defense/tower-defense");
    for (const QSize size : {QSize(1280, 720), QSize(1440, 900), QSize(1700, 1000), QSize(1920, 1080)}) {
        resizeWindow(size);
        EXPECT_GE(view().width() * view().height(), 0.6 * size.width() * size.height()) << size.width();
    }
}

TEST_F(Layouts, EachHasItsOwnPanelsAndARunChangesToPlayAndBack) {
    openSample("light-switch/light-switch");
    const auto drawing = ElementsAre("Declarations", "Inspector", "Outline", "Problems");
    EXPECT_THAT(panelsOf(window), drawing);
    press("F5");
    EXPECT_THAT(panelsOf(window), ElementsAre("Inspector", "Log", "Run", "Scenarios", "Stage", "Timeline", "Tuning"));
    press("Shift+F5");
    EXPECT_TRUE(eventually([&] { return testing::Matches(drawing)(panelsOf(window)); }));
    EXPECT_TRUE(view().hasFocus());
    click("Check layout");
    EXPECT_THAT(panelsOf(window), ElementsAre("Check", "Inspector", "Problems", "Run", "Scenarios", "Stage"));
}

TEST_F(Layouts, WhatTheUserChangesInOneIsRememberedForThatOneAlone) {
    openSample("light-switch/light-switch");
    const QPoint separator = view().mapTo(&window, QPoint(view().width(), 200));
    const int usual = view().width();
    QTest::mouseMove(window.windowHandle(), separator);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, separator);
    QTest::mouseMove(window.windowHandle(), separator - QPoint(150, 0));
    ASSERT_TRUE(eventually([&] { return view().width() == usual - 150; }));
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, separator - QPoint(150, 0));
    press("Alt+2");
    command("Log");
    EXPECT_THAT(panelsOf(window), Not(Contains("Log")));
    press("Alt+1");
    EXPECT_EQ(view().width(), usual - 150);

    window::MainWindow next;
    next.show();
    activate(next);
    ASSERT_EQ(next.openFile(":/samples/light-switch/light-switch.machine.json"), std::nullopt);
    EXPECT_TRUE(eventually([&] { return next.tab()->view.width() == usual - 150; }));
    press("Alt+2");
    EXPECT_THAT(panelsOf(next), testing::AllOf(Contains("Timeline"), Not(Contains("Log"))));
    command("Reset this layout");
    EXPECT_THAT(panelsOf(next), Contains("Log"));
}

TEST_F(Layouts, InPlayTheViewFollowsTheActiveStateAtAReadableSizeAndGoesBackAfterwards) {
    openFarApart();
    press("F5");
    for (const char* name : {"S0", "S1", "S2"}) {
        EXPECT_TRUE(eventually([&] { return view().visibleArea().contains(box(name)); })) << name;
        awaitStillView();
        EXPECT_GE(view().zoom(), 0.75);
        click("go");
    }
    press("Shift+F5");
    EXPECT_TRUE(eventually([&] { return view().visibleArea().contains(document().diagram().bounds()); }));
}

TEST_F(Layouts, TheViewStaysWhereTheUserHasScrolledIt) {
    openFarApart();
    press("F5");
    awaitStillView();
    press("F6");
    for (int step = 0; step < 6; ++step)
        press("Shift+Down");
    const Box looked = view().visibleArea();
    click("go");
    ASSERT_TRUE(eventually([&] { return marksOf(state("S1")).active; }));
    awaitStillView();
    EXPECT_EQ(view().visibleArea(), looked);
}

TEST_F(Layouts, NoCountdownCoversALabelAtAnyZoom) {
    open(R"("states": [{"name": "A", "view": {"x": 0, "y": 0, "w": 120, "h": 120}, "transitions": [
        {"after": "100s", "to": "B"}, {"after": "200s", "to": "B"}, {"on": "go", "to": "B"}, {"after": "300s", "to": "B"}]},
        {"name": "B", "view": {"x": 300, "y": 0, "w": 120, "h": 120}}])");
    press("F10");
    for (int step = 0; step < 5; ++step, press("Ctrl+-")) {
        ASSERT_EQ(view().overlay().countdowns.size(), 3U);
        for (const auto& [centre, text] : view().overlay().countdowns) {
            QRectF pill({}, canvas::sizeOfPill(text) / view().zoom());
            pill.moveCenter(toQt(centre));
            for (const TransitionHandle one : machine().allTransitions())
                EXPECT_FALSE(pill.intersects(toQt(route(one).label))) << view().zoom();
        }
    }
}

} // namespace stateyard::test

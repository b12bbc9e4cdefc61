// The panels and the manual, with no mouse.
#include "tests/editor/support/editor_fixture.h"

#include <QApplication>
#include <QTest>
#include <QTextBrowser>

namespace stateyard::test {

using testing::HasSubstr;

class KeyboardOnly : public EditorFixture {
protected:
    KeyboardOnly() {
        open(R"("variables": [{"name": "hp", "type": "int"}],
                "states": [{"name": "A", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B", "kind": "final"}])");
    }

    static void goTo(const QString& panel) {
        press("Shift+F6");
        type(panel + "\n");
    }
};

TEST_F(KeyboardOnly, EachPanelCanBeGoneToByName) {
    command("Add rectangle");
    press("F5");
    const workspace::DocumentTab& open = *window.tab();
    for (const auto& [name, panel] : std::map<QString, const QWidget*>{{"Outline", &open.outline},
                                                                       {"Declarations", &open.declarations},
                                                                       {"Scenarios", &open.scenarioList},
                                                                       {"Stage", &open.stage},
                                                                       {"Inspector", &open.inspector},
                                                                       {"Run", &open.run},
                                                                       {"Check", &open.check},
                                                                       {"Problems", &open.problems},
                                                                       {"Log", &open.log},
                                                                       {"Timeline", &open.timeline}}) {
        goTo(name);
        EXPECT_TRUE(panel->hasFocus() || panel->isAncestorOf(QApplication::focusWidget())) << name.toStdString();
    }
    goTo("Run");
    EXPECT_EQ(QApplication::focusWidget()->accessibleName().toStdString(), "go");
    press("Space");
    EXPECT_TRUE(eventually([this] { return shows("In B"); }));
}

TEST_F(KeyboardOnly, TabNeverStopsInAPanelThatIsBehindAnother) {
    std::set<const QWidget*> stops;
    for (int count = 0; count < 60; ++count) {
        press("Tab");
        const QWidget* stop = *stops.insert(QApplication::focusWidget()).first;
        ASSERT_GE(stop->mapTo(&window, QPoint()).x(), 0) << stop->metaObject()->className();
    }
    EXPECT_GT(stops.size(), 10);
}

TEST_F(KeyboardOnly, TabGoesThroughAllOfAPanelBeforeItLeaves) {
    press("F4");
    ASSERT_TRUE(eventually([this] { return shows("Explored everything"); }));
    goTo("Check");
    press("Tab");
    press("Tab");
    EXPECT_TRUE(window.tab()->check.isAncestorOf(QApplication::focusWidget()));
    press("Shift+Tab");
    EXPECT_EQ(QApplication::focusWidget(), &widget("Limits"));
}

TEST_F(KeyboardOnly, EachFieldOfTheInspectorIsWhollyInViewWhenReached) {
    window.resize(1366, 500);
    QTest::qWait(150); // the panels are arranged again soon after
    goTo("Inspector");
    int fields = 0;
    for (; window.tab()->inspector.isAncestorOf(QApplication::focusWidget()); ++fields, press("Tab")) {
        const QWidget& field = *QApplication::focusWidget();
        EXPECT_EQ(field.visibleRegion().boundingRect(), field.rect()) << field.accessibleName().toStdString();
    }
    EXPECT_GT(fields, 4);
}

TEST_F(KeyboardOnly, EnterOnADeclarationBringsItsFormForward) {
    press("F10");
    goTo("Declarations");
    press("Down");
    press("Return");
    EXPECT_EQ(textOf("Name"), "hp");
}

TEST_F(KeyboardOnly, TheTimelineIsReadyToStepWhenGoneTo) {
    press("F10");
    goTo("Timeline");
    EXPECT_EQ(QApplication::focusWidget()->objectName().toStdString(), "timeline");
}

TEST_F(KeyboardOnly, AQuickFixDeclaresAnUnknownName) {
    press("Ctrl+F");
    type("A\nTring / chime(1)\n");
    ASSERT_TRUE(document().hasErrors());
    press("Ctrl+.");
    type("Declare\n");
    EXPECT_NE(document().compilation().program, nullptr);
}

TEST_F(KeyboardOnly, RunningAfterACheckShowsTheEventsToSend) {
    press("F4");
    ASSERT_TRUE(eventually([this] { return shows("Explored everything"); }));
    press("F5");
    EXPECT_TRUE(shows("Send an event"));
}

TEST_F(KeyboardOnly, AnEventGetsItsFieldFromTheLabelThatReadsIt) {
    press("Ctrl+F");
    type("A\nThit / hp -= event.damage");
    press("Alt+Return");
    press("Return");
    EXPECT_THAT(machineAsText(), HasSubstr(R"({"name": "hit", "fields": [{"name": "damage", "type": "int"}]})"));
    EXPECT_NE(document().compilation().program, nullptr);
}

TEST_F(KeyboardOnly, ANewFieldIsReadyToBeNamed) {
    command("add event");
    type("hit\t");
    press("Space");
    type("power\n");
    EXPECT_THAT(machineAsText(), HasSubstr(R"({"name": "hit", "fields": [{"name": "power", "type": "int"}]})"));
}

TEST_F(KeyboardOnly, TheManualOpensAndTurnsItsPages) {
    press("F1");
    const auto* page = window.findChild<QTextBrowser*>();
    ASSERT_NE(page, nullptr);
    activate(*page->window());
    const auto text = [page] { return page->toPlainText().toStdString(); };
    EXPECT_THAT(text(), HasSubstr("A desktop editor"));
    press("Down");
    EXPECT_THAT(text(), HasSubstr("A guard in five minutes"));
    press("Tab");
    press("Tab");
    press("Tab");
    press("Return");
    EXPECT_THAT(text(), HasSubstr("Running a machine in a game"));
    press("Alt+Left");
    EXPECT_THAT(text(), HasSubstr("A guard in five minutes"));
}

TEST_F(KeyboardOnly, TheManualShowsATextFileAndOpensAMachineInTheEditor) {
    // Each letter loads a page, and on a busy machine the next one would begin a new search.
    QApplication::setKeyboardInputInterval(60'000);
    const auto restore = qScopeGuard([] { QApplication::setKeyboardInputInterval(400); });
    const auto followFirstLinkOf = [this](const QString& initial) {
        press("F1");
        auto* page = window.findChild<QTextBrowser*>();
        activate(*page->window());
        type(initial + "\t\t\t\n");
        return page;
    };
    EXPECT_THAT(followFirstLinkOf("lic")->toPlainText().toStdString(), HasSubstr("Permission is hereby granted"));
    press("Escape");
    activate(window);
    followFirstLinkOf("ch");
    EXPECT_THAT(statePaths(), testing::Contains("Crypt/Chapel"));
}

} // namespace stateyard::test

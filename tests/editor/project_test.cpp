// A folder as a project, and renames that reach other files.
#include "editor/workspace/use_dialogs.h"
#include "tests/editor/support/drop.h"
#include "tests/editor/support/level_fixture.h"
#include "tests/support/rig.h"

#include <QApplication>
#include <QMimeData>
#include <QTreeWidget>

namespace stateyard::test {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

class Project : public LevelFixture {
protected:
    void openProject(bool usesDialog = false) {
        writePart("vault", vaultMachine);
        writePart("ogre", ogreMachine);
        std::ofstream(file("vault.wins.scenario").toStdString())
            << "send North.pull\nexpect in Gate/Open\nsend leave\nexpect in Won\n";
        if (usesDialog) {
            willChooseFile(file(""));
            press("Ctrl+Shift+O");
        } else {
            openFile(file(""));
        }
        ASSERT_TRUE(eventually([this] { return shows("5 machines"); }));
        activate(window);
    }

    void openPart(const QString& name) {
        clickRow("Project", name);
        press("Return");
        ASSERT_TRUE(eventually([&] { return window.tab()->file.path() == file(name + ".machine.json"); }));
        QCoreApplication::processEvents();
    }

    // Agrees, after noting what the dialog lists.
    void willReview(std::vector<std::string>& rows) {
        willUseDialog([&rows] {
            for (QTreeWidgetItemIterator row(QApplication::activeModalWidget()->findChild<QTreeWidget*>());
                 *row != nullptr; ++row)
                rows.push_back((*row)->text(0).toStdString());
            press("Return");
        });
    }
};

TEST_F(Project, ItListsWhoUsesWhatAndFindsInEveryMachine) {
    openProject(true);
    EXPECT_EQ(window.tab()->file.path(), file("vault.machine.json"));
    EXPECT_THAT(rowsOf("Project"),
                IsSupersetOf({"combat", "used by ogre", "lever", "used by vault", "uses gate", "uses lever"}));
    press("Ctrl+Shift+F");
    type("Recover\n");
    EXPECT_EQ(window.tab()->file.path(), file("combat.machine.json"));
    EXPECT_TRUE(document().isSelected(state("Recover")));
}

TEST_F(Project, ProblemsChecksAndTestsCoverEveryMachine) {
    openProject();
    std::ofstream(file("ogre.wrong.scenario").toStdString()) << "send see\nexpect in Dead\n";
    click("Test all");
    EXPECT_TRUE(eventually([this] { return shows("Test: 1 of 2 pass"); }));
    EXPECT_THAT(rowsOf("Project"), Contains(HasSubstr("ogre.wrong.scenario, line 2")));
    click("Check all");
    EXPECT_TRUE(eventually([this] {
        return std::ranges::count_if(rowsOf("Project"),
                                     [](const std::string& row) { return row.starts_with("Explored"); }) == 5;
    }));
    EXPECT_THAT(rowsOf("Project"), Contains(HasSubstr("Gate/Jammed")));
    writePart("combat", replaced(levelParts.at("combat"), "hp -= 1", "hq -= 1"));
    EXPECT_TRUE(eventually([this] { return shows("2 problems"); }));
    EXPECT_THAT(rowsOf("Project"), Contains(HasSubstr("unknown variable 'hq'")).Times(2));
}

TEST_F(Project, AMachineThatIsDroppedOnTheCanvasIsUsedThere) {
    openProject();
    const std::unique_ptr<QMimeData> data(workspace::mimeDataOfMachine(file("gate.machine.json")));
    const Box room = box("Playing");
    const QPoint at =
        view().viewport()->mapTo(&window, view().toViewport(Box::at({room.x + 480, room.y + 350}, {})).topLeft());
    asOneUndoStep([&] {
        dropOn(window, at, *data);
        QCoreApplication::processEvents();
    });
    EXPECT_TRUE(machine()[state("Playing/Gate2")].isObject());
}

TEST_F(Project, RenamingAnEventUpdatesItsUsersAndTheirScenariosAfterAReview) {
    openProject();
    openPart("lever");
    clickRow("Declarations", "pull");
    fill("Name", "yank");
    ASSERT_TRUE(eventually([this] { return shows("Another file uses a name that has changed"); }));
    clickRow("Declarations", "pulled");
    fill("Name", "tripped");
    ASSERT_TRUE(eventually([this] { return shows("2 other files use a name that has changed"); }));
    EXPECT_THAT(contentOf(file("vault.machine.json")), HasSubstr("North.pulled"));
    std::vector<std::string> rows;
    willReview(rows);
    click("Review and update…");
    EXPECT_THAT(rows, AllOf(IsSupersetOf({"vault.machine.json", "vault.wins.scenario", "send North.yank"}),
                            Contains(HasSubstr("North.tripped"))));
    EXPECT_THAT(contentOf(file("vault.machine.json")), HasSubstr("North.tripped"));
    EXPECT_THAT(contentOf(file("lever.machine.json")), HasSubstr("emit('tripped'"));
    click("Test all");
    EXPECT_TRUE(eventually([this] { return shows("Test: 1 of 1 pass"); }));
}

TEST_F(Project, RenamingAnOutcomeUpdatesAFileThatIsNotOpen) {
    openProject();
    openPart("combat");
    doubleClick(title("Won"));
    type("Victory\n");
    ASSERT_TRUE(eventually([this] { return shows("Another file uses"); }));
    std::vector<std::string> rows;
    willReview(rows);
    click("Review and update…");
    EXPECT_THAT(contentOf(file("ogre.machine.json")), HasSubstr(R"({"done": "Victory", "to": "Patrol"})"));
    EXPECT_FALSE(shows("Another file uses"));
}

TEST_F(Project, RenamingAFileUpdatesItsUsersAndTakesItsScenariosAlong) {
    openProject();
    std::ofstream(file("lever.moves.scenario").toStdString()) << "send pull\n";
    openPart("lever");
    std::vector<std::string> rows;
    willReview(rows);
    command("Rename the file");
    type("handle\n");
    EXPECT_THAT(rows, IsSupersetOf({"vault.machine.json", "lever.moves.scenario"}));
    EXPECT_EQ(window.tab()->file.path(), file("handle.machine.json"));
    EXPECT_TRUE(QFile::exists(file("handle.moves.scenario")) && !QFile::exists(file("lever.machine.json")));
    EXPECT_THAT(contentOf(file("vault.machine.json")),
                AllOf(HasSubstr("handle.machine.json"), Not(HasSubstr("lever"))));
}

TEST_F(Project, ARenameCanChangeOnlyCapitalsAndEachFileKeepsItsLineEnds) {
    writePart("vault", vaultMachine);
    for (const QString& name : {file("vault.machine.json"), file("lever.machine.json")}) {
        const std::string text = contentOf(name);
        std::ofstream(name.toStdString(), std::ios::binary) << replaced(text + "\n", "\n", "\r\n");
    }
    openFile(file("lever.machine.json"));
    std::vector<std::string> rows;
    willReview(rows);
    command("Rename the file");
    type("Lever\n");
    EXPECT_EQ(window.tab()->file.path(), file("Lever.machine.json"));
#ifndef _WIN32 // Wine keeps the old capitals on disk
    EXPECT_EQ(QDir(file("")).entryList({"lever.machine.json"}), QStringList{"Lever.machine.json"});
#endif
    EXPECT_THAT(contentOf(file("vault.machine.json")), AllOf(HasSubstr("Lever.machine.json"), HasSubstr("{\r\n")));
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file("Lever.machine.json")), HasSubstr("{\r\n  \"stateyard\": 1,\r\n"));
}

TEST_F(Project, SavingElsewhereKeepsTheWayToTheUsedFiles) {
    open(vaultMachine);
    QDir(file("")).mkdir("levels");
    willChooseFile(file("levels/vault.machine.json"));
    press("Ctrl+Shift+S");
    EXPECT_THAT(contentOf(file("levels/vault.machine.json")), HasSubstr(R"("use": "../gate.machine.json")"));
    EXPECT_FALSE(document().hasErrors());
}

TEST_F(Project, TheDungeonIsPlayedOnItsStageAndSavedWithItsParts) {
    command("Dungeon");
    press("Alt+1");
    showPanel("Project");
    EXPECT_TRUE(eventually([this] { return shows("9 machines."); }));
    press("Alt+2");
    EXPECT_THAT(document().problems(), testing::IsEmpty());
    for (int clicks = 0; clicks < 2; ++clicks)
        clickItem("CellarDoor in the hall Arch");
    clickItem("Winch Base");
    EXPECT_THAT(activePaths(playback().recording()->instance()),
                AllOf(HasSubstr("Map/Cellar"), HasSubstr("HallGate/Up"), HasSubstr("Rat/Fight")));
    QDir(file("")).mkdir("mine");
    willChooseFile(file("mine/level.machine.json"));
    press("Ctrl+S");
    for (const char* name : {"combat.machine.json", "combat.won.scenario", "level.walkthrough.scenario", "art/rat.svg"})
        EXPECT_TRUE(QFile::exists(file("mine/") + name)) << name;
    EXPECT_FALSE(document().hasErrors());
}

} // namespace stateyard::test

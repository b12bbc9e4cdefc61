#include "editor/storage/installed_files.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QDir>

#include <fstream>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Files : public EditorFixture {
protected:
    void openTwoStates() {
        open(R"~("x-team": "red", "states": [{"name": "A", "view": {"x": 0, "y": 0, "w": 140, "h": 60}},
                                             {"name": "B", "view": {"x": 300, "y": 0, "w": 140, "h": 60}}])~");
    }

    void rename(std::string_view from, const QString& to) {
        doubleClick(title(from));
        type(to + "\n");
    }
};

TEST_F(Files, ASampleOpensFromTheStartPageAsACopyThatSavesByteForByte) {
    click("Keypad lock");
    ASSERT_NE(window.tab(), nullptr);
    willChooseFile(file("copy.machine.json"));
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file("copy.machine.json")), sourceFile("samples/keypad-lock/keypad-lock.machine.json"));
}

TEST_F(Files, AnInstalledSampleOpensAsACopyToo) {
    openFile(storage::installedDataFolder().filePath("samples/keypad-lock/keypad-lock.machine.json"));
    EXPECT_EQ(machine().name(), "Keypad lock");
    EXPECT_EQ(window.tab()->file.path(), "");
    openFile(storage::installedDataFolder().filePath("docs/crypt.machine.json"));
    EXPECT_EQ(window.tab()->file.path(), "");
    openFile(storage::installedDataFolder().filePath("samples/tower-defense/enemy.machine.json"));
    willChooseFile(file("orc"));
    press("Ctrl+S");
    EXPECT_TRUE(QFile::exists(file("orc.dies-on-the-way.scenario")));
}

TEST_F(Files, AnUntitledMachineIsNamedAfterItsFirstFile) {
    press("Ctrl+N");
    willChooseFile(file("swamp-boss"));
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file("swamp-boss.machine.json")), HasSubstr(R"("name": "Swamp boss")"));
    EXPECT_FALSE(document().isModified());
}

TEST_F(Files, MovingAStateChangesOnlyItsLineAndKeepsTheUsersOwnKeys) {
    openTwoStates();
    press("Ctrl+S");
    const std::string before = contentOf(file());
    EXPECT_THAT(before, HasSubstr(R"("x-team": "red")"));
    drag(title("B"), title("B") + Point{50, 0});
    EXPECT_TRUE(window.isWindowModified());
    press("Ctrl+S");
    EXPECT_FALSE(window.isWindowModified());
    EXPECT_EQ(contentOf(file()), replaced(before, R"("x": 300)", R"("x": 350)"));
}

TEST_F(Files, SavingTakesInWhatIsStillBeingTyped) {
    openTwoStates();
    doubleClick(title("B"));
    type("Half");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr(R"("name": "Half")"));
}

TEST_F(Files, RenamingASavedStateKeepsItsIdentityUntilItIsNamedBack) {
    openTwoStates();
    rename("B", "Busy");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr(R"("id": "B")"));
    press("Ctrl+Z");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), Not(HasSubstr(R"("id")")));
}

TEST_F(Files, SavingReplacesTheFileWholeInsteadOfWritingIntoIt) {
    openTwoStates();
    const std::string before = contentOf(file());
    std::filesystem::create_hard_link(file().toStdString(), file("old").toStdString());
    rename("B", "Busy");
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file("old")), before);
    EXPECT_THAT(contentOf(file()), HasSubstr("Busy"));
}

TEST_F(Files, AFailedSaveSaysWhyAndTheWorkStaysUnsaved) {
    openTwoStates();
    rename("B", "Busy");
    QFile::remove(file());
    QDir().mkdir(file());
    willAnswer(QMessageBox::Save);
    willAnswer(QMessageBox::Ok, "could not be saved");
    press("Ctrl+W");
    ASSERT_NE(window.tab(), nullptr);
    EXPECT_TRUE(document().isModified());
}

TEST_F(Files, UnsavedWorkIsAskedAboutBeforeItGoes) {
    openTwoStates();
    rename("B", "Busy");
    willAnswer(QMessageBox::Cancel, "test.machine.json");
    press("Ctrl+W");
    EXPECT_THAT(statePaths(), ElementsAre("A", "Busy"));
    willAnswer(QMessageBox::Discard);
    press("Ctrl+W");
    EXPECT_EQ(window.tab(), nullptr);
    EXPECT_THAT(contentOf(file()), Not(HasSubstr("Busy")));
}

TEST_F(Files, ABrokenFileIsRefusedWithItsLineAndTheOpenMachineStays) {
    openTwoStates();
    std::ofstream(file("broken.machine.json").toStdString()) << "{\n\"stateyard\": 1,\n\"name\": }";
    willChooseFile(file("broken.machine.json"));
    willAnswer(QMessageBox::Ok, "broken.machine.json:3");
    press("Ctrl+O");
    EXPECT_THAT(statePaths(), ElementsAre("A", "B"));
}

TEST_F(Files, AMachineWithErrorsOpensDrawsAndSavesWithNothingLost) {
    open(R"~("states": [{"name": "A", "entry": "1 +", "transitions": [{"on": "go", "gaurd": "x", "to": "Gone"}]}])~");
    EXPECT_EQ(rowsOf("Problems").size(), 3U);
    EXPECT_TRUE(document().boxOf(transition("A")));
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr(R"("entry": "1 +")"));
    EXPECT_THAT(contentOf(file()), HasSubstr(R"({"on": "go", "to": "Gone", "gaurd": "x"})"));
}

} // namespace stateyard::test

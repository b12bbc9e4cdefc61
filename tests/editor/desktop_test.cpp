// Tabs, recent files, panels, recovery, and files that change or cannot be written.
#include "tests/editor/support/drop.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QMimeData>
#include <QWindow>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;

class Desktop : public EditorFixture {
protected:
    Desktop() { open(oneState("First")); }

    static std::string oneState(const std::string& name) {
        return R"("states": [{"name": ")" + name + R"(", "view": {"x": 0, "y": 0, "w": 140, "h": 60}}])";
    }

    void editSomething() {
        doubleClick(title("First"));
        type("Edited\n");
    }

    // What a kill leaves behind: the copy, with no live process holding its lock.
    void leaveAsIfKilled() {
        ASSERT_TRUE(eventually([] { return !recoveryCopies().isEmpty(); }));
        const QString stem = storage::recoveryFolder() + "/" + QFileInfo(recoveryCopies().front()).baseName();
        for (const char* ending : {".machine.json", ".origin"})
            QFile::copy(stem + ending, storage::recoveryFolder() + "/killed" + ending);
        willAnswer(QMessageBox::Discard);
        press("Ctrl+W");
    }

    static QStringList recoveryCopies() { return QDir(storage::recoveryFolder()).entryList({"*.machine.json"}); }
};

TEST_F(Desktop, EachTabHasItsOwnMachineUndoHistoryAndRun) {
    editSomething();
    press("F5");
    press("Ctrl+N");
    type("sSecond\n");
    press("Ctrl+PgUp");
    EXPECT_THAT(highlightedStates(), ElementsAre("Edited"));
    press("Ctrl+Z");
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("First"));
    press("Ctrl+Tab");
    EXPECT_THAT(rowsOf("Outline"), ElementsAre("Second"));
}

TEST_F(Desktop, OpeningAnOpenFileGoesToItsTab) {
    const workspace::DocumentTab* first = window.tab();
    press("Ctrl+N");
    openFile(file());
    EXPECT_EQ(window.tab(), first);
}

TEST_F(Desktop, QuittingAsksAboutEachUnsavedTab) {
    editSomething();
    press("Ctrl+N");
    type("sSecond\n");
    willAnswer(QMessageBox::Save, "test.machine.json");
    willAnswer(QMessageBox::Cancel, "Untitled");
    press("Ctrl+Q");
    EXPECT_TRUE(window.isVisible());
    EXPECT_THAT(contentOf(file()), HasSubstr("Edited"));
}

TEST_F(Desktop, ARecentFileOpensFromTheStartPageAndFromTheMenu) {
    press("Ctrl+W");
    click("test.machine.json");
    ASSERT_NE(window.tab(), nullptr);
    press("Ctrl+W");
    command("test.machine");
    ASSERT_NE(window.tab(), nullptr);
    EXPECT_THAT(statePaths(), ElementsAre("First"));
}

TEST_F(Desktop, AFileDroppedOnTheCanvasOpens) {
    storage::writeFileAtomically(file("dropped.machine.json"), machineText(oneState("Dropped")));
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(file("dropped.machine.json"))});
    dropOn(window, view().mapTo(&window, view().rect().center()), files);
    EXPECT_TRUE(eventually([this] { return statePaths() == std::vector<std::string>{"Dropped"}; }));
}

TEST_F(Desktop, TheNextWindowHasThePanelsAsTheyWereLeft) {
    command("outline");
    press("Ctrl+Q");
    window::MainWindow next;
    next.show();
    next.openFile(file());
    EXPECT_TRUE(next.findChild<QDockWidget*>("Outline")->isHidden());
    EXPECT_FALSE(next.findChild<QDockWidget*>("Declarations")->isHidden());
}

TEST_F(Desktop, UnsavedWorkIsRecoveredAfterAKillButNotFromAnEditorThatIsAlive) {
    editSomething();
    ASSERT_TRUE(eventually([] { return !recoveryCopies().isEmpty(); }));
    window::MainWindow next;
    next.recoverUnsavedWork();
    EXPECT_EQ(next.tab(), nullptr);

    leaveAsIfKilled();
    window.recoverUnsavedWork();
    ASSERT_NE(window.tab(), nullptr);
    EXPECT_THAT(statePaths(), ElementsAre("Edited"));
    EXPECT_TRUE(document().isModified());
    EXPECT_TRUE(shows("recovered"));
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr("Edited"));
    EXPECT_THAT(recoveryCopies(), testing::IsEmpty());
}

TEST_F(Desktop, RecoveredWorkDoesNotOverwriteAFileThatChangedMeanwhileUnasked) {
    editSomething();
    leaveAsIfKilled();
    storage::writeFileAtomically(file(), machineText(oneState("Pulled")));
    window.recoverUnsavedWork();
    willAnswer(QMessageBox::Cancel, "Overwrite");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr("Pulled"));
    EXPECT_THAT(statePaths(), ElementsAre("Edited"));
}

TEST_F(Desktop, AFileDeletedOnDiskCountsAsUnsavedWork) {
    QFile::remove(file());
    EXPECT_TRUE(eventually([this] { return window.isWindowModified(); }));
}

TEST_F(Desktop, AFileReplacedOnDiskIsOfferedForReloadingEachTimeAndUndoBringsBackTheEdits) {
    editSomething();
    for (const std::string name : {"Pulled", "Again"}) {
        storage::writeFileAtomically(file(), machineText(oneState(name)));
        ASSERT_TRUE(eventually([this] { return shows("has changed on disk"); }));
        click("Reload");
        EXPECT_THAT(statePaths(), ElementsAre(name));
        EXPECT_FALSE(document().isModified());
    }
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_THAT(statePaths(), ElementsAre("Edited"));
}

TEST_F(Desktop, AFileAndItsScenariosAreStillWatchedAfterTheirFolderIsDeletedAndMadeAgain) {
    const QString path = file("levels/one/door.machine.json");
    QDir().mkpath(file("levels/one"));
    storage::writeFileAtomically(path, machineText(oneState("First")));
    openFile(path);
    QDir(file("levels")).removeRecursively();
    ASSERT_TRUE(eventually([this] { return window.isWindowModified(); }));
    QDir().mkpath(file("levels/one"));
    storage::writeFileAtomically(path, machineText(oneState("Second")));
    storage::writeFileAtomically(file("levels/one/door.opens.scenario"), "expect in Second\n");
    EXPECT_TRUE(eventually([this] { return window.tab()->scenarios.scenarios().size() == 1; }));
    ASSERT_TRUE(eventually([this] { return shows("has changed on disk"); }));
    click("Reload");
    EXPECT_THAT(statePaths(), ElementsAre("Second"));
}

TEST_F(Desktop, EnterDoesNotOverwriteAFileThatChangedOnDisk) {
    editSomething();
    storage::writeFileAtomically(file(), machineText(oneState("Pulled")));
    willUseDialog([] { press("Return"); });
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr("Pulled"));
}

TEST_F(Desktop, AFileWithMergeMarkersIsNotReloadedAndSaysWhere) {
    storage::writeFileAtomically(file(), "{\n<<<<<<< HEAD\n}");
    ASSERT_TRUE(eventually([this] { return shows("has changed on disk"); }));
    click("Reload");
    EXPECT_TRUE(shows("test.machine.json:2"));
    EXPECT_THAT(statePaths(), ElementsAre("First"));
}

TEST_F(Desktop, SavingAsksBeforeItOverwritesWhatChangedOnDisk) {
    storage::writeFileAtomically(file(), machineText(oneState("Pulled")));
    willAnswer(QMessageBox::Cancel, "Overwrite");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr("Pulled"));
    willAnswer(QMessageBox::Yes, "Overwrite");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file()), HasSubstr("First"));
}

#ifdef Q_OS_UNIX
// A limit on the size of files makes writes fail as a full disk does.
TEST_F(Desktop, ASaveThatRunsOutOfRoomLeavesTheOldFileWholeAndSaysWhy) {
    const std::string before = contentOf(file());
    editSomething();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit cramped{40, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &cramped);
    const auto failure = window.tab()->file.save(file());
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(failure.value_or("").toStdString(), "File too large");
    EXPECT_EQ(contentOf(file()), before);
    EXPECT_TRUE(document().isModified());
}

// A copy of this process saves, and is killed when it has written so many bytes.
TEST_F(Desktop, AKillInTheMiddleOfASaveLosesNeitherTheFileNorTheEdit) {
    const std::string before = contentOf(file());
    editSomething();
    ASSERT_TRUE(eventually([] { return !recoveryCopies().isEmpty(); }));
    const QStringList files = QFileInfo(file()).dir().entryList();
    for (const rlim_t written : {rlim_t{0}, rlim_t{40}, rlim_t{window.tab()->file.contents().size() - 1}}) {
        const pid_t copy = fork();
        if (copy == 0) {
            const rlimit cramped{written, written};
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            setrlimit(RLIMIT_FSIZE, &cramped);
            window.tab()->file.save(file());
            std::_Exit(0);
        }
        int status = 0;
        waitpid(copy, &status, 0);
        ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << written;
        EXPECT_EQ(contentOf(file()), before);
        EXPECT_EQ(QFileInfo(file()).dir().entryList(), files);
    }
    leaveAsIfKilled();
    window.recoverUnsavedWork();
    EXPECT_THAT(statePaths(), ElementsAre("Edited"));
}
#endif

TEST_F(Desktop, TheManualListsEveryShortcutAndNoTwoCommandsShareOne) {
    const std::string manual = sourceFile("docs/shortcuts.md");
    QSet<QKeySequence> seen;
    for (const QAction* action : window.findChildren<QAction*>()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            EXPECT_THAT(manual, HasSubstr("`" + keys.toString().toStdString() + "`"));
            EXPECT_FALSE(seen.contains(keys)) << keys.toString().toStdString();
            seen.insert(keys);
        }
    }
    EXPECT_GT(seen.size(), 40);
}

} // namespace stateyard::test

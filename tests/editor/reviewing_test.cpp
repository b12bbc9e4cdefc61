// Comparing, settling conflicts and bringing diagrams in, through the real window.
#include "core/compare/merge.h"
#include "core/format/machine_file.h"
#include "core/support/text.h"
#include "editor/review/diagram_preview.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/git_repository.h"
#include "tests/support/machine_text.h"
#include "tests/support/other_tools.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QFileInfo>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Reviewing : public EditorFixture {
protected:
    static std::string textOf(const std::string& members) { return format::writeMachine(machineOf(members)); }

    void write(const QString& name, const std::string& text) const {
        QFile out(file(name));
        ASSERT_TRUE(out.open(QFile::WriteOnly));
        out.write(QByteArray::fromStdString(text));
    }

    std::optional<compare::ChangeKind> markOn(const QString& diagram, std::string_view state) const {
        auto& preview = static_cast<review::DiagramPreview&>(widget(diagram));
        return preview.view().diagramPainter().marksOf(*preview.document().names().find(state, rootState)).change;
    }

    const std::string door = R"("states": [
        {"name": "Shut", "view": {"x": 40, "y": 100, "w": 120, "h": 50}, "transitions": [{"on": "push", "to": "Open"}]},
        {"name": "Open", "view": {"x": 340, "y": 100, "w": 120, "h": 50}, "transitions": [{"after": "3s", "to": "Shut"}]}])";
};

TEST_F(Reviewing, ChangesSinceTheSaveAreListedColouredAndTakenBackSingly) {
    open(door);
    click(title("Shut"));
    press("F2");
    type("Closed\n");
    click(title("Open"));
    press("Del");
    willUseDialog([&] {
        EXPECT_THAT(rowsOf("Changes"), testing::UnorderedElementsAre("Renamed the state 'Shut' to 'Closed'.",
                                                                     HasSubstr("Removed the state 'Open'"),
                                                                     HasSubstr("Removed the transition 'push'")));
        EXPECT_EQ(markOn("Changes on the diagram", "Open"), compare::ChangeKind::Removed);
        EXPECT_EQ(markOn("Changes on the diagram", "Closed"), compare::ChangeKind::Changed);
        EXPECT_TRUE(eventually([&] { return shows("The behaviour has changed"); }));
        EXPECT_EQ(EditorFixture::textOf("The steps after which the two differ"), "send unknown push");
        click("Take back this change");
        EXPECT_THAT(rowsOf("Changes"), ElementsAre("Renamed the state 'Shut' to 'Closed'."));
        click("Undo");
        EXPECT_EQ(rowsOf("Changes").size(), 3U);
        click("Next");
        click("Take back this change");
        click("Close");
    });
    command("Compare with the saved file");
    EXPECT_THAT(statePaths(), ElementsAre("Shut"));
    press("Ctrl+Z");
    EXPECT_THAT(statePaths(), ElementsAre("Closed"));
}

TEST_F(Reviewing, TakingBackARenameThatWasTypedElsewhereLeavesNoId) {
    write("other.machine.json", textOf(door));
    open(replaceAll(door, "Shut", "Closed"));
    willChooseFile(file("other.machine.json"));
    willUseDialog([&] {
        click("Take back this change");
        click("Close");
    });
    command("Compare with another file");
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file()), textOf(door));
}

TEST_F(Reviewing, AnyCommitOrAnotherFileCanBeTheOldVersion) {
    const std::string folder = QFileInfo(file()).path().toStdString();
    write("test.machine.json", textOf(replaced(door, "3s", "1s")));
    write("other.machine.json", textOf(replaced(door, "3s", "7s")));
    commitAll(folder, "first");
    open(door);
    commitAll(folder);
    const auto expectOld = [&](const char* time) {
        willUseDialog([this, time] {
            EXPECT_THAT(rowsOf("Changes"), ElementsAre(HasSubstr(time)));
            click("Close");
        });
    };
    command("Compare with a commit");
    expectOld("`after 1s` is now");
    type("first\n");
    QCoreApplication::processEvents();
    activate(window);
    willChooseFile(file("other.machine.json"));
    expectOld("`after 7s` is now");
    command("Compare with another file");
}

TEST_F(Reviewing, ConflictsAreSettledSideBySideAsOneUndoStep) {
    const auto edited = [&](const char* time, const char* note) {
        return machineOf(replaced(replaced(door, "3s", time), R"("name": "Shut")",
                                  std::string(R"("name": "Shut", "note": ")") + note + '"'));
    };
    write("test.machine.json",
          format::writeMachine(compare::merge(machineOf(door), edited("9s", "mine"), edited("1s", "yours")).machine));
    openFile(file());
    ASSERT_TRUE(eventually([&] { return shows("A merge left conflicts"); }));
    willUseDialog([&] {
        EXPECT_EQ(EditorFixture::textOf("Ours") + EditorFixture::textOf("Theirs"), "mineyours");
        EXPECT_EQ(markOn("Theirs as a diagram", "Shut"), compare::ChangeKind::Changed);
        click("Take ours");
        EXPECT_FALSE(widget("Finish the merge").isEnabled());
        click("Take theirs");
        click("Finish the merge");
    });
    asOneUndoStep([&] { click("Settle the conflicts…"); });
    EXPECT_FALSE(document().hasErrors());
    EXPECT_EQ(machine()[state("Shut")].note, "mine");
    EXPECT_EQ(machine()[transition("Open")].timer()->seconds, "1s");
}

TEST_F(Reviewing, AFileWithGitsMarkersOpensAndIsSavedWithoutThem) {
    const std::string line = R"(        {"after": "3s", "to": "Shut"})";
    write("test.machine.json", replaced(textOf(door), line,
                                        "<<<<<<< HEAD\n" + replaced(line, "3s", "9s") + "\n=======\n" +
                                            replaced(line, "3s", "1s") + "\n>>>>>>> side"));
    openFile(file());
    willUseDialog([&] {
        click("Take theirs");
        click("Finish the merge");
    });
    command("Settle merge conflicts");
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file()), textOf(replaced(door, "3s", "1s")));
}

TEST_F(Reviewing, PastedMermaidOrPlantUmlIsDrawn) {
    open(door);
    QApplication::clipboard()->setText(
        "```mermaid\nstateDiagram-v2\n  Run --> Walk : tire [stamina < 3]\n  [*] --> Walk\n```");
    asOneUndoStep([&] { press("Ctrl+V"); });
    EXPECT_THAT(statePaths(), ElementsAre("Shut", "Open", "Walk", "Run"));
    EXPECT_THAT(arrows(), Contains(AllOf(HasSubstr("Run -tire"), HasSubstr("Walk"))));
    EXPECT_FALSE(document().hasErrors());
    EXPECT_FALSE(box("Walk").overlaps(box("Run")));
    EXPECT_TRUE(shows("Pasted a diagram"));

    press("Esc");
    QApplication::clipboard()->setText(QString::fromUtf8(plantUmlRadio));
    press("Ctrl+V");
    EXPECT_THAT(statePaths(), Contains("Radio/Turned on/Music"));
    EXPECT_FALSE(document().hasErrors());

    QApplication::clipboard()->setText("flowchart LR\nA --> B");
    press("Ctrl+V");
    EXPECT_THAT(statusMessage(), HasSubstr("this is a Mermaid flowchart"));
}

TEST_F(Reviewing, AnAnimatorControllerOpensAsACopyWithNoStateOverAnother) {
    write("knight.controller", std::string(unityKnight));
    openFile(file("knight.controller"));
    EXPECT_TRUE(shows("Imported a copy of knight.controller"));
    for (const char* other : {"Idle", "Run", "Dead"})
        EXPECT_FALSE(box("Fight").overlaps(box(other))) << other;
}

TEST_F(Reviewing, ALetterChoosesAnItemOfAnOpenMenuAndAddsNoState) {
    open(door);
    press("Alt+F");
    ASSERT_NE(QApplication::activePopupWidget(), nullptr);
    willAnswer(QMessageBox::Ok, "There is no commit to compare with.");
    press("H");
    EXPECT_THAT(statePaths(), ElementsAre("Shut", "Open"));
}

} // namespace

} // namespace stateyard::test

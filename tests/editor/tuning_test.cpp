// The Tuning panel, and the debugging settings that are kept beside a machine.
#include "editor/tuning/spreadsheet.h"
#include "editor/tuning/tuning_view.h"
#include "stateyard/load.h"
#include "tests/editor/support/level_fixture.h"
#include "tests/runtime/reference/dice.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QTest>

namespace stateyard::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Tuning : public LevelFixture {
protected:
    // Combat is open, and the three that use it are not.
    void openEnemies() {
        for (const char* enemy : {"goblin", "ogre", "troll"})
            writePart(enemy, ogreMachine);
        openFile(file("combat.machine.json"));
        tune();
    }

    void tune() const {
        press("Ctrl+U");
        ASSERT_TRUE(eventually([this] { return table().model()->rowCount() > 0; }));
        QTest::qWait(20);
    }

    tuning::TuningView& table() const { return dynamic_cast<tuning::TuningView&>(widget("Tuned values")); }

    QModelIndex cell(const QString& row, const QString& column = {}) const {
        const QAbstractItemModel& model = *table().model();
        for (const QModelIndex& index : table().allCells()) {
            if (model.headerData(index.row(), Qt::Vertical) == row &&
                (column.isEmpty() || model.headerData(index.column(), Qt::Horizontal) == column))
                return index;
        }
        throw std::runtime_error("no cell " + row.toStdString() + ", " + column.toStdString());
    }

    std::string rowText(const QString& row) const {
        QStringList cells;
        for (QModelIndex index = cell(row); index.isValid(); index = index.siblingAtColumn(index.column() + 1))
            cells.push_back(index.data(Qt::EditRole).toString());
        return cells.join(' ').toStdString();
    }

    QPoint inWindow(QPoint inTable) const { return table().viewport()->mapTo(&window, inTable); }

    void select(const QModelIndex& index) const {
        table().scrollTo(index);
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                          inWindow(table().visualRect(index).topLeft() + QPoint(12, 10)));
    }

    void enter(const QModelIndex& index, const QString& text) const {
        select(index);
        type(text + "\n");
        QTest::qWait(5);
    }

    void paste(const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        press("Ctrl+V");
    }
};

TEST_F(Tuning, ASliderActsOnTheRunningMachineAndIsOneUndoStep) {
    open(
        R"("variables": [{"name": "speed", "type": "float", "initial": 2, "const": true}, {"name": "gone", "type": "float"}],
            "states": [{"name": "A", "transitions": [{"on": "walk", "do": "gone += speed"}]}])");
    press("F5");
    click("walk");
    tune();
    const auto gone = [this] { return playback().recording()->instance().get(VariableId{1}).asFloat(); };
    const QRect slider = table().sliderOf(cell("speed"));
    asOneUndoStep([&] {
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, inWindow(slider.center()));
        QTest::mouseMove(window.windowHandle(), inWindow({slider.left(), slider.center().y()}));
        EXPECT_TRUE(eventually([&] { return gone() == 0; }));
        QTest::mouseMove(window.windowHandle(), inWindow({slider.right() + 5, slider.center().y()}));
        QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {},
                            inWindow({slider.right() + 5, slider.center().y()}));
    });
    EXPECT_EQ(gone(), 5);
    EXPECT_TRUE(playback().isPlaying());
    click("Reset all");
    EXPECT_EQ(gone(), 2);
}

TEST_F(Tuning, TheUsersOfAMachineAreItsColumnsAndAreSavedTogether) {
    openEnemies();
    EXPECT_EQ(rowText("windUp"), "1 3 3 3");
    EXPECT_EQ(rowText("hp"), "3 2 2 2");
    enter(cell("windUp", "Goblin"), "0,5");
    enter(cell("hp", "Troll"), "3");
    select(cell("windUp", "Ogre"));
    press("Delete");
    EXPECT_EQ(rowText("windUp"), "1 0.5 1 3");
    EXPECT_EQ(machine().name(), "Combat");
    click("Save all");
    EXPECT_THAT(contentOf(file("goblin.machine.json")), HasSubstr(R"("with": {"windUp": 0.5})"));
    EXPECT_THAT(contentOf(file("ogre.machine.json")), Not(HasSubstr(R"("with")")));
    EXPECT_THAT(contentOf(file("troll.machine.json")), HasSubstr(R"("name": "health", "type": "int", "initial": 3)"));
}

TEST_F(Tuning, ResetTouchesOnlyWhatWasTunedAfterARowHasBecomeAConstant) {
    writePart(
        "part",
        R"("states": [{"name": "A", "transitions": [{"after": "3s", "if": "random() < 0.5", "to": "B"}, {"after": "7s", "to": "B"}]}, {"name": "B"}])");
    open(R"("states": [{"name": "One", "use": "part.machine.json"}, {"name": "Two", "use": "part.machine.json"}])");
    tune();
    enter(cell("A → B: time", "One"), "4");
    click("Reset all");
    EXPECT_EQ(rowText("aTime"), "3 3 3");
    EXPECT_EQ(rowText("A → B: time"), "7 7 7");
}

TEST_F(Tuning, SavingAUserSavesTheConstantThatItNeeds) {
    writePart("part", R"("states": [{"name": "A", "transitions": [{"after": "3s", "to": "B"}]}, {"name": "B"}])");
    open(R"("states": [{"name": "One", "use": "part.machine.json"}, {"name": "Two", "use": "part.machine.json"}])");
    tune();
    enter(cell("A → B: time", "One"), "4");
    press("Ctrl+S");
    EXPECT_TRUE(loadFile(file().toStdString()));
    EXPECT_THAT(statusMessage(), HasSubstr("part.machine.json, whose changes it needs"));
    enter(cell("aTime", "Default"), "5");
    press("Ctrl+S");
    EXPECT_THAT(contentOf(file("part.machine.json")), HasSubstr(R"("initial": 3)"));
}

TEST_F(Tuning, AWatchAndABreakpointTakeANameAsThePanelShowsIt) {
    writePart("part", R"("variables": [{"name": "hp", "type": "int", "initial": 8}], "states": [{"name": "A"}])");
    open(
        R"("variables": [{"name": "two", "type": "int", "initial": 2}], "states": [{"name": "Troll", "use": "part.machine.json"}])");
    press("F5");
    click("Add a watch");
    type("Troll/hp/two\n");
    EXPECT_EQ(dynamic_cast<QLabel&>(widget("Value of Troll.hp/two")).text(), "4");
    click("Pause when");
    type("Troll/hp < 5\n");
    EXPECT_THAT(playback().debugSettings().conditions(), ElementsAre("Troll.hp < 5"));
}

TEST_F(Tuning, TwoTimedChoicesStayApartWhenTheyGetTheSameTime) {
    open(
        R"("states": [{"name": "A", "transitions": [{"after": "2s", "weight": 1, "to": "B"}, {"after": "2s", "weight": 1, "to": "C"},
        {"after": "3s", "weight": 1, "to": "D"}, {"after": "3s", "weight": 9, "to": "C"}]}, {"name": "B"}, {"name": "C"}, {"name": "D"}])");
    const std::string before = machineAsText();
    tune();
    enter(cell("A → B: time"), "3");
    EXPECT_EQ(rowText("A → B: time"), "3");
    EXPECT_EQ(machine().alternativesOf(transition("A")).size(), 2U);
    click("Reset all");
    EXPECT_EQ(machineAsText(), before);
}

TEST_F(Tuning, APasteIntoASharedVariableTakesTheChangedCellAndRefusesTwoValues) {
    writePart("part", R"("variables": [{"name": "gold", "type": "int", "initial": 1}], "states": [{"name": "A"}])");
    open(R"("variables": [{"name": "purse", "type": "int", "initial": 5}], "states": [
        {"name": "One", "use": "part.machine.json", "share": {"gold": "purse"}}, {"name": "Two", "use": "part.machine.json", "share": {"gold": "purse"}}])");
    tune();
    click(title("One"));
    ASSERT_TRUE(eventually([this] { return table().model()->columnCount() == 3; }));
    select(cell("gold", "One"));
    paste("8\t5");
    EXPECT_EQ(rowText("gold"), "1 8 8");
    paste("2\t3");
    EXPECT_EQ(rowText("gold"), "1 8 8");
    EXPECT_TRUE(shows("Several uses share purse"));
}

TEST_F(Tuning, ANumberInTheCodeBecomesAConstantForOneUserAndOneUndoTakesBothFilesBack) {
    openEnemies();
    const std::string before = machineAsText();
    enter(cell("Recover → WindUp: time", "Ogre"), "4");
    EXPECT_EQ(rowText("recoverTime"), "1 1 4 1");
    EXPECT_THAT(machineAsText(), HasSubstr(R"("after": "recoverTime")"));
    press("Ctrl+Z");
    EXPECT_EQ(machineAsText(), before);
    EXPECT_TRUE(eventually([this] { return !widget("Save all").isEnabled(); }));
    EXPECT_EQ(rowText("Recover → WindUp: time"), "1 1 1 1");
    press("Ctrl+Y");
    EXPECT_TRUE(eventually([this] { return table().model()->headerData(1, Qt::Vertical) == "recoverTime"; }));
    EXPECT_EQ(rowText("recoverTime"), "1 1 4 1");
}

TEST_F(Tuning, ATableComesBackFromASpreadsheetInAnyOrderOrNotAtAll) {
    openEnemies();
    click("Copy the table for a spreadsheet");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                testing::StartsWith("Name\tDefault\tGoblin\tOgre\tTroll\nwindUp\t1\t3\t3\t3\n"));
    select(cell("windUp"));
    paste("Name\tTroll\tGoblin\r\nhp\t1\t\r\n\t\t\r\nwindUp\t1,250.5\t250ms\r\n");
    EXPECT_EQ(rowText("windUp"), "1 0.25 3 1250.5");
    EXPECT_EQ(rowText("hp"), "3 2 2 1");
    paste("Name\tOgre\nwindUp\t9\nhp\t99\n");
    EXPECT_TRUE(shows("Nothing was pasted. hp, Ogre: It cannot be more than 3."));
    paste("Name\tOrc\nwindUp\t9\n");
    EXPECT_TRUE(shows("no column called 'Orc'"));
    paste("1\t2\t3\t4\t5");
    EXPECT_TRUE(shows("beyond the table"));
    select(cell("windUp", "Ogre"));
    paste("7\t8\n");
    EXPECT_EQ(rowText("windUp"), "1 0.25 7 8");
}

TEST(Spreadsheets, TextStaysTextThereAndComesBackTheSame) {
    const QStringList texts{"=1+1", "+7",         "-x",   "@home",          "007",  "1/2",  "TRUE", "May 5", "'tis",
                            "''",   "\"quoted\"", "a\tb", "two\n\"lines\"", "<b>&", "plain"};
    std::vector<tuning::SheetCell> row;
    for (const QString& text : texts)
        row.push_back({text});
    const auto data = tuning::clipboardDataOf({row, {{"-1.5", false}}});
    EXPECT_THAT(tuning::rowsOfText(data->text()), ElementsAre(texts, QStringList{"-1.5"}));
    EXPECT_THAT(data->text().toStdString(),
                testing::StartsWith("'=1+1\t'+7\t'-x\t'@home\t'007\t'1/2\t'TRUE\t'May 5\t"));
    EXPECT_EQ(data->html().count("mso-number-format"), texts.size());
    EXPECT_THAT(data->html().toStdString(), testing::AllOf(HasSubstr("&lt;b&gt;&amp;"), HasSubstr("<td>-1.5</td>")));
    EXPECT_EQ(tuning::plainNumber("1.250,5", QLocale(QLocale::German)), "1250.5");
    EXPECT_EQ(tuning::plainNumber("1,250", QLocale(QLocale::German)), "1.250");
}

TEST(Spreadsheets, RandomTablesComeBackTheSameAndAnyPartOfOneIsRead) {
    for (std::uint32_t seed = 0; seed < 2000; ++seed) {
        reference::Dice dice(seed);
        std::vector<QStringList> texts(dice.between(1, 3));
        std::vector<std::vector<tuning::SheetCell>> table(texts.size());
        for (std::size_t cell = 0; cell < 2 * texts.size(); ++cell) {
            std::string text;
            for (int left = dice.below(5); left > 0; --left)
                text += dice.word({"\"", "\"", "'", "\t", "\n", " ", "=", "1", "a", "May", "ж", "🎲"});
            texts[cell / 2].push_back(QString::fromStdString(text));
            table[cell / 2].push_back({QString::fromStdString(text)});
        }
        const QString copied = tuning::clipboardDataOf(table)->text();
        ASSERT_EQ(tuning::rowsOfText(copied), texts) << copied.toStdString();
        const QString part = copied.mid(dice.below(copied.size()), dice.below(copied.size()));
        ASSERT_FALSE(tuning::rowsOfText(part).front().empty()) << part.toStdString();
    }
}

TEST_F(Tuning, BreakpointsWatchesAndPlotsSurviveReopeningWithoutChangingTheFile) {
    open(ogreMachine);
    const std::string saved = contentOf(file());
    press("Ctrl+0");
    click(label(transition("Patrol")));
    press("F9");
    press("F5");
    fill("Add a watch", "health * 2");
    fill("Pause when", "health == 0");
    click("Plot health");
    press("Shift+F5");
    click(title("Patrol"));
    press("F2");
    type("Unsaved\n");
    willAnswer(QMessageBox::Discard);
    press("Ctrl+W");
    EXPECT_EQ(contentOf(file()), saved);

    openFile(file());
    EXPECT_TRUE(marksOf(transition("Patrol")).breakpoint);
    press("F5");
    EXPECT_EQ(dynamic_cast<QLabel&>(widget("Value of health * 2")).text(), "4");
    EXPECT_TRUE(shows("when health == 0"));
    EXPECT_FALSE(dynamic_cast<QToolButton&>(widget("Plot health")).isChecked());
    click("see");
    EXPECT_FALSE(playback().isPlaying());
}

} // namespace stateyard::test

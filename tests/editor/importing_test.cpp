#include "tests/editor/support/editor_fixture.h"
#include "tests/support/diagram_defects.h"

#include <QTextEdit>

#include <fstream>

namespace stateyard::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Importing : public EditorFixture {
protected:
    static constexpr std::string_view lamp = R"~(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
        <state id="Off"><transition event="flip" target="On"/></state>
        <state id="On">
          <onentry><script>rooms.forEach(room => room.showText("&lt;b>lit"))</script></onentry>
          <invoke type="http" src="meter"/>
          <transition event="flip" cond="rooms.every(isEmpty)" target="Off"/>
        </state>
        <state id="Off"/></scxml>)~";

    void openText(const QString& name, std::string_view text, const char* keys = "Ctrl+O") {
        std::ofstream(file(name).toStdString()) << text;
        willChooseFile(file(name));
        press(keys);
        if (window.tab() != nullptr)
            press("Ctrl+1");
    }

    std::string report() const { return dynamic_cast<QTextEdit&>(widget("Import report")).toPlainText().toStdString(); }

    static std::vector<std::string> foreignIn(const document::TextBlock& block) {
        std::vector<std::string> texts;
        for (const document::TextRun& run : block.runs) {
            if (run.role == document::TextRole::Foreign)
                texts.push_back(run.text.toStdString());
        }
        return texts;
    }
};

TEST_F(Importing, AnScxmlFileOpensLaidOutAndSavesUnderAnotherName) {
    openText("lamp.scxml", lamp);
    EXPECT_TRUE(shows("Imported a copy of lamp.scxml"));
    EXPECT_EQ(defectsIn(machine(), document().diagram()), DiagramDefects{});
    doubleClick(title("On"));
    type("Lit\n");
    willTakeSuggestedFile();
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file("lamp.scxml")), lamp);
    EXPECT_THAT(contentOf(file("lamp.machine.json")), HasSubstr(R"("name": "Lit")"));
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(Importing, SavingRefusesToReplaceTheImportedFile) {
    constexpr std::string_view toggle = R"~({"initial": "Off", "states": {"Off": {"on": {"flip": "On"}}, "On": {}}})~";
    openText("toggle.json", toggle, "Ctrl+I");
    EXPECT_THAT(arrows(), ElementsAre("Off -flip-> On"));
    willSaveOver(file("toggle.json"));
    willAnswer(QMessageBox::Ok, "Use File > Export");
    press("Ctrl+S");
    EXPECT_EQ(contentOf(file("toggle.json")), toggle);
}

TEST_F(Importing, AFileThatCannotBeReadIsRefusedWithItsLine) {
    std::ofstream(file("cut.scxml").toStdString()) << "<scxml>\n<state id='A'>\n</scxml>";
    willChooseFile(file("cut.scxml"));
    willAnswer(QMessageBox::Ok, "cut.scxml:3");
    press("Ctrl+I");
    EXPECT_EQ(window.tab(), nullptr);
}

TEST_F(Importing, TheReportListsChangesAndForeignCodeByLineAndCanBeCalledBack) {
    openText("lamp.scxml", lamp);
    EXPECT_TRUE(shows("3 pieces of foreign code"));
    EXPECT_ANY_THROW(report());
    click("Show the report");
    EXPECT_THAT(report(), AllOf(HasSubstr("Line 8"), HasSubstr("'Off'"), HasSubstr("Line 4"),
                                HasSubstr("<script>rooms"), HasSubstr("Line 5"), HasSubstr("<invoke")));
    click("Dismiss");
    EXPECT_FALSE(shows("Imported a copy"));
    command("import report");
    EXPECT_THAT(report(), HasSubstr("rooms.every(isEmpty)"));
}

TEST_F(Importing, ACleanImportHasNoReportToShow) {
    openText("plain.scxml",
             R"~(<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0"><state id="A"/></scxml>)~");
    EXPECT_TRUE(shows("Imported a copy of plain.scxml."));
    EXPECT_ANY_THROW(widget("Show the report"));
}

TEST_F(Importing, ForeignCodeIsMarkedOnTheCanvasAndCanBeRemovedInTheInspector) {
    openText("lamp.scxml", lamp);
    const auto heading = [this] { return foreignIn(document().textLayout().headingBlock(state("On"), box("On").w)); };
    EXPECT_THAT(heading(), ElementsAre(HasSubstr("‹rooms.forEach(room => room"), HasSubstr("<invoke")));
    EXPECT_THAT(foreignIn(document().textLayout().labelBlock(transition("On"))), ElementsAre(HasSubstr("rooms.every")));
    EXPECT_EQ(marksOf(state("On")).problem, Severity::Warning);
    click(title("On"));
    EXPECT_THAT(textOf("On entry"), HasSubstr("scxml`<script>rooms.forEach"));
    EXPECT_TRUE(shows("<invoke"));
    asOneUndoStep([this] { click("Remove this part"); });
    EXPECT_THAT(heading(), ElementsAre(HasSubstr("rooms.forEach")));
}

TEST_F(Importing, QtCreatorsPlacesAndColoursStayWhereTheTextFits) {
    openText("drawn.scxml",
             R"~(<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:qt="http://www.qt.io/2015/02/scxml-ext">
        <state id="A"><qt:editorinfo geometry="163;107;-60;-50;120;100" stateColor="#ff8800"/></state>
        <state id="A_name_that_is_far_too_long_for_its_box"><qt:editorinfo geometry="160;350;-60;-50;120;100"/></state>
        </scxml>)~");
    EXPECT_EQ(box("A"), (Box{103, 57, 120, 100}));
    EXPECT_EQ(machine()[state("A")].colour, parseColour("#ff8800"));
    const Box grown = box("A_name_that_is_far_too_long_for_its_box");
    EXPECT_EQ(grown.corner(), (Point{100, 300}));
    EXPECT_GT(grown.w, 240);
}

} // namespace stateyard::test

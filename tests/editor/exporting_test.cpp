#include "editor/style/theme.h"
#include "tests/app/invoke.h"
#include "tests/editor/support/editor_fixture.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QProcess>
#include <QXmlStreamReader>

#include <fstream>

namespace stateyard::test {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

class Exporting : public EditorFixture {
protected:
    Exporting() {
        open(R"~("variables": [{"name": "n", "type": "int"}], "states": [
            {"name": "Shut", "view": {"x": 0, "y": 0, "w": 460, "h": 170}, "states": [
                {"name": "Locked", "view": {"x": 30, "y": 70, "w": 120, "h": 60},
                 "transitions": [{"on": "unlock", "if": "n < 3", "to": "<b>R&D"}]},
                {"name": "<b>R&D", "view": {"x": 310, "y": 70, "w": 120, "h": 60},
                 "transitions": [{"on": "push", "to": "Открыто"}]}]},
            {"name": "Открыто", "note": "A draught", "view": {"x": 310, "y": 270, "w": 140, "h": 70}}])~");
    }

    // Takes the name that is suggested.
    void exportAs(
        const QString& format, const std::function<void()>& setOptions = [] {}) {
        willUseDialog([&] {
            clickRow("Formats", format);
            setOptions();
            click("Export…");
        });
        willTakeSuggestedFile();
        press("Ctrl+E");
    }

    static std::vector<std::string> textsIn(const std::string& svg) {
        std::vector<std::string> texts;
        QXmlStreamReader reader(QByteArray::fromStdString(svg));
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
                texts.push_back(reader.readElementText().toStdString());
        }
        EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
        return texts;
    }

    static bool hasClearBorder(const QImage& image) {
        QImage blank(image.size(), image.format());
        blank.fill(image.pixel(0, 0));
        const int w = image.width();
        const int h = image.height();
        return std::ranges::all_of(
            std::array{QRect(0, 0, w, 8), QRect(0, h - 8, w, 8), QRect(0, 0, 8, h), QRect(w - 8, 0, 8, h)},
            [&](QRect side) { return image.copy(side) == blank.copy(side); });
    }
};

TEST_F(Exporting, TheDialogSaysWhatEachFormatLeavesOutAndCancellingWritesNothing) {
    willUseDialog([this] {
        clickRow("Formats", "Mermaid");
        EXPECT_TRUE(shows("The declarations are left out: 1 variable"));
        EXPECT_TRUE(shows("The positions of states"));
        press("Home");
        EXPECT_TRUE(shows("Nothing of this machine is left out"));
        EXPECT_FALSE(shows("1 variable"));
        clickRow("Formats", "Mermaid");
        press("Escape");
    });
    press("Ctrl+E");
    EXPECT_FALSE(QFile::exists(file("test.mmd")));
}

TEST_F(Exporting, TheFileGoesBesideTheMachineWithAReportAndTheFormatIsRemembered) {
    exportAs("Graphviz");
    EXPECT_THAT(contentOf(file("test.dot")), StartsWith("digraph"));
    EXPECT_TRUE(shows("Exported test.dot, with 2 notes."));
    willUseDialog([] { press("Return"); });
    willChooseFile(file("again"));
    press("Ctrl+E");
    EXPECT_EQ(contentOf(file("again.dot")), contentOf(file("test.dot")));
    EXPECT_EQ(window.tab()->file.path(), file());
}

TEST_F(Exporting, AWebPageAndTheScriptsGoBesideTheMachine) {
    exportAs("Web page");
    EXPECT_THAT(contentOf(file("test.html")), AllOf(StartsWith("<!DOCTYPE html>"), HasSubstr("Открыто")));
    exportAs("GDScript");
    EXPECT_THAT(contentOf(file("test.gd")), HasSubstr("func send_unlock()"));
    exportAs("TypeScript module");
    EXPECT_THAT(contentOf(file("test.ts")), HasSubstr("sendUnlock(): Outcome"));
}

TEST_F(Exporting, AnExportDoesNotReplaceTheMachinesOwnFile) {
    const std::string before = contentOf(file());
    willUseDialog([this] {
        clickRow("Formats", "XState");
        click("Export…");
    });
    willSaveOver(file());
    willAnswer(QMessageBox::Ok, "the machine's own file");
    press("Ctrl+E");
    EXPECT_EQ(contentOf(file()), before);
}

TEST_F(Exporting, AHandWrittenCompanionIsNotReplacedWithoutAsking) {
    std::ofstream(file("test.xstate.mjs").toStdString()) << "mine";
    willUseDialog([this] {
        clickRow("Formats", "XState");
        click("Export…");
    });
    willTakeSuggestedFile();
    willAnswer(QMessageBox::Cancel, "test.xstate.mjs belongs with this export");
    press("Ctrl+E");
    EXPECT_EQ(contentOf(file("test.xstate.mjs")), "mine");
    EXPECT_FALSE(QFileInfo::exists(file("test.xstate.json")));
}

TEST_F(Exporting, ScxmlOpensAgainAsTheSameMachine) {
    const std::string before = machineAsText();
    exportAs("SCXML");
    willChooseFile(file("test.scxml"));
    press("Ctrl+O");
    EXPECT_TRUE(shows("Imported a copy of test.scxml"));
    exportAs("SCXML");
    EXPECT_TRUE(shows("Exported test-exported.scxml"));
    EXPECT_EQ(machineAsText(), before);
}

TEST_F(Exporting, AnSvgKeepsTextAsTextAndShowsNeitherTheSelectionNorTheRun) {
    press("F5");
    click(title("Locked"));
    exportAs("SVG");
    EXPECT_THAT(textsIn(contentOf(file("test.svg"))),
                IsSupersetOf({"Shut", "Locked", "<b>R&D", "Открыто", "unlock", "[n < 3]", "A draught"}));
    const std::string machineFile = file().toStdString();
    EXPECT_EQ(contentOf(file("test.svg")), invoke({"export", machineFile.c_str(), "-o", "-", "--format", "svg"}).out);
}

TEST_F(Exporting, APictureOfTheSelectionSaysWhichArrowsItLeavesOut) {
    click(title("Shut"));
    exportAs("SVG", [this] {
        EXPECT_FALSE(shows("to or from the rest"));
        click("Only the selection");
        EXPECT_TRUE(shows("1 arrow to or from the rest of the machine is left out"));
    });
    EXPECT_THAT(textsIn(contentOf(file("test.svg"))),
                AllOf(IsSupersetOf({"Shut", "Locked", "unlock"}), Not(Contains("Открыто")), Not(Contains("push"))));
}

TEST_F(Exporting, APngHasTheChosenThemeAndScaleAndNothingTouchesItsEdge) {
    exportAs("PNG");
    const QImage light(file("test.png"));
    EXPECT_EQ(light.pixelColor(0, 0), QColor(Qt::white));
    EXPECT_TRUE(hasClearBorder(light));
    QFile::remove(file("test.png"));
    exportAs("PNG", [&] {
        click("Dark");
        press("Tab");
        press("End");
        EXPECT_TRUE(shows(QString("%1 by %2").arg(2 * light.width()).arg(2 * light.height())));
    });
    const QImage dark(file("test.png"));
    EXPECT_EQ(dark.size(), 2 * light.size());
    EXPECT_EQ(dark.pixelColor(0, 0), style::Theme::of(true).canvas);
    EXPECT_FALSE(style::Theme::isDark());
}

#ifdef Q_OS_UNIX
TEST_F(Exporting, APdfIsOnePageWhoseTextCanBeRead) {
    exportAs("PDF");
    QProcess reader;
    reader.start("pdftotext", {"-enc", "UTF-8", file("test.pdf"), "-"});
    ASSERT_TRUE(reader.waitForFinished()) << "this needs pdftotext, from poppler-utils";
    const std::string text = reader.readAllStandardOutput().toStdString();
    EXPECT_THAT(text, AllOf(HasSubstr("<b>R&D"), HasSubstr("Открыто"), HasSubstr("[n < 3]"), HasSubstr("A draught")));
    EXPECT_EQ(std::ranges::count(text, '\f'), 1);
}
#endif

TEST_F(Exporting, CopyAsPictureTakesTheSelectionOrElseTheWholeMachine) {
    const auto copied = [] {
        press("Ctrl+Shift+C");
        const QClipboard& clipboard = *QGuiApplication::clipboard();
        return std::pair(clipboard.image(), textsIn(clipboard.mimeData()->data("image/svg+xml").toStdString()));
    };
    const auto [whole, allTexts] = copied();
    EXPECT_THAT(statusMessage(), StartsWith("Copied the machine as a picture"));
    EXPECT_THAT(allTexts, IsSupersetOf({"Shut", "Открыто"}));
    click(label(transition("Locked")));
    const auto [part, someTexts] = copied();
    EXPECT_THAT(statusMessage(), StartsWith("Copied the selection as a picture"));
    EXPECT_THAT(someTexts, testing::UnorderedElementsAre("Locked", "<b>R&D", "unlock", "[n < 3]"));
    EXPECT_TRUE(hasClearBorder(part));
    EXPECT_LT(part.height(), whole.height() / 2);
}

TEST_F(Exporting, TheWholeMachineIsPaintedFromInsideAStateToo) {
    click(title("Shut"));
    press("Alt+Down");
    ASSERT_EQ(document().top(), state("Shut"));
    exportAs("SVG");
    EXPECT_THAT(textsIn(contentOf(file("test.svg"))), IsSupersetOf({"Locked", "Открыто"}));
}

TEST_F(Exporting, TheCommandLinePaintsTheNamedStatesOnly) {
    const std::string machineFile = file().toStdString();
    const auto paint = [&](const char* only) {
        return invoke({"export", machineFile.c_str(), "-o", "-", "--format", "svg", "--only", only});
    };
    EXPECT_THAT(textsIn(paint("Shut/Locked").out), testing::ElementsAre("Locked"));
    EXPECT_EQ(paint("Lokced").status, BadInput);
    EXPECT_THAT(paint("Lokced").errors, HasSubstr("did you mean 'Locked'"));
}

} // namespace stateyard::test

// Captions, sticky notes and frames.
#include "core/format/machine_file.h"
#include "editor/canvas/tool_tips.h"
#include "editor/render/picture_exporter.h"
#include "tests/editor/support/editor_fixture.h"
#include "tests/support/machine_text.h"

#include <QPaintEngine>

namespace stateyard::test {
namespace {

// Keeps each piece of text that is painted on it, with its height in pixels.
class TextRecorder final : public QPaintDevice {
public:
    QPaintEngine* paintEngine() const override { return &engine_; }
    const std::vector<std::pair<QString, double>>& texts() const { return engine_.texts; }

protected:
    int metric(PaintDeviceMetric metric) const override {
        if (metric == PdmDevicePixelRatio || metric == PdmDevicePixelRatioScaled)
            return metric == PdmDevicePixelRatio ? 1 : static_cast<int>(devicePixelRatioFScale());
        return metric == PdmWidth || metric == PdmHeight ? 4000 : 96;
    }

private:
    struct Engine final : QPaintEngine {
        Engine() : QPaintEngine(AllFeatures) {}

        bool begin(QPaintDevice*) override { return true; }
        bool end() override { return true; }
        Type type() const override { return User; }
        void updateState(const QPaintEngineState&) override {}
        void drawPath(const QPainterPath&) override {}
        void drawPolygon(const QPointF*, int, PolygonDrawMode) override {}
        void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
        void drawTextItem(const QPointF&, const QTextItem& item) override {
            texts.emplace_back(item.text(), item.font().pixelSize() * painter()->worldTransform().m11());
        }

        std::vector<std::pair<QString, double>> texts;
    };

    mutable Engine engine_;
};

} // namespace

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Annotating : public EditorFixture {
protected:
    void openGuard() {
        open(R"~("variables": [{"name": "range", "type": "int", "input": true}], "states": [
            {"name": "Idle", "view": {"x": 0, "y": 0, "w": 160, "h": 70}, "entry": "log('zzz')", "transitions": [{"if": "range < 10", "to": "Fire"}]},
            {"name": "Fire", "view": {"x": 360, "y": 0, "w": 160, "h": 70}, "transitions": [{"on": "hide", "to": "Cover"}]},
            {"name": "Cover", "view": {"x": 160, "y": 240, "w": 380, "h": 200}, "states": [{"name": "Low", "view": {"x": 30, "y": 80, "w": 100, "h": 60}}]}])~");
    }

    std::vector<std::pair<QString, double>> textsAt(double zoom) const {
        TextRecorder recorder;
        QPainter painter(&recorder);
        painter.scale(zoom, zoom);
        view().diagramPainter().paint(painter, document().diagram().bounds());
        return recorder.texts();
    }

    std::string wordsAt(double zoom) const {
        std::string words;
        for (const auto& [text, pixels] : textsAt(zoom))
            words += text.toStdString() + "\n";
        return words;
    }

    Box boxOfAnnotation(std::string_view holder = "", std::size_t position = 0) const {
        return document().boxOf(AnnotationRef{state(holder), position}).value();
    }

    void frameIdleAndFire() {
        click(title("Idle"));
        click(title("Fire"), Qt::ShiftModifier);
        asOneUndoStep([] {
            press("Shift+F");
            type("Combat\n");
        });
    }
};

TEST_F(Annotating, ACaptionStandsForTheCodeWhichShowsOnHoverAndFromClose) {
    openGuard();
    click(label(transition("Idle")));
    press("L");
    asOneUndoStep([] { type("enemy in range\n"); });
    click(title("Idle"));
    fill("Caption", "dozes");
    EXPECT_THAT(wordsAt(1), testing::AllOf(HasSubstr("enemy in range"), HasSubstr("dozes"),
                                           Not(HasSubstr("range < 10")), Not(HasSubstr("zzz"))));
    EXPECT_THAT(wordsAt(2), testing::AllOf(HasSubstr("enemy in range"), HasSubstr("range < 10"), HasSubstr("zzz")));
    EXPECT_EQ(canvas::toolTipAt(document(), label(transition("Idle"))), "enemy in range\n[range < 10]");
    EXPECT_EQ(canvas::toolTipAt(document(), title("Idle")), "Idle\ndozes\nentry / log('zzz')");
    EXPECT_THAT(machineAsText(), HasSubstr(R"("caption": "enemy in range")"));
}

TEST_F(Annotating, NoTextIsPaintedTooSmallToReadAtAnyZoom) {
    for (const char* sample :
         {"tower-defense/tower-defense", "dungeon/dungeon", "dungeon/combat", "river-crossing/river-rules"}) {
        openFile(QString(":/samples/%1.machine.json").arg(sample));
        if (const auto use = document().names().find("Normal", rootState)) {
            document().select({*use});
            press("X");
        }
        for (const double zoom : {0.15, 0.25, 0.31, 0.4, 0.47, 0.55, 0.62, 0.74, 1.0, 1.6, 4.0}) {
            EXPECT_THAT(textsAt(zoom), Not(IsEmpty())) << sample << ' ' << zoom;
            for (const auto& [text, pixels] : textsAt(zoom))
                EXPECT_GE(pixels, 8.98) << sample << " at " << zoom << ": " << text.toStdString();
        }
    }
}

TEST_F(Annotating, CodeAndTheFileOfAUseCanBeReadFromAsFarAsLabels) {
    openGuard();
    EXPECT_THAT(wordsAt(0.6), testing::AllOf(HasSubstr("range < 10"), HasSubstr("zzz")));
    openFile(":/samples/dungeon/dungeon.machine.json");
    for (const double zoom : {0.6, 1.0})
        EXPECT_THAT(wordsAt(zoom), testing::AllOf(HasSubstr("uses\nlever\n"), HasSubstr("pulled")));
}

TEST_F(Annotating, AGrowingStatePushesFramesWithTheirContentsAndItsOwnFrameGrows) {
    open(
        R"("annotations": [{"kind": "frame", "x": 0, "y": 0, "w": 400, "h": 160}, {"kind": "note", "x": 200, "y": 60, "w": 160, "h": 60},
                            {"kind": "frame", "x": 440, "y": 0, "w": 200, "h": 300}],
            "states": [{"name": "A", "view": {"x": 30, "y": 60, "w": 120, "h": 60}}, {"name": "B", "view": {"x": 470, "y": 60, "w": 120, "h": 60}},
                       {"name": "C", "view": {"x": 470, "y": 200, "w": 120, "h": 60}}])");
    click(title("A"));
    fill("On entry", "log('a long line of code, which needs a much wider state')");
    EXPECT_GT(box("A").w, 300);
    EXPECT_FALSE(boxOfAnnotation("", 1).overlaps(box("A")));
    EXPECT_TRUE(boxOfAnnotation("", 0).contains(box("A").united(boxOfAnnotation("", 1))));
    EXPECT_FALSE(boxOfAnnotation("", 0).overlaps(boxOfAnnotation("", 2)));
    EXPECT_EQ(box("B").corner() - boxOfAnnotation("", 2).corner(), (Point{30, 60}));
    EXPECT_EQ(box("C").corner() - boxOfAnnotation("", 2).corner(), (Point{30, 200}));
}

TEST_F(Annotating, TwoFramesWithOneBoxAreLaidOut) {
    open(
        R"("annotations": [{"kind": "frame", "x": 0, "y": 0, "w": 600, "h": 400}, {"kind": "frame", "x": 0, "y": 0, "w": 600, "h": 400}],
            "states": [{"name": "A", "view": {"x": 50, "y": 80, "w": 100, "h": 60}}])");
    layOut("Ctrl+L");
    EXPECT_TRUE(boxOfAnnotation().contains(box("A")));
}

TEST_F(Annotating, ATransitionThatIsSelectedWithANoteIsNeitherMovedToAnyStateNorCut) {
    openGuard();
    const std::vector<std::string> before = arrows();
    click(title("Fire"));
    press("Shift+N");
    type("Why?\n");
    for (const char* keys : {"Ctrl+D", "Ctrl+X"}) {
        press("Ctrl+0");
        click(boxOfAnnotation().centre());
        click(label(transition("Idle")), Qt::ShiftModifier);
        asOneUndoStep([keys] { press(keys); });
        EXPECT_EQ(arrows(), before);
    }
}

TEST_F(Annotating, ANoteIsTypedMovedResizedColouredAndKeptInTheFileAndInPictures) {
    openGuard();
    click(title("Fire"));
    asOneUndoStep([] {
        press("Shift+N");
        type("Too <b>hard</b>?");
        press("Shift+Return");
        type("Ask the team\n");
    });
    EXPECT_FALSE(boxOfAnnotation().overlaps(box("Fire")));
    const Box first = boxOfAnnotation();
    asOneUndoStep([&] { drag(first.centre(), Point{-40, 160}); });
    click(boxOfAnnotation().centre());
    asOneUndoStep([&] { drag(boxOfAnnotation().corner(), boxOfAnnotation().corner() - Point{40, 20}); });
    EXPECT_GT(boxOfAnnotation().w, first.w);
    asOneUndoStep([this] { click("Teal"); });
    press("Ctrl+S");
    EXPECT_EQ((*format::readMachine(contentOf(file())))[rootState].annotations, machine()[rootState].annotations);
    EXPECT_EQ(machine()[rootState].annotations.at(0).text, "Too <b>hard</b>?\nAsk the team");
    const std::string svg = render::PictureExporter(document(), {}).exportAs(exchange::Format::Svg)->bytes;
    EXPECT_THAT(svg, testing::AllOf(HasSubstr("Ask the team"), HasSubstr("&lt;b&gt;hard")));
    click(boxOfAnnotation().centre());
    asOneUndoStep([] { press("Delete"); });
    EXPECT_THAT(machine()[rootState].annotations, IsEmpty());
}

TEST_F(Annotating, ANoteWithoutTextIsDropped) {
    openGuard();
    press("Shift+N");
    press("Escape");
    EXPECT_THAT(machine()[rootState].annotations, IsEmpty());
}

TEST_F(Annotating, ANoteDroppedInAParentMovesWithItAndOutlastsUngrouping) {
    openGuard();
    click(title("Idle"));
    press("Shift+N");
    type("Duck\n");
    drag(boxOfAnnotation().centre(), box("Cover").corner() + Point{260, 110});
    const Box inside = boxOfAnnotation("Cover");
    drag(title("Cover"), title("Cover") + Point{-100, 0});
    EXPECT_EQ(boxOfAnnotation("Cover"), inside.movedBy({-100, 0}));
    press("Ctrl+Shift+G");
    EXPECT_EQ(boxOfAnnotation(), inside.movedBy({-100, 0}));
}

TEST_F(Annotating, AFrameTakesItsStatesAlongAndChangesNoMeaning) {
    openGuard();
    const auto program = document().lastGoodProgram();
    frameIdleAndFire();
    const Box idle = box("Idle");
    const Box cover = box("Cover");
    asOneUndoStep([&] {
        drag(boxOfAnnotation().corner() + Point{200, 14}, boxOfAnnotation().corner() + Point{140, 34});
    });
    EXPECT_EQ(box("Idle"), idle.movedBy({-60, 20}));
    EXPECT_EQ(box("Cover"), cover);
    EXPECT_EQ(document().lastGoodProgram(), program);
    asOneUndoStep([] { press("Ctrl+D"); });
    EXPECT_TRUE(boxOfAnnotation("", 1).contains(box("Idle 2")));
}

TEST_F(Annotating, LayingOutKeepsAFrameAroundItsOwnStatesAndANoteClearOfAll) {
    openGuard();
    frameIdleAndFire();
    click(title("Cover"));
    press("Shift+N");
    type("Duck\n");
    const std::vector<std::string> paths = statePaths();
    layOut();
    EXPECT_EQ(statePaths(), paths);
    EXPECT_TRUE(boxOfAnnotation().contains(box("Idle")) && boxOfAnnotation().contains(box("Fire")));
    EXPECT_FALSE(boxOfAnnotation().overlaps(box("Cover")));
    const Box note = machine()[rootState].annotations.size() > 1 ? boxOfAnnotation("", 1) : boxOfAnnotation("Cover");
    for (const char* leaf : {"Idle", "Fire", "Low"})
        EXPECT_FALSE(note.overlaps(box(leaf))) << leaf;
}

TEST_F(Annotating, FindReachesCaptionsNotesAndInitialValues) {
    open(
        R"~("variables": [{"name": "title", "type": "string", "initial": "Gandalf"}], "states": [{"name": "A", "caption": "dozes", "entry": "log(title)"}],
             "annotations": [{"kind": "note", "text": "Ask the team", "x": 300, "y": 0, "w": 200, "h": 60}])~");
    for (const auto& [text, found] : std::vector<std::pair<QString, Element>>{
             {"Gandalf", DeclarationRef{}}, {"dozes", state("A")}, {"the team", AnnotationRef{}}}) {
        press("Ctrl+F");
        type(text + "\n");
        EXPECT_THAT(document().selection(), ElementsAre(found));
    }
}

} // namespace stateyard::test

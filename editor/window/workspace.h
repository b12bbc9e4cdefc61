// One tab: an open document with its file, canvas, tools, playback and panels.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/check/check_panel.h"
#include "editor/document/layout_job.h"
#include "editor/files/autosave.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/declarations_panel.h"
#include "editor/panels/log_panel.h"
#include "editor/panels/outline_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/panels/run_panel.h"
#include "editor/panels/scenarios_panel.h"
#include "editor/panels/timeline_panel.h"
#include "editor/stage/stage_panel.h"
#include "editor/tools/canvas_input.h"

namespace stateyard {

class Notice;
class ReportStrip;

class Workspace final : public QObject {
    Q_OBJECT

public:
    explicit Workspace(OpenedFile opened);

    // Takes in what is being typed, and drops a drag that is under way. False if the typing is refused.
    bool settle();
    // Puts the focus in that field of the inspector, or in its first.
    void inspect(const QString& caption);
    void sayRecovered();
    // Above the canvas, which takes it over.
    void addStrip(QWidget* strip);

    Document document;
    DocumentFile file;
    Autosave autosave{document, file};
    LayoutJob layout{document};
    Playback playback{document};
    ScenarioFolder scenarios{document, file};
    Searcher searcher{document, playback};
    // As the Save command does. False if it was not saved.
    std::function<bool()> save;

    // The canvas, under its notices. Each widget below leaves its parent when it goes.
    QWidget page;
    ReportStrip* importReport;
    ReportStrip* exportReport;
    CanvasView view{document};
    CanvasInput input{document, view, playback};
    OutlinePanel outline{document};
    DeclarationsPanel declarations{document};
    Inspector inspector{document};
    RunPanel run{document, playback};
    CheckPanel check{document, searcher};
    ProblemsPanel problems{document, searcher};
    LogPanel log{document, playback};
    TimelinePanel timeline{playback};
    ScenariosPanel scenarioList{document, scenarios};
    // Last, since it tells the document of its problems, and the others must have heard of an edit by then.
    StagePanel stage{document, playback};

signals:
    void inspectorWanted();
    void runPanelWanted();
    void scenariosWanted();
    // Its machine has joined a world, or left one.
    void worldChanged();

private:
    Notice* makeDiskNotice();
    Notice* makeLayoutNotice();
    Notice* makeRenameNotice();
    Notice* makeFailureNotice();
    void connectScenarios();

    Notice* recovered_;
};

} // namespace stateyard

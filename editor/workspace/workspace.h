// One tab: an open document with its file, canvas, tools, playback and panels.
#pragma once

#include "editor/canvas/canvas_view.h"
#include "editor/check/check_panel.h"
#include "editor/document/layout_job.h"
#include "editor/files/autosave.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/declarations_panel.h"
#include "editor/panels/outline_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/run_panels/log_panel.h"
#include "editor/run_panels/run_panel.h"
#include "editor/run_panels/scenarios_panel.h"
#include "editor/run_panels/timeline_panel.h"
#include "editor/stage/stage_panel.h"
#include "editor/tools/canvas_input.h"

namespace stateyard {

class NoticeBar;
class ReportBar;

class Workspace final : public QObject {
    Q_OBJECT

public:
    explicit Workspace(OpenedFile opened);

    // Takes in what is being typed, and drops a drag that is under way. False if the typing is refused.
    bool commitInput();
    // Puts the focus in that field of the inspector, or in its first.
    void inspect(const QString& caption);
    void showRecoveredNotice();
    // Above the canvas, which takes it over.
    void addBar(QWidget* bar);

    Document document;
    DocumentFile file;
    Autosave autosave{document, file};
    LayoutJob layout{document};
    Playback playback{document};
    ScenarioFolder scenarios{document, file};
    CheckRunner checkRunner{document, playback};
    // As the Save command does. False if it was not saved.
    std::function<bool()> save;

    // The canvas, under its notices. Each widget below leaves its parent when it goes.
    QWidget page;
    ReportBar* importReport;
    ReportBar* exportReport;
    CanvasView view{document};
    CanvasInput input{document, view, playback};
    OutlinePanel outline{document};
    DeclarationsPanel declarations{document};
    Inspector inspector{document};
    RunPanel run{document, playback};
    CheckPanel check{document, checkRunner};
    ProblemsPanel problems{document, checkRunner};
    LogPanel log{document, playback};
    TimelinePanel timeline{playback};
    ScenariosPanel scenarioList{document, scenarios};
    // Last, since it tells the document of its problems, and the others must have been notified of an edit by then.
    StagePanel stage{document, playback};

signals:
    void inspectorRequested();
    void runPanelRequested();
    void scenariosRequested();
    // Its machine has joined a world, or left one.
    void worldChanged();

private:
    NoticeBar* makeDiskNotice();
    NoticeBar* makeLayoutNotice();
    NoticeBar* makeRenameNotice();
    NoticeBar* makeFailureNotice();
    void connectScenarios();

    NoticeBar* recovered_;
};

} // namespace stateyard

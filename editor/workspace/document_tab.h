// One tab: an open document with its file, canvas, tools, playback and panels.
#pragma once

#include "editor/canvas/breadcrumb.h"
#include "editor/canvas/canvas_view.h"
#include "editor/check_panel/check_panel.h"
#include "editor/document/layout_job.h"
#include "editor/inspector/inspector.h"
#include "editor/panels/declarations_panel.h"
#include "editor/panels/outline_panel.h"
#include "editor/panels/problems_panel.h"
#include "editor/run/active_state_follower.h"
#include "editor/run/debug_settings_store.h"
#include "editor/run_panels/log_panel.h"
#include "editor/run_panels/run_panel.h"
#include "editor/run_panels/scenarios_panel.h"
#include "editor/run_panels/timeline_panel.h"
#include "editor/stage_panel/stage_panel.h"
#include "editor/storage/autosave.h"
#include "editor/tools/canvas_input.h"
#include "editor/widgets/details_bar.h"
#include "editor/widgets/notice_bar.h"

namespace stateyard::workspace {

class DocumentTab final : public QObject {
    Q_OBJECT

public:
    explicit DocumentTab(storage::OpenedFile opened);

    // Takes in what is being typed, and drops a drag that is under way. False if the typing is refused.
    bool commitInput();
    // Puts the focus in that field of the inspector, or in its first.
    void inspect(const QString& caption);
    void showRecoveredNotice();
    // The tab whose run this one shows: itself, or the one that the user came from, which uses its machine.
    DocumentTab& runTab() { return holder_ != nullptr ? *holder_ : *this; }
    // Goes to that tab, and checks its machine.
    void checkWhole();
    // With null it stands alone again. The holder must last until then.
    void showAsUsedBy(DocumentTab* holder, const std::vector<StateHandle>& uses);
    // Passes on at once the edits that open machines have yet to see in the files that they use.
    std::function<void()> refreshUsedFiles = [] {};
    // Above the canvas, which takes it over.
    void addBar(QWidget* bar);

    document::Document document;
    storage::DocumentFile file;
    storage::Autosave autosave{document, file};
    document::LayoutJob layout{document};
    run::Playback playback{document};
    run::DebugSettingsStore debugStore{file, playback};
    run::ShownRun shownRun{playback};
    run::ScenarioFolder scenarios{document, file};
    check_panel::CheckRunner checkRunner{document, playback};
    // As the Save command does. False if it was not saved.
    std::function<bool()> save;
    // Whether another file still has a name that this machine has changed.
    std::function<bool()> hasOutdatedUsers = [] { return false; };

    // The canvas, under its notices. Each widget below leaves its parent when it goes.
    QWidget page;
    widgets::DetailsBar* importReport;
    widgets::DetailsBar* exportReport;
    canvas::CanvasView view{document};
    run::ActiveStateFollower follower{view, document, shownRun};
    tools::CanvasInput input{document, view, shownRun};
    panels::OutlinePanel outline{document};
    panels::DeclarationsPanel declarations{document};
    inspector::Inspector inspector{document};
    run_panels::RunPanel run{document, playback};
    check_panel::CheckPanel check{document, checkRunner};
    panels::ProblemsPanel problems{document, checkRunner};
    run_panels::LogPanel log{document, playback};
    run_panels::TimelinePanel timeline{playback};
    run_panels::ScenariosPanel scenarioList{document, scenarios};
    // Last, since it tells the document of its problems, and the others must have been notified of an edit by then.
    stage_panel::StagePanel stage{document, playback};

signals:
    void inspectorRequested();
    void runPanelRequested();
    void scenariosRequested();
    // Its machine has joined a world, or left one.
    void worldChanged();
    void holderChanged();

private:
    widgets::NoticeBar* makeDiskNotice();
    widgets::NoticeBar* makeLayoutNotice();
    widgets::NoticeBar* makeRenameNotice();
    widgets::NoticeBar* makeFailureNotice();
    widgets::NoticeBar* makeUsedFileNotice();
    void showWayIn();
    void connectScenarios();

    widgets::NoticeBar* recovered_;
    canvas::Breadcrumb* breadcrumb_;
    DocumentTab* holder_ = nullptr;
    QMetaObject::Connection holderEdits_;
};

} // namespace stateyard::workspace

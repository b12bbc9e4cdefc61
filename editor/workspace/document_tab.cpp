#include "editor/workspace/document_tab.h"

#include "core/edit/tunables.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/check_panel/heat_overlay.h"
#include "editor/run/run_overlay.h"
#include "editor/tools/insert_commands.h"
#include "editor/widgets/details_bar.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/widgets.h"
#include "editor/workspace/compare_commands.h"
#include "editor/workspace/scenario_commands.h"
#include "editor/workspace/use_dialogs.h"

#include <QApplication>
#include <QFileInfo>
#include <QPointer>

namespace stateyard::workspace {

using widgets::NoticeBar;

DocumentTab::DocumentTab(storage::OpenedFile opened)
    : document(std::move(opened.machine)), file(document, opened),
      importReport(new widgets::DetailsBar("Import report")), exportReport(new widgets::DetailsBar("Export report")),
      recovered_(new NoticeBar), breadcrumb_(new canvas::Breadcrumb(document)) {
    recovered_->addButton("OK", [this] { recovered_->showText({}); });
    connect(&file, &storage::DocumentFile::saved, recovered_, [this] { recovered_->showText({}); });
    connect(&file, &storage::DocumentFile::saved, importReport, &QWidget::hide);
    page.setLayout(widgets::makeColumn({recovered_,
                                        importReport,
                                        exportReport,
                                        makeDiskNotice(),
                                        makeConflictNotice(*this),
                                        makeLayoutNotice(),
                                        makeRenameNotice(),
                                        makeFailureNotice(),
                                        makeUsedFileNotice(),
                                        breadcrumb_,
                                        {&view, 1}},
                                       0));
    page.setFocusProxy(&view);
    if (opened.importRemarks)
        importReport->showSummary("Imported a copy of " + QFileInfo(opened.origin).fileName(), *opened.importRemarks);
    connect(&document, &document::Document::diagramPasted, importReport,
            [this](const std::vector<format::ImportNote>& remarks) {
                if (!remarks.empty())
                    importReport->showSummary("Pasted a diagram", remarks);
            });
    connect(&layout, &document::LayoutJob::laidOutAll, &view, &canvas::CanvasView::fit);
    connect(&file, &storage::DocumentFile::relatedFileNotCopied, &page, [this](const QString& why) {
        widgets::showError(
            page, "The machine was saved, but not all of its pictures and scenarios could be copied with it.", why);
    });
    checkRunner.machineInUse = [this] {
        const std::vector<StateHandle> uses = shownRun.uses();
        const Machine& outermost = runTab().document.machine();
        return std::pair(join(chainOfUses(outermost, uses).names, " › "),
                         edit::withValuesOfUse(outermost, uses, document.machine()));
    };
    run::addRunOverlay(view, document, shownRun);
    check_panel::addHeatOverlay(view, document, checkRunner);
    connect(&playback, &run::Playback::started, this, [this] { showAsUsedBy(nullptr, {}); });
    connect(
        &document, &document::Document::locateRequested, this,
        [this](const std::string& used) { locateUsedFile(*this, used); }, Qt::QueuedConnection);
    connect(&document, &document::Document::newTransitionRequested, this,
            [this] { tools::insertTransition(input.context()); });
    acceptDroppedMachines(*this);
    connectScenarios();
    connect(&check, &check_panel::CheckPanel::inspectorRequested, this, &DocumentTab::inspectorRequested);
    connect(&check, &check_panel::CheckPanel::checkRequested, this, [this] {
        if (commitInput())
            checkWhole();
    });
    connect(
        &checkRunner, &check_panel::CheckRunner::covered, this,
        [this](const check::CoveringScenarios& cover) { saveCover(*this, cover); }, Qt::QueuedConnection);
}

void DocumentTab::connectScenarios() {
    connect(&scenarioList, &run_panels::ScenariosPanel::openRequested, this,
            [this](const QString& name) { openScenario(*this, name); });
    connect(&scenarioList, &run_panels::ScenariosPanel::recordRequested, this, [this] { saveRunAsScenario(*this); });
    connect(&scenarioList, &run_panels::ScenariosPanel::coverageChanged, &view, [this] {
        const run::ScenarioFolder::Covered* covered = scenarioList.coverageToPaint();
        view.mark(render::DiagramPainter::Layer::Covered, covered != nullptr ? covered->reached : std::set<Element>());
        view.mark(render::DiagramPainter::Layer::Missed, covered != nullptr ? covered->missed : std::set<Element>());
    });
}

NoticeBar* DocumentTab::makeRenameNotice() {
    auto* notice = new NoticeBar;
    notice->addButton("Update and save", [this] { updateScenarios(*this); });
    notice->addButton("Do not update", [this] { scenarios.forgetRenames(); });
    connect(&scenarios, &run::ScenarioFolder::changed, notice, [this, notice] {
        const std::size_t count = scenarios.outdated();
        const QString which = count == 1 ? "A scenario uses" : QString("%1 scenarios use").arg(count);
        notice->showText(
            count == 0 ? QString()
                       : which + " a name that has changed." +
                             (scenarios.outdatedAreShared() ? " Other machines in the folder run them too." : ""));
    });
    return notice;
}

NoticeBar* DocumentTab::makeFailureNotice() {
    auto* notice = new NoticeBar;
    widgets::setRole(*notice, "failure");
    QPushButton* show = notice->addButton("Show the code", [this] {
        runTab().document.revealInUse(PlaceInUse(*shownRun.playback().stopReason()->place));
    });
    connect(&shownRun, &run::ShownRun::advanced, notice, [this, notice, show] {
        const auto& reason = shownRun.playback().stopReason();
        const bool failed = reason && reason->cause == run::StopReason::Cause::Failure && !shownRun.playback().isBusy();
        notice->showText(failed ? "Stopped: " + toQt(reason->text) : QString());
        show->setVisible(failed && reason->place);
    });
    return notice;
}

NoticeBar* DocumentTab::makeUsedFileNotice() {
    const auto firstUnread = [this]() -> std::pair<std::string, const UsedFile*> {
        for (const auto& [written, used] : document.machine().usedFiles) {
            if (!used->machine)
                return {written, used.get()};
        }
        return {};
    };
    auto* notice = new NoticeBar;
    QPushButton* locate =
        notice->addButton("Locate…", [this, firstUnread] { emit document.locateRequested(firstUnread().first); });
    const auto show = [this, notice, locate, firstUnread] {
        const std::vector<const UsedFile*> all = document.machine().allUsedFiles();
        const auto broken = std::ranges::find_if(all, [](const UsedFile* one) { return !one->machine; });
        if (broken == all.end())
            return notice->showText({});
        const UsedFile& used = **broken;
        const bool isOwn = firstUnread().second != nullptr;
        const QString line = used.errorLine > 0 ? toQt(used.path) + QString(", line %1: ").arg(used.errorLine) : "";
        locate->setVisible(isOwn);
        notice->showText("A used machine could not be read. " + line + toQt(used.error) +
                         (isOwn ? "" : ". Go inside the use that is marked to locate it."));
    };
    connect(&document, &document::Document::changed, notice, show);
    QTimer::singleShot(0, notice, show);
    return notice;
}

void DocumentTab::showAsUsedBy(DocumentTab* holder, const std::vector<StateHandle>& uses) {
    if (holder == nullptr && holder_ == nullptr)
        return;
    disconnect(holderEdits_);
    holder_ = holder;
    if (holder != nullptr)
        holderEdits_ = connect(&holder->document, &document::Document::changed, this, &DocumentTab::showWayIn);
    shownRun.show(runTab().playback, uses);
    showWayIn();
    emit holderChanged();
}

// A part can be right by itself and still get the player stuck.
void DocumentTab::checkWhole() {
    DocumentTab& whole = runTab();
    if (&whole != this)
        whole.document.revealInUse({{}, {shownRun.uses().front()}});
    whole.refreshUsedFiles();
    whole.checkRunner.check(false);
}

void DocumentTab::showWayIn() {
    checkRunner.answerAgainSoon();
    if (holder_ == nullptr)
        return breadcrumb_->setWayIn(std::nullopt);
    const std::vector<StateHandle> uses = shownRun.uses();
    const UseChain chain = chainOfUses(holder_->document.machine(), uses);
    if (chain.machine == nullptr)
        return showAsUsedBy(nullptr, {});
    canvas::Breadcrumb::WayIn way{{}, toQt(chain.names.back()), [this] { showAsUsedBy(nullptr, {}); }};
    for (auto use = uses.begin(); use != uses.end(); ++use) {
        const std::string& name = use == uses.begin() ? holder_->document.machine().name()
                                                      : chain.names[static_cast<std::size_t>(use - uses.begin()) - 1];
        way.holders.push_back({toQt(name), [holder = holder_, back = PlaceInUse{{uses.begin(), use}, {*use}}] {
                                   holder->document.revealInUse(PlaceInUse(back));
                               }});
    }
    breadcrumb_->setWayIn(std::move(way));
}

NoticeBar* DocumentTab::makeDiskNotice() {
    auto* notice = new NoticeBar;
    notice->addButton("Reload", [this, notice] {
        if (const auto failure = file.reload())
            notice->showText("The file could not be reloaded. " + *failure);
    });
    notice->addButton("Keep my version", [this] { file.ignoreDifference(); });
    connect(&file, &storage::DocumentFile::diskChecked, notice, [this, notice](bool differs) {
        notice->showText(
            !differs ? QString()
                     : file.displayName() + " has changed on disk." +
                           (document.isModified() ? " Reloading replaces your changes. Undo brings them back." : ""));
    });
    return notice;
}

NoticeBar* DocumentTab::makeLayoutNotice() {
    auto* notice = new NoticeBar;
    notice->addProgress([this] { return layout.progress(); });
    notice->addButton("Cancel", [this] { layout.cancel(); });
    // A small machine is done before the strip could be read, and the canvas should not twitch.
    auto* delay = new QTimer(notice);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, notice,
            [this, notice] { notice->showText(layout.isRunning() ? "Laying out…" : ""); });
    connect(&layout, &document::LayoutJob::runningChanged, notice, [notice, delay] {
        notice->showText({});
        delay->start(std::chrono::milliseconds(150));
    });
    return notice;
}

bool DocumentTab::commitInput() {
    input.cancel();
    if (!input.context().inPlaceEditor.finish()) {
        input.context().inPlaceEditor.setFocus();
        return false;
    }
    // A field hands over its text when it loses the focus.
    if (QWidget* field = QApplication::focusWidget(); field != nullptr && field != &view && field != &outline) {
        const QPointer<QWidget> kept = field;
        view.setFocus();
        if (kept != nullptr && kept->isVisible())
            kept->setFocus();
    }
    refreshUsedFiles();
    return true;
}

void DocumentTab::inspect(const QString& caption) {
    emit inspectorRequested();
    inspector.focusField(caption);
}

void DocumentTab::addBar(QWidget* bar) {
    auto* column = static_cast<QVBoxLayout*>(page.layout());
    // The breadcrumb stays next to the canvas.
    column->insertWidget(column->indexOf(&view) - 1, bar);
}

void DocumentTab::showRecoveredNotice() {
    recovered_->showText("This unsaved work was recovered from an editor that did not close properly.");
}

} // namespace stateyard::workspace

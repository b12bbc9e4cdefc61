#include "editor/window/workspace.h"

#include "editor/actions/scenario_commands.h"
#include "editor/canvas/breadcrumb.h"
#include "editor/exchange/report_strip.h"
#include "editor/run/run_marks.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/window/dialogs.h"
#include "editor/window/notice.h"

#include <QApplication>
#include <QFileInfo>
#include <QPointer>
#include <QVBoxLayout>

namespace stateyard {

Workspace::Workspace(OpenedFile opened)
    : document(std::move(opened.machine)), file(document, opened), importReport(new ReportStrip("Import report")),
      exportReport(new ReportStrip("Export report")), recovered_(new Notice) {
    recovered_->addButton("OK", [this] { recovered_->say({}); });
    connect(&file, &DocumentFile::saved, recovered_, [this] { recovered_->say({}); });
    connect(&file, &DocumentFile::saved, importReport, &QWidget::hide);
    auto* column = new QVBoxLayout(&page);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* strip :
         std::initializer_list<QWidget*>{recovered_, importReport, exportReport, makeDiskNotice(), makeLayoutNotice(),
                                         makeRenameNotice(), makeFailureNotice(), new Breadcrumb(document)})
        column->addWidget(strip);
    column->addWidget(&view, 1);
    page.setFocusProxy(&view);
    if (opened.importRemarks)
        importReport->tell("Imported a copy of " + QFileInfo(opened.origin).fileName(), *opened.importRemarks);
    connect(&layout, &LayoutJob::laidOutAll, &view, &CanvasView::fit);
    connect(&file, &DocumentFile::companionLost, &page, [this](const QString& why) {
        showFailure(page, "The machine was saved, but not all of its pictures and scenarios could be copied with it.",
                    why);
    });
    showRunOn(view, document, playback);
    connectScenarios();
    connect(&check, &CheckPanel::inspectorWanted, this, &Workspace::inspectorWanted);
    connect(&check, &CheckPanel::checkWanted, this, [this] {
        if (settle())
            searcher.check(false);
    });
    connect(
        &searcher, &Searcher::covered, this, [this](const Cover& cover) { saveCover(*this, cover); },
        Qt::QueuedConnection);
}

void Workspace::connectScenarios() {
    connect(&scenarioList, &ScenariosPanel::openWanted, this,
            [this](const QString& name) { openScenario(*this, name); });
    connect(&scenarioList, &ScenariosPanel::recordWanted, this, [this] { saveRunAsScenario(*this); });
    connect(&scenarioList, &ScenariosPanel::coverageChanged, &view, [this] {
        const ScenarioFolder::Covered* covered = scenarioList.coverageToPaint();
        view.mark(DiagramPainter::Layer::Covered, covered != nullptr ? covered->reached : std::set<Element>());
        view.mark(DiagramPainter::Layer::Missed, covered != nullptr ? covered->missed : std::set<Element>());
    });
}

Notice* Workspace::makeRenameNotice() {
    auto* notice = new Notice;
    notice->addButton("Update and save", [this] { updateScenarios(*this); });
    notice->addButton("Leave them", [this] { scenarios.forgetRenames(); });
    connect(&scenarios, &ScenarioFolder::changed, notice, [this, notice] {
        const std::size_t count = scenarios.outdated();
        const QString which = count == 1 ? "A scenario uses" : QString("%1 scenarios use").arg(count);
        notice->say(count == 0
                        ? QString()
                        : which + " a name that has changed." +
                              (scenarios.outdatedAreShared() ? " Other machines in the folder run them too." : ""));
    });
    return notice;
}

Notice* Workspace::makeFailureNotice() {
    auto* notice = new Notice;
    setRole(*notice, "failure");
    QPushButton* show = notice->addButton("Show the code", [this] { document.reveal(Place(*playback.halt()->place)); });
    connect(&playback, &Playback::advanced, notice, [this, notice, show] {
        const auto& halt = playback.halt();
        const bool failed = halt && halt->cause == Playback::Halt::Cause::Failure && !playback.isBusy();
        notice->say(failed ? "Stopped: " + toQt(halt->text) : QString());
        show->setVisible(failed && halt->place);
    });
    return notice;
}

Notice* Workspace::makeDiskNotice() {
    auto* notice = new Notice;
    notice->addButton("Reload", [this, notice] {
        if (const auto failure = file.reload())
            notice->say("It could not be reloaded. " + *failure);
    });
    notice->addButton("Keep mine", [this] { file.ignoreDifference(); });
    connect(&file, &DocumentFile::diskChecked, notice, [this, notice](bool differs) {
        notice->say(!differs
                        ? QString()
                        : file.displayName() + " has changed on disk." +
                              (document.isModified() ? " Reloading replaces what is here; Undo brings it back." : ""));
    });
    return notice;
}

Notice* Workspace::makeLayoutNotice() {
    auto* notice = new Notice;
    notice->addProgress([this] { return layout.progress(); });
    notice->addButton("Cancel", [this] { layout.cancel(); });
    // A small machine is done before the strip could be read, and the canvas should not twitch.
    auto* delay = new QTimer(notice);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, notice, [this, notice] { notice->say(layout.isRunning() ? "Laying out…" : ""); });
    connect(&layout, &LayoutJob::runningChanged, notice, [notice, delay] {
        notice->say({});
        delay->start(std::chrono::milliseconds(150));
    });
    return notice;
}

bool Workspace::settle() {
    input.cancel();
    if (!input.bench().typing.finish()) {
        input.bench().typing.setFocus();
        return false;
    }
    // A field hands over its text when it loses the focus.
    if (QWidget* field = QApplication::focusWidget(); field != nullptr && field != &view && field != &outline) {
        const QPointer<QWidget> kept = field;
        view.setFocus();
        if (kept != nullptr && kept->isVisible())
            kept->setFocus();
    }
    return true;
}

void Workspace::inspect(const QString& caption) {
    emit inspectorWanted();
    inspector.focusField(caption);
}

void Workspace::addStrip(QWidget* strip) {
    auto* column = static_cast<QVBoxLayout*>(page.layout());
    // The breadcrumb stays next to the canvas.
    column->insertWidget(column->indexOf(&view) - 1, strip);
}

void Workspace::sayRecovered() {
    recovered_->say("This unsaved work was recovered from an editor that did not close properly.");
}

} // namespace stateyard

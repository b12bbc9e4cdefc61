#include "editor/window/workspace.h"

#include "editor/canvas/breadcrumb.h"
#include "editor/window/notice.h"

#include <QApplication>
#include <QPointer>
#include <QVBoxLayout>

namespace stateyard {

Workspace::Workspace(OpenedFile opened)
    : document(std::move(opened.machine)), file(document, opened.path, std::move(opened.bytes)),
      recovered_(new Notice) {
    recovered_->addButton("OK", [this] { recovered_->say({}); });
    connect(&file, &DocumentFile::saved, recovered_, [this] { recovered_->say({}); });
    auto* column = new QVBoxLayout(&page);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* strip :
         std::initializer_list<QWidget*>{recovered_, makeDiskNotice(), makeLayoutNotice(), new Breadcrumb(document)})
        column->addWidget(strip);
    column->addWidget(&view, 1);
    page.setFocusProxy(&view);
    connect(&layout, &LayoutJob::laidOutAll, &view, &CanvasView::fit);
}

Notice* Workspace::makeDiskNotice() {
    auto* notice = new Notice;
    notice->addButton("Reload", [this, notice] {
        if (const auto failure = file.reload())
            notice->say("It could not be reloaded. " + *failure);
    });
    notice->addButton("Keep mine", [this] { file.ignoreDifference(); });
    connect(&file, &DocumentFile::diskChecked, notice, [this, notice](bool differs) {
        notice->say(
            !differs
                ? QString()
                : file.displayName() + " has changed on disk." +
                      (document.isModified() ? " Reloading replaces your unsaved edits; Undo brings them back." : ""));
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

void Workspace::sayRecovered() {
    recovered_->say("This unsaved work was recovered from an editor that did not close properly.");
}

} // namespace stateyard

#include "editor/window/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>

namespace stateyard {
namespace {

constexpr const char* machineFilter = "Machines (*.machine.json);;All files (*)";

int ask(QWidget& parent, QMessageBox::Icon picture, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(picture, "Stateyard", {}, buttons, &parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    return box.exec();
}

} // namespace

UnsavedChoice askAboutUnsaved(QWidget& parent, const QString& name) {
    const int answer = ask(parent, QMessageBox::Question, "Save the changes to " + name + "?",
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save)
        return UnsavedChoice::Save;
    return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

QString askWhatToOpen(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileName(&parent, "Open a machine", folder, machineFilter);
}

QString askWhereToSave(QWidget& parent, const QString& suggestion) {
    // As the default ending it is added before the dialog asks about overwriting, not after.
    QFileDialog dialog(&parent, "Save the machine", suggestion, machineFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("machine.json");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void showFailure(QWidget& parent, const QString& what, const QString& why) {
    ask(parent, QMessageBox::Warning, what + "\n\n" + why, QMessageBox::Ok);
}

void showControls(QWidget& parent) {
    ask(parent, QMessageBox::NoIcon,
        "Add a state: double-click open space.\n"
        "Connect: drag from a state's edge to another state, or to open space.\n"
        "Name or label: double-click it. A label reads  event [guard] / action.\n"
        "Nest: drag a state onto another.\n"
        "Resize: select a state and drag a corner.\n"
        "Shape an arrow: drag its label.\n"
        "Select several: drag on open space, or Shift-click.\n"
        "Scroll: the wheel, the middle button, or Space and drag.\n"
        "Zoom: Ctrl and the wheel.",
        QMessageBox::Ok);
}

} // namespace stateyard

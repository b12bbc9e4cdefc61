#include "editor/window/dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace stateyard {
namespace {

constexpr const char* importFilters = "SCXML (*.scxml *.xml);;XState JSON (*.json);;All files (*)";

int ask(QWidget& parent, QMessageBox::Icon picture, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(picture, "Stateyard", {}, buttons, &parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    return box.exec();
}

QString askForFileToWrite(QWidget& parent, const QString& title, const QString& format, const QString& ending,
                          const QString& suggestion) {
    QString chosen =
        QFileDialog::getSaveFileName(&parent, title, suggestion, format + " (*" + ending + ");;All files (*)");
    // Of ".machine.json", the last part is enough, and the first is not written twice.
    const qsizetype lastDot = ending.lastIndexOf('.');
    if (chosen.isEmpty() || chosen.endsWith(ending.mid(lastDot), Qt::CaseInsensitive))
        return chosen;
    // The dialog has asked about overwriting only the name as it was typed.
    chosen += chosen.endsWith(ending.left(lastDot)) ? ending.mid(lastDot) : ending;
    const bool mayWrite = !QFileInfo::exists(chosen) ||
                          askToProceed(parent, QFileInfo(chosen).fileName() + " already exists. Replace it?");
    return mayWrite ? chosen : QString();
}

} // namespace

UnsavedChoice askAboutUnsaved(QWidget& parent, const QString& name) {
    const int answer = ask(parent, QMessageBox::Question, "Save the changes to " + name + "?",
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save)
        return UnsavedChoice::Save;
    return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

bool askToProceed(QWidget& parent, const QString& question) {
    return ask(parent, QMessageBox::Warning, question, QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes;
}

QStringList askWhatToOpen(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileNames(&parent, "Open machines", folder,
                                         QString("Machines (*.json *.scxml);;Stateyard machines (*.machine.json);;") +
                                             importFilters);
}

QStringList askWhatToImport(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileNames(&parent, "Import machines", folder,
                                         QString("SCXML and XState JSON (*.scxml *.xml *.json);;") + importFilters);
}

QString askWhereToSave(QWidget& parent, const QString& suggestion) {
    return askForFileToWrite(parent, "Save the machine", "Machines", ".machine.json", suggestion);
}

QString askWhereToExport(QWidget& parent, const QString& format, const QString& ending, const QString& suggestion) {
    return askForFileToWrite(parent, "Export as " + format, format, ending, suggestion);
}

QString askForPicture(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileName(&parent, "Choose a picture", folder, "Pictures (*.svg *.png);;All files (*)");
}

void showFailure(QWidget& parent, const QString& what, const QString& why) {
    ask(parent, QMessageBox::Warning, what + "\n\n" + why, QMessageBox::Ok);
}

void showAbout(QWidget& parent) {
    ask(parent, QMessageBox::NoIcon,
        "Stateyard " + QCoreApplication::applicationVersion() + "\n\nFree software under the MIT licence. It uses Qt " +
            qVersion() + " under the LGPL 3; the manual's Licences page has the other libraries.",
        QMessageBox::Ok);
}

void showControls(QWidget& parent) {
    ask(parent, QMessageBox::NoIcon,
        "Add a state: double-click open space, or press S. C adds a child.\n"
        "Connect: drag from a state's edge to a state or to open space, or press T.\n"
        "Name or label: double-click it, or press Enter. A label reads  event [guard] / action.\n"
        "Nest: drag a state onto another. Resize: drag a corner.\n"
        "Shape an arrow: drag its label or its line. Double-click a bend to remove it.\n"
        "Reconnect: select the arrow and drag an end.\n"
        "Select: drag on open space, Shift-click, or Ctrl and the arrow keys.\n"
        "Scroll: the wheel, the middle button, or Space and drag. Zoom: Ctrl and the wheel.\n"
        "While running: click a green label to take its transition, and drag on the timeline to go back.\n\n"
        "Ctrl+K lists every command with its keys.",
        QMessageBox::Ok);
}

} // namespace stateyard

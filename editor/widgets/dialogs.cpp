#include "editor/widgets/dialogs.h"

#include "editor/style/theme.h"
#include "editor/widgets/widgets.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QMessageBox>
#include <QTreeWidget>

namespace stateyard::widgets {
namespace {

constexpr const char* importFilters =
    "SCXML (*.scxml *.xml);;XState JSON (*.json);;Mermaid and Markdown (*.mmd *.mermaid *.md);;PlantUML (*.puml "
    "*.plantuml *.pu);;"
    "Unity Animator controllers (*.controller);;Godot scenes and resources (*.tscn *.tres);;All files (*)";

int ask(QWidget& parent, QMessageBox::Icon picture, const QString& text, QMessageBox::StandardButtons buttons) {
    QMessageBox box(picture, "Stateyard", {}, buttons, &parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    // Enter must never lose work.
    box.setDefaultButton(buttons.testFlag(QMessageBox::Save) ? QMessageBox::Save : QMessageBox::Cancel);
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

bool confirm(QWidget& parent, const QString& question) {
    return ask(parent, QMessageBox::Warning, question, QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes;
}

QStringList askWhatToOpen(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileNames(&parent, "Open machines", folder,
                                         QString("Machines (*.json *.scxml *.mmd *.puml *.plantuml *.controller "
                                                 "*.tscn);;Stateyard machines (*.machine.json);;") +
                                             importFilters);
}

QStringList askWhatToImport(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileNames(&parent, "Import machines", folder,
                                         QString("Files of other tools (*.scxml *.xml *.json *.mmd *.mermaid *.md "
                                                 "*.puml *.plantuml *.pu *.controller *.tscn *.tres);;") +
                                             importFilters);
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
    const bool mayWrite =
        !QFileInfo::exists(chosen) || confirm(parent, QFileInfo(chosen).fileName() + " already exists. Replace it?");
    return mayWrite ? chosen : QString();
}

QString askForPicture(QWidget& parent, const QString& folder) {
    return QFileDialog::getOpenFileName(&parent, "Choose a picture", folder, "Pictures (*.svg *.png);;All files (*)");
}

QString askForMachine(QWidget& parent, const QString& title, const QString& folder) {
    return QFileDialog::getOpenFileName(&parent, title, folder, "Stateyard machines (*.machine.json)");
}

QString askForFolder(QWidget& parent, const QString& folder) {
    return QFileDialog::getExistingDirectory(&parent, "Open a folder as a project", folder);
}

bool confirmChanges(QWidget& parent, const QString& question,
                    const std::vector<std::pair<QString, QStringList>>& files) {
    QDialog dialog(&parent);
    dialog.setWindowTitle("Files that will change");
    auto* list = new QTreeWidget;
    list->setAccessibleName("Files that will change");
    list->setHeaderHidden(true);
    list->setSelectionMode(QTreeWidget::NoSelection);
    for (const auto& [file, lines] : files) {
        auto* row = new QTreeWidgetItem(list, {file});
        row->setFont(0, style::textFont(13, QFont::DemiBold));
        for (const QString& line : lines)
            (new QTreeWidgetItem(row, {line}))->setFont(0, style::codeFont(12));
    }
    list->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* update = buttons->addButton("Update and save", QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.setLayout(makeColumn({makeLabel(question), {list, 1}, buttons}, 10, {16, 16, 16, 12}));
    dialog.resize(640, 400);
    update->setDefault(true);
    update->setFocus();
    return dialog.exec() == QDialog::Accepted;
}

void showError(QWidget& parent, const QString& what, const QString& why) {
    ask(parent, QMessageBox::Warning, what + "\n\n" + why, QMessageBox::Ok);
}

void showAbout(QWidget& parent) {
    ask(parent, QMessageBox::NoIcon,
        "Stateyard " + QCoreApplication::applicationVersion() + "\n\nFree software under the MIT licence. It uses Qt " +
            qVersion() + " under the LGPL 3; the manual's Licences page has the other libraries.",
        QMessageBox::Ok);
}

void showControls(QWidget& parent) {
    constexpr auto controls = std::to_array<std::pair<const char*, const char*>>({
        {"Add a state", "Double-click empty space, or press S. C adds a child."},
        {"Connect", "Drag from a state's edge to a state or to empty space, or press T."},
        {"Name or label", "Double-click it, or press Enter. A label reads: event [guard] / action"},
        {"Nest", "Drag a state onto another."},
        {"Use a machine", "Drag it from the Project panel, or press M. Double-click the use to go inside."},
        {"Wire two objects", "Drag from one port to another, or press W."},
        {"Explain", "L gives the selection a caption. Shift+N adds a sticky note, and Shift+F a frame."},
        {"Resize", "Drag a corner."},
        {"Shape an arrow", "Drag its label or its line. Double-click a bend to remove it."},
        {"Reconnect", "Select the arrow and drag an end."},
        {"Select", "Drag on empty space, Shift-click, or Ctrl and the arrow keys."},
        {"Scroll", "The wheel, the middle button, or Space and drag."},
        {"Zoom", "Ctrl and the wheel."},
        {"While running", "Click a green label to take that transition. Drag on the timeline to go back."},
        {"Change the panels", "Alt+1 is for drawing, Alt+2 for playing and tuning, and Alt+3 for checking."},
        {"Other commands", "Ctrl+K lists every command with its keys."},
    });
    QDialog dialog(&parent);
    dialog.setWindowTitle("Controls");
    auto* table = new QFormLayout(&dialog);
    table->setContentsMargins(24, 20, 24, 16);
    table->setHorizontalSpacing(20);
    table->setVerticalSpacing(9);
    for (const auto& [task, how] : controls) {
        QLabel* name = makeLabel(task, "group");
        name->setWordWrap(false);
        table->addRow(name, new QLabel(how));
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    table->addRow(buttons);
    dialog.exec();
}

} // namespace stateyard::widgets

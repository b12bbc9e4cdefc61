#include "editor/workspace/use_dialogs.h"

#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/simulate/scenario_suite.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/use_commands.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"

#include <QDir>
#include <QDropEvent>
#include <QMimeData>

namespace stateyard::workspace {
namespace {

using Choices = std::vector<widgets::QuickPick::Choice>;

constexpr const char* machineMimeType = "application/x-stateyard-machine";

// A use is written as a path from the machine's own file, so it must have one first.
std::optional<std::string> wayTo(DocumentTab& tab, const QString& path) {
    if (!storage::wayFrom(tab.document.folder(), path) && tab.file.path().isEmpty() && !storage::isBuiltIn(path) &&
        !tab.save())
        return std::nullopt;
    auto way = storage::wayFrom(tab.document.folder(), path);
    if (!way)
        tab.document.showMessage(
            "A used machine must be on the same drive as this one. To use a sample, save a copy of it first.");
    return way;
}

void useMachine(DocumentTab& tab, const QString& path, StateHandle parent, Point centre) {
    const auto file = tab.commitInput() ? wayTo(tab, path) : std::nullopt;
    if (!file || !tab.document.machine().states.has(parent))
        return;
    Machine trial;
    const StateHandle use = trial.addState(rootState, {.name = "Trial", .use = Use{*file}});
    tab.document.readUsedFiles(trial);
    const std::vector<const UsedFile*> files = trial.allUsedFiles();
    // Deeper in, only a cycle is this machine's concern.
    const auto refused = std::ranges::find_if(files, [&](const UsedFile* one) {
        return !one->machine &&
               (one == files.front() || storage::pathIn(tab.document.folder(), one->path) == tab.file.sourcePath());
    });
    if (refused != files.end())
        return widgets::showError(tab.page, QFileInfo(path).fileName() + " cannot be used here.",
                                  capitalised(toQt((*refused)->error)));
    document::addUse(tab.document, parent, centre, *file, *trial.usedBy(use));
    tab.view.setFocus();
}

class MachineDrop final : public QObject {
public:
    explicit MachineDrop(DocumentTab& tab) : QObject(&tab.page), tab_(tab) {
        tab.page.setAcceptDrops(true);
        tab.page.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::DragLeave)
            tab_.view.editOverlay().dropTarget = tab_.view.editOverlay().newStateOutline = std::nullopt;
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
            return false;
        auto& drop = *static_cast<QDropEvent*>(event);
        if (!drop.mimeData()->hasFormat(machineMimeType))
            return false;
        drop.acceptProposedAction();
        const Point point = tab_.view.toCanvas(tab_.view.viewport()->mapFrom(&tab_.page, drop.position().toPoint()));
        const StateHandle parent = parentAt(point);
        const bool isOver = event->type() == QEvent::Drop;
        canvas::Overlay& overlay = tab_.view.editOverlay();
        overlay.dropTarget = isOver || parent == rootState ? std::nullopt : tab_.document.boxOf(parent);
        overlay.newStateOutline = isOver ? std::nullopt : std::optional(Box::around(point, {160, 60}));
        // Later, so that no dialog comes up in the middle of the drag.
        if (isOver)
            QTimer::singleShot(0, this,
                               [this, path = QString::fromUtf8(drop.mimeData()->data(machineMimeType)), parent, point] {
                                   useMachine(tab_, path, parent, point);
                               });
        return true;
    }

private:
    StateHandle parentAt(Point point) const {
        const StateHandle handle = canvas::stateAt(tab_.document, point);
        const State& state = tab_.document.machine()[handle];
        const bool takesIt =
            state.canHoldStates() && !state.collapsed && (!state.children.empty() || state.kind == StateKind::Parallel);
        return takesIt || handle == tab_.document.top() ? handle : state.parent;
    }

    DocumentTab& tab_;
};

void extractInto(DocumentTab& tab, const QString& name, const QString& file) {
    const edit::MachineExtraction plan = document::planExtraction(tab.document, name.toStdString(), file.toStdString());
    const std::string text = format::writeMachine(document::extractedMachine(tab.document, plan));
    if (const auto failure = storage::writeFileAtomically(QDir(tab.document.folder()).filePath(file), text))
        return widgets::showError(tab.page, file + " could not be saved.", *failure);
    document::extractMachine(tab.document, plan);
    tab.document.showMessage("Saved " + file + ". Undo brings the states back here, and leaves that file.");
}

} // namespace

QMimeData* mimeDataOfMachine(const QString& path) {
    auto* data = new QMimeData;
    data->setData(machineMimeType, path.toUtf8());
    return data;
}

void acceptDroppedMachines(DocumentTab& tab) {
    new MachineDrop(tab);
}

void chooseMachineToUse(DocumentTab& tab, const QStringList& paths, StateHandle parent, Point centre) {
    Choices all;
    for (const QString& path : paths) {
        if (path != tab.file.sourcePath())
            all.push_back({toQt(exchange::baseNameOf(QFileInfo(path).filesystemFilePath())),
                           toQt(storage::wayFrom(tab.document.folder(), path).value_or("")),
                           [&tab, path, parent, centre] { useMachine(tab, path, parent, centre); }});
    }
    all.push_back(
        {"Another file…", {}, [&tab, parent, centre] {
             const QString folder = storage::isBuiltIn(tab.document.folder()) ? QString() : tab.document.folder();
             if (const QString path = widgets::askForMachine(tab.page, "Use a machine", folder); !path.isEmpty())
                 useMachine(tab, path, parent, centre);
         }});
    new widgets::QuickPick(tab.view, "Choose a machine to use", {}, widgets::bestMatchesAmong(std::move(all)));
}

void chooseWire(DocumentTab& tab, StateHandle object) {
    const std::vector<document::Port> own = tab.document.textLayout().headingBlock(object, 0).ports;
    const std::vector<document::Port> ports = document::allPorts(tab.document);
    Choices all;
    for (const document::Port& one : own) {
        for (const document::Port& other : ports) {
            const std::string& from = (one.isOutput ? one : other).event;
            const std::string& to = (one.isOutput ? other : one).event;
            if (one.isOutput != other.isOutput && (one.isOutput || std::ranges::count(own, other) == 0))
                all.push_back({toQt(from) + " → " + toQt(to), {}, [&tab, from, to] {
                                   document::addWire(tab.document, from, to);
                               }});
        }
    }
    if (all.empty())
        return tab.document.showMessage(
            "A wire needs an object that emits an event, and one that listens for an event.");
    new widgets::QuickPick(tab.view, "Choose the two ends of the wire", {}, widgets::bestMatchesAmong(std::move(all)));
}

void locateUsedFile(DocumentTab& tab, const std::string& written) {
    const QString folder = storage::isBuiltIn(tab.document.folder()) ? QString() : tab.document.folder();
    const QString path = widgets::askForMachine(tab.page, "Locate " + toQt(written), folder);
    if (const auto file = path.isEmpty() ? std::nullopt : wayTo(tab, path))
        document::replaceUsedFile(tab.document, written, *file);
}

Expected<QString, std::string> newMachineFileName(const QString& folder, const QString& typed) {
    auto name = storage::fileNameFor(typed, simulate::machineEnding);
    if (name && QDir(folder).exists(*name))
        return name->toStdString() + " already exists. Type another name.";
    return name;
}

void makeMachineOfSelection(DocumentTab& tab) {
    document::Document& document = tab.document;
    if (!document.requireNoErrors())
        return;
    const edit::MachineExtraction plan = document::planExtraction(document, "Part", "part.machine.json");
    if (const auto refusal = edit::whyNotExtract(document.machine(), plan))
        return widgets::showError(tab.page, "These states cannot become a machine of their own.", toQt(*refusal));
    // The new file goes beside this one.
    if (tab.file.path().isEmpty() && !tab.save())
        return;
    const auto choices = [&tab](const QString& typed) -> Choices {
        const auto file = newMachineFileName(tab.document.folder(), typed.toLower());
        if (!file)
            return {{toQt(file.error()), {}}};
        return {
            {"Make " + *file, "beside this machine", [&tab, typed, file = *file] { extractInto(tab, typed, file); }}};
    };
    const QString name = plan.states.size() == 1 ? toQt(document.machine()[plan.states.front()].name) : QString();
    new widgets::QuickPick(tab.view, "A name for the new machine", name, choices);
}

} // namespace stateyard::workspace

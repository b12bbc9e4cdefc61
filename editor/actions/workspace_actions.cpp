#include "editor/actions/workspace_actions.h"

#include "editor/document/editing.h"
#include "editor/style/icons.h"
#include "editor/window/workspace.h"

#include <QMenu>
#include <QStatusBar>

namespace stateyard {
namespace {

constexpr int messageMilliseconds = 6000;
constexpr double zoomStep = 1.25;

class Connector {
public:
    Connector(const Actions& actions, Workspace& workspace) : actions_(actions), workspace_(workspace) {}

    void operator()(ActionId id, const std::function<void()>& effect) const {
        QObject::connect(&actions_[id], &QAction::triggered, &workspace_.input, effect);
    }

    // For actions that must see what the user has typed so far, and must not meet a drag half done.
    void settled(ActionId id, const std::function<void()>& effect) const {
        (*this)(id, [&workspace = workspace_, effect] {
            commitTyping(workspace);
            workspace.input.cancel();
            effect();
        });
    }

private:
    const Actions& actions_;
    Workspace& workspace_;
};

void connectEditing(const Connector& on, Workspace& workspace) {
    Document& document = workspace.document;
    CanvasInput& input = workspace.input;
    on(ActionId::Undo, [&] { document.history().undo(); });
    on(ActionId::Redo, [&] { document.history().redo(); });
    on.settled(ActionId::Rename, [&] { input.typeOnSelection(); });
    on.settled(ActionId::Delete, [&] { deleteSelection(document); });
    on.settled(ActionId::MakeInitial, [&] { makeInitial(document, document.selectedStates().front()); });
    on.settled(ActionId::AddReaction, [&] { input.insertReaction(); });
    on.settled(ActionId::SelectAll, [&] {
        const std::vector<StateHandle> states = document.machine().subtree();
        document.select({states.begin() + 1, states.end()});
    });
    const std::initializer_list<std::pair<ActionId, StateKind>> kinds{
        {ActionId::AddState, StateKind::Plain},     {ActionId::AddParallel, StateKind::Parallel},
        {ActionId::AddFinal, StateKind::Final},     {ActionId::AddChoice, StateKind::Choice},
        {ActionId::AddHistory, StateKind::History}, {ActionId::AddDeepHistory, StateKind::DeepHistory}};
    for (const auto& entry : kinds)
        on.settled(entry.first, [&input, kind = entry.second] { input.insertState(kind); });
}

void connectRunning(const Connector& on, Workspace& workspace, QStatusBar& status) {
    Playback& playback = workspace.playback;
    const auto showWhyNot = [&document = workspace.document, &status] {
        status.showMessage("The machine cannot run until its errors are mended.", messageMilliseconds);
        document.reveal(Place(document.compilation().problems.front().place));
    };
    on.settled(ActionId::Run, [&playback, showWhyNot] {
        if (playback.mode() == Playback::Mode::Running)
            playback.pause();
        else if (!playback.run())
            showWhyNot();
    });
    on.settled(ActionId::Step, [&playback, showWhyNot] {
        if (!playback.step())
            showWhyNot();
    });
    on.settled(ActionId::Reset, [&] { playback.reset(); });
    on(ActionId::Stop, [&] { playback.stop(); });
    QObject::connect(&playback, &Playback::stoppedByEdit, &status, [&status] {
        status.showMessage("The run stopped, because the machine was changed.", messageMilliseconds);
    });
}

} // namespace

void connectActions(const Actions& actions, Workspace& workspace, QStatusBar& status) {
    const Connector on(actions, workspace);
    CanvasView& view = workspace.view;
    connectEditing(on, workspace);
    connectRunning(on, workspace, status);
    on(ActionId::ZoomIn, [&] { view.zoomBy(zoomStep); });
    on(ActionId::ZoomOut, [&] { view.zoomBy(1 / zoomStep); });
    on(ActionId::ActualSize, [&] { view.zoomBy(1 / view.zoom()); });
    on(ActionId::Fit, [&] { view.fit(); });
    QObject::connect(&workspace.input, &CanvasInput::menuWanted, &view, [&actions, &view](QPoint screenPoint) {
        QMenu menu(&view);
        actions.fillContextMenu(menu);
        menu.exec(screenPoint);
    });
}

void enableActions(const Actions& actions, Workspace* workspace) {
    for (const auto& [id, action] : actions.all()) {
        const bool needsNoMachine = id == ActionId::New || id == ActionId::Open || id == ActionId::Quit ||
                                    id == ActionId::DarkTheme || id == ActionId::Controls;
        action->setEnabled(needsNoMachine || workspace != nullptr);
    }
    const Playback::Mode mode = workspace != nullptr ? workspace->playback.mode() : Playback::Mode::Stopped;
    QAction& run = actions[ActionId::Run];
    if (const QString word = mode == Playback::Mode::Running ? "Pause" : "Run"; run.iconText() != word) {
        run.setText("&" + word);
        run.setIconText(word);
        run.setIcon(icon(word.toLower()));
        run.setToolTip(word + "  (" + run.shortcut().toString(QKeySequence::NativeText) + ")");
    }
    if (workspace == nullptr)
        return;

    const QUndoStack& history = workspace->document.history();
    const Selection& selection = workspace->document.selection();
    const Machine& machine = workspace->document.machine();
    const std::vector<StateHandle> states = workspace->document.selectedStates();
    const bool oneState = selection.size() == 1 && states.size() == 1;
    actions[ActionId::Undo].setEnabled(history.canUndo());
    actions[ActionId::Undo].setText("&Undo " + history.undoText().toLower());
    actions[ActionId::Redo].setEnabled(history.canRedo());
    actions[ActionId::Redo].setText("&Redo " + history.redoText().toLower());
    actions[ActionId::Rename].setEnabled(selection.size() == 1 &&
                                         !std::holds_alternative<DeclarationRef>(selection.front()));
    actions[ActionId::Delete].setEnabled(!selection.empty() && selection != Selection{rootState});
    actions[ActionId::MakeInitial].setEnabled(oneState &&
                                              machine[machine[states.front()].parent].kind != StateKind::Parallel);
    actions[ActionId::AddReaction].setEnabled(oneState || selection == Selection{rootState});
    actions[ActionId::Reset].setEnabled(mode != Playback::Mode::Stopped);
    actions[ActionId::Stop].setEnabled(mode != Playback::Mode::Stopped);
}

void commitTyping(Workspace& workspace) {
    workspace.view.setFocus();
}

} // namespace stateyard

#include "editor/actions/actions.h"

#include "editor/style/icons.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace stateyard {
namespace {

struct ActionWords {
    ActionId id;
    const char* text;
    const char* keys = "";
    const char* icon = nullptr;
    const char* onToolbar = nullptr; // without it the toolbar shows the icon alone
};

using enum ActionId;

constexpr auto actionTable = std::to_array<ActionWords>({
    {New, "&New", "Ctrl+N", "new"},
    {Open, "&Open…", "Ctrl+O", "open"},
    {Save, "&Save", "Ctrl+S", "save"},
    {SaveAs, "Save &as…", "Ctrl+Shift+S"},
    {Close, "&Close", "Ctrl+W"},
    {Quit, "&Quit", "Ctrl+Q"},
    {Undo, "&Undo", "Ctrl+Z", "undo"},
    {Redo, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"},
    {Rename, "&Edit name or label", "F2"},
    {Delete, "&Delete", "Del; Backspace", "delete"},
    {SelectAll, "Select &all", "Ctrl+A"},
    {MakeInitial, "Make &initial", "Ctrl+I"},
    {AddState, "Add &state", "", "state", "State"},
    {AddParallel, "Add &parallel state", "", "parallel", "Parallel"},
    {AddFinal, "Add &final state", "", "final", "Final"},
    {AddChoice, "Add &choice", "", "choice", "Choice"},
    {AddHistory, "Add &history", "", "history", "History"},
    {AddDeepHistory, "Add deep histor&y", "", "deep-history"},
    {AddReaction, "Add &transition without a target", "", "transition"},
    {ZoomIn, "Zoom &in", "Ctrl++; Ctrl+="},
    {ZoomOut, "Zoom &out", "Ctrl+-"},
    {ActualSize, "&Actual size", "Ctrl+1"},
    {Fit, "&Fit to window", "Ctrl+0", "fit"},
    {DarkTheme, "&Dark theme"},
    {Run, "&Run", "F5", "run", "Run"},
    {Step, "&Step", "F10", "step", "Step"},
    {Reset, "R&eset", "Ctrl+Shift+F5", "reset", "Reset"},
    {Stop, "S&top", "Shift+F5", "stop", "Stop"},
    {Controls, "&Mouse and keys", "F1"},
});

} // namespace

Actions::Actions(QMainWindow& window) {
    for (const ActionWords& words : actionTable) {
        QAction* action = actions_[words.id] = new QAction(QString::fromUtf8(words.text), &window);
        if (*words.keys != '\0') {
            action->setShortcuts(QKeySequence::listFromString(words.keys));
            action->setToolTip(action->toolTip() + "  (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        }
        if (words.icon != nullptr)
            action->setIcon(icon(words.icon));
        action->setIconText(words.onToolbar);
        action->setPriority(words.onToolbar != nullptr ? QAction::NormalPriority : QAction::LowPriority);
    }
    (*this)[DarkTheme].setCheckable(true);

    QMenuBar& menus = *window.menuBar();
    fill(*menus.addMenu("&File"), {{New, Open}, {Save, SaveAs}, {Close, Quit}});
    fill(*menus.addMenu("&Edit"), {{Undo, Redo}, {Rename, MakeInitial, Delete}, {SelectAll}});
    fill(*menus.addMenu("&Add"),
         {{AddState, AddParallel, AddFinal, AddChoice, AddHistory, AddDeepHistory}, {AddReaction}});
    fill(*menus.addMenu("&View"), {{ZoomIn, ZoomOut, ActualSize, Fit}, {DarkTheme}});
    fill(*menus.addMenu("&Run"), {{Run, Step, Reset, Stop}});
    fill(*menus.addMenu("&Help"), {{Controls}});

    QToolBar& toolbar = *window.addToolBar("Toolbar");
    toolbar.setMovable(false);
    toolbar.setIconSize({18, 18});
    toolbar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fill(toolbar, {{New, Open, Save},
                   {Undo, Redo},
                   {AddState, AddParallel, AddFinal, AddChoice, AddHistory},
                   {Fit},
                   {Run, Step, Reset, Stop}});
    toolbar.widgetForAction(actions_.at(Run))->setObjectName("run");
    toolbar.widgetForAction(actions_.at(Run))->setMinimumWidth(82);
}

void Actions::fillContextMenu(QMenu& menu) const {
    fill(menu,
         {{Rename, MakeInitial, AddReaction},
          {AddState, AddParallel, AddFinal, AddChoice, AddHistory, AddDeepHistory},
          {Delete}},
         true);
}

void Actions::fill(QWidget& holder, Groups groups, bool enabledOnly) const {
    for (const auto& group : groups) {
        if (!holder.actions().empty()) {
            auto* separator = new QAction(&holder);
            separator->setSeparator(true);
            holder.addAction(separator);
        }
        for (const ActionId id : group) {
            if (!enabledOnly || actions_.at(id)->isEnabled())
                holder.addAction(actions_.at(id));
        }
    }
}

} // namespace stateyard

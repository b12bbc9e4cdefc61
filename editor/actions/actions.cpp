#include "editor/actions/actions.h"

#include "editor/style/icons.h"
#include "editor/widgets/layouts.h"
#include "editor/widgets/menu_keys.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace stateyard::actions {
namespace {

struct ActionInfo {
    ActionId id;
    const char* text;
    const char* keys = "";
    const char* icon = nullptr;
    const char* onToolbar = nullptr; // without it the toolbar shows the icon alone
};

using enum ActionId;

constexpr auto actionTable = std::to_array<ActionInfo>({
    {New, "&New", "Ctrl+N", "new"},
    {Open, "&Open…", "Ctrl+O", "open"},
    {OpenFolder, "Open a &folder…", "Ctrl+Shift+O", "folder"},
    {Save, "&Save", "Ctrl+S", "save"},
    {SaveAs, "Save &as…", "Ctrl+Shift+S"},
    {SaveAll, "Save a&ll", "Ctrl+Alt+S"},
    {RenameFile, "Rena&me the file…"},
    {Import, "&Import…", "Ctrl+I"},
    {ImportReport, "Show the import repor&t"},
    {Export, "&Export…", "Ctrl+E"},
    {CompareWithSaved, "Compare with the save&d file"},
    {CompareWithCommit, "Compare wit&h a commit…"},
    {CompareWithFile, "Compare &with another file…"},
    {SettleConflicts, "Settle mer&ge conflicts…"},
    {Close, "&Close", "Ctrl+W"},
    {Quit, "&Quit", "Ctrl+Q"},
    {NextTab, "&Next tab", "Ctrl+Tab; Ctrl+PgDown"},
    {PreviousTab, "Pre&vious tab", "Ctrl+Shift+Tab; Ctrl+PgUp"},
    {Undo, "&Undo", "Ctrl+Z", "undo"},
    {Redo, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"},
    {Cut, "Cu&t", "Ctrl+X", "cut"},
    {Copy, "&Copy", "Ctrl+C", "copy"},
    {CopyPicture, "Copy as picture", "Ctrl+Shift+C", "picture"},
    {Paste, "&Paste", "Ctrl+V", "paste"},
    {Duplicate, "Dup&licate", "Ctrl+D"},
    {Delete, "&Delete", "Del; Backspace", "delete"},
    {SelectAll, "Select &all", "Ctrl+A"},
    {SelectParent, "Select the parent", "U"},
    {Find, "&Find…", "Ctrl+F", "find"},
    {FindInProject, "Find in all &machines…", "Ctrl+Shift+F"},
    {Commands, "C&ommands…", "Ctrl+K; Ctrl+Shift+P", "commands"},
    {Rename, "&Edit name or label", "F2"},
    {RenameEvent, "Rename the event e&verywhere…", "Shift+F2"},
    {EditCaption, "Edit caption", "L"},
    {EditNote, "Edit &note", "N"},
    {EditProperties, "Go to the inspector", "E"},
    {BackToCanvas, "Go to the canvas", "F6"},
    {GoToPanel, "Go to a panel…", "Shift+F6"},
    {MakeInitial, "Make &initial", "I"},
    {RaisePriority, "Rai&se priority", "[", "up"},
    {LowerPriority, "Lower priority", "]", "down"},
    {AddState, "Add &state", "S", "state", "State"},
    {AddChild, "Add ch&ild state", "C"},
    {AddParallel, "Add &parallel state", "P", "parallel", "Parallel"},
    {AddFinal, "Add &final state", "F", "final", "Final"},
    {AddChoice, "Add &choice", "D", "choice", "Choice"},
    {AddHistory, "Add &history", "H", "history"},
    {AddDeepHistory, "Add deep histor&y", "Shift+H", "deep-history"},
    {AddTransition, "Add &transition to…", "T", "transition"},
    {AddTargetless, "Add transition &without a target", "Shift+T"},
    {UseMachine, "Use &a machine…", "M", "use"},
    {AddWire, "Add wi&re…", "W", "wire"},
    {AddNote, "Add stic&ky note", "Shift+N", "note"},
    {AddFrame, "Add frame", "Shift+F", "frame"},
    {AddVariable, "Add &variable", "V", "variable"},
    {AddEnum, "Add enu&m", "", "enum"},
    {AddEvent, "Add &event", "", "event"},
    {AddFunction, "Add f&unction", "", "function"},
    {AddInvariant, "Add i&nvariant", "", "invariant"},
    {AddPicture, "Add &picture to the stage…", "", "picture"},
    {AddRectangle, "Add &rectangle to the stage", "", "rectangle"},
    {AddEllipse, "Add &ellipse to the stage", "", "ellipse"},
    {AddText, "Add &text to the stage", "", "text"},
    {AddButton, "Add &button to the stage", "", "button"},
    {AddUsedStage, "Add a used &machine to the stage", "", "machine"},
    {LayOutAll, "&Lay out all", "Ctrl+L", "layout", "Lay out"},
    {LayOutSelection, "Lay out the &selection", "Ctrl+Shift+L"},
    {Straighten, "&Route automatically", "R"},
    {Group, "&Group", "Ctrl+G", "group"},
    {Ungroup, "&Ungroup", "Ctrl+Shift+G"},
    {MakeMachine, "&Make a machine of this…", "Ctrl+M"},
    {PasteContents, "&Paste its contents here", "Ctrl+Shift+M"},
    {AlignLeft, "Align &left", "", "align-left"},
    {AlignCentre, "Align &centre", "", "align-centre"},
    {AlignRight, "Align &right", "", "align-right"},
    {AlignTop, "Align &top", "", "align-top"},
    {AlignMiddle, "Align &middle", "", "align-middle"},
    {AlignBottom, "Align &bottom", "", "align-bottom"},
    {DistributeAcross, "Distribute &across", "", "distribute-across"},
    {DistributeDown, "Distribute &down", "", "distribute-down"},
    {NoColour, "&No colour"},
    {ZoomIn, "Zoom &in", "Ctrl++; Ctrl+="},
    {ZoomOut, "Zoom &out", "Ctrl+-"},
    {ActualSize, "&Actual size", "Ctrl+1"},
    {Fit, "&Fit to window", "Ctrl+0", "fit"},
    {Collapse, "&Collapse or expand", "X", "collapse"},
    {DrillIn, "D&rill in", "Alt+Down"},
    {DrillOut, "Drill ou&t", "Alt+Up"},
    {DrawLayout, "Dra&w layout", "Alt+1", "draw", "Draw"},
    {PlayLayout, "P&lay layout", "Alt+2", "stage", "Play"},
    {CheckLayout, "Chec&k layout", "Alt+3", "invariant", "Check"},
    {FollowActive, "Follow the active &state"},
    {ShowMinimap, "&Minimap"},
    {DarkTheme, "&Dark theme"},
    {ResetPanels, "&Reset this layout"},
    {Run, "&Run", "F5", "run", "Run"},
    {Step, "&Step", "F10", "step", "Step"},
    {Microstep, "Step a &microstep", "F11", "microstep"},
    {StepBack, "Step &back", "F7", "back"},
    {MicrostepBack, "Step back a m&icrostep", "Shift+F7", "microstep-back"},
    {ToStart, "Go to the st&art", "Ctrl+F7", "to-start"},
    {ToEnd, "Go to the en&d", "Ctrl+F10", "to-end"},
    {Replay, "Re&play", "Ctrl+F5", "replay"},
    {RunAlone, "Run a&lone, without its world or holder"},
    {Tune, "T&une constants, durations and weights", "Ctrl+U", "tuning"},
    {NextTimer, "&Jump to the next timer", "F8", "timer"},
    {Breakpoint, "Set or remove a brea&kpoint", "F9", "breakpoint"},
    {ClearBreakpoints, "Remove a&ll breakpoints", "Ctrl+Shift+F9"},
    {SaveScenario, "Sa&ve the run as a scenario…", "Ctrl+R", "scenario"},
    {PasteScenario, "Replay a copied scenar&io", "Ctrl+Shift+V"},
    {RunScenarios, "Run the s&cenarios", "Ctrl+T"},
    {Reset, "R&eset", "Ctrl+Shift+F5", "reset", "Reset"},
    {Stop, "S&top", "Shift+F5", "stop", "Stop"},
    {Attach, "&Attach to a game…", "F12", "link"},
    {Apply, "Appl&y to the game", "Ctrl+F12"},
    {Detach, "&Detach from the game", "Shift+F12"},
    {Check, "&Check for soft-locks and other errors", "F4", "invariant", "Check"},
    {ShowQuickFixes, "&Quick fix…", "Ctrl+."},
    {PathHere, "How do I &get here?", "G"},
    {AllPathsHere, "&All the shortest paths here", "Shift+G"},
    {Hint, "&Hint: the path here from the current moment", "Ctrl+H"},
    {HowLikely, "How &likely is this?", "O"},
    {SavesFromCommit, "Check &saved games from the last commit"},
    {SavesFromFile, "Check saved games from an &older file…"},
    {WriteCover, "&Write scenarios that cover every transition"},
    {CheckAll, "Check all &machines", "Shift+F4"},
    {TestAll, "Test all machines", "Ctrl+Shift+T"},
    {Manual, "&Manual", "F1"},
    {Controls, "Mouse and &keys", "Shift+F1"},
    {About, "&About Stateyard"},
});

bool isPlainKey(const QKeySequence& keys) {
    const Qt::Key key = keys[0].key();
    return !keys[0].keyboardModifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) &&
           (key < Qt::Key_F1 || key > Qt::Key_F35 || key == Qt::Key_F2);
}

} // namespace

Actions::Actions(QMainWindow& window) {
    for (const ActionInfo& info : actionTable) {
        QAction* action = actions_[info.id] = new QAction(QString::fromUtf8(info.text), &window);
        if (*info.keys != '\0') {
            action->setShortcuts(QKeySequence::listFromString(info.keys));
            action->setShortcutContext(isPlainKey(action->shortcut()) ? Qt::WidgetShortcut : Qt::WindowShortcut);
            action->setToolTip(action->toolTip() + "  (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        }
        if (info.icon != nullptr)
            action->setIcon(style::icon(info.icon));
        action->setIconText(info.onToolbar);
        action->setPriority(info.onToolbar != nullptr ? QAction::NormalPriority : QAction::LowPriority);
    }
    for (const style::NamedColour& named : style::stateColours)
        colours_.push_back(new QAction(style::icon(named.colour), "Colour " + QString(named.name).toLower(), &window));
    (*this)[DarkTheme].setCheckable(true);
    (*this)[ShowMinimap].setCheckable(true);
    (*this)[FollowActive].setCheckable(true);
    makeMenus(window);
    addLayoutButtons(window);

    QToolBar& toolbar = *window.addToolBar("Toolbar");
    toolbar.setObjectName("toolbar");
    toolbar.setMovable(false);
    toolbar.setIconSize({18, 18});
    toolbar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fill(toolbar, {{New, Open, Save},
                   {Undo, Redo},
                   {AddState, AddParallel, AddFinal, AddChoice, AddHistory},
                   {LayOutAll, Fit},
                   {Run, StepBack, Step, Reset, Stop, Tune, Attach},
                   {Check},
                   {Commands}});
    toolbar.widgetForAction(actions_.at(Run))->setObjectName("run");
    toolbar.widgetForAction(actions_.at(Run))->setMinimumWidth(82);
}

void Actions::addLayoutButtons(QMainWindow& window) const {
    auto* group = new QActionGroup(&window);
    QWidget* row = widgets::makeWidget(widgets::makeRow({}, 2, {0, 3, 10, 0}));
    row->setObjectName("layouts");
    for (const ActionId id : {DrawLayout, PlayLayout, CheckLayout}) {
        QAction* action = group->addAction(actions_.at(id));
        action->setCheckable(true);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->text().remove('&'));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::NoFocus);
        row->layout()->addWidget(button);
    }
    window.menuBar()->setCornerWidget(row);
}

void Actions::makeMenus(QMainWindow& window) {
    QMenuBar& menus = *window.menuBar();
    widgets::giveKeysToOpenMenus(menus);
    QMenu& file = *menus.addMenu("&File");
    fill(file, {{New, Open, OpenFolder}});
    recent_ = file.addMenu("Open &recent");
    samples_ = file.addMenu("Open a sam&ple");
    fill(file, {{Save, SaveAs, SaveAll, RenameFile},
                {Import, ImportReport, Export},
                {CompareWithSaved, CompareWithCommit, CompareWithFile, SettleConflicts},
                {Close, Quit}});
    fill(*menus.addMenu("&Edit"), {{Undo, Redo},
                                   {Cut, Copy, CopyPicture, Paste, Duplicate, Delete},
                                   {Rename, RenameEvent, EditCaption, EditNote},
                                   {MakeInitial, RaisePriority, LowerPriority},
                                   {SelectAll, SelectParent, Find, FindInProject, Commands}});
    QMenu& add = *menus.addMenu("&Add");
    fill(add, {{AddState, AddChild, AddParallel, AddFinal, AddChoice, AddHistory, AddDeepHistory},
               {AddTransition, AddTargetless},
               {UseMachine, AddWire},
               {AddNote, AddFrame},
               {AddVariable, AddEnum, AddEvent, AddFunction, AddInvariant}});
    fill(*add.addMenu("To the sta&ge"), {{AddPicture, AddRectangle, AddEllipse, AddText, AddButton, AddUsedStage}});
    QMenu& arrange = *menus.addMenu("Arran&ge");
    fill(arrange, {{LayOutAll, LayOutSelection, Straighten}, {Group, Ungroup}, {MakeMachine, PasteContents}, {}});
    alignMenu_ = arrange.addMenu("&Align");
    fill(*alignMenu_, {{AlignLeft, AlignCentre, AlignRight},
                       {AlignTop, AlignMiddle, AlignBottom},
                       {DistributeAcross, DistributeDown}});
    colourMenu_ = arrange.addMenu("&Colour");
    colourMenu_->addActions({colours_.begin(), colours_.end()});
    fill(*colourMenu_, {{NoColour}});
    QMenu& view = *menus.addMenu("&View");
    fill(view, {{DrawLayout, PlayLayout, CheckLayout},
                {ZoomIn, ZoomOut, ActualSize, Fit},
                {Collapse, DrillIn, DrillOut},
                {NextTab, PreviousTab, EditProperties, GoToPanel, BackToCanvas},
                {FollowActive, ShowMinimap, DarkTheme}});
    panels_ = view.addMenu("&Panels");
    fill(view, {{ResetPanels}});
    fill(*menus.addMenu("&Run"), {{Run, RunAlone, Reset, Stop},
                                  {Tune},
                                  {Step, Microstep, NextTimer},
                                  {StepBack, MicrostepBack, ToStart, ToEnd, Replay},
                                  {Breakpoint, ClearBreakpoints},
                                  {SaveScenario, PasteScenario, RunScenarios, TestAll},
                                  {Attach, Apply, Detach}});
    fill(*menus.addMenu("&Check"), {{Check, CheckAll, ShowQuickFixes},
                                    {PathHere, AllPathsHere, Hint, HowLikely},
                                    {SavesFromCommit, SavesFromFile},
                                    {WriteCover}});
    fill(*menus.addMenu("&Help"), {{Manual, Controls}, {About}});
}

std::vector<QAction*> Actions::timelineButtons() const {
    std::vector<QAction*> buttons;
    for (const auto& group :
         Groups{{ToStart, StepBack, MicrostepBack, Microstep, Step, ToEnd}, {Replay, NextTimer, SaveScenario}}) {
        for (const ActionId id : group)
            buttons.push_back(actions_.at(id));
        buttons.push_back(nullptr);
    }
    return buttons;
}

void Actions::addPlainKeysTo(QWidget& canvas) const {
    for (const auto& [id, action] : actions_) {
        if (action->shortcutContext() == Qt::WidgetShortcut)
            canvas.addAction(action);
    }
}

void Actions::fillContextMenu(QMenu& menu) const {
    // Of the actions that need a selection, this one is enabled by any.
    if (!(*this)[SelectParent].isEnabled()) {
        fill(menu,
             {{AddState, AddParallel, AddFinal, AddChoice, AddHistory, AddDeepHistory, UseMachine},
              {AddNote, AddFrame},
              {Paste, CopyPicture},
              {LayOutAll, Fit, DrillOut}},
             true);
        return;
    }
    fill(menu,
         {{Rename, RenameEvent, EditCaption, EditNote, MakeInitial, RaisePriority, LowerPriority, Straighten,
           Breakpoint},
          {PathHere, AllPathsHere, Hint, HowLikely, ShowQuickFixes}},
         true);
    if ((*this)[NoColour].isEnabled()) {
        menu.addSeparator();
        fill(*menu.addMenu("Add"),
             {{AddTransition, AddTargetless, AddWire},
              {AddChild, AddState, AddParallel, AddFinal, AddChoice, AddHistory, AddDeepHistory, UseMachine},
              {AddNote, AddFrame}},
             true);
        menu.addMenu(colourMenu_);
    }
    if ((*this)[AlignLeft].isEnabled())
        menu.addMenu(alignMenu_);
    fill(menu,
         {{Group, Ungroup, LayOutSelection, Collapse, DrillIn},
          {MakeMachine, PasteContents},
          {Cut, Copy, CopyPicture, Paste, Duplicate, Delete}},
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

} // namespace stateyard::actions

// Lists every command of the editor once, with its text, keys and icon, and builds the menus and toolbar from them.
#pragma once

#include <QAction>

#include <map>

class QMainWindow;
class QMenu;

namespace stateyard::actions {

enum class ActionId : std::uint8_t {
    New,
    Open,
    OpenFolder,
    Save,
    SaveAs,
    SaveAll,
    RenameFile,
    Import,
    ImportReport,
    Export,
    CompareWithSaved,
    CompareWithCommit,
    CompareWithFile,
    SettleConflicts,
    Close,
    Quit,
    NextTab,
    PreviousTab,
    Undo,
    Redo,
    Cut,
    Copy,
    CopyPicture,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectParent,
    Find,
    FindInProject,
    Commands,
    Rename,
    RenameEvent,
    EditCaption,
    EditNote,
    EditProperties,
    BackToCanvas,
    GoToPanel,
    MakeInitial,
    RaisePriority,
    LowerPriority,
    AddState,
    AddChild,
    AddParallel,
    AddFinal,
    AddChoice,
    AddHistory,
    AddDeepHistory,
    AddTransition,
    AddTargetless,
    UseMachine,
    AddWire,
    AddNote,
    AddFrame,
    AddVariable,
    AddEnum,
    AddEvent,
    AddFunction,
    AddInvariant,
    AddPicture,
    AddRectangle,
    AddEllipse,
    AddText,
    AddButton,
    AddUsedStage,
    LayOutAll,
    LayOutSelection,
    Straighten,
    Group,
    Ungroup,
    MakeMachine,
    PasteContents,
    AlignLeft,
    AlignCentre,
    AlignRight,
    AlignTop,
    AlignMiddle,
    AlignBottom,
    DistributeAcross,
    DistributeDown,
    NoColour,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    Collapse,
    DrillIn,
    DrillOut,
    DrawLayout,
    PlayLayout,
    CheckLayout,
    FollowActive,
    ShowMinimap,
    DarkTheme,
    ResetPanels,
    Run,
    RunAlone,
    Tune,
    Step,
    Microstep,
    StepBack,
    MicrostepBack,
    ToStart,
    ToEnd,
    Replay,
    NextTimer,
    Breakpoint,
    ClearBreakpoints,
    SaveScenario,
    PasteScenario,
    RunScenarios,
    Reset,
    Stop,
    Attach,
    Apply,
    Detach,
    Check,
    ShowQuickFixes,
    PathHere,
    AllPathsHere,
    Hint,
    HowLikely,
    SavesFromCommit,
    SavesFromFile,
    WriteCover,
    CheckAll,
    TestAll,
    Manual,
    Controls,
    About,
};

class Actions {
public:
    // Gives the window its menus and toolbar.
    explicit Actions(QMainWindow& window);

    QAction& operator[](ActionId id) const { return *actions_.at(id); }
    // In the order of `stateColours`.
    const std::vector<QAction*>& colours() const { return colours_; }
    // The window fills these.
    QMenu& recentMenu() const { return *recent_; }
    QMenu& samplesMenu() const { return *samples_; }
    QMenu& panelsMenu() const { return *panels_; }

    // With null for a gap.
    std::vector<QAction*> timelineButtons() const;
    // Keys without Ctrl work only on the canvas, so that they never act from a panel by surprise.
    void addPlainKeysTo(QWidget& canvas) const;
    // Only what can be done now.
    void fillContextMenu(QMenu& menu) const;

private:
    using Groups = std::initializer_list<std::initializer_list<ActionId>>;

    void fill(QWidget& holder, Groups groups, bool enabledOnly = false) const;
    void makeMenus(QMainWindow& window);
    void addLayoutButtons(QMainWindow& window) const;

    std::map<ActionId, QAction*> actions_;
    std::vector<QAction*> colours_;
    QMenu* recent_ = nullptr;
    QMenu* samples_ = nullptr;
    QMenu* panels_ = nullptr;
    QMenu* colourMenu_ = nullptr;
    QMenu* alignMenu_ = nullptr;
};

} // namespace stateyard::actions

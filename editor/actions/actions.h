// Every command of the editor, once: menus, the toolbar and shortcuts all come from this list.
#pragma once

#include <QAction>

#include <map>

class QMainWindow;
class QMenu;

namespace stateyard {

enum class ActionId : std::uint8_t {
    New,
    Open,
    Save,
    SaveAs,
    Close,
    Quit,
    Undo,
    Redo,
    Rename,
    Delete,
    SelectAll,
    MakeInitial,
    AddState,
    AddParallel,
    AddFinal,
    AddChoice,
    AddHistory,
    AddDeepHistory,
    AddReaction,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    DarkTheme,
    Run,
    Step,
    Reset,
    Stop,
    Controls,
};

class Actions {
public:
    // Gives the window its menus and toolbar.
    explicit Actions(QMainWindow& window);

    QAction& operator[](ActionId id) const { return *actions_.at(id); }
    const std::map<ActionId, QAction*>& all() const { return actions_; }
    // Only what can be done now.
    void fillContextMenu(QMenu& menu) const;

private:
    using Groups = std::initializer_list<std::initializer_list<ActionId>>;

    void fill(QWidget& holder, Groups groups, bool enabledOnly = false) const;

    std::map<ActionId, QAction*> actions_;
};

} // namespace stateyard

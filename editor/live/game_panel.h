// The Game panel: pauses the attached game, and lists its instances.
#pragma once

#include "editor/live/instance_list.h"
#include "editor/live/instance_watcher.h"
#include "editor/widgets/widgets.h"

class QLineEdit;
class QTreeView;

namespace stateyard::live {

class GamePanel final : public QWidget {
    Q_OBJECT

public:
    GamePanel(GameLink& link, InstanceWatcher& watcher);

signals:
    void picked(stateyard::link::MachineNumber machine, stateyard::link::InstanceNumber instance);

private:
    void fill();
    void showStatus();

    GameLink& link_;
    InstanceWatcher& watcher_;
    InstanceList instances_;
    QLabel* name_;
    QLabel* status_;
    QToolButton* pause_;
    QToolButton* frame_;
    QLineEdit* filter_;
    QTreeView* list_;
};

} // namespace stateyard::live

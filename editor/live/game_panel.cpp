#include "editor/live/game_panel.h"

#include "editor/style/icons.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTreeView>

namespace stateyard::live {

GamePanel::GamePanel(GameLink& link, InstanceWatcher& watcher)
    : link_(link), watcher_(watcher), name_(widgets::makeLabel({}, "group")), status_(widgets::makeLabel({}, "quiet")),
      pause_(widgets::makeIconButton("pause", "Pause the game", [&watcher] { watcher.pauseOrResume(); })),
      frame_(widgets::makeIconButton("step", "Play one frame", [&watcher] { watcher.playFrame(); })),
      filter_(new QLineEdit), list_(new QTreeView) {
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    filter_->setAccessibleName("Filter instances");
    filter_->setPlaceholderText("Filter by name or state");
    list_->setAccessibleName("Instances");
    list_->setModel(&instances_);
    list_->setHeaderHidden(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);

    QToolButton* detach = widgets::makeIconButton("remove", "Detach", [&link] { link.detach(); });
    QHBoxLayout* title = widgets::makeRow({{name_, 1}, pause_, frame_, detach}, 0);
    setLayout(widgets::makeColumn({widgets::makeColumn({title, status_, filter_}, 4, {12, 0, 8, 0}), {list_, 1}}));

    const auto pick = [this](const QModelIndex& index) {
        const InstanceList::Row row = instances_.rows()[index.row()];
        emit picked(row.machine, row.instance);
    };
    connect(list_, &QTreeView::pressed, this, pick);
    connect(list_, &QTreeView::activated, this, pick);
    connect(filter_, &QLineEdit::textChanged, this, &GamePanel::fill);
    connect(&link, &GameLink::counted, this, &GamePanel::fill);
    connect(&link, &GameLink::statusChanged, this, &GamePanel::showStatus);
    connect(&watcher, &InstanceWatcher::changed, this, &GamePanel::fill);
}

void GamePanel::fill() {
    instances_.fill(link_, filter_->text());
    const auto& rows = instances_.rows();
    const auto watched = std::ranges::find(rows, watcher_.instance(), &InstanceList::Row::instance);
    // Someone who is choosing with the arrow keys keeps their place.
    if (!list_->hasFocus() || list_->selectionModel()->selectedRows().isEmpty())
        list_->selectionModel()->select(instances_.index(static_cast<int>(watched - rows.begin()), 0),
                                        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    showStatus();
}

void GamePanel::showStatus() {
    const bool isAttached = link_.status() == GameLink::Status::Attached;
    std::size_t all = 0;
    for (const auto& [number, machine] : link_.machines())
        all += machine.instances.size();
    const std::size_t listed = instances_.rows().size();
    const QString count = (listed < all ? QString("%1 of ").arg(listed) : QString()) + instancesText(all);
    name_->setText(link_.game());
    widgets::setRole(*status_, link_.error().isEmpty() && !link_.isSilent() ? "quiet" : "warning");
    if (!link_.error().isEmpty())
        status_->setText(link_.error());
    else if (link_.isSilent())
        status_->setText("The game is not answering.");
    else
        status_->setText(isAttached ? (link_.isPaused() ? "Paused, with " : "Playing, with ") + count
                                    : "Waiting for the game…");
    const QString purpose = link_.isPaused() ? "Resume the game" : "Pause the game";
    if (pause_->accessibleName() != purpose) {
        pause_->setIcon(style::icon(link_.isPaused() ? "run" : "pause"));
        pause_->setAccessibleName(purpose);
        pause_->setToolTip(purpose);
    }
    pause_->setEnabled(isAttached);
    frame_->setEnabled(isAttached);
}

} // namespace stateyard::live

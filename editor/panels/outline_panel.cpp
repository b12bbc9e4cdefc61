#include "editor/panels/outline_panel.h"

#include "core/edit/structure.h"
#include "editor/document/arrange_commands.h"
#include "editor/style/theme.h"
#include "editor/widgets/widgets.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace stateyard::panels {
namespace {

constexpr std::size_t maxToExpand = 200;

} // namespace

OutlinePanel::OutlinePanel(document::Document& document) : document_(document), model_(document) {
    setObjectName("outline");
    setAccessibleName("Outline");
    // Rows are measured once, and by then the style sheet must have had its say.
    ensurePolished();
    setModel(&model_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(16);
    setIconSize({16, 16});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    if (document.machine().states.extent() <= maxToExpand)
        expandAll();
    connect(&document, &document::Document::selectionChanged, this, &OutlinePanel::followSelection);
    // What the user has just put inside a state should not vanish from the list.
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        for (const auto& [state, change] : edit.states) {
            const auto isParent = [](const auto& version) { return version && !version->children.empty(); };
            if (isParent(change.before) != isParent(change.after) && edit.states.size() <= maxToExpand)
                expand(model_.indexFor(state));
        }
    });
}

void OutlinePanel::followSelection() {
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    const std::vector<StateHandle> states = document_.selectedStates();
    QItemSelection rows;
    for (const StateHandle state : edit::outermost(document_.machine(), states))
        rows.select(model_.indexFor(state), model_.indexFor(state));
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!states.empty()) {
        selectionModel()->setCurrentIndex(model_.indexFor(states.back()), QItemSelectionModel::NoUpdate);
        scrollTo(currentIndex());
    }
}

void OutlinePanel::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    if (syncing_)
        return;
    const QScopedValueRollback guard(syncing_, true);
    document::Selection states;
    for (const QModelIndex& row : selectedIndexes())
        states.emplace_back(OutlineModel::stateOf(row));
    if (states.size() == 1)
        document_.reveal({states.front()});
    else
        document_.select(std::move(states));
}

// The top and bottom quarters of a row mean before and after it, and the middle inside it.
std::optional<OutlinePanel::Drop> OutlinePanel::dropAt(QPoint point) const {
    const Machine& machine = document_.machine();
    const QModelIndex index = indexAt(point);
    const StateHandle state = OutlineModel::stateOf(index);
    const QRect row = visualRect(index);
    Drop drop{state, std::nullopt, index.isValid() ? row : viewport()->rect()};
    if (index.isValid() && point.y() < row.top() + row.height() / 4) {
        drop = {machine[state].parent, state, {row.left(), row.top(), row.width(), 1}};
    } else if (index.isValid() && (point.y() > row.bottom() - row.height() / 4 || !machine[state].canHoldStates())) {
        const QModelIndex next = index.siblingAtRow(index.row() + 1);
        drop = {machine[state].parent,
                next.isValid() ? std::optional(OutlineModel::stateOf(next)) : std::nullopt,
                {row.left(), row.bottom(), row.width(), 1}};
    }
    const auto fits = [&](StateHandle moved) {
        return edit::canReparent(machine, moved, drop.parent) && moved != drop.before;
    };
    return std::ranges::all_of(document_.selectedStates(), fits) ? std::optional(drop) : std::nullopt;
}

void OutlinePanel::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const bool onRow = index.isValid() && visualRect(index).contains(event->pos());
    pressedAt_ = onRow && event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier
                     ? std::optional(event->pos())
                     : std::nullopt;
    // Pressing on one of several selected rows may be the start of dragging them all.
    if (!pressedAt_ || !selectionModel()->isSelected(index) || selectedIndexes().size() == 1)
        QTreeView::mousePressEvent(event);
}

void OutlinePanel::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        QTreeView::mouseMoveEvent(event);
        return;
    }
    dragging_ = dragging_ || (event->pos() - *pressedAt_).manhattanLength() >= QApplication::startDragDistance();
    drop_ = dragging_ ? dropAt(event->pos()) : std::nullopt;
    viewport()->update();
}

void OutlinePanel::mouseReleaseEvent(QMouseEvent* event) {
    const auto pressedAt = std::exchange(pressedAt_, std::nullopt);
    const bool dragged = std::exchange(dragging_, false);
    drop_.reset();
    viewport()->update();
    if (const auto drop = pressedAt && dragged ? dropAt(event->pos()) : std::nullopt) {
        document::moveSelectionInTree(document_, drop->parent, drop->before);
        followSelection();
    } else if (pressedAt && !dragged) {
        selectionModel()->setCurrentIndex(indexAt(*pressedAt), QItemSelectionModel::ClearAndSelect);
    }
    if (!dragged)
        QTreeView::mouseReleaseEvent(event);
}

void OutlinePanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && dragging_) {
        pressedAt_.reset();
        drop_.reset();
        viewport()->update();
    } else if (widgets::isEnterKey(event->key()) && state() != EditingState && currentIndex().isValid()) {
        edit(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void OutlinePanel::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (!drop_)
        return;
    QPainter painter(viewport());
    painter.setPen(QPen(style::Theme::current().accent, 2));
    painter.drawRect(drop_->mark.adjusted(1, 0, -1, -1));
}

} // namespace stateyard::panels

#include "editor/review/review_list.h"

#include "editor/render/shape_painter.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"
#include <QPainter>
#include <QStyledItemDelegate>

namespace stateyard::review {

namespace {

// Qt's own measures wrapped text without the padding of a style sheet, and so cuts off its end.
class WrappingDelegate final : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QListWidget& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& row) const override {
        const QRect room = QRect(0, 0, list_.viewport()->width(), QWIDGETSIZE_MAX).marginsRemoved(margins);
        return {1, option.fontMetrics.boundingRect(room, Qt::TextWordWrap, row.data().toString())
                       .marginsAdded(margins)
                       .height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& row) const override {
        const style::Theme& theme = style::Theme::current();
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect,
                              option.state.testFlag(QStyle::State_Selected) ? theme.accentTint : theme.hover);
        row.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, {option.rect.topLeft() + QPoint(8, 6), QSize(18, 18)});
        painter->setPen(theme.text);
        painter->drawText(option.rect.marginsRemoved(margins), Qt::TextWordWrap, row.data().toString());
    }

private:
    static constexpr QMargins margins{34, 7, 8, 7};

    const QListWidget& list_;
};

} // namespace

QListWidget* makeReviewList(const QString& accessibleName) {
    auto* list = new QListWidget;
    list->setAccessibleName(accessibleName);
    list->setWordWrap(true);
    list->setItemDelegate(new WrappingDelegate(*list));
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    return list;
}

void stepThrough(QListWidget& list, int rows) {
    if (list.count() > 0)
        list.setCurrentRow((list.currentRow() + rows + list.count()) % list.count());
}

QIcon iconOf(compare::ChangeKind kind) {
    return style::icon(render::iconNameOf(kind), render::colourOf(kind));
}

void sizeForReview(QWidget& dialog) {
    dialog.resize(dialog.parentWidget()->window()->size() * 0.94);
}

} // namespace stateyard::review

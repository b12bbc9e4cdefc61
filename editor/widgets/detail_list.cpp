#include "editor/widgets/detail_list.h"

#include "editor/style/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace stateyard::widgets {
namespace {

class DetailRowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {1, detailRowHeight}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& row) const override {
        const style::Theme& theme = style::Theme::current();
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect,
                              option.state.testFlag(QStyle::State_Selected) ? theme.accentTint : theme.hover);
        const QRect area = option.rect.adjusted(8, 0, -8, 0);
        const QFontMetrics& metrics = option.fontMetrics;
        const QString detail = metrics.elidedText(
            row.data(Qt::AccessibleDescriptionRole).toString(), Qt::ElideMiddle,
            std::max(area.width() / 2, area.width() - metrics.horizontalAdvance(row.data().toString()) - 16));
        painter->setPen(theme.quietText);
        painter->drawText(area, Qt::AlignVCenter | Qt::AlignRight, detail);
        painter->setPen(theme.text);
        painter->drawText(area, Qt::AlignVCenter,
                          metrics.elidedText(row.data().toString(), Qt::ElideRight,
                                             area.width() - metrics.horizontalAdvance(detail) - 12));
    }
};

} // namespace

QListWidget* makeDetailList(const QString& accessibleName) {
    auto* list = new QListWidget;
    list->setAccessibleName(accessibleName);
    list->setItemDelegate(new DetailRowDelegate(list));
    list->setFocusPolicy(Qt::NoFocus);
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

QListWidgetItem* addDetailRow(QListWidget& list, const QString& text, const QString& detail) {
    auto* row = new QListWidgetItem(QString(text).replace('\n', "; "), &list);
    row->setData(Qt::AccessibleDescriptionRole, detail);
    return row;
}

} // namespace stateyard::widgets

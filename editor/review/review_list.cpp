#include "editor/review/review_list.h"

#include "editor/render/shape_painter.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::review {

QListWidget* makeReviewList(const QString& accessibleName) {
    auto* list = new QListWidget;
    list->setAccessibleName(accessibleName);
    list->setWordWrap(true);
    list->setTextElideMode(Qt::ElideNone);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setIconSize({18, 18});
    list->setSpacing(2);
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

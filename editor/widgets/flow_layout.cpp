#include "editor/widgets/flow_layout.h"

#include <QWidget>
#include <algorithm>

namespace stateyard::widgets {

QLayoutItem* FlowLayout::takeAt(int index) {
    if (index >= count())
        return nullptr;
    QLayoutItem* item = items_[index].release();
    items_.erase(items_.begin() + index);
    return item;
}

std::vector<QRect> FlowLayout::placesWithin(int width) const {
    constexpr int gap = 4;
    std::vector<QRect> places;
    QRect all;
    QPoint next;
    for (const auto& item : items_) {
        const QSize size = item->sizeHint().boundedTo({std::max(width, 1), QWIDGETSIZE_MAX});
        if (next.x() + size.width() > width)
            next = {0, all.height()};
        all |= places.emplace_back(next, size);
        next.rx() += size.width() + gap;
    }
    return places;
}

int FlowLayout::heightForWidth(int width) const {
    const std::vector<QRect> places = placesWithin(width);
    return places.empty() ? 0 : std::ranges::max(places, {}, &QRect::bottom).bottom() + 1;
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    for (std::size_t position = 0; const QRect& place : placesWithin(area.width()))
        items_[position++]->setGeometry(place.translated(area.topLeft()));
}

} // namespace stateyard::widgets

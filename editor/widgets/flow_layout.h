// Sets widgets side by side, and begins a new row when one is full.
#pragma once

#include <QLayout>

#include <memory>
#include <vector>

namespace stateyard::widgets {

class FlowLayout final : public QLayout {
public:
    FlowLayout() { setContentsMargins({}); }

    void addItem(QLayoutItem* item) override { items_.emplace_back(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return index < count() ? items_[index].get() : nullptr; }
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {0, heightForWidth(geometry().width())}; }
    void setGeometry(const QRect& area) override;

private:
    std::vector<QRect> placesWithin(int width) const;

    std::vector<std::unique_ptr<QLayoutItem>> items_;
};

} // namespace stateyard::widgets

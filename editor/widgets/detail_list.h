// A list whose rows have text on the left and a grey detail on the right.
#pragma once

#include <QListWidget>

namespace stateyard::widgets {

constexpr int detailRowHeight = 26;

QListWidget* makeDetailList(const QString& accessibleName);
QListWidgetItem* addDetailRow(QListWidget& list, const QString& text, const QString& detail);

} // namespace stateyard::widgets

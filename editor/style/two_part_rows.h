// A list that is steered from a text box: each row has its text on the left and a quiet detail on the right.
#pragma once

#include <QListWidget>

namespace stateyard {

constexpr int twoPartRowHeight = 26;

QListWidget* makeTwoPartList(const QString& accessibleName);
QListWidgetItem* addTwoPartRow(QListWidget& list, const QString& text, const QString& detail);

} // namespace stateyard

// What the windows for changes and for conflicts have in common.
#pragma once

#include "core/compare/change_kind.h"

#include <QListWidget>

namespace stateyard::review {

// Its rows wrap, and it has the keyboard, so that Up and Down step through them.
QListWidget* makeReviewList(const QString& accessibleName);
// Goes round at the ends.
void stepThrough(QListWidget& list, int rows);
QIcon iconOf(compare::ChangeKind kind);
// Most of the size of the window that it is for.
void sizeForReview(QWidget& dialog);

} // namespace stateyard::review

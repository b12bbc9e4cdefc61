// The editor's own line icons, drawn in the colours of whichever theme is on.
#pragma once

#include "core/model/problem.h"
#include "editor/style/theme.h"

#include <QIcon>

namespace stateyard::style {

// `name` is a file in style/icons, without its ending.
QIcon icon(const QString& name, QColor Theme::*colour = &Theme::text);
void paintIcon(QPainter& painter, const QString& name, const QRectF& area, const QColor& colour);

QString iconName(const State& state);
QString iconName(Section section);
QIcon icon(Severity severity);
QIcon icon(Colour colour);

} // namespace stateyard::style

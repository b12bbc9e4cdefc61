// Converts the core's strings and geometry to Qt's types, and prepares text for widgets.
#pragma once

#include "core/model/geometry.h"

#include <QRectF>
#include <QString>

#include <QLocale>
#include <string_view>

namespace stateyard::inline base {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline int charactersIn(std::string_view utf8) {
    return static_cast<int>(toQt(utf8).size());
}

inline QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

// "1,200"
inline QString withSeparators(std::size_t count) {
    return QLocale(QLocale::English).toString(qulonglong{count});
}

inline QPointF toQt(Point point) {
    return QPoint(point.x, point.y);
}

inline QRectF toQt(const Box& box) {
    return QRect(box.x, box.y, box.w, box.h);
}

// Qt reads a tooltip as HTML if it looks like HTML.
inline QString asToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

// On a button, an ampersand would mark a shortcut.
inline QString asButtonText(QString text) {
    return text.replace('&', "&&");
}

} // namespace stateyard::inline base

// Drops something on a window, as another program would.
#pragma once

#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QWidget>
#include <QWindow>

namespace stateyard::test {

inline void dropOn(QWidget& window, QPoint at, const QMimeData& data) {
    // Qt 6.4 takes only a QPoint, which Qt 6.12 deprecates.
    constexpr bool takesFloats = std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, const QMimeData*,
                                                         Qt::MouseButtons, Qt::KeyboardModifiers>;
    const std::conditional_t<takesFloats, QPointF, QPoint> point = at;
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    QCoreApplication::sendEvent(window.windowHandle(), &drop);
}

} // namespace stateyard::test

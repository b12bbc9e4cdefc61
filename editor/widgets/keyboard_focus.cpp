#include "editor/widgets/keyboard_focus.h"

#include <QScrollArea>

namespace stateyard::widgets {
namespace {

// Qt moves a panel that is behind another's tab out of the window, and still counts it as visible.
bool isTabStop(const QWidget& widget) {
    return widget.isVisible() && widget.isEnabled() && (widget.focusPolicy() & Qt::TabFocus) != 0 &&
           widget.focusProxy() == nullptr && widget.mapTo(widget.window(), QPoint()).x() >= 0;
}

const QWidget* panelOf(const QWidget* widget, const QWidget& window) {
    while (widget->parentWidget() != &window)
        widget = widget->parentWidget();
    return widget;
}

} // namespace

// Qt's chain has widgets in the order in which they were made, and panels make theirs at any time.
QWidget* nextTabStop(QWidget& window, bool isForward) {
    QList<QWidget*> stops;
    QList<const QWidget*> panels;
    for (QWidget* widget = window.nextInFocusChain(); widget != &window; widget = widget->nextInFocusChain()) {
        if (widget->window() == &window && (isTabStop(*widget) || widget == window.focusWidget())) {
            stops.push_back(widget);
            panels.push_back(panelOf(widget, window));
        }
    }
    std::ranges::stable_sort(stops, {}, [&](const QWidget* stop) { return panels.indexOf(panelOf(stop, window)); });
    if (!isForward)
        std::ranges::reverse(stops);
    QWidget* next = stops.value(stops.indexOf(window.focusWidget()) + 1, stops.value(0));
    return next != window.focusWidget() ? next : nullptr;
}

void focusByKeyboard(QWidget& widget, Qt::FocusReason reason) {
    constexpr int margin = 8;
    for (QWidget* around = widget.parentWidget(); around != nullptr; around = around->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(around); area != nullptr && area->widget()->isAncestorOf(&widget)) {
            const QPoint middle = widget.mapTo(area->widget(), widget.rect().center());
            area->ensureVisible(middle.x(), middle.y(), 0, std::min(widget.height() + 2 * margin, area->height()) / 2);
        }
    }
    widget.setFocus(reason);
}

void focusFirstIn(QWidget& page) {
    if (QWidget* own = page.focusProxy() != nullptr ? page.focusProxy() : &page; isTabStop(*own)) {
        focusByKeyboard(*own);
        return;
    }
    QList<QWidget*> parts = page.findChildren<QWidget*>();
    parts.removeIf([](const QWidget* part) { return !isTabStop(*part); });
    const auto first =
        std::ranges::min_element(parts, {}, [&](const QWidget* part) { return part->mapTo(&page, QPoint()).y(); });
    if (first != parts.end())
        focusByKeyboard(**first);
}

} // namespace stateyard::widgets

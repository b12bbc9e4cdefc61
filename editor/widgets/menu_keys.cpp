#include "editor/widgets/menu_keys.h"

#include <QApplication>
#include <QMenu>

namespace stateyard::widgets {
namespace {

class MenuKeyFilter final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride ||
            qobject_cast<QMenu*>(QApplication::activePopupWidget()) == nullptr)
            return false;
        event->accept();
        return true;
    }
};

} // namespace

void giveKeysToOpenMenus(QObject& owner) {
    qApp->installEventFilter(new MenuKeyFilter(&owner));
}

} // namespace stateyard::widgets

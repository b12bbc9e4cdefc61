// The way from the machine to the state that the canvas has drilled into. It shows only while there is one.
#pragma once

#include "editor/document/document.h"

#include <QFrame>

class QHBoxLayout;

namespace stateyard {

class Breadcrumb final : public QFrame {
public:
    explicit Breadcrumb(Document& document);

private:
    void fill();

    Document& document_;
    QHBoxLayout* row_;
};

} // namespace stateyard

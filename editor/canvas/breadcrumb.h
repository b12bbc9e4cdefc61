// Shows the path from the machine to the state that the canvas has drilled into.
#pragma once

#include "editor/document/document.h"
#include "editor/widgets/widgets.h"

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

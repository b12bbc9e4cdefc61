// Shows the path from the machine to the state that the canvas has drilled into.
#pragma once

#include "editor/document/document.h"
#include "editor/widgets/widgets.h"

namespace stateyard::canvas {

class Breadcrumb final : public QFrame {
public:
    explicit Breadcrumb(document::Document& document);

private:
    void fill();

    document::Document& document_;
    QHBoxLayout* row_;
};

} // namespace stateyard::canvas

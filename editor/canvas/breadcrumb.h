// Shows the path from the machine to the state that the canvas has drilled into, after the machines that use it.
#pragma once

#include "editor/document/document.h"
#include "editor/widgets/widgets.h"

namespace stateyard::canvas {

class Breadcrumb final : public QFrame {
public:
    struct Link {
        QString text;
        std::function<void()> follow;
    };
    // How the user came into this machine.
    struct WayIn {
        std::vector<Link> holders; // the outermost first
        QString useName;
        std::function<void()> leave;
    };

    explicit Breadcrumb(document::Document& document);

    void setWayIn(std::optional<WayIn> wayIn);

private:
    void fill();

    document::Document& document_;
    std::optional<WayIn> wayIn_;
    QHBoxLayout* row_;
};

} // namespace stateyard::canvas

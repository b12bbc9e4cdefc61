// The diagram of a used machine, as it is shown inside an expanded use.
#pragma once

#include "editor/document/wire_paths.h"

#include <QTransform>

namespace stateyard::document {

struct UsedDiagram {
    explicit UsedDiagram(const Machine& used);
    UsedDiagram(const UsedDiagram&) = delete;
    UsedDiagram& operator=(const UsedDiagram&) = delete;

    // The room that it takes in its use.
    Size size() const;
    // From its own canvas to that room.
    QTransform placedIn(const Box& room) const;

    const Machine machine;
    const TextLayout text{machine};
    const route::Diagram diagram{machine, text};
    const WirePaths wires = wirePathsOf(machine, text, diagram);
    const Box bounds;
};

} // namespace stateyard::document

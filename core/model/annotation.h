// A sticky note or a titled frame on the canvas. It has no effect on how the machine runs.
#pragma once

#include "core/model/stage.h"

namespace stateyard::inline model {

enum class AnnotationKind : std::uint8_t { Note, Frame };
constexpr std::array<std::string_view, 2> annotationKindNames{"note", "frame"};

struct Annotation {
    AnnotationKind kind = AnnotationKind::Note;
    std::string text{}; // of a frame, its title
    Box box{};          // from the top-left corner of the state that holds it
    std::optional<Colour> colour{};
    ExtraKeys extra{};

    // Inside a frame there is room, but not across its edge.
    bool isInTheWayOf(const Box& other) const { return box.overlaps(other) && !(isFrame() && box.contains(other)); }
    bool isFrame() const { return kind == AnnotationKind::Frame; }
    bool operator==(const Annotation&) const = default;
};

} // namespace stateyard::inline model

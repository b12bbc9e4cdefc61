// Where each state on show is drawn on the canvas, kept up with edits at a cost that depends on the edit alone.
#pragma once

#include "core/edit/edit.h"
#include "core/model/text_metrics.h"

namespace stateyard::route {

struct StateFrame {
    Box box;     // for the machine itself, its card above the states
    Box heading; // the part of the box that its own text takes
    StateHandle parent{};
    bool isInitial = false;
    bool showsChildren = false;
    bool isCollapsed = false;

    // The dot and arrow above a state that is entered by default.
    Box initialMark() const { return {box.x + 12, box.y - 24, 12, 24}; }
    // Of a state with children or a use: the button that collapses it.
    Box foldButton() const { return {box.right() - 30, box.y + 7, 22, 22}; }
    Box reach() const { return isInitial ? box.united(initialMark()) : box; }
    bool operator==(const StateFrame&) const = default;
};

using FrameChanges = std::map<StateHandle, edit::Change<StateFrame>>;

class StateFrames {
public:
    // Only `top` and what is inside it is on show.
    StateFrames(const Machine& machine, const Metrics& metrics, StateHandle top)
        : machine_(machine), metrics_(metrics), top_(top) {}

    StateHandle top() const { return top_; }
    // Null for a state that is not on show.
    const StateFrame* find(StateHandle state) const;
    const StateFrame& operator[](StateHandle state) const { return *frames_[indexOf(state)]; }
    // The state itself, or the collapsed one around it, or `top` for all that is outside.
    StateHandle shownAs(StateHandle state) const;

    FrameChanges frameAll();
    // The machine's card belongs above the top left of the states, but would distract if it moved during a drag.
    enum class CardPlacement : std::uint8_t { Follows, Stays };
    // Call after the edit is made or undone.
    FrameChanges follow(const edit::Edit& edit, CardPlacement card = CardPlacement::Follows);

private:
    std::optional<StateFrame> frameOf(StateHandle handle) const;
    bool isStart(StateHandle state) const;
    void reframe(StateHandle state, FrameChanges& changes);
    void placeCard(FrameChanges& changes);
    bool set(StateHandle state, const std::optional<StateFrame>& frame, FrameChanges& changes);

    const Machine& machine_;
    const Metrics& metrics_;
    StateHandle top_;
    std::vector<std::optional<StateFrame>> frames_; // by handle
};

} // namespace stateyard::route

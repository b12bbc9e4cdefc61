// Finds, among all that is drawn, the few things near an area.
#pragma once

#include "core/model/machine.h"

#include <functional>
#include <memory>

namespace stateyard::route {

class BoxIndex {
public:
    enum class Kind : std::uint8_t { State, Segment, Label };

    struct Entry {
        Box box;
        Kind kind = Kind::State;
        std::uint32_t owner = 0;

        StateHandle state() const { return StateHandle{owner}; }
        TransitionHandle transition() const { return TransitionHandle{owner}; }
        bool operator==(const Entry&) const = default;
    };

    BoxIndex();
    ~BoxIndex();

    void add(const Entry& entry);
    void remove(const Entry& entry);
    // Those that overlap or touch the area, in no order.
    std::vector<Entry> near(const Box& area) const;
    std::vector<Entry> statesNear(const Box& area) const;
    // Whether one of those passes the test. It stops at the first that does.
    bool anyNear(const Box& area, const std::function<bool(const Entry&)>& test) const;

private:
    struct Tree;

    std::unique_ptr<Tree> states_;
    std::unique_ptr<Tree> arrows_;
};

} // namespace stateyard::route

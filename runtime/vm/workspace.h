// Where things are in the memory that a call needs only while it runs.
#pragma once

#include "runtime/vm/storage.h"

namespace stateyard::vm {

constexpr std::uint32_t logBytes = 1024;

// Up to this many words a workspace is on the stack. A larger one is allocated with the instance.
constexpr std::size_t stackWorkspaceWords = 2048;

struct Workspace {
    explicit Workspace(const Tables& tables) {
        const Layout& layout = tables.layout;
        const std::size_t lanes = tables.states[0].lanes;
        const auto take = [this](std::size_t count) {
            words += count;
            return words - count;
        };
        goals = take(lanes);
        selected = take(lanes);
        domains = take(lanes);
        currentEvent = take(layout.eventWords);
        draftEvent = take(layout.eventWords);
        hostEvent = take(layout.eventWords);
        raised = take(std::size_t{layout.raisedCapacity} * layout.eventWords);
        sent = take(std::size_t{layout.sentCapacity} * layout.eventWords);
        stringResults = take(std::size_t{layout.stringResults} * stringWords(layout.stringBytes));
    }

    std::size_t words = 0;
    std::size_t goals;
    std::size_t selected;
    std::size_t domains;
    std::size_t currentEvent;
    std::size_t draftEvent; // the one that the machine's code is putting together
    std::size_t hostEvent;  // the one that the game is sending, perhaps in the middle of that
    std::size_t raised;
    std::size_t sent;
    std::size_t stringResults;
};

} // namespace stateyard::vm

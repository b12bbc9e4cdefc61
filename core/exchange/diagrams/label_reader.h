// Gives a meaning to the words on the arrows and in the boxes of a diagram.
#pragma once

#include "core/exchange/diagrams/diagram_graph.h"

namespace stateyard::exchange::diagrams {

struct Label {
    std::uint32_t line = 0;
    std::string trigger{}; // as it is written
    std::optional<Timer> timer{};
    std::string weight{};
    std::string guard{};
    std::string action{};
    std::string caption{};
    std::string note{};
    int priority = 0;               // from 1; 0 if it has none
    bool saysItIsAutomatic = false; // by "always" or "else"
    bool isInternal = false;
    // An export draws a transition with several targets as one arrow to each, with the same words.
    std::size_t targetNumber = 0;
    std::string sharedWords{};

    bool hasTrigger() const { return !trigger.empty() || timer; }
    // An action does not say when an arrow is taken.
    bool saysWhen() const { return hasTrigger() || saysItIsAutomatic || !guard.empty() || !weight.empty(); }
};

// `event [guard] / action`, as UML has it. The arrows of a choice have no events, so their words are a guard.
Label readLabel(const NumberedText& text, bool isOwnExport, bool isOfChoice);

struct Description {
    std::vector<std::pair<CodePart, NumberedText>> code;
    std::vector<Label> transitions; // that stay in the state
    std::string note;
};

// The lines inside the box of a state, such as `entry / open()`.
Description readDescription(std::span<const NumberedText> lines, bool isOwnExport);

} // namespace stateyard::exchange::diagrams

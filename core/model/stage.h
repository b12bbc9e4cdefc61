// A small scene that shows a machine as a game would, and sends it events. It has no effect on how the machine runs.
#pragma once

#include "core/model/declarations.h"
#include "core/model/geometry.h"

#include <array>

namespace stateyard::inline model {

// 0xRRGGBB
enum class Colour : std::uint32_t {};

// "#e5484d"
std::optional<Colour> parseColour(std::string_view text);
std::string colourText(Colour colour);

enum class ItemKind : std::uint8_t { Picture, Rectangle, Ellipse, Text, Button, Machine };
constexpr std::array<std::string_view, 6> itemKindNames{"picture", "rectangle", "ellipse", "text", "button", "machine"};

// What about an item can be an expression.
enum class ItemProperty : std::uint8_t { X, Y, W, H, Rotation, Opacity, Visible, Colour, Text };
constexpr std::array allAspects{ItemProperty::X,       ItemProperty::Y,        ItemProperty::W,
                                ItemProperty::H,       ItemProperty::Rotation, ItemProperty::Opacity,
                                ItemProperty::Visible, ItemProperty::Colour,   ItemProperty::Text};

// Its key in the file.
std::string_view nameOf(ItemProperty aspect);

struct StageItem {
    static constexpr int defaultFontSize = 16;
    static constexpr int largestFontSize = 500;
    static constexpr double defaultDuration = 0.3;
    static constexpr double longestDuration = 60;

    std::string name{};
    ItemKind kind = ItemKind::Rectangle;
    std::string picture{};
    std::string state{};                                  // of a machine: the state that uses it
    std::array<std::string, allAspects.size()> aspects{}; // as written; blank for the usual value
    std::optional<int> fontSize{};
    std::optional<int> radius{};
    std::optional<double> duration{}; // of the animation of a change, in seconds
    std::optional<double> delay{};
    std::string event{};
    std::vector<std::pair<std::string, Literal>> fields{};
    std::string key{};
    ExtraKeys extra{};
    double scale = 1; // of its usual size, if it comes from a used machine

    const std::string& operator[](ItemProperty aspect) const { return aspects[static_cast<std::size_t>(aspect)]; }
    std::string& operator[](ItemProperty aspect) { return aspects[static_cast<std::size_t>(aspect)]; }
    // Text is an expression only after a leading =, and a colour only if it does not begin with #.
    bool isExpression(ItemProperty aspect) const;
    // With any leading = blanked, so that columns stay right.
    std::string expression(ItemProperty aspect) const;

    bool operator==(const StageItem&) const = default;
};

struct Stage {
    static constexpr int largestSide = 10'000;

    Size size{480, 360};
    std::optional<Colour> colour{};
    std::vector<StageItem> items{}; // from the back to the front
    ExtraKeys extra{};

    bool isBlank() const { return *this == Stage(); }
    bool operator==(const Stage&) const = default;
};

} // namespace stateyard::inline model

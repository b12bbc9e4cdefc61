#include "core/model/stage.h"

#include "core/support/text.h"

#include <fmt/core.h>

#include <charconv>

namespace stateyard::inline model {

std::optional<Colour> parseColour(std::string_view text) {
    std::uint32_t rgb = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end)
        return std::nullopt;
    return Colour{rgb};
}

std::string colourText(Colour colour) {
    return fmt::format("#{:06x}", static_cast<std::uint32_t>(colour));
}

std::string_view nameOf(ItemProperty aspect) {
    constexpr std::array names{"x", "y", "w", "h", "rotation", "opacity", "visible", "color", "text"};
    return names[static_cast<std::size_t>(aspect)];
}

bool StageItem::isExpression(ItemProperty aspect) const {
    const std::string_view written = trimmed((*this)[aspect]);
    if (aspect == ItemProperty::Text)
        return (*this)[aspect].starts_with('=') && written.size() > 1;
    return !written.empty() && (aspect != ItemProperty::Colour || !written.starts_with('#'));
}

std::string StageItem::expression(ItemProperty aspect) const {
    std::string code = (*this)[aspect];
    if (code.starts_with('='))
        code[0] = ' ';
    return code;
}

} // namespace stateyard::inline model

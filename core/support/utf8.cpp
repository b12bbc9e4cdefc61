#include "core/support/utf8.h"

#include "runtime/vm/unicode.h"

namespace stateyard::inline support {

Utf8Character takeUtf8(std::string_view& text) {
    const std::string_view before = text;
    const char32_t code = vm::takeCharacter(text);
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    // The decoder gives U+FFFD for a single bad byte, and lets overlong forms and surrogates through.
    const std::size_t shortest = code < 0x800 ? (code < 0x80 ? 1 : 2) : (code < 0x10000 ? 3 : 4);
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    return {code, bytes, bytes.size() == shortest && !isSurrogate && code <= 0x10FFFF};
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        if (!takeUtf8(text).isValid)
            return false;
    }
    return true;
}

std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string genericUtf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

} // namespace stateyard::inline support

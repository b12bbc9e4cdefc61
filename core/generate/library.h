// The members that every generated machine shares, in the dialect. They follow runtime/vm and runtime/save.
#pragma once

#include <array>
#include <string_view>

namespace stateyard::codegen {

extern const std::string_view interfaceLibrary;
extern const std::string_view steppingLibrary;
extern const std::string_view timeLibrary;
extern const std::string_view configurationLibrary;
extern const std::string_view arithmeticLibrary;
extern const std::string_view savingLibrary;
extern const std::string_view readingLibrary;
extern const std::string_view refittingLibrary;

// These are in the languages themselves.
extern const std::string_view cppPrimitives;
extern const std::string_view cSharpPrimitives;

inline std::array<std::string_view, 8> library() {
    return {interfaceLibrary,  steppingLibrary, timeLibrary,    configurationLibrary,
            arithmeticLibrary, savingLibrary,   readingLibrary, refittingLibrary};
}

} // namespace stateyard::codegen

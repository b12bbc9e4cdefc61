// What differs between C++ and C#: punctuation, and a few primitives that the dialect cannot say.
#pragma once

#include "core/generate/dialect.h"
#include "core/generate/lines.h"

#include <map>

namespace stateyard::codegen {

struct Unit {
    std::string name; // of the class
    Lines heading{};
    Words features{};
    std::vector<Member> members; // the game's first, and then by kind
};

struct Spelling {
    const std::string_view& primitives; // members in the language itself
    bool hostHasDefaults;
    std::string (*write)(const Unit& unit);
};

extern const Spelling cppSpelling;
extern const Spelling cSharpSpelling;

using Respellings = std::map<std::string_view, std::string_view>;

// The text in quotes, with JSON's common escapes, and `escape` for any other character that cannot be shown.
std::string quotedWith(std::string_view text, std::string (*escape)(char32_t character, std::string_view bytes));

// A blank line goes between members, except where one of a single line follows another.
void addMember(Lines& lines, const Member& member, const std::vector<std::string>& spelt, bool& lastWasShort);

} // namespace stateyard::codegen

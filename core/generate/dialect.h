// The dialect in which generated code is written once, before it is spelt as C++ or as C#.
//
// It is what the two have in common, in C++'s punctuation, with a few words of its own:
//   byte, ushort, uint, long   whole numbers of 8, 16, 32 and 64 bits; ulong too
//   string, String, KeptText   borrowed text, owned text, and text within the machine's capacity
//   Bytes, SaveBuffer, Changes a save, one being written, and a list of owned texts
//   cast<T>(x), wrapping(x)    a conversion, and arithmetic that may wrap round
//   new T{...}                 a value of a struct, record or class
//   inCall;                    `call_` points at a Call from here to the end of the method
// A source is the members of the machine's class, with a blank line after each. A member is private unless it says
// `public`. One that says `essential` is kept though nothing names it, a `rare` method is kept out of line, and
// a `hot` one has all else that it calls put in line.
#pragma once

#include "runtime/vm/unicode.h"

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace stateyard::codegen {

using Words = std::set<std::string, std::less<>>;

constexpr std::string_view callOpening = "    inCall;";

struct Token {
    enum Kind : std::uint8_t { Word, Literal, Comment, Mark };

    Kind kind = Mark;
    std::string_view text;
    bool isQualified = false; // a word after `.`, `->` or `::`
};

std::vector<Token> tokensOf(std::string_view line);

std::string stringLiteral(std::string_view text);
// The text that stringLiteral was given.
std::string textOfLiteral(std::string_view literal);
std::string floatLiteral(double number);
// One line, which no compiler reads as anything but a comment.
std::string commentOf(std::string_view text);

// Controls, what C# takes for the end of a line, and marks of direction, of which compilers warn.
bool isUnfitToShow(char32_t character);

// In the order in which they are declared. A record is a struct that is made from all of its fields at once. A class
// is passed by reference, and its fields are no business of the game's.
enum class MemberKind : std::uint8_t { Constant, Enum, Struct, Record, Interface, Class, Method, Table, Field };

struct Member {
    MemberKind kind = MemberKind::Method;
    bool isPublic = false;
    bool isEssential = false;
    bool isRare = false;
    bool isHot = false;
    bool isNative = false; // it is in C++ or C# already
    std::string name;
    std::vector<std::string> comment;
    std::vector<std::string> lines; // without `public` and the word for its kind
};

// Keeps the lines that apply. One that ends in `#if feature` or `#if !feature` depends on that. So do those between
// such a line of its own and `#end`, and those after an `#else` in between depend on the opposite.
std::string withFeatures(std::string_view source, const Words& features);

std::vector<Member> membersOf(std::string_view source);

// The public members and all that they lead to, so that a machine pays only for what it uses.
std::vector<Member> membersInUse(std::vector<Member> members);

// Takes `hot` off a method that would grow too large by it, or that leads to a recursion.
void limitInlining(std::vector<Member>& members);

} // namespace stateyard::codegen

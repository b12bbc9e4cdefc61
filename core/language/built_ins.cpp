#include "core/language/built_ins.h"

#include <array>
#include <limits>

namespace stateyard {
namespace {

constexpr std::size_t anyNumber = std::numeric_limits<std::size_t>::max();

constexpr auto builtInTable = std::to_array<BuiltIn>({
    {"In", ExprKind::In, 1, 1, BuiltIn::Computes, "In('Open')"},
    {"raise", ExprKind::Raise, 1, 2, BuiltIn::Acts, "raise('hit', {damage: 3})"},
    {"send", ExprKind::Send, 1, 4, BuiltIn::Acts, "send('hit', {damage: 3}, 2s, 'id')"},
    {"cancel", ExprKind::Cancel, 1, 1, BuiltIn::Acts, "cancel('id')"},
    {"log", ExprKind::Log, 0, anyNumber, BuiltIn::Acts, "log('hp is', hp)"},
    {"random", ExprKind::Random, 0, 0, BuiltIn::Draws, "random()"},
    {"randomInt", ExprKind::RandomInt, 2, 2, BuiltIn::Draws, "randomInt(1, 6)"},
    {"min", ExprKind::Min, 2, anyNumber, BuiltIn::Computes, "min(a, b)"},
    {"max", ExprKind::Max, 2, anyNumber, BuiltIn::Computes, "max(a, b)"},
    {"abs", ExprKind::Abs, 1, 1, BuiltIn::Computes, "abs(x)"},
    {"clamp", ExprKind::Clamp, 3, 3, BuiltIn::Computes, "clamp(x, low, high)"},
    {"floor", ExprKind::Floor, 1, 1, BuiltIn::Computes, "floor(x)"},
    {"round", ExprKind::Round, 1, 1, BuiltIn::Computes, "round(x)"},
    {"pow", ExprKind::Pow, 2, 2, BuiltIn::Computes, "pow(base, exponent)"},
});

constexpr auto keywords = std::to_array<std::string_view>(
    {"true", "false", "if", "else", "event", "eventName", "dt", "for", "while", "let", "var", "const"});

} // namespace

std::span<const BuiltIn> builtIns() {
    return builtInTable;
}

const BuiltIn* findBuiltIn(std::string_view name) {
    const auto found = std::ranges::find(builtIns(), name, &BuiltIn::name);
    return found == builtIns().end() ? nullptr : &*found;
}

const Names& reservedWords() {
    static const Names words = [] {
        Names all = namesOf(builtInTable);
        all.insert(all.end(), keywords.begin(), keywords.end());
        return all;
    }();
    return words;
}

bool isReservedFor(Section section, std::string_view word) {
    // In an SCXML export, a variable would hide the engine's In().
    const bool mayBeBuiltIn = section == Section::Variables && word != "In";
    return std::ranges::count(keywords, word) > 0 || (!mayBeBuiltIn && findBuiltIn(word) != nullptr);
}

} // namespace stateyard

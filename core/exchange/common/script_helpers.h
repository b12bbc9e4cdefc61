// JavaScript for what that language has no short form of. An export holds those that it uses.
#pragma once

#include <array>
#include <string_view>

namespace stateyard::exchange::inline common {

constexpr std::string_view addHelper = "stateyard_add";
constexpr std::string_view deleteHelper = "stateyard_delete";
constexpr std::string_view setOfHelper = "stateyard_setOf";
constexpr std::string_view sameHelper = "stateyard_same";
// It changes a collection in place, since a loop or a caller may be holding it.
constexpr std::string_view fillHelper = "stateyard_fill";
// It gives the position of the weight that a number from 0 up to 1 falls on.
constexpr std::string_view pickHelper = "stateyard_pick";

struct ScriptHelper {
    std::string_view name;
    std::string_view script;
};

// None calls another.
constexpr auto scriptHelpers = std::to_array<ScriptHelper>({
    {addHelper,
     "(set, item, all) => { set.splice(0, set.length, ...all.filter(one => one === item || set.includes(one))); }"},
    {deleteHelper, "(set, item) => { if (set.includes(item)) set.splice(set.indexOf(item), 1); }"},
    {setOfHelper, "(items, all) => all.filter(one => items.includes(one))"},
    {sameHelper,
     "(a, b) => { for (const key in b) if (a[key] !== b[key]) return false; return a.length === b.length; }"},
    {fillHelper, "(a, b) => { if (b.splice === [].splice) a.length = 0; for (const key in b) a[key] = b[key]; }"},
    {pickHelper, "(weights, fraction) => { const point = fraction * weights.reduce((a, b) => a + b); let sum = 0; "
                 "let picked = 0; weights.forEach((weight, at) => { if (weight > 0 && sum <= point) picked = at; "
                 "sum += weight; }); return picked; }"},
});

} // namespace stateyard::exchange::inline common

// What an imported file held that Stateyard has no words for. It is never run, and goes back out on export.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace stateyard::inline model {

// Script is an expression or statements in an SCXML file's data model, Scxml is XML, and XState is JSON.
enum class Dialect : std::uint8_t { Scxml, XState, Script };
constexpr std::array<std::string_view, 3> dialectNames{"scxml", "xstate", "script"};

// A part of a state or a transition, outside its code: an element or comment if it has no key, else an attribute or a
// member.
struct Foreign {
    Dialect dialect = Dialect::Scxml;
    std::string key;
    std::string text;

    // Whether another engine would act on it. The rest only annotates.
    bool isCode() const {
        if (dialect == Dialect::Scxml)
            return key.empty() ? !text.starts_with("<!--") : key == "src";
        return key == "invoke" || key == "activities" || key == "context" || key == "output" || key == "data" ||
               key == "onDone";
    }
    std::string shown() const { return key.empty() ? text : key + ": " + text; }
    bool operator==(const Foreign&) const = default;
};

} // namespace stateyard::inline model

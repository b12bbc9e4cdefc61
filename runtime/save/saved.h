// What a saved game holds, with no reference to any program. docs/save-format.md has its bytes and its rules.
#pragma once

#include "runtime/vm/value_type.h"

#include <optional>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

namespace stateyard::save {

// The identities of a state and its ancestors, innermost first.
using StatePath = std::vector<std::string>;

struct NamedValue {
    std::string name;
    TypeKind kind = TypeKind::Int;
    double number = 0;
    std::string text;
    Collection collection = Collection::None;
    std::vector<NamedValue> items{}; // a table's are named by their keys, and a set's are its members
    bool isUnchanged = false;        // a constant that is as its machine declares it, so that tuning reaches old saves

    // It borrows the text.
    Value value() const {
        switch (kind) {
        case TypeKind::Bool: return number != 0;
        case TypeKind::Int: return static_cast<std::int32_t>(number);
        case TypeKind::Float: return number;
        default: return text;
        }
    }
};

struct History {
    std::string identity;
    std::vector<StatePath> remembered;

    auto parts() { return std::tie(identity, remembered); }
};

struct Event {
    std::string name;
    std::vector<NamedValue> fields;

    auto parts() { return std::tie(name, fields); }
};

struct Timer {
    std::string identity;
    std::string trigger;
    std::int64_t period = 0;

    auto parts() { return std::tie(identity, trigger, period); }
};

struct DelayedEvent {
    std::optional<std::string> cancelId;
    Event event;

    auto parts() { return std::tie(cancelId, event); }
};

struct Entry {
    std::int64_t left = 0;
    std::variant<DelayedEvent, Timer> what;

    auto parts() { return std::tie(left, what); }
};

struct Saved {
    std::string machine;
    bool started = false;
    std::vector<StatePath> leaves;
    std::vector<History> histories;
    std::vector<NamedValue> variables;
    std::optional<std::uint64_t> random;
    std::vector<Entry> timerList;
    // The spent timers of active states. A few states that are not active follow, to tell the machine from another.
    std::vector<std::string> idleParts;
    std::optional<Event> lastEvent;
    std::vector<std::string> finalLeaves;

    auto parts() {
        return std::tie(machine, started, leaves, histories, variables, random, timerList, idleParts, lastEvent,
                        finalLeaves);
    }
};

std::vector<std::byte> encode(Saved saved);
// Gives why the bytes are refused, or nothing.
std::string decode(std::span<const std::byte> bytes, Saved& saved);

} // namespace stateyard::save

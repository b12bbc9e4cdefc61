// Decides where `event.FIELD` may be read: wherever every event that can lead there declares that field.
#pragma once

#include "core/compile/context.h"
#include "core/support/expected.h"

#include <map>

namespace stateyard::compile {

class FieldFlow {
public:
    explicit FieldFlow(const Context& context);

    // The field, or why it cannot be read at that place.
    Expected<vm::Cell, std::string> find(const Place& place, std::string_view name);

private:
    // Something that leads to a place without bringing the field.
    struct MissingFieldCause {
        enum Kind : std::uint8_t { Nothing, Start, NoEvent, Event };

        Kind kind = Nothing;
        std::uint32_t event = 0;

        explicit operator bool() const { return kind != Nothing; }
    };

    class Spread;

    MissingFieldCause causeAt(const Place& place, std::uint32_t key);
    MissingFieldCause causeOfTrigger(std::uint32_t transition, std::uint32_t key) const;
    // For each state, what can enter it without the field.
    const std::vector<MissingFieldCause>& causesOfEntry(std::uint32_t key);
    bool continuesEntry(std::uint32_t transition) const;
    bool declares(MissingFieldCause cause, std::string_view name) const;
    std::string explain(MissingFieldCause cause, std::string_view name) const;

    const Context& context_;
    std::vector<const vm::Cell*> fieldsByKey_;
    std::map<std::uint32_t, std::vector<MissingFieldCause>> entryCauses_;
};

} // namespace stateyard::compile

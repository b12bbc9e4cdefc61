// What a debugger needs to know about a program or an instance, beyond what a game can ask.
#pragma once

#include "core/simulate/variable_values.h"

#include <span>

namespace stateyard::simulate {

// A variable, an event's field or a function's result, for a form that edits its value. The program must outlive it.
class ValueSlot {
public:
    ValueSlot(const Program& program, const vm::Cell& cell) : program_(&program), cell_(&cell) {}

    const std::string& name() const { return cell_->name; }
    bool isFloat() const { return cell_->type.kind == TypeKind::Float; }
    bool isConstant() const { return cell_->isConstant; }
    Collection collection() const { return cell_->collection; }
    // Of a set or a table.
    const std::vector<std::string>& keys() const;
    // The rest is about a single value, or one item of a collection.
    // Every value of a bool or an enum. Empty for other types.
    std::vector<std::string> choices() const;
    Literal defaultValue() const;
    // Also refuses a number outside the limits.
    Expected<Literal, std::string> parse(std::string_view text) const;

    // Of a collection.
    Expected<Items, std::string> parseItems(std::string_view text) const;
    std::string textOf(const Items& items) const;

private:
    std::optional<std::string> whyOutsideLimits(const Literal& value) const;

    const Program* program_;
    const vm::Cell* cell_;
};

// In the order of their ids.
std::vector<ValueSlot> variableSlots(const Program& program);
std::vector<ValueSlot> fieldSlots(const Program& program, EventId event);
// Only the functions that return a value.
std::vector<std::pair<FunctionId, ValueSlot>> resultSlots(const Program& program);

struct ProgramFeatures {
    bool updateCode = false;
    bool eventlessTransitions = false;
    bool timers = false;
    bool randomNumbers = false;
};

ProgramFeatures featuresOf(const Program& program);
bool isHistoryState(const Program& program, StateId state);

// Two instances of a program with equal memory behave alike.
std::span<const std::uint32_t> memoryOf(const Instance& instance);

} // namespace stateyard::simulate

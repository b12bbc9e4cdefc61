// Run-time errors: what went wrong and where. The machine goes on after each.
#pragma once

#include "stateyard/ids.h"
#include "stateyard/value.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace stateyard {

class Program;

// Expect kinds that are not listed here from later releases.
enum class FaultKind : std::uint8_t {
    Overflow = 1,
    DivisionByZero,
    NoRealPower,
    EmptyRandomRange,
    OutOfRange,
    StringTooLong,
    PeriodNotPositive,
    MissingField,
    RaisedQueueFull,
    SentQueueFull,
    TooManyDelayedEvents,
    EndlessLoop,
    BadIndex,
    ListFull,
    ListEmpty,
    NegativeWeight,
    // From here up are the game's mistakes, not the machine's.
    WrongValue = 128,
    TooManyFields,
    NegativeTime,
    NotStarted,
    HostIncomplete,
    InCallback,
    WrongId,
    ConstantWritten,
    CollectionMismatch,
};

// The pieces of code that a machine holds. A game runs none of the stage's.
enum class CodePart : std::uint8_t {
    None,
    Entry,
    Initial,
    Update,
    Exit,
    Guard,
    Action,
    Delay,
    Invariant,
    Stage,
    Weight,
    Function
};

struct CodeSite {
    CodePart part = CodePart::None;
    std::uint32_t owner = 0; // a state, a transition, an invariant or a function, as `part` implies
    std::uint32_t line = 1;
    std::uint32_t column = 1;

    std::optional<StateId> state() const;
    std::optional<TransitionId> transition() const;
};

// Its views last as long as the call that reports it.
struct Fault {
    FaultKind kind = FaultKind::Overflow;
    CodeSite site{};
    std::string_view subject{}; // the variable, field, function or event concerned
    double value = 0;           // OutOfRange: what was refused
    double min = 0;
    double max = 0;
    TypeKind wanted = TypeKind::Int;        // WrongValue
    std::span<const std::string> choices{}; // WrongValue: the wanted enum's values
    std::span<const TransitionId> loop{};   // EndlessLoop: the last transitions taken
};

// "entry code", "guard" and so on.
std::string_view nameOf(CodePart part);

// One line that names the place and the cause.
std::string describe(const Program& program, const Fault& fault);

} // namespace stateyard

// Guards and actions as instructions for a small stack machine. Types were settled when they were compiled.
#pragma once

#include "stateyard/fault.h"

#include <cstdint>
#include <limits>
#include <vector>

namespace stateyard::vm {

// Everything that an instance remembers is a flat run of these, so it copies and hashes as plain memory.
using Word = std::uint32_t;

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint32_t stackSlots = 256;

enum class Op : std::uint8_t {
    Return,
    Jump,        // a: address
    JumpIfFalse, // a: address
    Pop,

    PushInt,    // b: the number; bools and enums are ints too
    PushFloat,  // a: index into Code::floats
    PushString, // a: offset into Code::strings
    LoadInt,    // a: offset into the instance
    LoadFloat,
    LoadString,
    CopyString, // b: which of the workspace's strings holds the copy
    LoadField,  // a: field key
    LoadEventName,
    LoadDt,
    In,    // a: state
    Store, // a: variable

    // Fused forms of what machines do most.
    SetInt,     // a: offset, b: a number known to be in range
    AddToInt,   // a: offset of an int without min or max, b: the number to add
    IntBetween, // a: offset, b and c: inclusive bounds

    IntAdd,
    IntSubtract,
    IntMultiply,
    IntRemainder,
    IntNegate,
    IntAbs,
    IntMin,
    IntMax,
    IntCompare, // a: Relation
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatRemainder,
    FloatPower,
    FloatNegate,
    FloatAbs,
    FloatMin,
    FloatMax,
    FloatCompare, // a: Relation
    StringEqual,
    Not,
    ToFloat,
    Floor,
    Round,
    EnumToString, // a: enum

    Random,
    RandomInt,
    Call,       // a: function, b: which buffer takes a string result
    BeginEvent, // a: event
    SetField,   // a: index among that event's fields
    Raise,
    Send,
    SendLater, // a: the id to cancel it by, or none
    Cancel,    // a: id
    LogBegin,
    LogValue, // a: enum, b: TypeKind
    LogEnd,
};

// One bit for each outcome of a comparison that makes it true.
enum Relation : std::uint32_t { Below = 1, Same = 2, Above = 4 };

struct Instruction {
    Op op = Op::Return;
    std::uint32_t a = 0;
    std::int32_t b = 0;
    std::int32_t c = 0;
};

struct Code {
    std::vector<Instruction> instructions;
    std::vector<CodeSite> sites; // one for each instruction
    std::vector<double> floats;
    std::vector<Word> strings;
};

} // namespace stateyard::vm

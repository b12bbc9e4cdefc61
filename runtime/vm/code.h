// A machine's behaviour as instructions for a small register machine. Types were settled when they were compiled.
#pragma once

#include "stateyard/fault.h"

#include <cstdint>
#include <limits>
#include <vector>

namespace stateyard::vm {

// Everything that an instance remembers is a flat run of these, so it copies and hashes as plain memory.
using Word = std::uint32_t;

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

// No function calls itself, so each has registers of its own. The first ones last for a whole call into the machine.
constexpr std::uint32_t registerCount = 2048;
constexpr std::uint32_t mostNestedCalls = 512;
constexpr std::uint32_t hasTakenSlot = 0;
constexpr std::uint32_t dtSlot = 1;
constexpr std::uint32_t mostCallSlots = 8;
constexpr std::uint32_t zeroRegister = mostCallSlots;
constexpr std::uint32_t eventRegister = zeroRegister + 1; // the current event
constexpr std::uint32_t resultRegister = eventRegister + 1;

// What a target does for the machine's code. Times are in nanoseconds.
enum class Service : std::uint8_t {
    CurrentEvent,
    CurrentEventName,
    BeginEvent,     // (event): begins to put one together, with every field at zero
    RaiseEvent,     // these three queue that event, and give false if there is no room
    SendEvent,      //
    DelayEvent,     // (time, cancel id)
    CancelEvents,   // (cancel id)
    HasSent,        // whether a sent event, or an update that a callback asked for, is waiting
    PopRaised,      // these two make the next event the current one, and give false if there is none
    PopSent,        // it stops at an update
    PopUpdate,      // gives its time, or -1 if nothing is waiting
    StartTimer,     // (transition, time, period); the period is zero unless it repeats
    StopTimer,      // (transition)
    TimeToNext,     // until a timer or delayed event is due, or -1
    CountDown,      // (time)
    PopDue,         // gives the timer that is due; for a delayed event it gives none, and makes that the current one
    RandomFraction, //
    RandomBetween,  // (low, high)
    BeginLog,
    LogText,   // (text)
    LogNumber, // (float)
    EndLog,
    EmitEvent, // gives the game the event that was put together
    // Only the runtime has these.
    NoteLoop,     // (transition): one of the last before the limit of steps
    IsWatched,    // whether the host has a tracer or callbacks
    DecideChoice, // (transition, the weight of each of its alternatives): gives the one that a tool wants, or none
                  // Only generated code needs these.
    CountDownIfNoneDue, // (time): gives whether it did
    EmptyMessage,       // (event)
    TextFits,           // (text)
    JoinText,           // (text, text): the result may be too long
    JoinNumber,         // (text, float)
};

// The points at which the runtime tells a tracer, or calls a state's callback.
enum class Hook : std::uint8_t {
    EventTaken,
    TimePassed,
    TimerFired,
    GuardHeld,
    GuardFailed,
    MicrostepBegan,
    StateExited,
    TransitionTaken,
    StateEntered,
    MicrostepEnded,
    // These are not the tracer's.
    OnEnter,
    OnExit,
    OnUpdate,
};

// `a` is the register that is written or tested, and `b` and `c` are registers that are read, unless a note says
// otherwise. `d` is the address to jump to, or the fault to report.
enum class Op : std::uint8_t {
    Halt,
    Nothing, // it only carries hooks
    Call,    // the result goes to a
    Return,
    ReturnValue,
    ReturnWhole, // b: the number
    Jump,
    JumpIfSent,    // if whether any event or update is waiting is as a says
    JumpIfWatched, // the same for a tracer or callbacks
    JumpByTable,   // to the address at c in Code::jumpTables, after a less the number b, if that is below the number d
    JumpByWord,    // the same for the word at a
    CountAndJump,  // adds one to a, and then is JumpIfWithin

    // operations.h defines the next three groups. Those of the first jump, or report a fault, if their test holds.
    JumpIfWithin,     // if a, less the number b, is at most the number c; all unsigned, in 32 bits
    JumpIfWordWithin, // the same for the word at a
    JumpIfWhole,      // a: the Relation of b to c
    JumpIfReal,
    JumpIfRealBelow, // if the float at the word a is below the one whose bits are b and c
    JumpIfRealAtMost,
    JumpIfRealAtLeast,
    JumpIfRealAbove,
    CheckWhole, // b and c: the least and the most
    CheckReal,  // against the fault's limits

    Move,
    SetWhole,    // b: the number; bools and enums are whole too
    SetReal,     // b and c: its bits
    LoadWord,    // b: in the instance
    LoadReal,    //
    LoadWordAt,  // b, and as many items further as register c says
    LoadRealAt,  //
    AddConstant, // c: the number
    ScaleReal,   // the register d, times the float whose bits are b and c
    WholeAdd,
    WholeSubtract,
    WholeMultiply,
    WholeRemainder,
    WholeNegate,
    WholeAbs,
    WholeMin,
    WholeMax,
    RealAdd,
    RealSubtract,
    RealMultiply,
    RealDivide,
    RealRemainder,
    RealNegate,
    RealAbs,
    RealMin,
    RealMax,
    Floor,
    Round,
    Sqrt,
    ToReal,
    ToWhole,

    // These write at the word b of the instance.
    StoreWord, // from a
    StoreReal,
    StoreWordAt, // and as many items further as register c says
    StoreRealAt,
    SetWord,   // c: the number
    AddToReal, // adds a times a factor, and clamps; c: in Code::realSums
    AddToWord, // c: the number. It tests for an overflow first

    SetString,    // b: in Code::strings
    LoadString,   // b: in the instance
    StoreString,  //
    LoadStringAt, // the same, as many items further as register c says
    StoreStringAt,
    LoadArray, // b: in the scratch memory, and as many words further as register c says
    StoreArray,
    LoadField,     // b: its key
    LoadFieldWord, // b: its place, where that is the same in every event
    LoadFieldReal,
    StoreField, // b: its key
    StringEqual,
    CopyString, // c: which of the scratch memory's strings holds the copy
    NewString,  // c: which of the scratch memory's strings it is. The next three write to such a string, in a
    AssignString,
    AppendString, // it has a fault unless the result is sure to fit
    AppendNumber,
    NameOf, // c: the enum
    Report,

    HostCall, // the arguments are from a on; b: the function; c: which of the scratch memory's strings takes the result
    Service,  // b: the Service; the result goes to a. Its first argument is in c, and any others are from a on
};

// One bit for each outcome of a comparison that makes it true.
enum Relation : std::uint32_t { Below = 1, Same = 2, Above = 4 };

struct Instruction {
    Op op : 7;
    bool hasHooks : 1;
    std::uint32_t a : 24;
    std::uint32_t b;
    std::uint32_t c;
    std::uint32_t d;
};

// A run-time error that code can meet.
struct FaultSite {
    FaultKind kind = FaultKind::Overflow;
    CodeSite site;
    std::string subject;
    double min = 0; // what is checked; infinite where nothing need be
    double max = 0;
    std::pair<double, double> shownLimits{}; // of the variable or the field
    std::uint32_t resume = none;             // the address at which to go on
};

struct RealSum {
    double factor = 1;
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
};

// These lie apart from the instructions, so that a host without a tracer or callbacks pays nothing for them.
struct HookCall {
    Hook hook : 8 = Hook::EventTaken;
    std::uint32_t subject : 24 = 0; // for the first three hooks, the register that holds it
};

// The functions that a call into the machine begins with. Most leave it at rest, with its queues empty.
struct Entries {
    std::uint32_t start = none;
    std::uint32_t receive = none;      // the current event
    std::uint32_t update = none;       // (time)
    std::uint32_t frame = none;        // an update whose time has passed, with dt set. It may leave sent events
    std::uint32_t finish = none;       // takes up what is queued
    std::uint32_t restartTimer = none; // (transition): only starts it
};

struct Code {
    // A call into the machine returns as if the first had made it, and so comes to a Halt.
    std::vector<Instruction> instructions;
    std::vector<std::uint32_t> jumpTables;
    // Jumps skip the instructions that only carry hooks. With a tracer or callbacks, these hold in place of each
    // instruction's d and of the tables.
    std::vector<std::uint32_t> watchedJumps;
    std::vector<std::uint32_t> watchedJumpTables;
    std::vector<RealSum> realSums;
    std::vector<FaultSite> faults;
    std::vector<HookCall> hooks;
    std::vector<std::uint32_t> firstHooks{0}; // those that come before each instruction, and the end
    std::vector<Word> strings;
    Entries entries;   // addresses
    Entries arguments; // the register that each takes its argument in
    std::uint32_t registers = 0;
    std::uint32_t arrayWords = 0;     // in the scratch memory
    std::uint32_t scratchStrings = 0; // host results and copies that one statement can hold at once
};

} // namespace stateyard::vm

// What the instructions on numbers do, for one instance alone and for a group alike. `r` gives a register by its
// number. Each caller passes a constant `op`, so only that case is left of a switch.
#pragma once

#include "runtime/vm/arithmetic.h"
#include "runtime/vm/inlining.h"
#include "runtime/vm/storage.h"

#include <bit>

namespace stateyard::vm {

inline std::int64_t signedOf(Word word) {
    return static_cast<std::int32_t>(word);
}

inline double realIn(const Instruction& in) {
    return std::bit_cast<double>(std::uint64_t{in.c} << 32U | in.b);
}

template <typename Number>
bool relates(Number left, Number right, std::uint32_t relation) {
    return (relation >> (unsigned{left >= right} + unsigned{left > right}) & 1U) != 0;
}

// Whether the instruction jumps, or reports its fault.
template <typename Registers>
STATEYARD_ALWAYS_INLINE inline bool holds(Op op, const Instruction& in, Registers r, const Word* memory,
                                          const Code& code) {
    switch (op) {
    case Op::JumpIfWithin: return static_cast<Word>(r[in.a].integer) - in.b <= in.c;
    case Op::JumpIfWordWithin: return memory[in.a] - in.b <= in.c;
    case Op::JumpIfWhole: return relates(r[in.b].integer, r[in.c].integer, in.a);
    case Op::JumpIfReal: return relates(r[in.b].real, r[in.c].real, in.a);
    case Op::JumpIfRealBelow: return loadWide<double>(memory + in.a) < realIn(in);
    case Op::JumpIfRealAtMost: return loadWide<double>(memory + in.a) <= realIn(in);
    case Op::JumpIfRealAtLeast: return loadWide<double>(memory + in.a) >= realIn(in);
    case Op::JumpIfRealAbove: return loadWide<double>(memory + in.a) > realIn(in);
    case Op::CheckWhole: return r[in.a].integer < signedOf(in.b) || r[in.a].integer > signedOf(in.c);
    case Op::CheckReal: // NaN fails too
        return !(r[in.a].real >= code.faults[in.d].min && r[in.a].real <= code.faults[in.d].max);
    case Op::AddToWord: return signedOf(memory[in.b]) + signedOf(in.c) != signedOf(memory[in.b] + in.c);
    default: return false;
    }
}

template <typename Registers>
STATEYARD_ALWAYS_INLINE inline void perform(Op op, const Instruction& in, Registers r, Word* memory,
                                            const RealSum* sums) {
    switch (op) {
    case Op::Move: r[in.a] = r[in.b]; break;
    case Op::SetWhole: r[in.a].integer = signedOf(in.b); break;
    case Op::SetReal: r[in.a].real = realIn(in); break;
    case Op::LoadWord: r[in.a].integer = signedOf(memory[in.b]); break;
    case Op::LoadReal: r[in.a].real = loadWide<double>(memory + in.b); break;
    case Op::LoadWordAt: r[in.a].integer = signedOf(memory[in.b + r[in.c].integer]); break;
    case Op::LoadRealAt: r[in.a].real = loadWide<double>(memory + in.b + 2 * r[in.c].integer); break;
    case Op::AddConstant: r[in.a].integer = r[in.b].integer + signedOf(in.c); break;
    case Op::ScaleReal: r[in.a].real = r[in.d].real * realIn(in); break;
    case Op::WholeAdd: r[in.a].integer = r[in.b].integer + r[in.c].integer; break;
    case Op::WholeSubtract: r[in.a].integer = r[in.b].integer - r[in.c].integer; break;
    case Op::WholeMultiply: r[in.a].integer = r[in.b].integer * r[in.c].integer; break;
    case Op::WholeRemainder: r[in.a].integer = r[in.b].integer % r[in.c].integer; break;
    case Op::WholeNegate: r[in.a].integer = -r[in.b].integer; break;
    case Op::WholeAbs: r[in.a].integer = std::abs(r[in.b].integer); break;
    case Op::WholeMin: r[in.a].integer = std::min(r[in.b].integer, r[in.c].integer); break;
    case Op::WholeMax: r[in.a].integer = std::max(r[in.b].integer, r[in.c].integer); break;
    case Op::RealAdd: r[in.a].real = r[in.b].real + r[in.c].real; break;
    case Op::RealSubtract: r[in.a].real = r[in.b].real - r[in.c].real; break;
    case Op::RealMultiply: r[in.a].real = r[in.b].real * r[in.c].real; break;
    case Op::RealDivide: r[in.a].real = r[in.b].real / r[in.c].real; break;
    case Op::RealRemainder: r[in.a].real = std::fmod(r[in.b].real, r[in.c].real); break;
    case Op::RealNegate: r[in.a].real = -r[in.b].real; break;
    case Op::RealAbs: r[in.a].real = std::abs(r[in.b].real); break;
    case Op::RealMin: r[in.a].real = std::min(r[in.b].real, r[in.c].real); break;
    case Op::RealMax: r[in.a].real = std::max(r[in.b].real, r[in.c].real); break;
    case Op::Floor: r[in.a].real = std::floor(r[in.b].real); break;
    case Op::Round: r[in.a].real = roundHalfUp(r[in.b].real); break;
    case Op::Sqrt: r[in.a].real = std::sqrt(r[in.b].real); break;
    case Op::ToReal: r[in.a].real = static_cast<double>(r[in.b].integer); break;
    case Op::ToWhole: r[in.a].integer = static_cast<std::int64_t>(r[in.b].real); break;

    case Op::StoreWord: memory[in.b] = r[in.a].integer; break;
    case Op::StoreReal: storeWide(memory + in.b, r[in.a].real); break;
    case Op::StoreWordAt: memory[in.b + r[in.c].integer] = r[in.a].integer; break;
    case Op::StoreRealAt: storeWide(memory + in.b + 2 * r[in.c].integer, r[in.a].real); break;
    case Op::SetWord: memory[in.b] = in.c; break;
    case Op::AddToWord: memory[in.b] += in.c; break;
    case Op::AddToReal: {
        const auto& [factor, least, most] = sums[in.c];
        const double added = r[in.a].real * factor;
        storeWide(memory + in.b, std::min(std::max(loadWide<double>(memory + in.b) + added, least), most));
        break;
    }
    default: break;
    }
}

} // namespace stateyard::vm

#include "core/bytecode/shorten_jumps.h"

namespace stateyard::bytecode {
namespace {

using Opcode = vm::Op;

// Enough for real machines. It bounds the work on a long chain of `else if`.
constexpr int mostSkipped = 8;

bool hasTarget(Opcode op) {
    return op == Opcode::Call || (op >= Opcode::Jump && op <= Opcode::JumpIfWatched) ||
           (op >= Opcode::CountAndJump && op <= Opcode::JumpIfRealAbove);
}

std::uint32_t destinationOf(const vm::Code& code, std::uint32_t address, bool isWatched) {
    for (int skipped = 0; skipped < mostSkipped; ++skipped) {
        const vm::Instruction& in = code.instructions[address];
        const bool testsWatching = in.op == Opcode::JumpIfWatched;
        if ((isWatched && in.hasHooks) || (in.op != Opcode::Jump && in.op != Opcode::Nothing && !testsWatching))
            break;
        address = in.op == Opcode::Jump || (testsWatching && isWatched == (in.a != 0)) ? in.d : address + 1;
    }
    return address;
}

} // namespace

void shortenJumps(vm::Code& code) {
    code.watchedJumps.reserve(code.instructions.size());
    for (const vm::Instruction& in : code.instructions)
        code.watchedJumps.push_back(hasTarget(in.op) ? destinationOf(code, in.d, true) : 0);
    code.watchedJumpTables = code.jumpTables;
    for (std::uint32_t& address : code.watchedJumpTables)
        address = destinationOf(code, address, true);

    for (vm::Instruction& in : code.instructions)
        in.d = hasTarget(in.op) ? destinationOf(code, in.d, false) : in.d;
    for (std::uint32_t& address : code.jumpTables)
        address = destinationOf(code, address, false);
}

} // namespace stateyard::bytecode

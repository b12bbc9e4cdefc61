#include "core/bytecode/emitter.h"
#include "core/ir/services.h"

namespace stateyard::bytecode {
namespace {

using ir::Op;
using Opcode = vm::Op;

std::uint32_t relationOf(Op comparison) {
    switch (comparison) {
    case Op::Less: return vm::Below;
    case Op::LessOrEqual: return vm::Below | vm::Same;
    case Op::Greater: return vm::Above;
    case Op::GreaterOrEqual: return vm::Above | vm::Same;
    case Op::Equal: return vm::Same;
    default: return vm::Below | vm::Above;
    }
}

Opcode jumpOnRealVariable(std::uint32_t relation) {
    switch (relation) {
    case vm::Below: return Opcode::JumpIfRealBelow;
    case vm::Below | vm::Same: return Opcode::JumpIfRealAtMost;
    case vm::Above | vm::Same: return Opcode::JumpIfRealAtLeast;
    default: return Opcode::JumpIfRealAbove;
    }
}

} // namespace

void Emitter::jumpIf(const Node& condition, bool wanted, Jumps& jumps) {
    if (condition.op == Op::Not) {
        jumpIf(condition[0], !wanted, jumps);
    } else if (condition.op == Op::And || condition.op == Op::Or) {
        Jumps past;
        const bool decides = condition.op == Op::Or;
        jumpIf(condition[0], decides, decides == wanted ? jumps : past);
        jumpIf(condition[1], wanted, jumps);
        land(past);
    } else if (condition.op == Op::Constant) {
        if ((condition.number != 0) == wanted)
            jumps.push_back(add(Opcode::Jump));
    } else if (condition.op == Op::Call && module_.functions[condition.symbol].isDesigners()) {
        jumpIfGuard(module_.functions[condition.symbol], wanted, jumps);
    } else if (isService(condition, ir::Service::HasSent)) {
        jumps.push_back(add(Opcode::JumpIfSent, wanted ? 1 : 0));
    } else if (isService(condition, ir::Service::IsWatched)) {
        jumps.push_back(add(Opcode::JumpIfWatched, wanted ? 1 : 0));
    } else if (condition.op == Op::Between) {
        jumpIfWithin(condition[0], condition[1].number, condition[2].number, wanted, jumps);
    } else if (condition.isComparison()) {
        jumpIfCompared(condition, wanted, jumps);
    } else {
        jumpIfWithin(condition, 0, 0, !wanted, jumps);
    }
}

// A guard that fails is false.
void Emitter::jumpIfGuard(const ir::Function& guard, bool wanted, Jumps& jumps) {
    const Jumps failed = inLine(guard, [&] {
        for (const Node& one : guard.body.operands)
            one.op == Op::Return ? jumpIf(one[0], wanted, jumps) : statement(one, false);
    });
    if (wanted)
        land(failed);
    else
        jumps.insert(jumps.end(), failed.begin(), failed.end());
}

void Emitter::jumpIfCompared(const Node& comparison, bool wanted, Jumps& jumps) {
    const std::uint32_t relation = relationOf(comparison.op);
    const ir::Type type = comparison[0].type;
    const ir::Bounds all = limitsOf(ir::intType);
    if (const double limit = comparison[1].number;
        isOneWord(type) && comparison[1].op == Op::Constant && all.low < limit && limit < all.high) {
        const double gap = (relation & vm::Same) != 0 ? 0 : 1;
        if (comparison.op == Op::NotEqual)
            jumpIfWithin(comparison[0], limit, limit, !wanted, jumps);
        else
            jumpIfWithin(comparison[0], (relation & vm::Below) != 0 ? all.low : limit + gap,
                         (relation & vm::Above) != 0 ? all.high : limit - gap, wanted, jumps);
        return;
    }
    if (type == ir::floatType && comparison[0].reads(ir::Storage::Variable) && fixedWordOf(comparison[0]) != vm::none &&
        comparison[1].op == Op::Constant && comparison.op < Op::Equal) {
        jumps.push_back(addWithReal(jumpOnRealVariable(wanted ? relation : relation ^ 7U), fixedWordOf(comparison[0]),
                                    comparison[1].number));
        return;
    }
    const Register mark = free_;
    const Register left = operand(comparison[0]);
    const Register right = operand(comparison[1]);
    free_ = mark;
    if (type == ir::textType) {
        add(Opcode::StringEqual, mark, left, right);
        jumps.push_back(add(Opcode::JumpIfWithin, mark, wanted == (comparison.op == Op::Equal) ? 1 : 0, 0));
    } else {
        jumps.push_back(add(type == ir::floatType ? Opcode::JumpIfReal : Opcode::JumpIfWhole,
                            wanted ? relation : relation ^ 7U, left, right));
    }
}

// What lies outside a range is a range too, since the instruction's numbers wrap round.
void Emitter::jumpIfWithin(const Node& value, double low, double high, bool wanted, Jumps& jumps) {
    const auto first = static_cast<std::uint32_t>(static_cast<std::int64_t>(wanted ? low : high + 1));
    const auto last = static_cast<std::uint32_t>(static_cast<std::int64_t>(wanted ? high : low - 1));
    const std::uint32_t word = value.op == Op::Load ? fixedWordOf(value) : vm::none;
    const Register mark = free_;
    const Register tested = word == vm::none ? operand(value) : word;
    free_ = mark;
    vm::Instruction& before = code_.instructions.back();
    const bool hasJustCounted =
        before.op == Opcode::AddConstant && before.a == tested && before.b == tested && before.c == 1;
    if (word == vm::none && hasJustCounted && lastLabel_ != here() && code_.firstHooks.back() == code_.hooks.size()) {
        before = vm::Instruction{Opcode::CountAndJump, before.hasHooks, tested, first, last - first, 0};
        jumps.push_back(here() - 1);
    } else {
        jumps.push_back(
            add(word == vm::none ? Opcode::JumpIfWithin : Opcode::JumpIfWordWithin, tested, first, last - first));
    }
}

} // namespace stateyard::bytecode

#include "core/bytecode/emitter.h"
#include "core/ir/services.h"
#include "runtime/vm/collections.h"

#include <bit>

namespace stateyard::bytecode {
namespace {

using ir::Storage;

struct Operation {
    ir::Op op;
    vm::Op onWhole;
    vm::Op onReal;
};

constexpr auto operations = std::to_array<Operation>({
    {ir::Op::Add, vm::Op::WholeAdd, vm::Op::RealAdd},
    {ir::Op::Subtract, vm::Op::WholeSubtract, vm::Op::RealSubtract},
    {ir::Op::Multiply, vm::Op::WholeMultiply, vm::Op::RealMultiply},
    {ir::Op::Divide, {}, vm::Op::RealDivide},
    {ir::Op::Remainder, vm::Op::WholeRemainder, vm::Op::RealRemainder},
    {ir::Op::Negate, vm::Op::WholeNegate, vm::Op::RealNegate},
    {ir::Op::Abs, vm::Op::WholeAbs, vm::Op::RealAbs},
    {ir::Op::Min, vm::Op::WholeMin, vm::Op::RealMin},
    {ir::Op::Max, vm::Op::WholeMax, vm::Op::RealMax},
    {ir::Op::Floor, {}, vm::Op::Floor},
    {ir::Op::Round, {}, vm::Op::Round},
    {ir::Op::Sqrt, {}, vm::Op::Sqrt},
});

std::uint32_t bitsOf(double whole) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::clamp(whole, -0x1p31, 0x1p31 - 1)));
}

// The 1 of `x + 1`, or the -1 of `x - 1`.
std::optional<std::uint32_t> stepOf(const ir::Node& sum) {
    if ((sum.op != ir::Op::Add && sum.op != ir::Op::Subtract) || sum.type == ir::floatType ||
        sum[1].op != ir::Op::Constant || std::abs(sum[1].number) >= 0x1p31)
        return std::nullopt;
    return bitsOf(sum.op == ir::Op::Add ? sum[1].number : -sum[1].number);
}

vm::Op byType(ir::Type type, vm::Op forWord, vm::Op forReal, vm::Op forString) {
    return type == ir::floatType ? forReal : (type == ir::textType ? forString : forWord);
}

// The `x` and the 2 of `x * 2` or `2 * x`. Any other float is itself times one.
std::pair<const ir::Node&, double> splitFactor(const ir::Node& real) {
    for (std::size_t side = 0; real.op == ir::Op::Multiply && side < 2; ++side) {
        if (real[side].op == ir::Op::Constant)
            return {real[1 - side], real[side].number};
    }
    return {real, 1};
}

} // namespace

std::uint32_t wordOf(const ir::Node& place, const vm::Tables& tables) {
    switch (place.storage) {
    case Storage::Variable:
        return tables.variables[place.symbol].offset +
               vm::offsetOfItem(tables.layout, tables.variables[place.symbol], 0);
    case Storage::Length: return tables.variables[place.symbol].offset;
    case Storage::Status: return vm::Layout::status;
    case Storage::Active: return vm::Layout::firstLane;
    case Storage::History: return tables.firstHistoryWord();
    default: return vm::none;
    }
}

std::uint32_t Emitter::fixedWordOf(const Node& place) const {
    const std::uint32_t word = wordOf(place, tables_);
    const Node* const index = indexIn(place);
    if (word == vm::none || index == nullptr)
        return word;
    if (index->op != ir::Op::Constant)
        return vm::none;
    const bool isItem = place.storage == Storage::Variable;
    return word + bitsOf(index->number) *
                      (isItem ? vm::wordsFor(tables_.variables[place.symbol].type.kind, tables_.layout) : 1);
}

Register Emitter::registerOf(const Node& place) const {
    if (place.op == ir::Op::Constant && place.type != ir::textType && std::bit_cast<std::uint64_t>(place.number) == 0)
        return vm::zeroRegister;
    if (place.op != ir::Op::Load && place.op != ir::Op::Store)
        return isService(place, ir::Service::CurrentEvent) ? vm::eventRegister : vm::none;
    if (place.storage == Storage::Local)
        return locals_[place.symbol];
    return place.storage == Storage::Call && module_.callSlots[place.symbol].length == 0 ? callSlots_[place.symbol]
                                                                                         : vm::none;
}

std::uint32_t Emitter::add(vm::Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    highest_ = std::max(highest_, free_);
    code_.instructions.push_back(vm::Instruction{op, code_.firstHooks.back() != code_.hooks.size(), a, b, c, d});
    code_.firstHooks.push_back(static_cast<std::uint32_t>(code_.hooks.size()));
    return here() - 1;
}

std::uint32_t Emitter::addWithReal(vm::Op op, std::uint32_t a, double real, std::uint32_t d) {
    const auto bits = std::bit_cast<std::uint64_t>(real);
    return add(op, a, static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U), d);
}

void Emitter::move(Register target, Register source) {
    if (target != source)
        add(vm::Op::Move, target, source);
}

std::uint32_t Emitter::takeScratchString() {
    code_.scratchStrings = std::max(code_.scratchStrings, scratchStrings_ + 1);
    return scratchStrings_++;
}

Register Emitter::operand(const Node& node) {
    const Register own = registerOf(node);
    return own != vm::none ? own : inNewRegister(node);
}

Register Emitter::inNewRegister(const Node& node) {
    evaluate(node, free_);
    return free_++;
}

// The target is written last, so it may be one that the node reads, or the next free register.
void Emitter::evaluate(const Node& node, Register target) {
    const Register mark = free_;
    switch (node.op) {
    case ir::Op::Foreign:
    case ir::Op::Constant: constant(node, target); break;
    case ir::Op::Load: load(node, target); break;
    case ir::Op::Block:
        for (const Node& one : std::span(node.operands).first(node.operands.size() - 1))
            statement(one, false);
        evaluate(node.operands.back(), target);
        break;
    case ir::Op::Convert:
        if (node.type == ir::floatType || node[0].type == ir::floatType)
            add(node.type == ir::floatType ? vm::Op::ToReal : vm::Op::ToWhole, target, operand(node[0]));
        else
            evaluate(node[0], target);
        break;
    case ir::Op::CopyText: add(vm::Op::CopyString, target, operand(node[0]), takeScratchString()); break;
    case ir::Op::NameOf: add(vm::Op::NameOf, target, operand(node[0]), valueTypeOf(node[0].type).enumeration); break;
    case ir::Op::CheckRange:
    case ir::Op::CheckNonZero: check(node, target); break;
    case ir::Op::Call:
        if (frames_[node.symbol].isInLine) {
            callInLine(node, target, false);
            break;
        }
        passArguments(node);
        add(vm::Op::Call, target, 0, 0, emitted_.addresses[node.symbol]);
        break;
    case ir::Op::HostCall:
    case ir::Op::Service: registerOf(node) == vm::none ? callOut(node, target) : move(target, registerOf(node)); break;
    default: node.op >= ir::Op::Less ? branch(node, target) : compute(node, target);
    }
    free_ = mark;
}

void Emitter::constant(const Node& node, Register target) {
    if (node.type == ir::textType) {
        add(vm::Op::SetString, target, texts_[node.symbol]);
    } else if (node.type == ir::floatType || std::abs(node.number) >= 0x1p31) {
        addWithReal(vm::Op::SetReal, target, node.number);
        if (node.type != ir::floatType)
            add(vm::Op::ToWhole, target, target);
    } else {
        add(vm::Op::SetWhole, target, bitsOf(node.number));
    }
}

void Emitter::load(const Node& node, Register target) {
    if (const Register own = registerOf(node); own != vm::none)
        move(target, own);
    else if (const std::uint32_t word = fixedWordOf(node); word != vm::none)
        add(byType(node.type, vm::Op::LoadWord, vm::Op::LoadReal, vm::Op::LoadString), target, word);
    else if (node.storage == Storage::Field)
        loadField(node, target);
    else if (node.storage == Storage::Call)
        add(vm::Op::LoadArray, target, callSlots_[node.symbol], operand(node[0]));
    else
        add(byType(node.type, vm::Op::LoadWordAt, vm::Op::LoadRealAt, vm::Op::LoadStringAt), target,
            wordOf(node, tables_), operand(node[0]));
}

void Emitter::loadField(const Node& node, Register target) {
    if (const std::uint32_t word = fieldWords_[node.symbol]; word != vm::none && node.type != ir::textType)
        add(node.type == ir::floatType ? vm::Op::LoadFieldReal : vm::Op::LoadFieldWord, target, word);
    else
        add(vm::Op::LoadField, target, node.symbol);
}

void Emitter::store(const Node& node) {
    if (const Register own = registerOf(node); own != vm::none) {
        node[0].type == ir::textType ? storeText(node[0], own) : evaluate(node[0], own);
        return;
    }
    const std::uint32_t word = fixedWordOf(node);
    if (word != vm::none && storeFused(node, word))
        return;
    const Register value = operand(node[0]);
    if (word != vm::none)
        add(byType(node[0].type, vm::Op::StoreWord, vm::Op::StoreReal, vm::Op::StoreString), value, word);
    else if (node.storage == Storage::NewField)
        add(vm::Op::StoreField, value, node.symbol);
    else if (node.storage == Storage::Call)
        add(vm::Op::StoreArray, value, callSlots_[node.symbol], operand(node[1]));
    else
        add(byType(node[0].type, vm::Op::StoreWordAt, vm::Op::StoreRealAt, vm::Op::StoreStringAt), value,
            wordOf(node, tables_), operand(node[1]));
}

void Emitter::storeText(const Node& text, Register buffer) {
    if (text.op != ir::Op::Join) {
        add(vm::Op::AssignString, buffer, operand(text));
        return;
    }
    const Register added = operand(text[1]);
    add(text[1].type == ir::textType ? vm::Op::AppendString : vm::Op::AppendNumber, buffer, added, 0, faultOf(text));
}

bool Emitter::storeFused(const Node& node, std::uint32_t word) {
    const Node& value = node[0];
    if (value.type == ir::floatType)
        return addToReal(value, word);
    if (value.op == ir::Op::Constant && isOneWord(value.type)) {
        add(vm::Op::SetWord, 0, word, bitsOf(value.number));
        return true;
    }
    const Node& sum = value.op == ir::Op::CheckRange && value[0].type == ir::longType ? value[0] : value;
    const auto step = stepOf(sum);
    if (!step || sum[0].op != ir::Op::Load || fixedWordOf(sum[0]) != word)
        return false;
    add(vm::Op::AddToWord, 0, word, *step, faultOf(value));
    return true;
}

// Such as `stamina -= 8 * dt`, with its clamp. The instruction reads the variable last, so nothing may write it.
bool Emitter::addToReal(const Node& value, std::uint32_t word) {
    vm::RealSum fused;
    const Node* sum = &value;
    for (const auto& [op, limit] : {std::pair(ir::Op::Min, &fused.most), {ir::Op::Max, &fused.least}}) {
        if (sum->op == op && (*sum)[1].op == ir::Op::Constant) {
            *limit = (*sum)[1].number;
            sum = sum->operands.data();
        }
    }
    const auto mayWrite = [](const Node& node) {
        return node.op == ir::Op::HostCall || node.op == ir::Op::Service || node.writesVariable();
    };
    if ((sum->op != ir::Op::Add && sum->op != ir::Op::Subtract) || (*sum)[0].op != ir::Op::Load ||
        fixedWordOf((*sum)[0]) != word || anyNode(*sum, mayWrite))
        return false;
    const auto [added, factor] = splitFactor((*sum)[1]);
    fused.factor = sum->op == ir::Op::Add ? factor : -factor;
    const Register source = operand(added);
    code_.realSums.push_back(fused);
    add(vm::Op::AddToReal, source, word, static_cast<std::uint32_t>(code_.realSums.size() - 1));
    return true;
}

void Emitter::compute(const Node& node, Register target) {
    if (const auto [scaled, factor] = splitFactor(node); node.type == ir::floatType && &scaled != &node) {
        addWithReal(vm::Op::ScaleReal, target, factor, operand(scaled));
        return;
    }
    const Register first = operand(node[0]);
    if (const auto step = stepOf(node)) {
        add(vm::Op::AddConstant, target, first, *step);
        return;
    }
    const Operation& operation = *std::ranges::find(operations, node.op, &Operation::op);
    add(node.type == ir::floatType ? operation.onReal : operation.onWhole, target, first,
        node.operands.size() > 1 ? operand(node[1]) : first);
}

void Emitter::check(const Node& node, Register target) {
    const ir::FaultSite& fault = module_.faults[node.fault];
    const bool isReal = node[0].type == ir::floatType;
    if (node.op == ir::Op::CheckNonZero && node.type == ir::boolType) {
        Jumps past;
        jumpIf(node[0], true, past);
        add(vm::Op::Report, 0, 0, 0, faultOf(node));
        land(past);
        return;
    }
    const Register value = operand(node[0]);
    if (node.op == ir::Op::CheckNonZero) {
        add(isReal ? vm::Op::JumpIfReal : vm::Op::JumpIfWhole, vm::Below | vm::Above, value, vm::zeroRegister,
            here() + 2);
        add(vm::Op::Report, 0, 0, 0, faultOf(node));
    } else {
        add(isReal ? vm::Op::CheckReal : vm::Op::CheckWhole, value, bitsOf(fault.min), bitsOf(fault.max),
            faultOf(node));
    }
    if (isReal && node.type != ir::floatType)
        add(vm::Op::ToWhole, target, value);
    else
        move(target, value);
}

// A Select, or a condition as a value.
void Emitter::branch(const Node& node, Register target) {
    const bool isSelect = node.op == ir::Op::Select;
    const auto give = [&](std::size_t side) {
        if (isSelect)
            evaluate(node[side], target);
        else
            add(vm::Op::SetWhole, target, side == 1 ? 1 : 0);
    };
    Jumps ifFalse;
    jumpIf(isSelect ? node[0] : node, false, ifFalse);
    give(1);
    const Jumps toEnd{add(vm::Op::Jump)};
    land(ifFalse);
    give(2);
    land(toEnd);
}

// Another call could use the registers of the parameters, so arguments wait elsewhere until the last such call is over.
void Emitter::passArguments(const Node& call) {
    const Register mark = free_;
    const auto isCall = [](const Node& node) { return node.op == ir::Op::Call; };
    std::size_t waiting = 0;
    for (std::size_t position = 1; position < call.operands.size(); ++position)
        waiting = anyNode(call[position], isCall) ? position : waiting;
    const Register first = frames_[call.symbol].first;
    for (std::size_t position = 0; position < call.operands.size(); ++position) {
        if (position < waiting)
            inNewRegister(call[position]);
        else
            evaluate(call[position], first + position);
    }
    for (std::uint32_t position = 0; position < waiting; ++position)
        move(first + position, mark + position);
    free_ = mark;
}

void Emitter::callOut(const Node& node, Register target) {
    const bool isService = node.op == ir::Op::Service;
    const Register apart = isService && !node.operands.empty() ? operand(node[0]) : vm::zeroRegister;
    const auto inARow = std::span(node.operands).subspan(isService && !node.operands.empty() ? 1 : 0);
    const Register first = inARow.empty() ? target : free_;
    for (const Node& argument : inARow)
        inNewRegister(argument);
    if (isService)
        add(vm::Op::Service, first, node.symbol, apart, faultOf(node));
    else
        add(vm::Op::HostCall, first, node.symbol, node.type == ir::textType ? takeScratchString() : 0, faultOf(node));
    if (node.type != ir::voidType)
        move(target, first);
}

std::uint32_t Emitter::faultOf(const Node& node) {
    if (node.fault == ir::none)
        return vm::none;
    const auto fault = static_cast<std::uint32_t>(code_.faults.size());
    code_.faults.push_back(module_.faults[node.fault]);
    failures_.push_back(fault | faultMark);
    return fault;
}

} // namespace stateyard::bytecode

#include "core/bytecode/emitter.h"
#include "core/bytecode/shorten_jumps.h"
#include "runtime/vm/storage.h"

#include <numeric>
#include <utility>

namespace stateyard::bytecode {
namespace {

using ir::Op;
using Opcode = vm::Op;

// For one piece of a designer's code, which leaves the rest enough at any depth of states.
constexpr std::uint32_t mostRegistersOfCode = 288;
constexpr std::uint32_t mostNodesInLine = 40;
constexpr std::uint32_t mostNodesRepeated = 200;

bool endsWithJump(const ir::Node& statement) {
    if (statement.op == Op::Block)
        return !statement.isEmpty() && endsWithJump(statement.operands.back());
    return statement.op == Op::Return || statement.op == Op::Break || statement.op == Op::Continue;
}

bool isOnlyBreak(const ir::Node& node) {
    return node.op == Op::Block && node.operands.size() == 1 ? isOnlyBreak(node[0]) : node.op == Op::Break;
}

} // namespace

Emitter::Emitter(const ir::Module& module, const vm::Tables& tables)
    : module_(module), tables_(tables), frames_(module.functions.size()) {
    Register scalars = 0;
    for (const ir::Slot& slot : module.callSlots)
        callSlots_.push_back(slot.length == 0 ? scalars++
                                              : std::exchange(code_.arrayWords, code_.arrayWords + slot.length));
    if (scalars > vm::mostCallSlots)
        emitted_.tooLarge.emplace_back();
    for (const std::string& text : module.texts)
        texts_.push_back(addString(code_, text));
    fieldWords_.resize(tables.fieldNames.size());
    for (const vm::Event& event : tables.events) {
        for (const vm::Cell& field : event.fields) {
            std::uint32_t& word = fieldWords_[field.key];
            word = word == 0 || word == field.offset ? field.offset : vm::none;
        }
    }
    add(Opcode::Call, vm::resultRegister);
    add(Opcode::Halt);
    emitted_.addresses.resize(frames_.size(), vm::none);
}

Emitted Emitter::run() {
    for (std::uint32_t id = 0; id < frames_.size(); ++id) {
        if (module_.functions[id].isUsed)
            function(id);
    }
    using vm::Entries;
    for (const auto entry : {&Entries::start, &Entries::receive, &Entries::update, &Entries::frame, &Entries::finish,
                             &Entries::restartTimer}) {
        if (const std::uint32_t id = module_.entries.*entry; id != vm::none) {
            code_.entries.*entry = emitted_.addresses[id];
            code_.arguments.*entry = frames_[id].first;
        }
    }
    shortenJumps(code_);
    code_.instructions.shrink_to_fit();
    code_.hooks.shrink_to_fit();
    code_.firstHooks.shrink_to_fit();
    return std::move(emitted_);
}

void Emitter::measure(const Node& code, Frame& frame) const {
    for (const Node& operand : code.operands)
        measure(operand, frame);
    ++frame.size;
    frame.canFail = frame.canFail || (code.fault != ir::none && code.op != Op::Report);
    if (code.op != Op::Call)
        return;
    const Frame& called = frames_[code.symbol];
    frame.first = std::max(frame.first, called.isInLine ? called.first : called.end);
    frame.depth = std::max(frame.depth, called.depth + (called.isInLine ? 0 : 1));
    frame.size += called.isInLine ? called.size : 0;
}

// Gives the jumps that its faults make.
Emitter::Jumps Emitter::inLine(const ir::Function& code, const std::function<void()>& emit) {
    std::vector<Register> outerLocals = std::exchange(locals_, std::vector<Register>(code.locals.size()));
    const Register outerHighest = std::exchange(highest_, free_);
    Jumps outerFailures = std::exchange(failures_, {});
    emit();
    const auto isSame = [&](CodeSite known) { return known.part == code.site.part && known.owner == code.site.owner; };
    if (code.isDesigners() && highest_ - free_ >= mostRegistersOfCode &&
        std::ranges::none_of(emitted_.tooLarge, isSame))
        emitted_.tooLarge.push_back(code.site);
    highest_ = std::max(highest_, outerHighest);
    locals_ = std::move(outerLocals);
    return std::exchange(failures_, std::move(outerFailures));
}

void Emitter::callInLine(const Node& call, Register target, bool isLast) {
    const ir::Function& code = module_.functions[call.symbol];
    const Register first = free_;
    for (const Node& argument : call.operands)
        inNewRegister(argument);
    InLineCall own{target};
    InLineCall* const outer = std::exchange(inLineCall_, isLast ? nullptr : &own);
    const Jumps failed = inLine(code, [&] {
        std::iota(locals_.begin(), locals_.begin() + code.parameters, first);
        statement(code.body, isLast);
    });
    inLineCall_ = outer;
    free_ = first;
    if (!failed.empty()) {
        land(failed);
        add(Opcode::SetWhole, target);
    }
    land(own.returns);
}

// The designer's code is called from very few places, but the tools call an invariant.
bool Emitter::isBestInLine(const ir::Function& function, const Frame& frame) {
    if (function.isDesigners())
        return function.site.part != CodePart::Invariant;
    if (function.isEntry || function.isRare || frame.canFail)
        return false;
    const bool isPlain = function.result == ir::voidType && function.parameters == 0;
    return function.callers == 1 || (isPlain && frame.size <= mostNodesInLine) ||
           frame.size * function.callers <= mostNodesRepeated;
}

void Emitter::function(std::uint32_t id) {
    const ir::Function& function = module_.functions[id];
    Frame& frame = frames_[id];
    measure(function.body, frame);
    frame.isInLine = isBestInLine(function, frame);
    if (frame.isInLine)
        return;
    free_ = frame.first;
    locals_.resize(function.locals.size());
    for (std::uint32_t parameter = 0; parameter < function.parameters; ++parameter)
        locals_[parameter] = free_++;
    highest_ = free_;
    emitted_.addresses[id] = here();
    statement(function.body, true);
    // Unless code calls one of these, it can save a step.
    if (const vm::Entries& entries = module_.entries;
        function.callers == 0 && (id == entries.receive || id == entries.update || id == entries.frame)) {
        for (vm::Instruction& one : std::span(code_.instructions).subspan(emitted_.addresses[id]))
            one.op = one.op == Opcode::Return ? Opcode::Halt : one.op;
    }
    if (!failures_.empty()) {
        land(std::exchange(failures_, {}));
        add(Opcode::ReturnWhole);
    }
    frame.end = highest_ + 1;
    code_.registers = std::max(code_.registers, frame.end);
    if (emitted_.tooLarge.empty() && (frame.end > vm::registerCount || frame.depth >= vm::mostNestedCalls))
        emitted_.tooLarge.push_back(function.site);
}

// The last statement of a function returns by itself, so that a call there can be a jump.
void Emitter::statement(const Node& node, bool isLast) {
    const Register mark = free_;
    const std::uint32_t stringsAtFirst = scratchStrings_;
    switch (node.op) {
    case Op::Block:
        for (const Node& one : node.operands) {
            const std::uint32_t stringsBefore = scratchStrings_;
            statement(one, isLast && &one == &node.operands.back());
            // A local's string lasts to the end of the block.
            if (one.op != Op::Declare || one[0].type.kind != ir::Kind::TextBuffer)
                scratchStrings_ = stringsBefore;
        }
        scratchStrings_ = stringsAtFirst;
        free_ = mark;
        if (!node.operands.empty())
            return;
        break;
    case Op::If: ifElse(node, isLast); return;
    case Op::Switch: choose(node, isLast); return;
    case Op::Return: giveBack(node); return;
    case Op::Break: breaks_.push_back(add(Opcode::Jump)); return;
    case Op::Continue: continues_.push_back(add(Opcode::Jump)); return;
    case Op::While: loop(node); break;
    case Op::Declare: declare(node); break;
    case Op::Store:
        store(node);
        free_ = mark;
        break;
    case Op::Report:
        add(Opcode::Report, 0, 0, 0, faultOf(node));
        land(std::exchange(failures_, {}));
        break;
    case Op::Notify:
        code_.hooks.push_back({static_cast<vm::Hook>(node.symbol),
                               node.operands.empty() ? static_cast<std::uint32_t>(node.number) : registerOf(node[0])});
        break;
    case Op::Call:
        if (const ir::Function& code = module_.functions[node.symbol]; frames_[node.symbol].isInLine) {
            if (!code.isDesigners())
                return callInLine(node, vm::resultRegister, isLast);
            land(inLine(code, [&] { statement(code.body, false); }));
            break;
        }
        passArguments(node);
        add(isLast ? Opcode::Jump : Opcode::Call, vm::resultRegister, 0, 0, emitted_.addresses[node.symbol]);
        return;
    default: operand(node); free_ = mark;
    }
    if (isLast)
        add(Opcode::Return);
}

void Emitter::declare(const Node& node) {
    if (node[0].type.kind != ir::Kind::TextBuffer) {
        locals_[node.symbol] = inNewRegister(node[0]);
        return;
    }
    locals_[node.symbol] = free_++;
    add(Opcode::NewString, locals_[node.symbol], 0, takeScratchString());
}

void Emitter::ifElse(const Node& node, bool isLast) {
    if (isOnlyBreak(node[1])) {
        jumpIf(node[0], true, breaks_);
        statement(node[2], isLast);
        return;
    }
    Jumps toElse;
    Jumps toEnd;
    const std::uint32_t stringsBefore = scratchStrings_;
    jumpIf(node[0], false, toElse);
    scratchStrings_ = stringsBefore;
    const Register mark = free_;
    statement(node[1], isLast);
    free_ = mark;
    if (!isLast && !node[2].isEmpty() && !endsWithJump(node[1]))
        toEnd.push_back(add(Opcode::Jump));
    land(toElse);
    statement(node[2], isLast);
    free_ = mark;
    land(toEnd);
}

void Emitter::loop(const Node& node) {
    Jumps outer = std::exchange(breaks_, {});
    jumpIf(node[0], false, breaks_);
    const std::uint32_t top = label();
    Jumps outerContinues = std::exchange(continues_, {});
    const Register mark = free_;
    statement(node[1], false);
    free_ = mark;
    land(std::exchange(continues_, std::move(outerContinues)));
    Jumps again;
    jumpIf(node[0], true, again);
    aim(again, top);
    land(std::exchange(breaks_, std::move(outer)));
}

void Emitter::choose(const Node& node, bool isLast) {
    const auto cases = std::span(node.operands).subspan(1);
    const std::uint32_t first = cases.empty() ? 0 : cases.front().symbol;
    const std::uint32_t span = cases.empty() ? 0 : static_cast<std::uint32_t>(cases.back().number) + 1 - first;
    const bool hasTable = cases.size() > 1 && span <= 8 * cases.size() + 32;
    const auto table = static_cast<std::uint32_t>(code_.jumpTables.size());
    const std::uint32_t word = node[0].op == Op::Load ? fixedWordOf(node[0]) : vm::none;
    const Register mark = free_;
    const std::uint32_t value = word == vm::none ? operand(node[0]) : word;
    free_ = mark;
    Jumps toCases;
    Jumps toEnd;
    if (hasTable) {
        add(word == vm::none ? Opcode::JumpByTable : Opcode::JumpByWord, value, first, table, span);
        code_.jumpTables.resize(table + span, here());
        toEnd.push_back(add(Opcode::Jump));
    } else {
        searchCases(word == vm::none ? Opcode::JumpIfWithin : Opcode::JumpIfWordWithin, value, cases, toCases, toEnd);
    }
    for (const Node& one : cases) {
        if (hasTable)
            std::fill_n(&code_.jumpTables[table + one.symbol - first],
                        static_cast<std::uint32_t>(one.number) + 1 - one.symbol, here());
        else
            code_.instructions[toCases[&one - cases.data()]].d = here();
        statement(one[0], isLast);
        if (!isLast && &one != &cases.back() && !endsWithJump(one[0]))
            toEnd.push_back(add(Opcode::Jump));
    }
    land(toEnd);
    if (isLast)
        add(Opcode::Return);
}

// By halves.
void Emitter::searchCases(Opcode test, std::uint32_t value, std::span<const Node> cases, Jumps& toCases, Jumps& toEnd) {
    if (cases.size() > 3) {
        const std::size_t half = cases.size() / 2;
        const Jumps toUpper{
            add(test, value, cases[half].symbol, static_cast<std::uint32_t>(cases.back().number) - cases[half].symbol)};
        searchCases(test, value, cases.first(half), toCases, toEnd);
        land(toUpper);
        searchCases(test, value, cases.subspan(half), toCases, toEnd);
        return;
    }
    for (const Node& one : cases)
        toCases.push_back(add(test, value, one.symbol, static_cast<std::uint32_t>(one.number) - one.symbol));
    toEnd.push_back(add(Opcode::Jump));
}

void Emitter::giveBack(const Node& node) {
    const Register mark = free_;
    if (InLineCall* const call = inLineCall_) {
        if (!node.operands.empty())
            evaluate(node[0], call->result);
        call->returns.push_back(add(Opcode::Jump));
    } else if (node.operands.empty())
        add(Opcode::Return);
    else if (node[0].op == Op::Call)
        statement(node[0], true);
    else if (node[0].op == Op::Constant && isOneWord(node[0].type))
        add(Opcode::ReturnWhole, 0, static_cast<std::int32_t>(node[0].number));
    else if (const Op op = node[0].op; node[0].isComparison() || (op >= Op::Between && op <= Op::Or)) {
        Jumps ifFalse;
        jumpIf(node[0], false, ifFalse);
        add(Opcode::ReturnWhole, 0, 1);
        land(ifFalse);
        add(Opcode::ReturnWhole, 0, 0);
    } else
        add(Opcode::ReturnValue, operand(node[0]));
    free_ = mark;
}

// Hooks that are waiting for an instruction belong to the code before a label, and not to what jumps there.
std::uint32_t Emitter::label() {
    if (code_.firstHooks.back() != code_.hooks.size())
        add(Opcode::Nothing);
    return lastLabel_ = here();
}

void Emitter::land(const Jumps& jumps) {
    if (!jumps.empty())
        aim(jumps, label());
}

void Emitter::aim(const Jumps& jumps, std::uint32_t address) {
    for (const std::uint32_t jump : jumps)
        ((jump & faultMark) != 0 ? code_.faults[jump - faultMark].resume : code_.instructions[jump].d) = address;
}

Emitted emit(const ir::Module& module, const vm::Tables& tables) {
    return Emitter(module, tables).run();
}

std::uint32_t addString(vm::Code& code, std::string_view text) {
    const auto place = static_cast<std::uint32_t>(code.strings.size());
    code.strings.resize(place + vm::stringWords(text.size()));
    vm::storeString(&code.strings[place], text, text.size());
    return place;
}

} // namespace stateyard::bytecode

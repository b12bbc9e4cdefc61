#include "core/bytecode/emitter.h"
#include "core/ir/services.h"
#include "runtime/vm/storage.h"

#include <utility>

namespace stateyard::bytecode {
namespace {

using ir::Kind;
using ir::Op;
using Do = vm::Op;

// For one piece of a designer's code, which leaves the rest enough at any depth of states.
constexpr std::uint32_t mostRegistersOfCode = 256;
constexpr std::uint32_t mostNodesInLine = 32;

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

bool isOneWord(ir::Type type) {
    return type.kind == Kind::Bool || type.kind == Kind::Int || type.kind == Kind::Enum;
}

bool endsWithJump(const ir::Node& statement) {
    if (statement.op == Op::Block)
        return !statement.isEmpty() && endsWithJump(statement.operands.back());
    return statement.op == Op::Return || statement.op == Op::Break;
}

const ir::Node& onlyStatementOf(const ir::Node& node) {
    return node.op == Op::Block && node.operands.size() == 1 ? onlyStatementOf(node[0]) : node;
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
    add(Do::Call, vm::resultRegister);
    add(Do::Halt);
    emitted_.addresses.resize(frames_.size(), vm::none);
}

Emitted Emitter::run() {
    for (std::uint32_t id = 0; id < frames_.size(); ++id) {
        if (module_.functions[id].isUsed)
            function(id);
    }
    using vm::Entries;
    for (const auto entry :
         {&Entries::start, &Entries::receive, &Entries::update, &Entries::finish, &Entries::restartTimer}) {
        if (const std::uint32_t id = module_.entries.*entry; id != vm::none) {
            code_.entries.*entry = emitted_.addresses[id];
            code_.arguments.*entry = frames_[id].first;
        }
    }
    for (std::uint32_t& address : code_.jumpTables) {
        if (code_.instructions[address].op == Do::Jump && !code_.instructions[address].hasHooks)
            address = code_.instructions[address].d;
    }
    code_.instructions.shrink_to_fit();
    code_.hooks.shrink_to_fit();
    code_.firstHooks.shrink_to_fit();
    return std::move(emitted_);
}

void Emitter::measure(const Node& code, Frame& frame) const {
    for (const Node& operand : code.operands)
        measure(operand, frame);
    ++frame.size;
    frame.returns = frame.returns || code.op == Op::Return;
    if (code.op != Op::Call)
        return;
    const Frame& called = frames_[code.symbol];
    frame.first = std::max(frame.first, called.isInLine ? called.first : called.end);
    frame.depth = std::max(frame.depth, called.depth + (called.isInLine ? 0 : 1));
    frame.size += called.isInLine ? called.size : 0;
}

// Gives the jumps that its faults make.
template <typename Emit>
Emitter::Jumps Emitter::inLine(const ir::Function& code, Emit emit) {
    std::vector<Register> outerLocals = std::exchange(locals_, std::vector<Register>(code.locals.size()));
    const Register outerHighest = std::exchange(highest_, free_);
    emit();
    if (highest_ - free_ >= mostRegistersOfCode &&
        (emitted_.tooLarge.empty() || emitted_.tooLarge.back().owner != code.site.owner))
        emitted_.tooLarge.push_back(code.site);
    highest_ = std::max(highest_, outerHighest);
    locals_ = std::move(outerLocals);
    return std::exchange(failures_, {});
}

void Emitter::function(std::uint32_t id) {
    const ir::Function& function = module_.functions[id];
    Frame& frame = frames_[id];
    measure(function.body, frame);
    // The designer's code is called from very few places, but the tools call an invariant.
    frame.isInLine = function.isDesigners() ? function.site.part != CodePart::Invariant
                                            : !function.isEntry && !function.isRare && !frame.returns &&
                                                  function.parameters == 0 && frame.size <= mostNodesInLine;
    if (frame.isInLine)
        return;
    free_ = frame.first;
    locals_.resize(function.locals.size());
    for (std::uint32_t parameter = 0; parameter < function.parameters; ++parameter)
        locals_[parameter] = free_++;
    highest_ = free_;
    emitted_.addresses[id] = here();
    statement(function.body, true);
    // Nothing else calls these two, so they can save a step.
    if (id == module_.entries.receive || id == module_.entries.update) {
        for (vm::Instruction& one : std::span(code_.instructions).subspan(emitted_.addresses[id]))
            one.op = one.op == Do::Return ? Do::Halt : one.op;
    }
    if (!failures_.empty()) {
        land(std::exchange(failures_, {}));
        add(Do::ReturnWhole);
    }
    frame.end = highest_ + 1;
    if (emitted_.tooLarge.empty() && (frame.end > vm::registerCount || frame.depth >= vm::mostNestedCalls))
        emitted_.tooLarge.push_back(function.site);
}

// The last statement of a function returns by itself, so that a call there can be a jump.
void Emitter::statement(const Node& node, bool isLast) {
    const Register mark = free_;
    switch (node.op) {
    case Op::Block:
        for (const Node& one : node.operands) {
            const std::uint32_t stringsBefore = scratchStrings_;
            statement(one, isLast && &one == &node.operands.back());
            scratchStrings_ = stringsBefore;
        }
        free_ = mark;
        if (!node.operands.empty())
            return;
        break;
    case Op::If: ifElse(node, isLast); return;
    case Op::Switch: choose(node, isLast); return;
    case Op::Return: giveBack(node); return;
    case Op::Break: breaks_.push_back(add(Do::Jump)); return;
    case Op::While: loop(node); break;
    case Op::Declare: locals_[node.symbol] = inNewRegister(node[0]); break;
    case Op::Store:
        store(node);
        free_ = mark;
        break;
    case Op::Report:
        add(Do::Report, 0, 0, 0, faultOf(node));
        land(std::exchange(failures_, {}));
        break;
    case Op::Notify:
        code_.hooks.push_back({static_cast<vm::Hook>(node.symbol),
                               node.operands.empty() ? static_cast<std::uint32_t>(node.number) : registerOf(node[0])});
        break;
    case Op::Call:
        if (const ir::Function& code = module_.functions[node.symbol]; frames_[node.symbol].isInLine) {
            if (!code.isDesigners()) {
                inLine(code, [&] { statement(code.body, isLast); });
                return;
            }
            land(inLine(code, [&] { statement(code.body, false); }));
            break;
        }
        passArguments(node);
        add(isLast ? Do::Jump : Do::Call, vm::resultRegister, 0, 0, emitted_.addresses[node.symbol]);
        return;
    default: operand(node); free_ = mark;
    }
    if (isLast)
        add(Do::Return);
}

void Emitter::ifElse(const Node& node, bool isLast) {
    const Node& then = onlyStatementOf(node[1]);
    if (then.op == Op::Break) {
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
        toEnd.push_back(add(Do::Jump));
    land(toElse);
    statement(node[2], isLast);
    free_ = mark;
    land(toEnd);
}

void Emitter::loop(const Node& node) {
    Jumps outer = std::exchange(breaks_, {});
    jumpIf(node[0], false, breaks_);
    const std::uint32_t top = label();
    statement(node[1], false);
    Jumps again;
    jumpIf(node[0], true, again);
    aim(again, top);
    land(std::exchange(breaks_, std::move(outer)));
}

void Emitter::choose(const Node& node, bool isLast) {
    const Register mark = free_;
    const Register value = operand(node[0]);
    free_ = mark;
    const auto cases = std::span(node.operands).subspan(1);
    const std::uint32_t first = cases.empty() ? 0 : cases.front().symbol;
    const std::uint32_t span = cases.empty() ? 0 : static_cast<std::uint32_t>(cases.back().number) + 1 - first;
    const bool hasTable = cases.size() > 1 && span <= 8 * cases.size() + 32;
    const auto table = static_cast<std::uint32_t>(code_.jumpTables.size());
    Jumps toCases;
    Jumps toEnd;
    if (hasTable) {
        add(Do::JumpByTable, value, first, table, span);
        code_.jumpTables.resize(table + span, here());
        toEnd.push_back(add(Do::Jump));
    } else {
        searchCases(value, cases, toCases, toEnd);
    }
    for (const Node& one : cases) {
        if (hasTable)
            std::fill_n(&code_.jumpTables[table + one.symbol - first],
                        static_cast<std::uint32_t>(one.number) + 1 - one.symbol, here());
        else
            code_.instructions[toCases[&one - cases.data()]].d = here();
        statement(one[0], isLast);
        if (!isLast && &one != &cases.back() && !endsWithJump(one[0]))
            toEnd.push_back(add(Do::Jump));
    }
    land(toEnd);
    if (isLast)
        add(Do::Return);
}

// By halves.
void Emitter::searchCases(Register value, std::span<const Node> cases, Jumps& toCases, Jumps& toEnd) {
    if (cases.size() > 3) {
        const std::size_t half = cases.size() / 2;
        const Jumps toUpper{add(Do::JumpIfWithin, value, cases[half].symbol,
                                static_cast<std::uint32_t>(cases.back().number) - cases[half].symbol)};
        searchCases(value, cases.first(half), toCases, toEnd);
        land(toUpper);
        searchCases(value, cases.subspan(half), toCases, toEnd);
        return;
    }
    for (const Node& one : cases)
        toCases.push_back(
            add(Do::JumpIfWithin, value, one.symbol, static_cast<std::uint32_t>(one.number) - one.symbol));
    toEnd.push_back(add(Do::Jump));
}

void Emitter::giveBack(const Node& node) {
    const Register mark = free_;
    if (node.operands.empty())
        add(Do::Return);
    else if (node[0].op == Op::Call)
        statement(node[0], true);
    else if (node[0].op == Op::Constant && isOneWord(node[0].type))
        add(Do::ReturnWhole, 0, static_cast<std::int32_t>(node[0].number));
    else if (const Op op = node[0].op; node[0].isComparison() || (op >= Op::Between && op <= Op::Or)) {
        Jumps ifFalse;
        jumpIf(node[0], false, ifFalse);
        add(Do::ReturnWhole, 0, 1);
        land(ifFalse);
        add(Do::ReturnWhole, 0, 0);
    } else
        add(Do::ReturnValue, operand(node[0]));
    free_ = mark;
}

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
            jumps.push_back(add(Do::Jump));
    } else if (condition.op == Op::Call && frames_[condition.symbol].isInLine) {
        const ir::Function& guard = module_.functions[condition.symbol];
        const Jumps failed = inLine(guard, [&] {
            for (const Node& one : guard.body.operands)
                one.op == Op::Return ? jumpIf(one[0], wanted, jumps) : statement(one, false);
        });
        wanted ? land(failed) : static_cast<void>(jumps.insert(jumps.end(), failed.begin(), failed.end()));
    } else if (isService(condition, ir::Service::HasSent)) {
        jumps.push_back(add(Do::JumpIfSent, wanted ? 1 : 0));
    } else if (isService(condition, ir::Service::IsWatched)) {
        jumps.push_back(add(Do::JumpIfWatched, wanted ? 1 : 0));
    } else if (condition.op == Op::Between) {
        jumpIfWithin(condition[0], condition[1].number, condition[2].number, wanted, jumps);
    } else if (condition.isComparison()) {
        jumpIfCompared(condition, wanted, jumps);
    } else {
        jumpIfWithin(condition, 0, 0, !wanted, jumps);
    }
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
    const Register mark = free_;
    const Register left = operand(comparison[0]);
    const Register right = operand(comparison[1]);
    free_ = mark;
    if (type == ir::textType) {
        add(Do::StringEqual, mark, left, right);
        jumps.push_back(add(Do::JumpIfWithin, mark, wanted == (comparison.op == Op::Equal) ? 1 : 0, 0));
    } else {
        jumps.push_back(add(type == ir::floatType ? Do::JumpIfReal : Do::JumpIfWhole, wanted ? relation : relation ^ 7U,
                            left, right));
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
        before.op == Do::AddConstant && before.a == tested && before.b == tested && before.c == 1;
    if (word == vm::none && hasJustCounted && lastLabel_ != here() && code_.firstHooks.back() == code_.hooks.size()) {
        before = vm::Instruction{Do::CountAndJump, before.hasHooks, tested, first, last - first, 0};
        jumps.push_back(here() - 1);
    } else {
        jumps.push_back(add(word == vm::none ? Do::JumpIfWithin : Do::JumpIfWordWithin, tested, first, last - first));
    }
}

// Hooks that are waiting for an instruction belong to the code before a label, and not to what jumps there.
std::uint32_t Emitter::label() {
    if (code_.firstHooks.back() != code_.hooks.size())
        add(Do::Nothing);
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

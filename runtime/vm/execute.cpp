// Runs instructions.
#include "runtime/vm/operations.h"
#include "runtime/vm/step.h"

namespace stateyard::vm {

// Where the compiler can, each instruction jumps to the next by itself. A processor foresees those jumps far better
// than a single one that all share.
#define CALL_HOOKS (isWatched && in->hasHooks ? callHooks(code, in - first) : void())
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#define ON(name) Op::name : on##name
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a statement
#define GO_TO(instruction) goto* labels[(in = (instruction), CALL_HOOKS, indexOf(in->op))]
#else
#define ON(name) Op::name
#define GO_TO(instruction)                                                                                             \
    {                                                                                                                  \
        in = (instruction);                                                                                            \
        continue;                                                                                                      \
    }
#endif
#define NEXT GO_TO(in + 1)
#define RESUME GO_TO(first + code.faults[in->d].resume)
#define JUMP GO_TO(first + (isWatched ? code.watchedJumps[in - first] : in->d))
#define JUMP_IF(condition)                                                                                             \
    if (condition)                                                                                                     \
        JUMP;                                                                                                          \
    NEXT
#define JUMP_BY(value)                                                                                                 \
    if (const Word position = static_cast<Word>(value) - in->b; position < in->d)                                      \
        GO_TO(first + tables[in->c + position]);                                                                       \
    NEXT
#define TEST(name) ON(name) : JUMP_IF(holds(Op::name, *in, r, memory, code))
#define PERFORM(name)                                                                                                  \
    ON(name) : perform(Op::name, *in, r, memory, code.realSums.data());                                                \
    NEXT

template <bool isWatched>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat case for each instruction, in line for speed
void Step::run(const Code& code, std::uint32_t address) {
    std::array<const Instruction*, mostNestedCalls> calls;
    const Instruction** call = calls.data();
    const Instruction* const first = code.instructions.data();
    *call = first;
    const Instruction* in = first + address;
    Slot* const r = registers_.data();
    Word* const memory = memory_;
    const std::uint32_t* const tables = (isWatched ? code.watchedJumpTables : code.jumpTables).data();
#ifdef __GNUC__
    // In the order of Op.
    static const std::array labels{&&onHalt,
                                   &&onNothing,
                                   &&onCall,
                                   &&onReturn,
                                   &&onReturnValue,
                                   &&onReturnWhole,
                                   &&onJump,
                                   &&onJumpIfSent,
                                   &&onJumpIfWatched,
                                   &&onJumpByTable,
                                   &&onJumpByWord,
                                   &&onCountAndJump,
                                   &&onJumpIfWithin,
                                   &&onJumpIfWordWithin,
                                   &&onJumpIfWhole,
                                   &&onJumpIfReal,
                                   &&onJumpIfRealBelow,
                                   &&onJumpIfRealAtMost,
                                   &&onJumpIfRealAtLeast,
                                   &&onJumpIfRealAbove,
                                   &&onCheckWhole,
                                   &&onCheckReal,
                                   &&onMove,
                                   &&onSetWhole,
                                   &&onSetReal,
                                   &&onLoadWord,
                                   &&onLoadReal,
                                   &&onLoadWordAt,
                                   &&onLoadRealAt,
                                   &&onAddConstant,
                                   &&onScaleReal,
                                   &&onWholeAdd,
                                   &&onWholeSubtract,
                                   &&onWholeMultiply,
                                   &&onWholeRemainder,
                                   &&onWholeNegate,
                                   &&onWholeAbs,
                                   &&onWholeMin,
                                   &&onWholeMax,
                                   &&onRealAdd,
                                   &&onRealSubtract,
                                   &&onRealMultiply,
                                   &&onRealDivide,
                                   &&onRealRemainder,
                                   &&onRealNegate,
                                   &&onRealAbs,
                                   &&onRealMin,
                                   &&onRealMax,
                                   &&onFloor,
                                   &&onRound,
                                   &&onSqrt,
                                   &&onToReal,
                                   &&onToWhole,
                                   &&onStoreWord,
                                   &&onStoreReal,
                                   &&onStoreWordAt,
                                   &&onStoreRealAt,
                                   &&onSetWord,
                                   &&onAddToReal,
                                   &&onAddToWord,
                                   &&onSetString,
                                   &&onLoadString,
                                   &&onStoreString,
                                   &&onLoadStringAt,
                                   &&onStoreStringAt,
                                   &&onLoadArray,
                                   &&onStoreArray,
                                   &&onLoadField,
                                   &&onLoadFieldWord,
                                   &&onLoadFieldReal,
                                   &&onStoreField,
                                   &&onStringEqual,
                                   &&onCopyString,
                                   &&onNewString,
                                   &&onAssignString,
                                   &&onAppendString,
                                   &&onAppendNumber,
                                   &&onNameOf,
                                   &&onReport,
                                   &&onHostCall,
                                   &&onService};
#endif

    while (true) {
        CALL_HOOKS;
        switch (in->op) {
        case ON(Halt): return;
        case ON(Nothing): NEXT;
        case ON(Call): *++call = in; JUMP;
        case ON(Return): GO_TO(*call-- + 1);
        case ON(ReturnValue): r[(*call)->a] = r[in->a]; GO_TO(*call-- + 1);
        case ON(ReturnWhole): r[(*call)->a].integer = signedOf(in->b); GO_TO(*call-- + 1);
        case ON(Jump): JUMP;
        case ON(JumpIfSent): JUMP_IF(sent_.empty() == (in->a == 0));
        case ON(JumpIfWatched): JUMP_IF(isWatched == (in->a != 0));
        case ON(JumpByTable): JUMP_BY(r[in->a].integer);
        case ON(JumpByWord): JUMP_BY(memory[in->a]);
        case ON(CountAndJump): ++r[in->a].integer; JUMP_IF(holds(Op::JumpIfWithin, *in, r, memory, code));

        case TEST(JumpIfWithin); case TEST(JumpIfWordWithin); case TEST(JumpIfWhole); case TEST(JumpIfReal);
            case TEST(JumpIfRealBelow); case TEST(JumpIfRealAtMost); case TEST(JumpIfRealAtLeast);
            case TEST(JumpIfRealAbove); case ON(CheckWhole):
            if (!holds(Op::CheckWhole, *in, r, memory, code)) [[likely]]
                NEXT;
            report(code.faults[in->d], static_cast<double>(r[in->a].integer));
            RESUME;
        case ON(CheckReal):
            if (!holds(Op::CheckReal, *in, r, memory, code)) [[likely]]
                NEXT;
            report(code.faults[in->d], r[in->a].real);
            RESUME;

        case PERFORM(Move); case PERFORM(SetWhole); case PERFORM(SetReal); case PERFORM(LoadWord);
            case PERFORM(LoadReal); case PERFORM(LoadWordAt); case PERFORM(LoadRealAt); case PERFORM(AddConstant);
            case PERFORM(ScaleReal); case PERFORM(WholeAdd); case PERFORM(WholeSubtract); case PERFORM(WholeMultiply);
            case PERFORM(WholeRemainder); case PERFORM(WholeNegate); case PERFORM(WholeAbs); case PERFORM(WholeMin);
            case PERFORM(WholeMax); case PERFORM(RealAdd); case PERFORM(RealSubtract); case PERFORM(RealMultiply);
            case PERFORM(RealDivide); case PERFORM(RealRemainder); case PERFORM(RealNegate); case PERFORM(RealAbs);
            case PERFORM(RealMin); case PERFORM(RealMax); case PERFORM(Floor); case PERFORM(Round); case PERFORM(Sqrt);
            case PERFORM(ToReal); case PERFORM(ToWhole); case PERFORM(StoreWord); case PERFORM(StoreReal);
            case PERFORM(StoreWordAt); case PERFORM(StoreRealAt); case PERFORM(SetWord); case PERFORM(AddToReal);
            case ON(AddToWord):
            if (holds(Op::AddToWord, *in, r, memory, code)) [[unlikely]] {
                report(code.faults[in->d]);
                RESUME;
            }
            perform(Op::AddToWord, *in, r, memory, nullptr);
            NEXT;

        case ON(SetString): r[in->a].string = &code.strings[in->b]; NEXT;
        case ON(LoadString): r[in->a].string = memory + in->b; NEXT;
        case ON(StoreString): storeSlot(tables_.layout, TypeKind::String, memory + in->b, r[in->a]); NEXT;
        case ON(LoadStringAt): r[in->a].string = stringItem(*in); NEXT;
        case ON(StoreStringAt): storeSlot(tables_.layout, TypeKind::String, stringItem(*in), r[in->a]); NEXT;
        case ON(LoadArray): r[in->a].integer = signedOf(scratch_[in->b + r[in->c].integer]); NEXT;
        case ON(StoreArray): scratch_[in->b + r[in->c].integer] = r[in->a].integer; NEXT;
        case ON(LoadField): {
            const Cell& field = fieldOf(currentEvent_, in->b);
            r[in->a] = loadSlot(field.type.kind, currentEvent_ + field.offset);
            NEXT;
        }
        case ON(LoadFieldWord): r[in->a].integer = signedOf(currentEvent_[in->b]); NEXT;
        case ON(LoadFieldReal): r[in->a].real = loadWide<double>(currentEvent_ + in->b); NEXT;
        case ON(StoreField): {
            const Cell& field = fieldOf(scratch(tables_.scratch.draftEvent), in->b);
            storeSlot(tables_.layout, field.type.kind, scratch(tables_.scratch.draftEvent + field.offset), r[in->a]);
            NEXT;
        }
        case ON(StringEqual): r[in->a].integer = int{loadString(r[in->b].string) == loadString(r[in->c].string)}; NEXT;
        case ON(NameOf):
            r[in->a].string = &tables_.code.strings[tables_.enumerations[in->c].valueStrings[r[in->b].integer]];
            NEXT;
        case ON(CopyString):
            storeSlot(tables_.layout, TypeKind::String, scratchString(in->c), r[in->b]);
            r[in->a].string = scratchString(in->c);
            NEXT;
        case ON(NewString): r[in->a].string = scratchString(in->c); NEXT;
        case ON(AssignString): storeSlot(tables_.layout, TypeKind::String, ownString(in->a), r[in->b]); NEXT;
        case ON(AppendString):
        case ON(AppendNumber):
            if (!append(code, *in))
                RESUME;
            NEXT;
        case ON(Report): report(code.faults[in->d]); RESUME;

        case ON(HostCall):
            if (!callHost(code, *in))
                RESUME;
            NEXT;
        case ON(Service):
            if (!serve(code, *in))
                RESUME;
            NEXT;
        }
    }
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

template void Step::run<false>(const Code& code, std::uint32_t address);
template void Step::run<true>(const Code& code, std::uint32_t address);

#undef CALL_HOOKS
#undef ON
#undef GO_TO
#undef NEXT
#undef RESUME
#undef JUMP
#undef JUMP_IF
#undef JUMP_BY
#undef TEST
#undef PERFORM

} // namespace stateyard::vm

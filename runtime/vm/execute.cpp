// Runs instructions.
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/step.h"

#include <bit>

namespace stateyard::vm {
namespace {

template <typename Number>
bool relates(Number left, Number right, std::uint32_t relation) {
    return ((left < right ? Below : (left == right ? Same : Above)) & relation) != 0;
}

// NaN is not.
bool isWithin(double number, const FaultSite& limits) {
    return number >= limits.min && number <= limits.max;
}

std::int64_t signedOf(Word word) {
    return static_cast<std::int32_t>(word);
}

} // namespace

void Step::execute(const Code& code, std::uint32_t address) {
    tracer_ != nullptr || !host_.callbacks_.empty() ? run<true>(code, address) : run<false>(code, address);
}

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
#ifdef __GNUC__
    // In the order of Op.
    static const std::array labels{&&onHalt,          &&onNothing,        &&onCall,
                                   &&onReturn,        &&onReturnValue,    &&onReturnWhole,
                                   &&onJump,          &&onJumpIfWithin,   &&onJumpIfWordWithin,
                                   &&onJumpIfWhole,   &&onJumpIfReal,     &&onJumpIfSent,
                                   &&onJumpIfWatched, &&onJumpByTable,    &&onMove,
                                   &&onSetWhole,      &&onSetReal,        &&onSetString,
                                   &&onLoadWord,      &&onLoadReal,       &&onLoadString,
                                   &&onStoreWord,     &&onStoreReal,      &&onStoreString,
                                   &&onLoadWordAt,    &&onStoreWordAt,    &&onLoadArray,
                                   &&onStoreArray,    &&onLoadField,      &&onStoreField,
                                   &&onSetWord,       &&onAddToWord,      &&onAddConstant,
                                   &&onCountAndJump,  &&onWholeAdd,       &&onWholeSubtract,
                                   &&onWholeMultiply, &&onWholeRemainder, &&onWholeNegate,
                                   &&onWholeAbs,      &&onWholeMin,       &&onWholeMax,
                                   &&onRealAdd,       &&onRealSubtract,   &&onRealMultiply,
                                   &&onRealDivide,    &&onRealRemainder,  &&onRealNegate,
                                   &&onRealAbs,       &&onRealMin,        &&onRealMax,
                                   &&onFloor,         &&onRound,          &&onSqrt,
                                   &&onToReal,        &&onToWhole,        &&onStringEqual,
                                   &&onCopyString,    &&onNameOf,         &&onCheckWhole,
                                   &&onCheckReal,     &&onReport,         &&onHostCall,
                                   &&onService};
#endif

    while (true) {
        CALL_HOOKS;
        switch (in->op) {
        case ON(Halt): return;
        case ON(Nothing): NEXT;
        case ON(Call): *++call = in; GO_TO(first + in->d);
        case ON(Return): GO_TO(*call-- + 1);
        case ON(ReturnValue): r[(*call)->a] = r[in->a]; GO_TO(*call-- + 1);
        case ON(ReturnWhole): r[(*call)->a].integer = signedOf(in->b); GO_TO(*call-- + 1);
        case ON(Jump): GO_TO(first + in->d);
        case ON(CountAndJump): ++r[in->a].integer; [[fallthrough]];
        case ON(JumpIfWithin):
            if (static_cast<Word>(r[in->a].integer) - in->b <= in->c)
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpIfWordWithin):
            if (memory[in->a] - in->b <= in->c)
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpIfWhole):
            if (relates(r[in->b].integer, r[in->c].integer, in->a))
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpIfReal):
            if (relates(r[in->b].real, r[in->c].real, in->a))
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpIfSent):
            if (sent_.empty() == (in->a == 0))
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpIfWatched):
            if (isWatched == (in->a != 0))
                GO_TO(first + in->d);
            NEXT;
        case ON(JumpByTable):
            if (const Word position = static_cast<Word>(r[in->a].integer) - in->b; position < in->d)
                GO_TO(first + code.jumpTables[in->c + position]);
            NEXT;

        case ON(Move): r[in->a] = r[in->b]; NEXT;
        case ON(SetWhole): r[in->a].integer = signedOf(in->b); NEXT;
        case ON(SetReal): r[in->a].real = std::bit_cast<double>(std::uint64_t{in->c} << 32U | in->b); NEXT;
        case ON(SetString): r[in->a].string = &code.strings[in->b]; NEXT;
        case ON(LoadWord): r[in->a].integer = signedOf(memory[in->b]); NEXT;
        case ON(LoadReal): r[in->a].real = loadWide<double>(memory + in->b); NEXT;
        case ON(LoadString): r[in->a].string = memory + in->b; NEXT;
        case ON(StoreWord): memory[in->b] = r[in->a].integer; NEXT;
        case ON(StoreReal): storeWide(memory + in->b, r[in->a].real); NEXT;
        case ON(StoreString): storeSlot(tables_.layout, TypeKind::String, memory + in->b, r[in->a]); NEXT;
        case ON(LoadWordAt): r[in->a].integer = signedOf(memory[in->b + r[in->c].integer]); NEXT;
        case ON(StoreWordAt): memory[in->b + r[in->c].integer] = r[in->a].integer; NEXT;
        case ON(LoadArray): r[in->a].integer = signedOf(scratch_[in->b + r[in->c].integer]); NEXT;
        case ON(StoreArray): scratch_[in->b + r[in->c].integer] = r[in->a].integer; NEXT;
        case ON(LoadField): {
            const Cell& field = fieldOf(currentEvent_, in->b);
            r[in->a] = loadSlot(field.type.kind, currentEvent_ + field.offset);
            NEXT;
        }
        case ON(StoreField): {
            const Cell& field = fieldOf(scratch(plan_.draftEvent), in->b);
            storeSlot(tables_.layout, field.type.kind, scratch(plan_.draftEvent + field.offset), r[in->a]);
            NEXT;
        }

        case ON(SetWord): memory[in->a] = in->b; NEXT;
        case ON(AddConstant): r[in->a].integer = r[in->b].integer + signedOf(in->c); NEXT;
        case ON(AddToWord):
            if (const std::int64_t sum = signedOf(memory[in->a]) + signedOf(in->b); sum == signedOf(sum)) [[likely]] {
                memory[in->a] = sum;
            } else {
                report(code.faults[in->d]);
                RESUME;
            }
            NEXT;

        case ON(WholeAdd): r[in->a].integer = r[in->b].integer + r[in->c].integer; NEXT;
        case ON(WholeSubtract): r[in->a].integer = r[in->b].integer - r[in->c].integer; NEXT;
        case ON(WholeMultiply): r[in->a].integer = r[in->b].integer * r[in->c].integer; NEXT;
        case ON(WholeRemainder): r[in->a].integer = r[in->b].integer % r[in->c].integer; NEXT;
        case ON(WholeNegate): r[in->a].integer = -r[in->b].integer; NEXT;
        case ON(WholeAbs): r[in->a].integer = std::abs(r[in->b].integer); NEXT;
        case ON(WholeMin): r[in->a].integer = std::min(r[in->b].integer, r[in->c].integer); NEXT;
        case ON(WholeMax): r[in->a].integer = std::max(r[in->b].integer, r[in->c].integer); NEXT;
        case ON(RealAdd): r[in->a].real = r[in->b].real + r[in->c].real; NEXT;
        case ON(RealSubtract): r[in->a].real = r[in->b].real - r[in->c].real; NEXT;
        case ON(RealMultiply): r[in->a].real = r[in->b].real * r[in->c].real; NEXT;
        case ON(RealDivide): r[in->a].real = r[in->b].real / r[in->c].real; NEXT;
        case ON(RealRemainder): r[in->a].real = std::fmod(r[in->b].real, r[in->c].real); NEXT;
        case ON(RealNegate): r[in->a].real = -r[in->b].real; NEXT;
        case ON(RealAbs): r[in->a].real = std::abs(r[in->b].real); NEXT;
        case ON(RealMin): r[in->a].real = std::min(r[in->b].real, r[in->c].real); NEXT;
        case ON(RealMax): r[in->a].real = std::max(r[in->b].real, r[in->c].real); NEXT;
        case ON(Floor): r[in->a].real = std::floor(r[in->b].real); NEXT;
        case ON(Round): r[in->a].real = roundHalfUp(r[in->b].real); NEXT;
        case ON(Sqrt): r[in->a].real = std::sqrt(r[in->b].real); NEXT;
        case ON(ToReal): r[in->a].real = static_cast<double>(r[in->b].integer); NEXT;
        case ON(ToWhole): r[in->a].integer = static_cast<std::int64_t>(r[in->b].real); NEXT;
        case ON(StringEqual): r[in->a].integer = int{loadString(r[in->b].string) == loadString(r[in->c].string)}; NEXT;
        case ON(NameOf):
            r[in->a].string = &tables_.code.strings[tables_.enumerations[in->c].valueStrings[r[in->b].integer]];
            NEXT;
        case ON(CopyString):
            storeSlot(tables_.layout, TypeKind::String, scratchString(in->c), r[in->b]);
            r[in->a].string = scratchString(in->c);
            NEXT;

        case ON(CheckWhole):
            if (r[in->a].integer < signedOf(in->b) || r[in->a].integer > signedOf(in->c)) [[unlikely]] {
                report(code.faults[in->d], static_cast<double>(r[in->a].integer));
                RESUME;
            }
            NEXT;
        case ON(CheckReal):
            if (const FaultSite& site = code.faults[in->d]; !isWithin(r[in->a].real, site)) [[unlikely]] {
                report(site, r[in->a].real);
                RESUME;
            }
            NEXT;
        case ON(Report):
            report(code.faults[in->d]);
            RESUME;
            NEXT;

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
#undef CALL_HOOKS
#undef ON
#undef GO_TO
#undef NEXT
#undef RESUME

} // namespace stateyard::vm

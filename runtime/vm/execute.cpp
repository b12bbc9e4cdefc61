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

std::int64_t signedOf(Word word) {
    return static_cast<std::int32_t>(word);
}

} // namespace

void Step::execute(const Code& code, std::uint32_t address) {
    tracer_ != nullptr || !host_.callbacks_.empty() ? run<true>(code, address) : run<false>(code, address);
}

// Where the compiler can, each instruction jumps to the next by itself. A processor foresees those jumps far better
// than a single one that all share.
#ifdef __GNUC__
#define ON(name) Op::name : on##name
#define NEXT goto* labels[indexOf(fetch())]
#else
#define ON(name) Op::name
#define NEXT break
#endif

template <bool isWatched>
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat case for each instruction, in line for speed
void Step::run(const Code& code, std::uint32_t address) {
    std::array<const Instruction*, mostNestedCalls> calls;
    const Instruction** call = calls.data();
    const Instruction* const first = code.instructions.data();
    *call = first;
    const Instruction* next = first + address;
    Slot* const r = registers_.data();
    Word* const memory = memory_;
    const auto giveBack = [&](Slot result) {
        r[(*call)->a] = result;
        next = *call-- + 1;
    };
    const auto afterFault = [&](const Instruction& failed) { return first + code.faults[failed.d].resume; };
    const Instruction* in = nullptr;
    std::uint32_t a = 0;
    const auto fetch = [&] {
        in = next++;
        a = in->a;
        if (isWatched && in->hasHooks)
            callHooks(code, in - first);
        return in->op;
    };
#ifdef __GNUC__
    // In the order of Op.
    static const std::array labels{
        &&onHalt,          &&onNothing,        &&onCall,          &&onReturn,           &&onReturnValue,
        &&onReturnWhole,   &&onJump,           &&onJumpIfWithin,  &&onJumpIfWordWithin, &&onJumpIfWhole,
        &&onJumpIfReal,    &&onJumpIfSent,     &&onJumpIfWatched, &&onJumpByTable,      &&onMove,
        &&onSetWhole,      &&onSetReal,        &&onSetString,     &&onLoadWord,         &&onLoadReal,
        &&onLoadString,    &&onStoreWord,      &&onStoreReal,     &&onStoreString,      &&onLoadWordAt,
        &&onStoreWordAt,   &&onLoadArray,      &&onStoreArray,    &&onLoadField,        &&onStoreField,
        &&onSetWord,       &&onAddToWord,      &&onAddConstant,   &&onWholeAdd,         &&onWholeSubtract,
        &&onWholeMultiply, &&onWholeRemainder, &&onWholeNegate,   &&onWholeAbs,         &&onWholeMin,
        &&onWholeMax,      &&onRealAdd,        &&onRealSubtract,  &&onRealMultiply,     &&onRealDivide,
        &&onRealRemainder, &&onRealNegate,     &&onRealAbs,       &&onRealMin,          &&onRealMax,
        &&onFloor,         &&onRound,          &&onSqrt,          &&onToReal,           &&onToWhole,
        &&onStringEqual,   &&onCopyString,     &&onNameOf,        &&onCheckWhole,       &&onCheckReal,
        &&onReport,        &&onHostCall,       &&onService};
#endif

    while (true) {
        switch (fetch()) {
        case ON(Halt): return;
        case ON(Nothing): NEXT;
        case ON(Call):
            *++call = in;
            next = first + in->d;
            NEXT;
        case ON(Return): next = *call-- + 1; NEXT;
        case ON(ReturnValue): giveBack(r[a]); NEXT;
        case ON(ReturnWhole): giveBack({signedOf(in->b)}); NEXT;
        case ON(Jump): next = first + in->d; NEXT;
        case ON(JumpIfWithin):
            if (static_cast<Word>(r[a].integer) - in->b <= in->c)
                next = first + in->d;
            NEXT;
        case ON(JumpIfWordWithin):
            if (memory[a] - in->b <= in->c)
                next = first + in->d;
            NEXT;
        case ON(JumpIfWhole):
            if (relates(r[in->b].integer, r[in->c].integer, a))
                next = first + in->d;
            NEXT;
        case ON(JumpIfReal):
            if (relates(r[in->b].real, r[in->c].real, a))
                next = first + in->d;
            NEXT;
        case ON(JumpIfSent):
            if (sent_.empty() == (a == 0))
                next = first + in->d;
            NEXT;
        case ON(JumpIfWatched):
            if (isWatched == (a != 0))
                next = first + in->d;
            NEXT;
        case ON(JumpByTable):
            if (const Word position = static_cast<Word>(r[a].integer) - in->b; position < in->d)
                next = first + code.jumpTables[in->c + position];
            NEXT;

        case ON(Move): r[a] = r[in->b]; NEXT;
        case ON(SetWhole): r[a].integer = signedOf(in->b); NEXT;
        case ON(SetReal): r[a].real = std::bit_cast<double>(std::uint64_t{in->c} << 32U | in->b); NEXT;
        case ON(SetString): r[a].string = &code.strings[in->b]; NEXT;
        case ON(LoadWord): r[a].integer = signedOf(memory[in->b]); NEXT;
        case ON(LoadReal): r[a].real = loadWide<double>(memory + in->b); NEXT;
        case ON(LoadString): r[a].string = memory + in->b; NEXT;
        case ON(StoreWord): memory[in->b] = r[a].integer; NEXT;
        case ON(StoreReal): storeWide(memory + in->b, r[a].real); NEXT;
        case ON(StoreString): storeSlot(tables_.layout, TypeKind::String, memory + in->b, r[a]); NEXT;
        case ON(LoadWordAt): r[a].integer = signedOf(memory[in->b + r[in->c].integer]); NEXT;
        case ON(StoreWordAt): memory[in->b + r[in->c].integer] = r[a].integer; NEXT;
        case ON(LoadArray): r[a].integer = signedOf(workspace_[in->b + r[in->c].integer]); NEXT;
        case ON(StoreArray): workspace_[in->b + r[in->c].integer] = r[a].integer; NEXT;
        case ON(LoadField): {
            const Cell& field = fieldOf(currentEvent_, in->b);
            r[a] = loadSlot(field.type.kind, currentEvent_ + field.offset);
            NEXT;
        }
        case ON(StoreField): {
            const Cell& field = fieldOf(scratch(plan_.draftEvent), in->b);
            storeSlot(tables_.layout, field.type.kind, scratch(plan_.draftEvent + field.offset), r[a]);
            NEXT;
        }

        case ON(SetWord): memory[a] = in->b; NEXT;
        case ON(AddConstant): r[a].integer = r[in->b].integer + signedOf(in->c); NEXT;
        case ON(AddToWord):
            if (const std::int64_t sum = signedOf(memory[a]) + signedOf(in->b); sum == signedOf(sum)) [[likely]] {
                memory[a] = sum;
            } else {
                report(code.faults[in->d]);
                next = afterFault(*in);
            }
            NEXT;

        case ON(WholeAdd): r[a].integer = r[in->b].integer + r[in->c].integer; NEXT;
        case ON(WholeSubtract): r[a].integer = r[in->b].integer - r[in->c].integer; NEXT;
        case ON(WholeMultiply): r[a].integer = r[in->b].integer * r[in->c].integer; NEXT;
        case ON(WholeRemainder): r[a].integer = r[in->b].integer % r[in->c].integer; NEXT;
        case ON(WholeNegate): r[a].integer = -r[in->b].integer; NEXT;
        case ON(WholeAbs): r[a].integer = std::abs(r[in->b].integer); NEXT;
        case ON(WholeMin): r[a].integer = std::min(r[in->b].integer, r[in->c].integer); NEXT;
        case ON(WholeMax): r[a].integer = std::max(r[in->b].integer, r[in->c].integer); NEXT;
        case ON(RealAdd): r[a].real = r[in->b].real + r[in->c].real; NEXT;
        case ON(RealSubtract): r[a].real = r[in->b].real - r[in->c].real; NEXT;
        case ON(RealMultiply): r[a].real = r[in->b].real * r[in->c].real; NEXT;
        case ON(RealDivide): r[a].real = r[in->b].real / r[in->c].real; NEXT;
        case ON(RealRemainder): r[a].real = std::fmod(r[in->b].real, r[in->c].real); NEXT;
        case ON(RealNegate): r[a].real = -r[in->b].real; NEXT;
        case ON(RealAbs): r[a].real = std::abs(r[in->b].real); NEXT;
        case ON(RealMin): r[a].real = std::min(r[in->b].real, r[in->c].real); NEXT;
        case ON(RealMax): r[a].real = std::max(r[in->b].real, r[in->c].real); NEXT;
        case ON(Floor): r[a].real = std::floor(r[in->b].real); NEXT;
        case ON(Round): r[a].real = roundHalfUp(r[in->b].real); NEXT;
        case ON(Sqrt): r[a].real = std::sqrt(r[in->b].real); NEXT;
        case ON(ToReal): r[a].real = static_cast<double>(r[in->b].integer); NEXT;
        case ON(ToWhole): r[a].integer = static_cast<std::int64_t>(r[in->b].real); NEXT;
        case ON(StringEqual): r[a].integer = int{loadString(r[in->b].string) == loadString(r[in->c].string)}; NEXT;
        case ON(NameOf):
            r[a].string = &tables_.code.strings[tables_.enumerations[in->c].valueStrings[r[in->b].integer]];
            NEXT;
        case ON(CopyString):
            storeSlot(tables_.layout, TypeKind::String, scratchString(in->c), r[in->b]);
            r[a].string = scratchString(in->c);
            NEXT;

        case ON(CheckWhole):
            if (r[a].integer < signedOf(in->b) || r[a].integer > signedOf(in->c)) [[unlikely]] {
                report(code.faults[in->d], static_cast<double>(r[a].integer));
                next = afterFault(*in);
            }
            NEXT;
        case ON(CheckReal):
            if (const FaultSite& site = code.faults[in->d]; !(r[a].real >= site.min && r[a].real <= site.max))
                [[unlikely]] {
                report(site, r[a].real);
                next = afterFault(*in);
            }
            NEXT;
        case ON(Report):
            report(code.faults[in->d]);
            next = afterFault(*in);
            NEXT;

        case ON(HostCall):
            if (!callHost(code, *in))
                next = afterFault(*in);
            NEXT;
        case ON(Service):
            if (!serve(code, *in))
                next = afterFault(*in);
            NEXT;
        }
    }
}

#undef ON
#undef NEXT

} // namespace stateyard::vm

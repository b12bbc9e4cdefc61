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

// Where a call into the machine seems to come from.
constexpr std::array outside{Instruction{Op::Call, resultRegister}, Instruction{Op::Halt}};

} // namespace

// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat case for each instruction, in line for speed
void Step::execute(const Code& code, std::uint32_t address) {
    std::array<const Instruction*, mostNestedCalls> calls;
    const Instruction** call = calls.data();
    *call = outside.data();
    const Instruction* const first = code.instructions.data();
    const Instruction* next = first + address;
    Slot* const r = registers_.data();
    Word* const memory = memory_;
    const auto giveBack = [&](Slot result) {
        r[(*call)->a] = result;
        next = *call-- + 1;
    };

    while (true) {
        const Instruction& in = *next++;
        const std::uint32_t a = in.a;
        switch (in.op) {
        case Op::Halt: return;
        case Op::Call:
            *++call = &in;
            next = first + in.d;
            break;
        case Op::Return: next = *call-- + 1; break;
        case Op::ReturnValue: giveBack(r[a]); break;
        case Op::ReturnWhole: giveBack({signedOf(in.b)}); break;
        case Op::Jump: next = first + in.d; break;
        case Op::JumpIfWithin:
            if (static_cast<Word>(r[a].integer) - in.b <= in.c)
                next = first + in.d;
            break;
        case Op::JumpIfWordWithin:
            if (memory[a] - in.b <= in.c)
                next = first + in.d;
            break;
        case Op::JumpIfWhole:
            if (relates(r[in.b].integer, r[in.c].integer, a))
                next = first + in.d;
            break;
        case Op::JumpIfReal:
            if (relates(r[in.b].real, r[in.c].real, a))
                next = first + in.d;
            break;
        case Op::JumpByTable:
            if (const Word position = static_cast<Word>(r[a].integer) - in.b; position < in.d)
                next = first + code.jumpTables[in.c + position];
            break;

        case Op::Move: r[a] = r[in.b]; break;
        case Op::SetWhole: r[a].integer = signedOf(in.b); break;
        case Op::SetReal: r[a].real = std::bit_cast<double>(std::uint64_t{in.c} << 32U | in.b); break;
        case Op::SetString: r[a].string = &code.strings[in.b]; break;
        case Op::LoadWord: r[a].integer = signedOf(memory[in.b]); break;
        case Op::LoadReal: r[a].real = loadWide<double>(memory + in.b); break;
        case Op::LoadString: r[a].string = memory + in.b; break;
        case Op::StoreWord: memory[in.b] = r[a].integer; break;
        case Op::StoreReal: storeWide(memory + in.b, r[a].real); break;
        case Op::StoreString: storeSlot(tables_.layout, TypeKind::String, memory + in.b, r[a]); break;
        case Op::LoadWordAt: r[a].integer = signedOf(memory[in.b + r[in.c].integer]); break;
        case Op::StoreWordAt: memory[in.b + r[in.c].integer] = r[a].integer; break;
        case Op::LoadArray: r[a].integer = signedOf(workspace_[in.b + r[in.c].integer]); break;
        case Op::StoreArray: workspace_[in.b + r[in.c].integer] = r[a].integer; break;
        case Op::LoadField: {
            const Cell& field = fieldOf(currentEvent_, in.b);
            r[a] = loadSlot(field.type.kind, currentEvent_ + field.offset);
            break;
        }
        case Op::StoreField: {
            const Cell& field = fieldOf(scratch(plan_.draftEvent), in.b);
            storeSlot(tables_.layout, field.type.kind, scratch(plan_.draftEvent + field.offset), r[a]);
            break;
        }

        case Op::SetWord: memory[a] = in.b; break;
        case Op::AddConstant: r[a].integer = r[in.b].integer + signedOf(in.c); break;
        case Op::AddToWord:
            if (const std::int64_t sum = signedOf(memory[a]) + signedOf(in.b); sum == signedOf(sum)) [[likely]] {
                memory[a] = sum;
            } else {
                report(code.faults[in.d]);
                giveBack({});
            }
            break;

        case Op::WholeAdd: r[a].integer = r[in.b].integer + r[in.c].integer; break;
        case Op::WholeSubtract: r[a].integer = r[in.b].integer - r[in.c].integer; break;
        case Op::WholeMultiply: r[a].integer = r[in.b].integer * r[in.c].integer; break;
        case Op::WholeRemainder: r[a].integer = r[in.b].integer % r[in.c].integer; break;
        case Op::WholeNegate: r[a].integer = -r[in.b].integer; break;
        case Op::WholeAbs: r[a].integer = std::abs(r[in.b].integer); break;
        case Op::WholeMin: r[a].integer = std::min(r[in.b].integer, r[in.c].integer); break;
        case Op::WholeMax: r[a].integer = std::max(r[in.b].integer, r[in.c].integer); break;
        case Op::RealAdd: r[a].real = r[in.b].real + r[in.c].real; break;
        case Op::RealSubtract: r[a].real = r[in.b].real - r[in.c].real; break;
        case Op::RealMultiply: r[a].real = r[in.b].real * r[in.c].real; break;
        case Op::RealDivide: r[a].real = r[in.b].real / r[in.c].real; break;
        case Op::RealRemainder: r[a].real = std::fmod(r[in.b].real, r[in.c].real); break;
        case Op::RealNegate: r[a].real = -r[in.b].real; break;
        case Op::RealAbs: r[a].real = std::abs(r[in.b].real); break;
        case Op::RealMin: r[a].real = std::min(r[in.b].real, r[in.c].real); break;
        case Op::RealMax: r[a].real = std::max(r[in.b].real, r[in.c].real); break;
        case Op::Floor: r[a].real = std::floor(r[in.b].real); break;
        case Op::Round: r[a].real = roundHalfUp(r[in.b].real); break;
        case Op::Sqrt: r[a].real = std::sqrt(r[in.b].real); break;
        case Op::ToReal: r[a].real = static_cast<double>(r[in.b].integer); break;
        case Op::ToWhole: r[a].integer = static_cast<std::int64_t>(r[in.b].real); break;
        case Op::StringEqual: r[a].integer = int{loadString(r[in.b].string) == loadString(r[in.c].string)}; break;
        case Op::NameOf:
            r[a].string = &tables_.code.strings[tables_.enumerations[in.c].valueStrings[r[in.b].integer]];
            break;
        case Op::CopyString:
            storeSlot(tables_.layout, TypeKind::String, scratchString(in.c), r[in.b]);
            r[a].string = scratchString(in.c);
            break;

        case Op::CheckWhole:
            if (r[a].integer < signedOf(in.b) || r[a].integer > signedOf(in.c)) [[unlikely]] {
                report(code.faults[in.d], static_cast<double>(r[a].integer));
                giveBack({});
            }
            break;
        case Op::CheckReal:
            if (const FaultSite& site = code.faults[in.d]; !(r[a].real >= site.min && r[a].real <= site.max))
                [[unlikely]] {
                report(site, r[a].real);
                giveBack({});
            }
            break;
        case Op::Fail:
            report(code.faults[in.d]);
            giveBack({});
            break;
        case Op::Report: report(code.faults[in.d]); break;

        case Op::HostCall:
            if (!callHost(code, in))
                giveBack({});
            break;
        case Op::Service:
            if (in.b == indexOf(Service::HasSent))
                r[a].integer = int{!sent_.empty()};
            else if (in.b == indexOf(Service::CurrentEvent))
                r[a].integer = currentEvent_[0];
            else if (!serve(code, in))
                giveBack({});
            break;
        case Op::Trace:
            if (tracer_ != nullptr)
                trace(in);
            break;
        case Op::Callback:
            if (!host_.callbacks_.empty() || in.b == indexOf(Hook::NearStepLimit))
                callBack(in);
            break;
        }
    }
}

} // namespace stateyard::vm

#include "core/simulate/dry_run.h"

#include "core/simulate/literals.h"
#include "core/simulate/pending_triggers.h"
#include "runtime/vm/access.h"
#include "runtime/vm/storage.h"
#include "stateyard/tracer.h"

namespace stateyard {
namespace {

using vm::Op;

std::span<const vm::Instruction> guardCode(const vm::Tables& tables, TransitionId transition) {
    const std::uint32_t address = tables.transitions[indexOf(transition)].guard;
    if (address == vm::none)
        return {};
    const auto first = tables.code.instructions.begin() + address;
    return {first, std::ranges::find(first, tables.code.instructions.end(), Op::Return, &vm::Instruction::op)};
}

template <typename T>
void addOnce(std::vector<T>& all, T one) {
    if (std::ranges::find(all, one) == all.end())
        all.push_back(std::move(one));
}

class DryRunTracer final : public Tracer {
public:
    DryRunTracer(const Program& program, const command::Send& send)
        : tables_(vm::tablesOf(program)), send_(send), event_(indexOf(program.nearestEvent(send.event))) {}

    void onReport(const Report& report) {
        if (report.kind != Report::Kind::Log)
            duringGuard_.push_back(report.text);
    }

    void guardTried(const Instance& instance, TransitionId transition, bool held) override {
        std::vector<std::string> values = std::exchange(duringGuard_, {});
        const auto& known = dryRunResult.falseGuards;
        if (held || !isOwn(transition) || std::ranges::find(known, transition, &FalseGuard::transition) != known.end())
            return;
        for (const vm::Instruction& instruction : guardCode(tables_, transition)) {
            if (auto value = valueRead(instance, instruction))
                addOnce(values, std::move(*value));
        }
        std::string text;
        for (const std::string& value : values)
            text += (text.empty() ? "" : ", ") + value;
        dryRunResult.falseGuards.push_back({transition, text});
    }

    void transitionTaken(const Instance&, TransitionId transition) override {
        if (isOwn(transition))
            dryRunResult.taken.push_back(transition);
    }

    void microstepEnded(const Instance&) override { isFirstMicrostep_ = false; }

    DryRunResult dryRunResult;

private:
    bool isOwn(TransitionId transition) const {
        const vm::State& source = tables_.states[tables_.transitions[indexOf(transition)].source];
        return isFirstMicrostep_ &&
               std::ranges::any_of(source.listeners.of(tables_.listeners), [&](const vm::Listener& one) {
                   return one.transition == indexOf(transition) && one.hears(event_);
               });
    }

    std::optional<std::string> valueRead(const Instance& instance, const vm::Instruction& instruction) const {
        switch (instruction.op) {
        case Op::LoadInt:
        case Op::LoadFloat:
        case Op::LoadString:
        case Op::IntBetween: {
            const auto cell = std::ranges::find(tables_.variables, instruction.a, &vm::Cell::offset);
            return cell->name + " is " +
                   asCode(instance.get(static_cast<VariableId>(cell - tables_.variables.begin())));
        }
        case Op::In:
            return instance.program().path(StateId{instruction.a}) +
                   (instance.isActive(StateId{instruction.a}) ? " is active" : " is not active");
        case Op::LoadEventName: return "eventName is " + asCode(send_.event);
        case Op::LoadField: break;
        default: return std::nullopt;
        }
        const std::vector<vm::Cell>& fields = tables_.events[event_].fields;
        const auto position =
            static_cast<std::size_t>(std::ranges::find(fields, instruction.a, &vm::Cell::key) - fields.begin());
        if (position >= std::min(fields.size(), send_.fields.size()))
            return std::nullopt;
        return "event." + fields[position].name + " is " + asCode(valueOf(send_.fields[position]));
    }

    const vm::Tables& tables_;
    const command::Send& send_;
    std::uint32_t event_;
    std::vector<std::string> duringGuard_;
    bool isFirstMicrostep_ = true;
};

// What the guard compares with: its own constants, and the variables' values.
std::vector<Literal> valuesAround(const Instance& instance, TransitionId transition) {
    const vm::Tables& tables = vm::tablesOf(instance.program());
    std::vector<Literal> values;
    for (const vm::Instruction& instruction : guardCode(tables, transition)) {
        const auto cell = std::ranges::find(tables.variables, instruction.a, &vm::Cell::offset);
        if (instruction.op == Op::PushInt)
            values.emplace_back(static_cast<double>(instruction.b));
        else if (instruction.op == Op::PushFloat)
            values.emplace_back(tables.code.floats[instruction.a]);
        else if (instruction.op == Op::PushString)
            values.emplace_back(std::string(vm::loadString(&tables.code.strings[instruction.a])));
        else if (instruction.op == Op::LoadInt || instruction.op == Op::LoadFloat || instruction.op == Op::LoadString)
            values.push_back(literalOf(instance.get(static_cast<VariableId>(cell - tables.variables.begin()))));
    }
    return values;
}

std::vector<Literal> worthTrying(const vm::Tables& tables, const vm::Cell& field, const std::vector<Literal>& around) {
    std::vector<Literal> values{defaultValueOf(tables, field)};
    for (const std::string& value : valuesOf(tables, field))
        addOnce(values, *parseLiteral(tables, field, value));
    const bool isNumber = field.type.kind == TypeKind::Int || field.type.kind == TypeKind::Float;
    for (const Literal& near : around) {
        if (field.type.kind == TypeKind::String && std::holds_alternative<std::string>(near))
            addOnce(values, near);
        if (!isNumber || !std::holds_alternative<double>(near))
            continue;
        const double number = std::get<double>(near);
        for (const double tried : {number, number + 1, number - 1, -number, -number - 1}) {
            if (const auto fitting = parseLiteral(tables, field, toText(std::clamp(tried, field.min, field.max))))
                addOnce(values, *fitting);
        }
    }
    return values;
}

// Counts through every combination of the choices, as far as `triesLeft` allows.
bool findFields(command::Send& send, const std::vector<std::vector<Literal>>& choices, std::size_t& triesLeft,
                const std::function<bool()>& works) {
    if (send.fields.size() == choices.size()) {
        --triesLeft;
        return works();
    }
    for (const Literal& value : choices[send.fields.size()]) {
        send.fields.push_back(value);
        if (triesLeft > 0 && findFields(send, choices, triesLeft, works))
            return true;
        send.fields.pop_back();
    }
    return false;
}

} // namespace

DryRunResult dryRun(Simulation& simulation, const command::Send& send) {
    DryRunTracer dryRunTracer(simulation.program(), send);
    simulation.tryOut(
        send, [&dryRunTracer](const Report& report) { dryRunTracer.onReport(report); }, dryRunTracer);
    return std::move(dryRunTracer.dryRunResult);
}

std::optional<command::Send> findEventForTransition(Simulation& simulation, TransitionId transition,
                                                    std::size_t mostTries) {
    const Program& program = simulation.program();
    const vm::Tables& tables = vm::tablesOf(program);
    const auto listeners = tables.states[indexOf(program.source(transition))].listeners.of(tables.listeners);
    const std::vector<Literal> around = valuesAround(simulation.instance(), transition);
    std::optional<command::Send> likeliest;
    std::size_t triesLeft = mostTries;
    for (const EventId event : sendableEvents(program)) {
        if (std::ranges::none_of(listeners, [&](const vm::Listener& one) {
                return one.transition == indexOf(transition) && one.hears(indexOf(event));
            }))
            continue;
        std::vector<std::vector<Literal>> choices;
        for (const vm::Cell& field : tables.events[indexOf(event)].fields)
            choices.push_back(worthTrying(tables, field, around));
        command::Send send{program.name(event)};
        const auto takesIt = [&] {
            likeliest = likeliest.value_or(send);
            return std::ranges::count(dryRun(simulation, send).taken, transition) > 0;
        };
        if (triesLeft > 0 && findFields(send, choices, triesLeft, takesIt))
            return send;
    }
    return likeliest;
}

} // namespace stateyard

#include "core/simulate/dry_run.h"

#include "core/ir/services.h"
#include "core/simulate/literals.h"
#include "core/simulate/pending_triggers.h"
#include "core/simulate/weighted_outcomes.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"
#include "stateyard/tracer.h"

namespace stateyard::simulate {
namespace {

const ir::Node& guardCode(const vm::Tables& tables, TransitionId transition) {
    return codeOf(*tables.designersCode, tables.transitions[indexOf(transition)].guard);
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
        forEachNode(guardCode(tables_, transition), [&](const ir::Node& node) {
            if (auto value = valueRead(instance, node))
                addOnce(values, std::move(*value));
        });
        dryRunResult.falseGuards.push_back({transition, join(values, ", ")});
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
               std::ranges::any_of(source.listeners.of(tables_.listeners), [&](const vm::EventTrigger& one) {
                   return one.transition == indexOf(transition) && one.matches(event_);
               });
    }

    std::optional<std::string> valueRead(const Instance& instance, const ir::Node& node) const {
        if (node.readsVariable())
            return tables_.variables[node.symbol].name + " is " + codeForValueOf(instance, VariableId{node.symbol});
        if (!node.operands.empty() && node[0].reads(ir::Storage::Active)) {
            const StateId state{static_cast<std::uint32_t>(node[1].number)};
            return instance.program().path(state) + (instance.isActive(state) ? " is active" : " is not active");
        }
        if (isService(node, ir::Service::CurrentEventName))
            return "eventName is " + asCode(send_.event);
        if (!node.reads(ir::Storage::Field))
            return std::nullopt;
        const std::vector<vm::Cell>& fields = tables_.events[event_].fields;
        const auto position =
            static_cast<std::size_t>(std::ranges::find(fields, node.symbol, &vm::Cell::key) - fields.begin());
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
    forEachNode(guardCode(tables, transition), [&](const ir::Node& node) {
        if (node.reads(ir::Storage::Variable))
            std::visit(Overloaded{[&](const Literal& single) { values.push_back(single); },
                                  [&](const Items& items) { values.insert(values.end(), items.begin(), items.end()); }},
                       valueIn(instance, VariableId{node.symbol}));
        else if (node.op == ir::Op::Constant && node.type == ir::textType)
            values.emplace_back(tables.designersCode->texts[node.symbol]);
        else if (node.op == ir::Op::Constant && node.type != ir::stateType)
            values.emplace_back(node.number);
    });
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

std::optional<command::Choose> choiceThatTakes(Simulation& simulation, const Command& command,
                                               TransitionId transition) {
    struct TakenTracer final : Tracer {
        void transitionTaken(const Instance&, TransitionId taken) override { all.push_back(taken); }
        std::vector<TransitionId> all;
    };
    const vm::Tables& tables = vm::tablesOf(simulation.program());
    if (tables.transitions[indexOf(transition)].weight == vm::none || simulation.watchedUnit())
        return std::nullopt;
    const command::Choose choice = commandToChoose(tables, indexOf(transition));
    const Simulation::Snapshot before = simulation.snapshot();
    simulation.apply(choice);
    TakenTracer taken;
    bool fits = true;
    simulation.tryOut(
        command, [&fits](const Report& report) { fits = fits && report.kind != Report::Kind::FailedExpectation; },
        taken);
    simulation.restore(before);
    return fits && std::ranges::count(taken.all, transition) > 0 ? std::optional(choice) : std::nullopt;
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
        if (std::ranges::none_of(listeners, [&](const vm::EventTrigger& one) {
                return one.transition == indexOf(transition) && one.matches(indexOf(event));
            }))
            continue;
        std::vector<std::vector<Literal>> choices;
        for (const vm::Cell& field : tables.events[indexOf(event)].fields)
            choices.push_back(worthTrying(tables, field, around));
        command::Send send{program.name(event)};
        const auto takesIt = [&] {
            likeliest = likeliest.value_or(send);
            return std::ranges::count(dryRun(simulation, send).taken, transition) > 0 ||
                   choiceThatTakes(simulation, send, transition);
        };
        if (triesLeft > 0 && findFields(send, choices, triesLeft, takesIt))
            return send;
    }
    return likeliest;
}

} // namespace stateyard::simulate

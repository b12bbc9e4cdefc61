#include "core/simulate/trace_translator.h"

#include "core/simulate/literals.h"
#include "runtime/vm/private_access.h"

#include <map>

namespace stateyard::simulate {

void TraceTranslator::add(const link::Trace& trace) {
    // A game that plays on while the editor stands still must not fill its memory.
    constexpr std::size_t mostWaiting = 200'000;
    if (waiting_.size() > mostWaiting)
        waiting_.clear();
    for (auto first = trace.inputs.begin(); first != trace.inputs.end();) {
        const auto next = std::ranges::find(first + 1, trace.inputs.end(), false, &link::Input::isNested);
        addCall({std::exchange(first, next), next});
    }
    waiting_.emplace_back(command::Restore{trace.save});
}

// A call from the game, and all that came in while it was under way.
void TraceTranslator::addCall(std::span<const link::Input> inputs) {
    std::map<FunctionId, std::vector<Literal>> results;
    command::Random random;
    std::vector<Command> calls;
    for (const link::Input& input : inputs) {
        if (const auto* answer = std::get_if<link::HostResult>(&input.what)) {
            const auto function = program_->findFunction(answer->result.name);
            if (function && vm::tablesOf(*program_).functions[indexOf(*function)].result)
                results[*function].push_back(literalOf(answer->result.value()));
        } else if (const auto* draw = std::get_if<link::RandomResult>(&input.what)) {
            random.outcomes.push_back(draw->outcome);
        } else if (auto command = commandFor(input)) {
            if (input.isNested && std::holds_alternative<command::Set>(*command))
                waiting_.push_back(std::move(*command));
            else
                calls.push_back(std::move(*command));
        }
    }
    for (auto& [function, values] : results) {
        // The last one stays.
        while (values.size() > 1 && values.back() == values[values.size() - 2])
            values.pop_back();
        waiting_.emplace_back(command::Returns{function, std::move(values)});
    }
    if (!random.outcomes.empty())
        waiting_.emplace_back(std::move(random));
    waiting_.insert(waiting_.end(), calls.begin(), calls.end());
}

std::optional<Command> TraceTranslator::commandFor(const link::Input& input) const {
    if (const auto* update = std::get_if<link::Update>(&input.what))
        return command::Wait{std::chrono::nanoseconds(update->dt)};
    if (const auto* write = std::get_if<link::VariableWrite>(&input.what)) {
        const auto variable = program_->findVariable(write->variable.name);
        return variable ? std::optional<Command>(command::Set{*variable, valueFrom(write->variable)}) : std::nullopt;
    }
    const auto& event = std::get<save::Event>(input.what);
    // The id of an event that the machine does not know has no name, and no event can be called this.
    command::Send send{event.name.empty() ? "?" : event.name};
    for (std::size_t field = 0; field < std::min(event.fields.size(), declaredFields(*program_, send.event).size());
         ++field)
        send.fields.push_back(literalOf(event.fields[field].value()));
    return send;
}

std::optional<Command> TraceTranslator::next(const Simulation& simulation) {
    while (!waiting_.empty()) {
        Command command = std::move(waiting_.front());
        waiting_.pop_front();
        if (!simulation.alreadyHas(command))
            return command;
    }
    return std::nullopt;
}

std::optional<link::ToGame> requestFor(const Command& command, const Program& program, link::InstanceNumber instance) {
    if (const auto* set = std::get_if<command::Set>(&command); set != nullptr && !set->key)
        return link::Set{instance, namedValueOf(vm::tablesOf(program).variables[indexOf(set->variable)], set->value)};
    const auto* send = std::get_if<command::Send>(&command);
    if (send == nullptr)
        return std::nullopt;
    save::Event event{send->event, {}};
    for (const Literal& field : send->fields)
        event.fields.push_back(namedValueOf(declaredFields(program, send->event)[event.fields.size()], field));
    return link::Send{instance, std::move(event)};
}

} // namespace stateyard::simulate

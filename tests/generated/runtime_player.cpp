#include "tests/generated/runtime_player.h"

#include "runtime/vm/private_access.h"
#include "tests/runtime/reference/duel.h"

#include <fmt/core.h>

#include <bit>

namespace stateyard::test {
namespace {

std::string hexOf(std::string_view bytes) {
    std::string hex = "x";
    for (const unsigned char byte : bytes)
        hex.append(1, "0123456789abcdef"[byte / 16]).append(1, "0123456789abcdef"[byte % 16]);
    return hex;
}

std::string spell(const AnyValue& value) {
    return fmt::format(" {} {} {} {}", value.key, value.whole, std::bit_cast<std::int64_t>(value.real),
                       hexOf(value.text));
}

Value valueAs(ValueType type, const AnyValue& value) {
    switch (type.kind) {
    case TypeKind::Bool: return value.whole % 2 != 0;
    case TypeKind::Int: return value.whole;
    case TypeKind::Float: return value.real;
    case TypeKind::String: return value.text;
    case TypeKind::Enum: break;
    }
    return value.whole & 127;
}

// For a collection, the whole number is also the key, and the text "sad" empties it.
bool set(Instance& instance, const AnyValue& value) {
    const VariableId variable{value.key};
    const vm::Cell& cell = vm::tablesOf(instance.program()).variables[value.key];
    if (!cell.isCollection())
        return instance.set(variable, valueAs(cell.type, value));
    if (cell.collection != Collection::Table && value.text == "sad")
        return instance.setItems(variable, {});
    return instance.set(variable, cell.collection == Collection::List ? value.whole : value.whole & 127,
                        valueAs(cell.type, value));
}

std::string shown(Value value) {
    if (value.kind() == TypeKind::Float)
        return std::to_string(std::bit_cast<std::int64_t>(value.asFloat()));
    return toText(value);
}

} // namespace

std::string PlayerCommand::spelt() const {
    std::string line = fmt::format("{} {:d}{} {}", static_cast<int>(verb), isFromCallback, spell(value), fields.size());
    for (const AnyValue& field : fields)
        line += spell(field);
    return line + '\n';
}

RuntimePlayer::RuntimePlayer(std::shared_ptr<const Program> program)
    : host_(std::move(program)), instance_(host_), kept_(instance_.snapshotSize()) {
    for (std::uint32_t function = 0; function < vm::tablesOf(host_.program()).functions.size(); ++function)
        host_.bind(FunctionId{function}, [this, function](HostCall& call) { answer(call, function); });
    host_.onFault([this](Instance&, const Fault& fault) { noteFault(fault); });
    host_.onLog([this](Instance&, std::string_view line) {
        trace += fmt::format("log {}\n", line);
        meddle();
    });
    instance_.takeSnapshot(kept_);
}

void RuntimePlayer::play(const PlayerCommand& command) {
    if (command.isFromCallback)
        waiting_.push_back(command);
    else
        perform(command);
}

std::string RuntimePlayer::save() const {
    const std::vector<std::byte> bytes = instance_.save();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void RuntimePlayer::perform(const PlayerCommand& command) {
    const AnyValue& value = command.value;
    const auto gave = [this](auto result) { trace += fmt::format("gave {}\n", static_cast<int>(result)); };
    switch (command.verb) {
    case PlayerCommand::Renew: instance_ = Instance(host_); break;
    case PlayerCommand::Seed: instance_.seed(std::bit_cast<std::uint64_t>(value.real)); break;
    case PlayerCommand::Start: gave(instance_.start()); break;
    case PlayerCommand::Send: send(command); break;
    case PlayerCommand::SendById: gave(instance_.send(host_.program().nearestEvent(value.text))); break;
    case PlayerCommand::Update: gave(instance_.update(value.real)); break;
    case PlayerCommand::Set: gave(set(instance_, value)); break;
    case PlayerCommand::Answer: answer_ = value; break;
    case PlayerCommand::Keep: gave(instance_.takeSnapshot(kept_)); break;
    case PlayerCommand::RollBack: gave(instance_.rollBack(kept_)); break;
    case PlayerCommand::Restore: {
        const Restored restored = instance_.restore(std::as_bytes(std::span(value.text)));
        trace += fmt::format("restored {}\n", restored.error);
        for (const std::string& change : restored.changes)
            trace += fmt::format("change {}\n", change);
        break;
    }
    case PlayerCommand::Show:
        trace += fmt::format("finished {:d} deadline {} in", instance_.isFinished(),
                             instance_.nextDeadline().value_or(std::chrono::nanoseconds(-1)).count());
        for (const StateId leaf : instance_.activeLeaves())
            trace += ' ' + host_.program().path(leaf);
        trace += "\nvariables";
        for (std::uint32_t variable = 0; variable < vm::tablesOf(host_.program()).variables.size(); ++variable) {
            for (const Value held : reference::valuesOf(instance_, VariableId{variable}))
                trace += ' ' + shown(held);
        }
        trace += "\nsave " + hexOf(save()) + '\n';
    }
}

void RuntimePlayer::send(const PlayerCommand& command) {
    const vm::Event& event =
        vm::tablesOf(host_.program()).events[indexOf(host_.program().nearestEvent(command.value.text))];
    std::vector<Value> fields;
    fields.reserve(command.fields.size());
    for (const AnyValue& field : command.fields)
        fields.push_back(valueAs(event.fields[fields.size()].type, field));
    const Outcome outcome = instance_.send(command.value.text, fields);
    trace += fmt::format("gave {}\n", indexOf(outcome));
}

void RuntimePlayer::answer(HostCall& call, std::uint32_t function) {
    trace += fmt::format("call {}", function);
    // The game may write a variable before it reads an argument.
    meddle();
    for (std::size_t position = 0; position < call.argumentCount(); ++position)
        trace += ' ' + shown(call.argument(position));
    trace += '\n';
    AnyValue next = answer_;
    next.whole ^= ++calls_ % 2;
    if (const auto& result = vm::tablesOf(host_.program()).functions[function].result)
        call.giveResult(valueAs(result->type, next));
}

void RuntimePlayer::noteFault(const Fault& fault) {
    const std::string line = describe(host_.program(), fault);
    const std::size_t end = fault.site.part == CodePart::None ? 0 : line.find(':', line.find(", column "));
    // Typed code cannot pass too many fields, and names an endless loop by where it has stopped.
    trace += fmt::format("fault {} at {} of {}\n", indexOf(fault.kind), line.substr(0, end),
                         fault.kind == FaultKind::EndlessLoop ? "" : fault.subject);
    meddle();
}

void RuntimePlayer::meddle() {
    if (waiting_.empty())
        return;
    const PlayerCommand command = std::move(waiting_.front());
    waiting_.pop_front();
    perform(command);
}

} // namespace stateyard::test

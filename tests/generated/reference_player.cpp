#include "tests/generated/reference_player.h"

#include <fmt/core.h>

#include <bit>
#include <sstream>

namespace stateyard::test {
namespace {

std::string asInTrace(const TypeName& type, const reference::Datum& datum) {
    if (type.kind != TypeKind::Float)
        return reference::show(datum);
    const auto* whole = std::get_if<std::int32_t>(&datum);
    return std::to_string(std::bit_cast<std::int64_t>(whole != nullptr ? *whole : std::get<double>(datum)));
}

} // namespace

ReferencePlayer::ReferencePlayer(const Machine& machine, const Program& program, std::uint64_t seed)
    : Game(false), machine_(machine), program_(program), interpreter_(machine, seed, *this, coverage) {}

std::string ReferencePlayer::play(const PlayerCommand& command) {
    trace_.clear();
    const long takenBefore = interpreter_.transitionsTaken();
    const AnyValue& value = command.value;
    switch (command.verb) {
    case PlayerCommand::Start: interpreter_.start(); break;
    case PlayerCommand::Send: send(command); break;
    case PlayerCommand::Update: interpreter_.update(std::llround(value.real * 1e9)); break;
    case PlayerCommand::Set: {
        const Variable& variable = machine_.declarations.variables[value.key];
        interpreter_.set(variable.name, datumOf(variable.type, value));
        return trace_ + (trace_.empty() ? "gave 1\n" : "gave 0\n");
    }
    case PlayerCommand::Answer: answer_ = value; return {};
    case PlayerCommand::Show: show(); return trace_;
    // Whatever a save loses shows as a difference, since the reference never notices.
    case PlayerCommand::Restore: return "restored \n";
    default: return {};
    }
    const bool hasTaken = interpreter_.transitionsTaken() > takenBefore || command.verb == PlayerCommand::Start;
    const bool hasFaulted = trace_.starts_with("fault ") || trace_.find("\nfault ") != std::string::npos;
    return trace_ + fmt::format("gave {}\n", indexOf(hasFaulted ? Outcome::Faulted
                                                                : (hasTaken ? Outcome::Taken : Outcome::Ignored)));
}

std::string ReferencePlayer::comparablePart(const std::string& trace) {
    std::istringstream lines(trace);
    std::string part;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("save "))
            part += line.substr(0, line.starts_with("fault ") ? line.find(" at ") : std::string::npos) + '\n';
    }
    return part;
}

reference::Datum ReferencePlayer::datumOf(const TypeName& type, const AnyValue& value) const {
    switch (type.kind) {
    case TypeKind::Bool: return value.whole % 2 != 0;
    case TypeKind::Int: return value.whole;
    case TypeKind::Float: return value.real;
    case TypeKind::String: return value.text;
    case TypeKind::Enum: break;
    }
    return std::ranges::find(machine_.declarations.enums, type.enumeration, &Enumeration::name)->values.at(value.whole);
}

void ReferencePlayer::send(const PlayerCommand& command) {
    reference::Message message{command.value.text};
    const std::vector<Event>& events = machine_.declarations.events;
    const auto declared = std::ranges::find(events, program_.name(program_.nearestEvent(message.name)), &Event::name);
    for (std::size_t field = 0; field < command.fields.size(); ++field)
        message.fields[declared->fields[field].name] = datumOf(declared->fields[field].type, command.fields[field]);
    interpreter_.deliver(message);
}

void ReferencePlayer::show() {
    trace_ += fmt::format("finished {:d} deadline {} in", interpreter_.isFinished(),
                          interpreter_.nextDeadline().value_or(-1));
    for (const std::string& path : interpreter_.activeLeaves())
        trace_ += ' ' + path;
    trace_ += "\nvariables";
    for (const Variable& variable : machine_.declarations.variables) {
        for (const reference::Datum& value : interpreter_.valuesOf(variable.name))
            trace_ += ' ' + asInTrace(variable.type, value);
    }
    trace_ += '\n';
}

reference::Datum ReferencePlayer::called(const std::string& function, const std::vector<reference::Datum>& arguments) {
    const std::uint32_t position = indexOf(*program_.findFunction(function));
    trace_ += fmt::format("call {}", position);
    const Function& declared = machine_.declarations.functions[position];
    for (std::size_t one = 0; one < arguments.size(); ++one)
        trace_ += ' ' + asInTrace(declared.parameters[one].type, arguments[one]);
    trace_ += '\n';
    AnyValue next = answer_;
    next.whole ^= ++calls_ % 2;
    return datumOf(declared.returns.value_or(TypeName()), next);
}

void ReferencePlayer::logged(std::string_view line) {
    trace_ += fmt::format("log {}\n", line);
}

void ReferencePlayer::faulted(FaultKind kind, CodePart, const std::string&) {
    trace_ += fmt::format("fault {}\n", indexOf(kind));
}

} // namespace stateyard::test

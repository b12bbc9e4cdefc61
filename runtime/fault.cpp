#include "stateyard/fault.h"

#include "runtime/vm/private_access.h"
#include "stateyard/program.h"

#include <algorithm>
#include <vector>

namespace stateyard {
namespace {

std::string inQuotes(std::string_view text) {
    return "'" + std::string(text) + "'";
}

std::string stateLabel(const Program& program, StateId state) {
    return state == StateId{} ? "the machine" : "state " + inQuotes(program.path(state));
}

std::string placeOf(const Program& program, const Fault& fault) {
    std::string place;
    if (const auto state = fault.site.state()) {
        place = stateLabel(program, *state) + ", " + std::string(nameOf(fault.site.part));
    } else if (const auto id = fault.site.transition()) {
        const vm::Transition& transition = vm::tablesOf(program).transitions[indexOf(*id)];
        place = stateLabel(program, program.source(*id)) + ", " + transition.label + ", " +
                std::string(nameOf(fault.site.part));
    } else if (fault.site.part == CodePart::Invariant) {
        place = "invariant " + std::to_string(fault.site.owner + 1);
    } else if (fault.site.part == CodePart::Function) {
        place = "function " + inQuotes(vm::tablesOf(program).declaredFunctionNames[fault.site.owner]);
    } else {
        return {};
    }
    if (fault.site.line > 1)
        place += ", line " + std::to_string(fault.site.line);
    return place + ", column " + std::to_string(fault.site.column) + ": ";
}

std::string valuesWantedBy(const Fault& fault) {
    switch (fault.wanted) {
    case TypeKind::Bool: return "a bool";
    case TypeKind::Int: return "an int";
    case TypeKind::Float: return "a number";
    case TypeKind::String: return "a string";
    case TypeKind::Enum: break;
    }
    std::string text = "one of";
    for (const std::string& value : fault.choices)
        text.append(text.ends_with('\'') ? ", '" : " '").append(value) += '\'';
    return text;
}

std::string loopOf(const Program& program, std::span<const TransitionId> transitions) {
    std::vector<StateId> seen;
    std::string names;
    for (const TransitionId transition : transitions) {
        const StateId source = program.source(transition);
        if (std::ranges::find(seen, source) != seen.end())
            continue;
        names += seen.empty() ? " through " : ", ";
        names += source == StateId{} ? "the machine's own transitions" : inQuotes(program.path(source));
        seen.push_back(source);
    }
    return "endless loop" + names + ": " + std::to_string(vm::maxMicrosteps) + " steps with no time passing";
}

std::string causeOf(const Program& program, const Fault& fault) {
    const vm::Layout& layout = vm::tablesOf(program).layout;
    const std::string subject = inQuotes(fault.subject);
    const auto full = [&](const char* queue, const char* key) {
        return subject + " was dropped: " + queue + "; raise the machine's \"" + key + "\" capacity";
    };
    switch (fault.kind) {
    case FaultKind::Overflow: return "overflow: the result is too large";
    case FaultKind::DivisionByZero: return "division by zero";
    case FaultKind::NoRealPower: return "a negative number has no square root and no fractional power";
    case FaultKind::EmptyRandomRange: return "randomInt's first number is above its second";
    case FaultKind::OutOfRange:
        return subject + " cannot be " + toText(fault.value) + ": its " +
               (fault.value < fault.min ? "min is " + toText(fault.min) : "max is " + toText(fault.max));
    case FaultKind::StringTooLong:
        return (fault.subject.empty() ? "the joined text" : "the text for " + subject) + " is longer than " +
               std::to_string(layout.stringBytes) + " bytes; raise the machine's \"string\" capacity";
    case FaultKind::PeriodNotPositive: return "'every' needs a time above zero";
    case FaultKind::MissingField: return "the event last taken up has no field " + subject;
    case FaultKind::RaisedQueueFull: return full("the queue of raised events is full", "raised");
    case FaultKind::SentQueueFull: return full("the queue of sent events is full", "sent");
    case FaultKind::TooManyDelayedEvents: return full("too many delayed events are waiting", "delayed");
    case FaultKind::EndlessLoop: return loopOf(program, fault.loop);
    case FaultKind::BadIndex: return subject + " has no item at this index; an index is from 0 to its length - 1";
    case FaultKind::ListFull:
        return subject + " has no room for another item; check its length first, or raise its capacity";
    case FaultKind::ListEmpty: return subject + " is empty, so no item can be taken from it";
    case FaultKind::NegativeWeight: return "a weight cannot be below zero";
    case FaultKind::ConstantWritten: return subject + " is a constant, so it can be set only before the start";
    case FaultKind::CollectionMismatch:
        return "this call does not fit " + subject + ": a set, a table or a list takes other calls than a single value";
    case FaultKind::WrongValue: return "the value given for " + subject + " is not " + valuesWantedBy(fault);
    case FaultKind::TooManyFields: return subject + " was sent with more fields than it declares";
    case FaultKind::NegativeTime: return "update needs a time of zero or more";
    case FaultKind::NotStarted: return "the instance has not been started";
    case FaultKind::InCallback: return "an instance cannot be saved or assigned to from one of its own callbacks";
    case FaultKind::WrongId:
        return "the id of this " + std::string(fault.subject) + " is from another machine's program";
    case FaultKind::HostIncomplete: return "the machine cannot start: " + std::string(fault.subject);
    }
    return {};
}

} // namespace

std::optional<StateId> CodeSite::state() const {
    if (part == CodePart::Entry || part == CodePart::Initial || part == CodePart::Update || part == CodePart::Exit)
        return StateId{owner};
    return std::nullopt;
}

std::optional<TransitionId> CodeSite::transition() const {
    if (part == CodePart::Guard || part == CodePart::Action || part == CodePart::Delay || part == CodePart::Weight)
        return TransitionId{owner};
    return std::nullopt;
}

std::string_view nameOf(CodePart part) {
    switch (part) {
    case CodePart::None: return "";
    case CodePart::Entry: return "entry code";
    case CodePart::Initial: return "initial action";
    case CodePart::Update: return "update code";
    case CodePart::Exit: return "exit code";
    case CodePart::Guard: return "guard";
    case CodePart::Action: return "action";
    case CodePart::Delay: return "time";
    case CodePart::Invariant: return "invariant";
    case CodePart::Stage: return "expression";
    case CodePart::Weight: return "weight";
    case CodePart::Function: return "body";
    }
    return "";
}

std::string describe(const Program& program, const Fault& fault) {
    return placeOf(program, fault) + causeOf(program, fault);
}

} // namespace stateyard

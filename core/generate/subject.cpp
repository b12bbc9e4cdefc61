#include "core/generate/subject.h"

#include <numeric>

namespace stateyard::codegen {

Subject::Subject(const Build& build, const vm::Tables& compiled)
    : machine(build.machine), tables(compiled), fields(compiled.fieldNames.size()), build_(build) {
    for (const vm::State& row : tables.states)
        std::ranges::copy(list(row.timers), std::back_inserter(timers));
    for (const vm::Event& one : tables.events) {
        for (const vm::Cell& field : one.fields)
            fields[field.key] = &field;
    }
    readCode();
    orderEvents();
    giveNames(*this);
}

void Subject::readCode() {
    for (const ParsedCode& parsed : build_.code) {
        const Place& place = parsed.place;
        if (const auto* handle = std::get_if<StateHandle>(&place.element))
            code_[{place.part, build_.idOf(*handle)}] = &parsed;
        else if (const auto* arrow = std::get_if<TransitionHandle>(&place.element))
            code_[{place.part, build_.idOf(*arrow)}] = &parsed;
        forEachExpr(parsed, [this](const Expr& expression) {
            kindsUsed_.insert(expression.kind);
            if (expression.kind == ExprKind::Cancel ||
                (expression.kind == ExprKind::Send && expression.operands.size() > 2))
                names.cancelTags.try_emplace(expression.operands.back().text);
        });
    }
}

void Subject::orderEvents() {
    eventOrder.resize(tables.events.size());
    std::iota(eventOrder.begin(), eventOrder.end(), 0);
    std::vector<std::uint32_t> done;
    for (const vm::State& row : tables.states) {
        if (row.doneEvent != vm::none)
            done.push_back(row.doneEvent);
    }
    std::vector<std::uint32_t> places = done;
    std::ranges::sort(places);
    for (std::size_t position = 0; position < done.size(); ++position)
        eventOrder[places[position]] = done[position];
}

const ParsedCode* Subject::code(CodePart part, std::uint32_t owner) const {
    const auto found = code_.find({part, owner});
    return found == code_.end() ? nullptr : found->second;
}

std::string Subject::triggerOf(std::uint32_t transition) const {
    const std::string& label = tables.transitions[transition].label;
    const std::size_t open = label.find('(');
    return open == std::string::npos ? "" : label.substr(open + 1, label.size() - open - 2);
}

std::vector<std::uint32_t> Subject::childrenOf(std::uint32_t state) const {
    std::vector<std::uint32_t> children;
    for (std::uint32_t child = state + 1; child < tables.states[state].end; child = tables.states[child].end) {
        if (!tables.states[child].isHistory())
            children.push_back(child);
    }
    return children;
}

bool Subject::hasChildren(std::uint32_t state) const {
    return tables.states[state].end > state + 1;
}

bool Subject::carries(std::uint32_t event, std::uint32_t key) const {
    return std::ranges::count(tables.events[event].fields, key, &vm::Cell::key) > 0;
}

// A lane goes by the name of the outermost state in it, so that a new region changes one list of numbers.
std::string Subject::lane(std::uint32_t state) const {
    const std::uint32_t number = tables.states[state].lane;
    if (number == 0)
        return "0";
    while (tables.states[tables.states[state].parent].lane == number)
        state = tables.states[state].parent;
    return "laneOf" + names.states[state];
}

std::string Subject::type(ValueType type) const {
    switch (type.kind) {
    case TypeKind::Bool: return "bool";
    case TypeKind::Int: return "int";
    case TypeKind::Float: return "double";
    case TypeKind::String: return "string";
    case TypeKind::Enum: break;
    }
    return names.enums[type.enumeration];
}

std::string Subject::storedType(ValueType type) const {
    return type.kind == TypeKind::String ? "Text" : this->type(type);
}

std::string Subject::literal(ValueType type, double number) const {
    if (type.kind == TypeKind::Bool)
        return number != 0 ? "true" : "false";
    if (type.kind == TypeKind::Float)
        return floatLiteral(number);
    const auto whole = static_cast<std::int32_t>(number);
    if (type.kind == TypeKind::Enum)
        return names.enums[type.enumeration] + "::" + names.enumValues[type.enumeration][whole];
    if (whole == std::numeric_limits<std::int32_t>::min())
        return "intMin";
    return whole == std::numeric_limits<std::int32_t>::max() ? "intMax" : std::to_string(whole);
}

} // namespace stateyard::codegen

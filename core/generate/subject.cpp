#include "core/generate/subject.h"

#include "runtime/vm/access.h"
#include "stateyard/program.h"

#include <numeric>

namespace stateyard::codegen {

Subject::Subject(const Build& build, const Program& compiled)
    : machine(build.machine), program(compiled), tables(vm::tablesOf(compiled)), fields(tables.fieldNames.size()),
      build_(build) {
    for (const vm::State& row : tables.states)
        std::ranges::copy(list(row.timers), std::back_inserter(timers));
    for (const vm::Event& one : tables.events) {
        for (const vm::Cell& field : one.fields)
            fields[field.key] = &field;
    }
    readCode();
    orderEvents();
    findFeatures();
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
                names.cancelIds.try_emplace(expression.operands.back().text);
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

void Subject::findFeatures() {
    const vm::Layout& layout = tables.layout;
    const auto isText = [](const vm::Cell& cell) { return cell.type.kind == TypeKind::String; };
    const auto givesText = [&](const vm::Function& function) { return function.result && isText(*function.result); };
    std::size_t messageBytes = 16 + (build_.usage.eventName ? layout.stringBytes : 0);
    for (const vm::Cell* field : fields)
        messageBytes += 8 + (isText(*field) ? layout.stringBytes : 0);
    const std::size_t callBytes =
        messageBytes * (layout.raisedCapacity + layout.sentCapacity) + std::size_t{16} * tables.states[0].lanes;
    constexpr std::size_t mostOnStack = 65'536;
    const std::initializer_list<std::pair<const char*, bool>> all{
        {"agenda", layout.agenda != vm::none},
        {"currentEvent", build_.usage.fields && layout.lastEvent == vm::none},
        {"delayed", layout.delayedCapacity > 0},
        {"dt", kindsUsed_.contains(ExprKind::Dt)},
        {"eventless", tables.hasEventless},
        {"eventName", build_.usage.eventName},
        {"functions", !tables.functions.empty()},
        {"history", tables.hasHistory},
        {"lastEvent", layout.lastEvent != vm::none},
        {"log", kindsUsed_.contains(ExprKind::Log)},
        {"raise", layout.raisedCapacity > 0},
        {"random", layout.random != vm::none},
        {"regions", tables.states[0].lanes > 1},
        {"roomyCall", callBytes > mostOnStack},
        {"settles", tables.hasEventless || layout.raisedCapacity > 0},
        {"text", build_.usage.eventName || std::ranges::any_of(tables.variables, isText) ||
                     std::ranges::any_of(fields, [&](const vm::Cell* field) { return isText(*field); }) ||
                     std::ranges::any_of(tables.functions, givesText)},
        {"update", tables.hasUpdateCode},
    };
    for (const auto& [feature, isThere] : all) {
        if (isThere)
            features.insert(feature);
    }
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

bool Subject::isSureOfField(const ParsedCode& code, std::uint32_t key) const {
    const auto* handle = std::get_if<TransitionHandle>(&code.place.element);
    const auto heard = handle == nullptr ? std::span<const vm::Range>() : eventsHeardBy(build_.idOf(*handle));
    const auto allCarry = [&](vm::Range events) {
        return std::ranges::all_of(events.of(tables.events), [key](const vm::Event& one) {
            return std::ranges::count(one.fields, key, &vm::Cell::key) > 0;
        });
    };
    return !heard.empty() && std::ranges::all_of(heard, allCarry);
}

std::string Subject::place(Place place, Span span) const {
    place.span = span;
    return stringLiteral(describe(machine, build_.names, place));
}

bool Subject::carries(std::uint32_t event, std::uint32_t key) const {
    return std::ranges::count(tables.events[event].fields, key, &vm::Cell::key) > 0;
}

// A lane goes by the name of the outermost state in it, so that a new region changes one list of numbers.
std::string Subject::lane(std::uint32_t state) {
    const std::uint32_t number = tables.states[state].lane;
    if (number == 0)
        return "0";
    while (tables.states[tables.states[state].parent].lane == number)
        state = tables.states[state].parent;
    return ofState("laneOf", state);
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
    return type.kind == TypeKind::String ? "KeptText" : this->type(type);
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

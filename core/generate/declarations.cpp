// Prints what a machine declares: its enums, its typed methods, and the tables that its support file reads.
#include "core/generate/printer.h"
#include "core/support/text.h"
#include "runtime/vm/collections.h"
#include "runtime/vm/identity.h"

namespace stateyard::generate {

// One that instances keep is small; one that is mostly passed and compared is faster as an int.
std::pair<std::string, Lines> Printer::enumeration(std::uint32_t which,
                                                   const std::array<std::string_view, 3>& sizes) const {
    const Strings& values = names_.values[which];
    const bool canBeNothing = which == ir::Transitions || which == ir::CancelIds;
    Lines body = canBeNothing ? lineOf("Nothing = -1,") : Lines();
    for (std::uint32_t value = 0; value < values.size(); ++value) {
        if (which == ir::States)
            body.note(value == 0 ? "The machine itself." : context_.stateAt(value).note);
        else if (which == ir::Transitions)
            body.note(context_.transitionAt(value).note);
        else if (which == ir::Events && value == vm::unknownEvent)
            body.note("Every event that the machine does not name.");
        body.add("{},", values[value]);
    }
    const bool isInt = canBeNothing || which == ir::Events || values.size() > 65'536;
    return {fmt::format("{} : {}", names_.enums[which], sizes[isInt ? 2 : (values.size() > 256 ? 1 : 0)]), body};
}

std::string Printer::cellRow(const vm::Cell& cell, std::string_view identity, std::uint32_t event) const {
    static constexpr std::array kinds{"Flag", "Whole", "Real", "Text", "Choice", "Set", "Table", "List"};
    const auto kind = [this](std::size_t which) { return supportValue("Kind", kinds[which]); };
    const ir::Type type = ir::typeOf(cell.type);
    Strings cells{textLiteral(cell.name),
                  textLiteral(identity == cell.name ? "" : identity),
                  kind(indexOf(cell.type.kind)),
                  literal(ir::floatType, cell.min),
                  literal(ir::floatType, cell.max),
                  type.kind == ir::Kind::Enum ? choicesOf(type.enumeration) : constantName("noChoices"),
                  id(ir::eventType, event),
                  std::to_string(cell.key)};
    if (cell.isConstant || cell.isCollection())
        cells.push_back(literal(ir::boolType, cell.isConstant ? 1 : 0));
    if (cell.isCollection())
        cells.insert(cells.end(),
                     {kind(indexOf(TypeKind::Enum) + indexOf(cell.collection)), std::to_string(cell.capacity),
                      cell.collection == Collection::List ? constantName("noChoices")
                                                          : choicesOf(ir::FirstOwnEnum + cell.keyEnum)});
    return row("CellRow", cells);
}

void Printer::addStateTables(Lines& lines) const {
    static constexpr std::array shapes{"Leaf", "Final", "Compound", "Parallel", "History", "DeepHistory"};
    std::map<std::uint32_t, std::string> laneNames;
    for (const auto& [name, number] : module_.constants) {
        if (name.verb == "laneOf")
            laneNames[number] = constantName(Printer::nameOf(name));
    }
    Strings states;
    Strings starts;
    Strings timers;
    for (std::uint32_t state = 0; state < tables_.states.size(); ++state) {
        const vm::State& own = tables_.states[state];
        const std::string path = state == 0 ? "" : context_.machine.path(context_.sources.states[state]);
        const std::string identity = state == 0 ? "" : vm::identityOfState(tables_, state);
        states.push_back(row("StateRow", {id(ir::stateType, own.parent), id(ir::stateType, own.end - 1),
                                          supportValue("Shape", shapes[indexOf(own.shape)]),
                                          laneNames.try_emplace(own.lane, std::to_string(own.lane)).first->second,
                                          std::to_string(own.lanes), textLiteral(path),
                                          textLiteral(identity == path ? "" : identity)}));
        for (const std::uint32_t start : own.initial.of(tables_.lists))
            starts.push_back(row("StartRow", {id(ir::stateType, state), id(ir::stateType, start)}));
        for (const std::uint32_t timer : own.timers.of(tables_.lists))
            timers.push_back(row("TimerRow", {id(ir::transitionType, timer), id(ir::stateType, state),
                                              literal(ir::boolType, tables_.transitions[timer].repeats ? 1 : 0),
                                              textLiteral(vm::identityOfTimer(tables_, timer)),
                                              textLiteral(tables_.identities.timerNames.at(timer).trigger)}));
    }
    addTable(lines, "StateRow", "states", states);
    addTable(lines, "StartRow", "starts", starts);
    addTable(lines, "TimerRow", "timers", timers);
}

Lines Printer::constantsAndTables() const {
    const vm::Layout& layout = tables_.layout;
    std::uint32_t historySlots = layout.settled == vm::none ? 0 : 1;
    for (const vm::State& state : tables_.states)
        historySlots +=
            state.shape == vm::Shape::DeepHistory ? tables_.states[state.parent].lanes : (state.isHistory() ? 1 : 0);
    Lines lines;
    addConstant(lines, ir::textType, "machineName", textLiteral(tables_.name));
    addConstant(lines, ir::textType, "machineIdentity", textLiteral(tables_.identities.machine));
    for (const auto& [name, count] : {std::pair("laneCount", tables_.states[0].lanes),
                                      {"historySlots", historySlots},
                                      {"raisedCapacity", layout.raisedCapacity},
                                      {"sentCapacity", layout.sentCapacity},
                                      {"delayedCapacity", layout.delayedCapacity},
                                      {"stringCapacity", layout.stringBytes},
                                      {"timerListCapacity", layout.timerListCapacity}})
        addConstant(lines, ir::intType, name, std::to_string(count));
    for (const auto& [name, word] : {std::pair("usesRandom", layout.random),
                                     {"keepsLastEvent", layout.lastEvent},
                                     {"readsEventName", layout.eventName}})
        addConstant(lines, ir::boolType, name, literal(ir::boolType, word != vm::none ? 1 : 0));
    for (const auto& [name, number] : module_.constants)
        addConstant(lines, ir::intType, Printer::nameOf(name), std::to_string(number));

    addStateTables(lines);
    addNames(lines, "events", namesOf(tables_.events));
    addNames(lines, "cancelIds", namesOf(tables_.cancelIds));
    addNames(lines, "noChoices", {});
    for (std::uint32_t own = 0; own < tables_.enumerations.size(); ++own)
        addNames(lines, "choicesOf_" + names_.enums[ir::FirstOwnEnum + own], namesOf(tables_.enumerations[own].values));
    Strings variables;
    for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable)
        variables.push_back(cellRow(tables_.variables[variable], vm::identityOfVariable(tables_, variable), 0));
    addTable(lines, "CellRow", "variableRows", variables);
    Strings fields;
    for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
        for (const vm::Cell& field : tables_.events[event].fields)
            fields.push_back(cellRow(field, field.name, event));
    }
    addTable(lines, "CellRow", "fieldRows", fields);
    if (!adapterFor_)
        return lines;
    Strings results;
    for (const vm::Function& function : tables_.functions) {
        vm::Cell result = function.result.value_or(vm::Cell());
        result.name = function.name;
        results.push_back(cellRow(result, result.name, 0));
    }
    addTable(lines, "CellRow", "resultRows", results);
    return lines;
}

void Printer::addNames(Lines& lines, const std::string& table, const Names& names) const {
    Strings rows;
    std::ranges::transform(names, std::back_inserter(rows), [this](std::string_view one) { return textLiteral(one); });
    addTable(lines, "", table, rows);
}

Lines Printer::sourceConstants(bool withPath) const {
    Names paths;
    Names texts;
    for (const auto& [path, text] : adapterFor_->usedFiles) {
        paths.emplace_back(path);
        texts.emplace_back(text);
    }
    Lines lines;
    if (withPath)
        addConstant(lines, ir::textType, "sourcePath", textLiteral(adapterFor_->path));
    addConstant(lines, ir::textType, "sourceText", textLiteral(adapterFor_->text));
    addNames(lines, "usedPaths", paths);
    addNames(lines, "usedTexts", texts);
    return lines;
}

std::string Printer::initialValueOf(const vm::Cell& variable) const {
    const Strings items = initialItemsOf(variable);
    return variable.isCollection() ? collectionValue(variable, items) : items.front();
}

Printer::Strings Printer::initialItemsOf(const vm::Cell& variable) const {
    const auto valueAt = [&](const vm::Word* at) {
        const vm::Slot slot = vm::loadSlot(variable.type.kind, at);
        const ir::Type type = ir::typeOf(variable.type);
        if (type == ir::textType)
            return cast({ir::Kind::TextBuffer}, textLiteral(vm::loadString(slot.string)));
        return literal(type, type == ir::floatType ? slot.real : static_cast<double>(slot.integer));
    };
    const vm::Word* const own = &tables_.initialMemory[variable.offset];
    if (!variable.isCollection())
        return {valueAt(own)};
    Strings items;
    for (std::uint32_t position = 0; position < vm::positionsInUse(variable, own); ++position)
        items.push_back(valueAt(own + vm::offsetOfItem(tables_.layout, variable, position)));
    return items;
}

// A key that the collection lacks reads as zero.
void Printer::addItemAccessors(Lines& lines, std::uint32_t variable, std::string_view access,
                               std::string_view ifReading) const {
    const vm::Cell& cell = tables_.variables[variable];
    const bool isList = cell.collection == Collection::List;
    const std::string type = typeName(cell.type);
    const std::string key = isList ? "index" : "key";
    const std::string keyType = typeName(isList ? ValueType{TypeKind::Int} : ValueType{TypeKind::Enum, cell.keyEnum});
    const std::string stored = "logic_.variables." + variableName(variable);
    // In a local, since compilers warn that the enum itself is never negative.
    Lines reading = isList ? Lines() : lineOf("int index = {};", cast(ir::intType, key));
    reading.add("if (index < 0 || index >= {})", isList ? stored + ".length" : std::to_string(cell.capacity));
    reading.addIndented(lineOf("return {};", literal(ir::typeOf(cell.type), 0)));
    reading.add("return {}[index];", stored);
    lines.member(
        fmt::format("{}{} {}({} {}){}", access, type, methodName(names_.getters[variable]), keyType, key, ifReading),
        reading);
    lines.member(
        fmt::format("{}bool {}({} {}, {} value)", access, methodName(names_.setters[variable]), keyType, key, type),
        lineOf("return logic_.{}({}, value);", nameOf({"set", ir::Name::Variable, variable}), key));
    if (isList)
        lines.member(fmt::format("{}int {}(){}", access, methodName(names_.lengthGetters[variable]), ifReading),
                     lineOf("return {}.length;", stored));
    if (cell.collection != Collection::Table)
        lines.member(fmt::format("{}bool {}()", access, methodName(names_.clearers[variable])),
                     lineOf("return logic_.{}();", nameOf({"clear", ir::Name::Variable, variable})));
}

std::string Printer::signatureOfHostFunction(std::size_t function, std::string_view instance,
                                             std::string_view suffix) const {
    const vm::Function& declared = tables_.functions[function];
    Strings parameters;
    for (const vm::Cell& parameter : declared.parameters)
        parameters.push_back(typeName(parameter.type) + ' ' + names_.parameters[function][parameters.size()]);
    if (!instance.empty())
        parameters.emplace(parameters.begin(), instance);
    return fmt::format("{} {}{}({})", declared.result ? typeName(declared.result->type) : "void",
                       methodName(names_.functions[function]), suffix, joined(parameters));
}

// Each calls the one that the game has: of a shared host, with the instance, or of the instance's own host.
Lines Printer::hostCallers(std::string_view isShared, std::string_view shared, std::string_view own,
                           std::string_view instance) const {
    Lines lines;
    for (std::size_t function = 0; function < tables_.functions.size(); ++function) {
        const std::string name = methodName(names_.functions[function]);
        const auto statement = [&](std::string_view host, const std::string& given) {
            const std::string called = fmt::format("{}{}({})", host, name, given);
            if (!tables_.functions[function].result)
                return lineOf("{};", called);
            return adapterFor_ ? lineOf("return onResult({}, {});", function, called) : lineOf("return {};", called);
        };
        Strings arguments = names_.parameters[function];
        const std::string plain = joined(arguments);
        arguments.emplace(arguments.begin(), instance);
        Lines body = lineOf("if ({})", isShared);
        body.addIndented(statement(shared, joined(arguments)));
        body.add("else");
        body.addIndented(statement(own, plain));
        lines.member(signatureOfHostFunction(function, {}, hostCallerSuffix), body);
    }
    return lines;
}

Lines Printer::sendersAndAccessors(std::string_view access, std::string_view ifReading) const {
    const Declarations& declared = context_.machine.declarations;
    std::map<std::string_view, std::string_view> notes;
    for (const Event& event : declared.events)
        notes[event.name] = event.note;
    Lines lines;
    for (std::uint32_t event = 0; event < tables_.events.size(); ++event) {
        if (names_.senders[event].empty())
            continue;
        Strings parameters;
        const std::string chosen = literal(ir::eventType, event);
        Lines body = lineOf("Message message = {}({});", methodName("messageFor"), chosen);
        for (const vm::Cell& field : tables_.events[event].fields) {
            parameters.push_back(typeName(field.type) + ' ' + names_.fields[field.key]);
            body.add("message.{0} = {0};", names_.fields[field.key]);
        }
        body.add("return {}(message);", methodName("send"));
        lines.note(notes[tables_.events[event].name]);
        lines.member(fmt::format("{}Outcome {}({})", access, methodName(names_.senders[event]), joined(parameters)),
                     parameters.empty() ? lineOf("return {}({});", methodName("send"), chosen) : body);
    }
    for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable) {
        const std::string type = typeName(tables_.variables[variable].type);
        lines.note(declared.variables[variable].note);
        if (tables_.variables[variable].isCollection()) {
            addItemAccessors(lines, variable, access, ifReading);
            continue;
        }
        lines.member(fmt::format("{}{} {}(){}", access, type, methodName(names_.getters[variable]), ifReading),
                     lineOf("return logic_.variables.{};", variableName(variable)));
        lines.member(fmt::format("{}bool {}({} value)", access, methodName(names_.setters[variable]), type),
                     lineOf("return logic_.{}(value);", nameOf({"set", ir::Name::Variable, variable})));
    }
    return lines;
}

Lines Printer::settersByNumber(const std::function<std::string(ValueType)>& valueAs) const {
    Lines lines = lineOf("switch (variable) {{");
    for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable) {
        const vm::Cell& cell = tables_.variables[variable];
        const bool isByEnum = cell.collection == Collection::Set || cell.collection == Collection::Table;
        const std::string key = isByEnum ? cast(ir::typeOf({TypeKind::Enum, cell.keyEnum}), "key") : "key";
        lines.add("case {}: return {}{}({}{});", variable, marks_.self, nameOf({"set", ir::Name::Variable, variable}),
                  cell.isCollection() ? key + ", " : "", valueAs(cell.type));
    }
    lines.add("default: return false;");
    lines.add("}}");
    return lines;
}

Lines Printer::clearersByNumber() const {
    Lines lines = lineOf("switch (variable) {{");
    for (std::uint32_t variable = 0; variable < tables_.variables.size(); ++variable) {
        if (!names_.clearers[variable].empty())
            lines.add("case {}: return {}{}();", variable, marks_.self,
                      nameOf({"clear", ir::Name::Variable, variable}));
    }
    lines.add("default: return false;");
    lines.add("}}");
    return lines;
}

const std::string& Printer::noteOnHostFunction(std::size_t function) const {
    return std::ranges::find(context_.machine.declarations.functions, tables_.functions[function].name, &Function::name)
        ->note;
}

Lines Printer::heading() const {
    Lines lines;
    lines.note("Generated by Stateyard from the machine '" + context_.machine.name() + "'. Edit that, not this.");
    lines.note(context_.machine[rootState].note);
    return lines;
}

} // namespace stateyard::generate

#include "core/generate/script_printer.h"

#include "core/support/text.h"

namespace stateyard::generate {

// No name in a support file has an underscore in the middle.
std::string ScriptPrinter::enumName(std::uint32_t which) const {
    const std::string& own = names_.enums[which];
    return which >= ir::FirstOwnEnum ? own + "_Value" : (own.ends_with('_') ? own : own + '_');
}

std::string ScriptPrinter::textLiteral(std::string_view text) const {
    return quoted(text, [](char32_t character, std::string_view) {
        return fmt::format("\\u{:04X}", static_cast<std::uint32_t>(character));
    });
}

std::string ScriptPrinter::collectionValue(const vm::Cell& collection, const Strings& items) const {
    Strings all = items;
    all.resize(collection.capacity, zeroOf(collection.type));
    return '[' + joined(all) + ']';
}

std::string ScriptPrinter::place(const Node& node) const {
    const auto element = [&](const std::string& array) { return array + '[' + expression(node.operands.back()) + ']'; };
    const auto field = [&](const std::string& message) { return message + '.' + names_.fields[node.symbol] + '_'; };
    switch (node.storage) {
    case ir::Storage::Local: return locals_[node.symbol];
    case ir::Storage::Variable:
        return tables_.variables[node.symbol].isCollection() ? element(variablePlace(node.symbol))
                                                             : variablePlace(node.symbol);
    case ir::Storage::Length: return lengthPlace(node.symbol);
    case ir::Storage::Status: return member("status");
    case ir::Storage::Active: return element(member("active"));
    case ir::Storage::History: return element(member("history"));
    case ir::Storage::Field: return field(member("current"));
    case ir::Storage::NewField: return field(member("draft"));
    case ir::Storage::GivenField:
        if (node.symbol >= ir::eventNameKey)
            return "message." + (node.symbol == ir::eventKey ? eventIdMember() : eventNameMember());
        return field("message");
    case ir::Storage::Call: break;
    }
    const ir::Slot& slot = module_.callSlots[node.symbol];
    return slot.length == 0 ? member(std::string(slot.name)) : element(member(std::string(slot.name)));
}

// An int is as wide as a Long here.
std::string ScriptPrinter::firstOperand(const Node& node) const {
    return node.op < ir::Op::Less ? operand(node[0]) : Printer::firstOperand(node);
}

std::string ScriptPrinter::toGame(ValueType type, const std::string& value) const {
    return type.kind == TypeKind::Enum ? fmt::format("{}[{}]", choicesOf(ir::typeOf(type).enumeration), value) : value;
}

ValueType ScriptPrinter::keyTypeOf(const vm::Cell& collection) {
    return collection.collection == Collection::List ? ValueType{TypeKind::Int}
                                                     : ValueType{TypeKind::Enum, collection.keyEnum};
}

Lines ScriptPrinter::memberTables() const {
    Strings variables;
    for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable)
        variables.push_back(variableMember(variable));
    Strings fields;
    for (const vm::Cell* field : fieldsByKey(tables_))
        fields.push_back(fieldMember(*field));
    Lines lines;
    addNames(lines, "variableMembers", namesOf(variables));
    addNames(lines, "fieldMembers", namesOf(fields));
    addNames(lines, "hostFunctions", namesOf(tables_.functions));
    return lines;
}

Lines ScriptPrinter::valuesOf(std::uint32_t enumeration, fmt::format_string<std::string_view, int> form) const {
    Lines lines;
    if (enumeration == ir::Transitions || enumeration == ir::CancelIds)
        lines.add(form, std::string_view("Nothing"), -1);
    for (std::size_t value = 0; value < names_.values[enumeration].size(); ++value) {
        if (enumeration == ir::States && value > 0)
            lines.note(context_.stateAt(static_cast<std::uint32_t>(value)).note);
        lines.add(form, std::string_view(names_.values[enumeration][value]), static_cast<int>(value));
    }
    return lines;
}

std::string_view ScriptPrinter::noteOnEvent(std::uint32_t event) const {
    const std::vector<Event>& declared = context_.machine.declarations.events;
    const auto found = std::ranges::find(declared, tables_.events[event].name, &Event::name);
    return found == declared.end() ? std::string_view() : found->note;
}

} // namespace stateyard::generate

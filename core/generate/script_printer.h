// What the printers of GDScript and TypeScript share. In both, the game knows an enum's value by its name, and the
// support file finds variables and fields through tables of their members' names.
#pragma once

#include "core/generate/printer.h"

namespace stateyard::generate {

class ScriptPrinter : public Printer {
public:
    ScriptPrinter(const Input& input, std::string_view self) : Printer(input, {".", ".", "", self}) {}

protected:
    // How the logic names one of its own members, given that in camelCase.
    virtual std::string member(const std::string& name) const = 0;
    virtual std::string variableMember(std::size_t variable) const = 0;
    virtual std::string eventIdMember() const = 0;
    virtual std::string eventNameMember() const = 0;
    // With what goes before a variable's member.
    virtual std::string variablePlace(std::size_t variable) const { return variableMember(variable); }

    std::string enumName(std::uint32_t which) const override;
    std::string methodName(const std::string& name) const override { return name; }
    // Variables are members of the same class, and their names end in an underscore.
    std::string hostCallerName(std::size_t function) const override { return "hostCall_" + names_.functions[function]; }
    std::string_view modifiersOf(const ir::Function&) const override { return {}; }
    std::string collectionValue(const vm::Cell& collection, const Strings& items) const override;
    std::string place(const Node& node) const override;
    std::string firstOperand(const Node& node) const override;
    std::string textLiteral(std::string_view text) const override;

    std::string fieldMember(const vm::Cell& field) const { return names_.fields[field.key] + '_'; }
    std::string lengthPlace(std::size_t list) const { return variablePlace(list) + "length_"; }
    std::string zeroOf(ValueType type) const { return literal(ir::typeOf(type), 0); }
    // A value of the machine's as the game sees it.
    std::string toGame(ValueType type, const std::string& value) const;
    static ValueType keyTypeOf(const vm::Cell& collection);
    // The names of the members for variables and for fields, and those of the host's functions.
    Lines memberTables() const;
    // The values of an enum, each as `form` spells its name and number.
    Lines valuesOf(std::uint32_t enumeration, fmt::format_string<std::string_view, int> form) const;
    std::string_view noteOnEvent(std::uint32_t event) const;
};

} // namespace stateyard::generate

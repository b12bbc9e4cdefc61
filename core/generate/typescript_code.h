// Prints the functions and tables of a machine in TypeScript.
#pragma once

#include "core/generate/script_printer.h"

namespace stateyard::generate {

class TypeScriptCode : public ScriptPrinter {
public:
    explicit TypeScriptCode(const Input& input) : ScriptPrinter(input, "this.") {}

protected:
    std::string_view nameOfKind(ir::Kind kind) const override;
    std::string cast(ir::Type, const std::string& value) const override { return value; }
    std::string row(std::string_view type, const Strings& cells) const override;
    void addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const override;
    void addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const override;
    std::string collectionType(const vm::Cell& collection) const override {
        return heldType(ir::typeOf(collection.type)) + "[]";
    }
    std::string supportValue(std::string_view enumeration, std::string_view value) const override;
    std::string literal(ir::Type type, double number) const override;
    std::string member(const std::string& name) const override { return "this." + name; }
    std::string variableMember(std::size_t variable) const override { return variableName(variable); }
    std::string variablePlace(std::size_t variable) const override { return member(variableName(variable)); }
    std::string eventIdMember() const override { return "eventId"; }
    std::string eventNameMember() const override { return "eventName"; }
    void addFunction(Lines& lines, const ir::Function& function, const Lines& body) const override;
    void addStatement(Lines& lines, const Node& node) const override;
    std::string expression(const Node& node) const override;
    std::string operand(const Node& node) const override;
    std::string report(std::string_view method, std::string_view kind,
                       const std::string& placeAndSubject) const override;

    // Inside the machine, where an enum's value is a number.
    std::string heldType(ir::Type type) const { return std::string(nameOfKind(type.kind)); }

private:
    bool isTime(const Node& node) const;
    bool isCutToInt(const Node& node) const;
    std::string widened(const Node& node) const;
    bool hasWideType(const Node& node) const;
    std::string equality(const Node& node) const;

    // In the function being printed.
    mutable std::set<std::uint32_t> timeLocals_;
    mutable Words compared_;
};

} // namespace stateyard::generate

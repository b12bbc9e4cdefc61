// Prints the functions and tables of a machine in GDScript.
#pragma once

#include "core/generate/script_printer.h"

namespace stateyard::generate {

class GDScriptCode : public ScriptPrinter {
public:
    // Notes go to `losses`.
    GDScriptCode(const Input& input, Strings& losses);

protected:
    std::string_view nameOfKind(ir::Kind kind) const override;
    std::string cast(ir::Type, const std::string& value) const override { return value; }
    std::string textLiteral(std::string_view text) const override;
    std::string row(std::string_view type, const Strings& cells) const override;
    void addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const override;
    void addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const override;
    std::string collectionType(const vm::Cell& collection) const override {
        return "Array[" + heldType(ir::typeOf(collection.type)) + ']';
    }
    std::string constantName(const std::string& camelCase) const override;
    std::string supportValue(std::string_view enumeration, std::string_view value) const override;
    std::string literal(ir::Type type, double number) const override;
    std::string nameOf(ir::Name name) const override;
    std::string localName(const std::string& camelCase) const override;
    std::string member(const std::string& name) const override { return '_' + snakeCase(name); }
    std::string variableMember(std::size_t variable) const override { return '_' + variableName(variable); }
    std::string eventIdMember() const override { return "event_id"; }
    std::string eventNameMember() const override { return "event_name"; }
    void addFunction(Lines& lines, const ir::Function& function, const Lines& body) const override;
    void addStatement(Lines& lines, const Node& node) const override;
    std::string expression(const Node& node) const override;
    std::string operand(const Node& node) const override;
    std::string call(std::string_view function, const Node& node) const override;
    std::string report(std::string_view method, std::string_view kind,
                       const std::string& placeAndSubject) const override;

    // Inside the machine, where an enum's value is a number.
    std::string heldType(ir::Type type) const { return std::string(nameOfKind(type.kind)); }
    // The name that the game calls, given that of CodeNames.
    const std::string& publicName(const std::string& method) const { return publicNames_.at(method); }
    // Its setter in the intermediate form is the public one, which spares a call.
    bool isSetDirectly(std::size_t variable) const;
    std::string hostCallerName(std::size_t function) const override {
        return '_' + ScriptPrinter::hostCallerName(function);
    }
    static void addSuite(Lines& lines, std::string_view head, const Lines& body);

private:
    void addBranch(Lines& lines, const Node& node, std::string_view keyword) const;
    std::string serviceCall(const Node& node) const;
    std::string builtInCall(const Node& node) const;

    std::map<std::string, std::string> publicNames_;
    Strings& losses_;
};

} // namespace stateyard::generate

// Prints the intermediate form in a language with braces. A target derives from this, says how it spells types and
// literals, and puts the parts together with its support file. No printer knows what a state is for.
#pragma once

#include "core/generate/lines.h"
#include "core/generate/names.h"

namespace stateyard::generate {

// A checked machine, ready to print.
struct Input {
    const compile::Context& context;
    ir::Module module; // flattened
    CodeNames names;
};

class Printer {
public:
    struct Punctuation {
        std::string_view scope; // between a type and what is inside it
        std::string_view arrow; // between a pointer and a member
        std::string support;    // the support file's namespace
    };

    Printer(const Input& input, Punctuation punctuation)
        : context_(input.context), tables_(input.context.tables), module_(input.module), names_(input.names),
          marks_(std::move(punctuation)) {}
    virtual ~Printer() = default;

protected:
    using Node = ir::Node;
    using Strings = std::vector<std::string>;

    // Of all but an enum.
    virtual std::string_view nameOfKind(ir::Kind kind) const = 0;
    virtual std::string cast(ir::Type type, const std::string& value) const = 0;
    virtual std::string textLiteral(std::string_view text) const = 0;
    // A public method or a host function, given its name in camelCase or PascalCase.
    virtual std::string methodName(const std::string& name) const = 0;
    // What goes before a function's result type.
    virtual std::string_view modifiersOf(const ir::Function& function) const = 0;
    // A row of one of the support file's tables, and a whole table.
    virtual std::string row(std::string_view type, const Strings& cells) const = 0;
    virtual void addTable(Lines& lines, std::string_view type, const std::string& name, const Strings& rows) const = 0;
    virtual void addConstant(Lines& lines, ir::Type type, std::string_view name, const std::string& value) const = 0;
    // The type that holds a collection, and its initial value, given that of each position in use.
    virtual std::string collectionType(const vm::Cell& collection) const = 0;
    virtual std::string collectionValue(const vm::Cell& collection, const Strings& items) const = 0;
    // A target can take over for any node, and leave the rest to this.
    virtual std::string expression(const Node& node) const;

    // printer.cpp
    std::string typeName(ir::Type type) const;
    std::string typeName(ValueType type) const { return typeName(ir::typeOf(type)); }
    // Text is kept in a buffer.
    std::string storedTypeName(ValueType type) const;
    std::string storedTypeName(const vm::Cell& cell) const {
        return cell.isCollection() ? collectionType(cell) : storedTypeName(cell.type);
    }
    std::string literal(ir::Type type, double number) const;
    std::string nameOf(ir::Name name) const;
    std::string variableName(std::size_t variable) const { return uncapitalised(names_.variables[variable]) + '_'; }
    // In brackets, unless it cannot come apart.
    std::string operand(const Node& node) const;
    Lines functions();

    // declarations.cpp
    // The enum's head, less its keyword, and its values.
    std::pair<std::string, Lines> enumeration(std::uint32_t which, const std::array<std::string_view, 3>& sizes) const;
    std::string choicesOf(std::uint32_t enumeration) const { return "choicesOf_" + names_.enums[enumeration]; }
    Lines constantsAndTables() const;
    std::string initialValueOf(const vm::Cell& variable) const;
    // `instance` is a first parameter, if any.
    std::string signatureOfHostFunction(std::size_t function, std::string_view instance = {},
                                        std::string_view suffix = {}) const;
    static constexpr std::string_view hostCallerSuffix = "OfHost_";
    Lines hostCallers(std::string_view isShared, std::string_view shared, std::string_view own,
                      std::string_view instance) const;
    const std::string& noteOnHostFunction(std::size_t function) const;
    // The typed methods. Each head begins with `access`, and a getter's ends with `ifReading`.
    Lines sendersAndAccessors(std::string_view access, std::string_view ifReading) const;
    Lines heading() const;

    const compile::Context& context_;
    const vm::Tables& tables_;
    const ir::Module& module_;
    const CodeNames& names_;
    const Punctuation marks_;

private:
    void addFunction(Lines& lines, const ir::Function& function);
    Lines statements(const Node& node) const;
    void addStatement(Lines& lines, const Node& node) const;
    void addBranch(Lines& lines, const Node& node) const;
    void addSwitch(Lines& lines, const Node& node) const;
    std::string place(const Node& node) const;
    std::string call(std::string_view function, const Node& node) const;
    std::string firstOperand(const Node& node) const;
    std::string report(const ir::FaultSite& fault) const;

    std::string id(ir::Type type, std::uint32_t which) const { return cast(ir::intType, literal(type, which)); }
    std::string cellRow(const vm::Cell& cell, std::string_view identity, std::uint32_t event) const;
    void addStateTables(Lines& lines) const;
    void addItemAccessors(Lines& lines, std::uint32_t variable, std::string_view access,
                          std::string_view ifReading) const;

    const ir::Function* function_ = nullptr; // the one being printed
    Strings locals_;
};

} // namespace stateyard::generate

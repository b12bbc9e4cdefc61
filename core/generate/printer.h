// Prints the intermediate form, by default in a language with braces. A target derives from this, says how it spells
// types and literals, and puts the parts together with its support file. No printer knows what a state is for.
#pragma once

#include "core/generate/lines.h"
#include "core/generate/names.h"
#include <functional>

namespace stateyard::generate {

// A checked machine, ready to print.
struct Input {
    const compile::Context& context;
    ir::Module module; // flattened
    CodeNames names;
    const std::optional<vm::Source>& adapterFor;
};

// With an adapter, each setter ends in a Notify of this hook, whose subject is the variable.
constexpr std::uint32_t variableWritten = ir::none;

class Printer {
public:
    struct Punctuation {
        std::string_view scope;  // between a type and what is inside it
        std::string_view arrow;  // between a pointer and a member
        std::string support;     // the support file's namespace
        std::string_view self{}; // before a call of one of the logic's own functions
    };

    Printer(const Input& input, Punctuation punctuation)
        : context_(input.context), tables_(input.context.tables), module_(input.module), names_(input.names),
          adapterFor_(input.adapterFor), marks_(std::move(punctuation)) {}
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

    // printer.cpp. A target can take over any of the virtual ones, in part or whole.
    virtual std::string enumName(std::uint32_t which) const { return names_.enums[which]; }
    virtual std::string constantName(const std::string& camelCase) const { return camelCase; }
    virtual std::string supportValue(std::string_view enumeration, std::string_view value) const;
    virtual std::string literal(ir::Type type, double number) const;
    virtual std::string nameOf(ir::Name name) const;
    virtual std::string localName(const std::string& camelCase) const { return camelCase; }
    virtual void addFunction(Lines& lines, const ir::Function& function, const Lines& body) const;
    virtual void addStatement(Lines& lines, const Node& node) const;
    virtual std::string expression(const Node& node) const;
    // In brackets, unless it cannot come apart.
    virtual std::string operand(const Node& node) const;
    virtual std::string firstOperand(const Node& node) const;
    virtual std::string place(const Node& node) const;
    virtual std::string call(std::string_view function, const Node& node) const;
    virtual std::string report(std::string_view method, std::string_view kind,
                               const std::string& placeAndSubject) const;

    std::string typeName(ir::Type type) const;
    std::string typeName(ValueType type) const { return typeName(ir::typeOf(type)); }
    // Text is kept in a buffer.
    std::string storedTypeName(ValueType type) const;
    std::string storedTypeName(const vm::Cell& cell) const {
        return cell.isCollection() ? collectionType(cell) : storedTypeName(cell.type);
    }
    std::string variableName(std::size_t variable) const { return uncapitalised(names_.variables[variable]) + '_'; }
    Lines functions();
    Lines bodyOf(const ir::Function& function);
    Lines statements(const Node& node) const;
    std::string reportOf(const ir::FaultSite& fault) const;

    // declarations.cpp
    // The enum's head, less its keyword, and its values.
    std::pair<std::string, Lines> enumeration(std::uint32_t which, const std::array<std::string_view, 3>& sizes) const;
    std::string choicesOf(std::uint32_t enumeration) const {
        return constantName("choicesOf_" + names_.enums[enumeration]);
    }
    Lines constantsAndTables() const;
    void addNames(Lines& lines, const std::string& table, const std::vector<std::string_view>& names) const;
    // The machine's file and those that it uses, for the adapter.
    Lines sourceConstants(bool withPath = true) const;
    Strings initialItemsOf(const vm::Cell& variable) const;
    std::string initialValueOf(const vm::Cell& variable) const;
    // `instance` is a first parameter, if any.
    std::string signatureOfHostFunction(std::size_t function, std::string_view instance = {},
                                        std::string_view suffix = {}) const;
    static constexpr std::string_view hostCallerSuffix = "OfHost_";
    virtual std::string hostCallerName(std::size_t function) const {
        return methodName(names_.functions[function]).append(hostCallerSuffix);
    }
    Lines hostCallers(std::string_view isShared, std::string_view shared, std::string_view own,
                      std::string_view instance) const;
    const std::string& noteOnHostFunction(std::size_t function) const;
    // The typed methods. Each head begins with `access`, and a getter's ends with `ifReading`.
    Lines sendersAndAccessors(std::string_view access, std::string_view ifReading) const;
    // A switch on `variable` to its setter, given how to spell a value of a type, and one to its clearer.
    Lines settersByNumber(const std::function<std::string(ValueType)>& valueAs) const;
    Lines clearersByNumber() const;
    Lines heading() const;

    const compile::Context& context_;
    const vm::Tables& tables_;
    const ir::Module& module_;
    const CodeNames& names_;
    const std::optional<vm::Source>& adapterFor_;
    const Punctuation marks_;
    const ir::Function* function_ = nullptr; // the one being printed
    Strings locals_;

private:
    void addBranch(Lines& lines, const Node& node) const;
    void addSwitch(Lines& lines, const Node& node) const;

    std::string id(ir::Type type, std::uint32_t which) const { return cast(ir::intType, literal(type, which)); }
    std::string cellRow(const vm::Cell& cell, std::string_view identity, std::uint32_t event) const;
    void addStateTables(Lines& lines) const;
    void addItemAccessors(Lines& lines, std::uint32_t variable, std::string_view access,
                          std::string_view ifReading) const;
};

} // namespace stateyard::generate

// Tells the strings in code that are values of an enum from plain ones, and finds where a name is used as plain text.
// It needs no compiled program, and a type error does not stop it.
#pragma once

#include "core/edit/field_reads.h"
#include "core/language/syntax.h"

namespace stateyard::edit {

class StringLiteralUses {
public:
    // The enum that each string or key is a value of, by its offset in its code.
    using EnumValues = std::map<std::uint32_t, std::string>;

    explicit StringLiteralUses(const Machine& machine) : machine_(machine) {}

    EnumValues read(const Place& place);
    // Of a condition from outside the machine.
    EnumValues read(std::string_view condition);
    void readAll();

    // These three cover what has been read so far. A name that is only logged or given to the game does not count.
    const std::set<std::string>& enumsUsedAsText() const { return enumsUsedAsText_; }
    bool usesEventNameAsText() const { return usesEventNameAsText_; }
    // Whether a plain string that is stored or compared can be this text. So can a value of an enum that is used as
    // text, other than `exceptEnum`.
    bool hasPlainText(const std::string& text, const std::string& exceptEnum = {}) const;

private:
    const TypeName* typeOfField(const std::string& name);
    std::optional<std::string> enumOf(const language::Expr& value);
    bool isValueOf(const language::Expr& value, const std::string& enumeration);
    void use(const language::Expr& value, const TypeName* wanted, bool isKept);
    void visit(const language::Expr& expression);
    void visitCall(const language::Expr& call);
    void visitComparison(const language::Expr& left, const language::Expr& right);
    const TypeName* typeOfName(const language::Expr& name) const;
    void visitAccess(const language::Expr& access);
    void useItems(const language::Expr& literal, const TypeName& collection);
    void readStatement(const language::Statement& statement);
    void begin(std::string_view code, const Place& place);

    const Machine& machine_;
    std::map<std::string, FieldReads> fieldReads_;
    std::set<std::string> enumsUsedAsText_;
    std::set<std::string> plainTexts_;
    bool usesEventNameAsText_ = false;

    // Of the code that is being read.
    Place place_;
    std::set<std::uint32_t> eventNames_;
    std::map<std::string, TypeName> locals_; // the last of each name so far
    EnumValues values_;
};

} // namespace stateyard::edit

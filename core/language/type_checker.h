// Resolves the names in a tree and gives every node a type. Calls are checked in call_checker.cpp.
#pragma once

#include "core/language/syntax.h"
#include "core/support/expected.h"
#include "core/support/text.h"
#include "runtime/vm/tables.h"

#include <functional>
#include <unordered_map>

namespace stateyard::language {

// The declared names of one machine.
class Symbols {
public:
    explicit Symbols(const vm::Tables& tables);

    const vm::Tables& tables() const { return tables_; }
    std::optional<std::uint32_t> variable(std::string_view name) const { return find(variables_, name); }
    std::optional<std::uint32_t> function(std::string_view name) const { return find(functions_, name); }
    std::optional<std::uint32_t> event(std::string_view name) const { return find(events_, name); }
    // "an int", "a value of Key"
    std::string describe(ValueType type) const;

private:
    using Index = std::unordered_map<std::string_view, std::uint32_t>;

    static std::optional<std::uint32_t> find(const Index& index, std::string_view name);

    const vm::Tables& tables_;
    Index variables_;
    Index functions_;
    Index events_;
};

// What depends on where the code stands. Each lookup gives the answer or the reason that there is none.
struct CodeContext {
    CodePart part = CodePart::None;
    std::function<Expected<std::uint32_t, std::string>(std::string_view reference)> findState;
    std::function<Expected<vm::Cell, std::string>(std::string_view name)> findField;
};

class TypeChecker {
public:
    TypeChecker(const Symbols& symbols, CodeContext surroundings)
        : symbols_(symbols), tables_(symbols.tables()), surroundings_(std::move(surroundings)) {}

    // These return false at the first error.
    bool checkBlock(Block& block);
    bool checkAs(Expr& expression, ValueType wanted, std::string_view role);

    const CodeMessage& error() const { return error_; }
    const std::vector<CodeMessage>& warnings() const { return warnings_; }

private:
    bool fail(Span span, std::string message);
    bool checkStatement(Statement& statement);
    bool check(Expr& expression);
    bool checkName(Expr& name);
    bool checkField(Expr& field);
    bool checkNumbers(Expr& operation, bool asFloats);
    bool settleNumbers(Expr& operation, bool asFloats);
    bool checkAdd(Expr& sum);
    bool checkEquality(Expr& comparison);
    bool checkConditional(Expr& conditional);
    bool unify(Expr& left, Expr& right, const Expr& operation);
    bool convert(Expr& expression, ValueType wanted, std::string_view role);
    bool convertToEnum(Expr& text, ValueType wanted);
    bool onlyObserves() const { return surroundings_.part == CodePart::Invariant; }

    // call_checker.cpp
    bool checkCall(Expr& call, bool resultNeeded);
    bool checkHostCall(Expr& call, bool resultNeeded);
    bool checkIn(Expr& call);
    bool checkEventCall(Expr& call);
    bool checkRecord(Expr& record, const vm::Event& event);
    bool checkQuoted(const Expr& argument, std::string_view role);
    bool checkLog(Expr& call);

    const Symbols& symbols_;
    const vm::Tables& tables_;
    CodeContext surroundings_;
    bool joinsAllowed_ = false;
    CodeMessage error_;
    std::vector<CodeMessage> warnings_;
};

} // namespace stateyard::language

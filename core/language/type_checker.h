// Resolves the names in a tree and gives every node a type.
#pragma once

#include "core/language/own_functions.h"
#include "core/support/expected.h"
#include "core/support/text.h"
#include "runtime/vm/unicode.h"

#include <functional>
#include <set>
#include <unordered_map>

namespace stateyard::language {

// The declared names of one machine.
class Symbols {
public:
    explicit Symbols(const vm::Tables& tables);

    const vm::Tables& tables() const { return tables_; }
    std::optional<std::uint32_t> variable(std::string_view name) const { return find(variables_, name); }
    std::optional<std::uint32_t> function(std::string_view name) const { return find(functions_, name); }
    std::optional<std::uint32_t> ownFunction(std::string_view name) const { return find(ownFunctions_, name); }
    std::optional<std::uint32_t> event(std::string_view name) const { return find(events_, name); }
    // "an int", "a value of Key"
    std::string describe(ValueType type) const;
    // "a set", "a list"
    static std::string describe(Collection collection);

private:
    using Index = std::unordered_map<std::string_view, std::uint32_t>;

    static std::optional<std::uint32_t> find(const Index& index, std::string_view name);

    const vm::Tables& tables_;
    Index variables_;
    Index functions_;
    Index ownFunctions_;
    Index events_;
};

// What depends on where the code stands. Each lookup gives the answer or the reason that there is none.
struct CodeContext {
    CodePart part = CodePart::None;
    std::function<Expected<std::uint32_t, std::string>(std::string_view reference)> findState;
    std::function<Expected<vm::Cell, std::string>(std::string_view name)> findField;
    // Of a constant: its limits, or its value where it has none.
    std::function<ir::Bounds(std::uint32_t variable)> boundsAtStart{};
    // Makes those its max, and perhaps its min. A loop can then count up to it.
    std::function<void(std::uint32_t variable, bool alsoMin)> limitConstant{};
};

class TypeChecker {
public:
    TypeChecker(const Symbols& symbols, CodeContext surroundings)
        : symbols_(symbols), tables_(symbols.tables()), surroundings_(std::move(surroundings)) {}

    // These return false at the first error.
    bool checkBlock(Block& block);
    bool checkBody(Block& body, const vm::Function& signature);
    bool checkAs(Expr& expression, ValueType wanted, std::string_view role);

    const CodeMessage& error() const { return error_; }
    const std::vector<CodeMessage>& warnings() const { return warnings_; }

    const CodeSummary& summary() const { return summary_; }

private:
    struct Local {
        enum Kind : std::uint8_t { Mutable, Constant, Counter };

        std::string name;
        ValueType type;
        Kind kind;
        std::uint32_t symbol;
        KnownBounds bounds;
    };

    using Limiting = KnownBounds::Limiting;

    // type_checker.cpp
    bool fail(Span span, std::string message);
    bool checkByKind(Expr& expression);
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

    // statement_checker.cpp
    bool checkStatement(Statement& statement);
    bool checkNested(Block& block, std::uint32_t levels);
    bool checkAssignment(Statement& assignment);
    bool checkDeclaration(Statement& declaration);
    bool checkReturn(Statement& statement);
    bool declare(Expr& name, ValueType type, Local::Kind kind, KnownBounds bounds);
    const Local* findLocal(std::string_view name) const;
    bool noteWrite(Span span, const std::string& what);
    bool noteWriteTo(const Expr& variable);

    // loop_checker.cpp
    bool checkForOf(Statement& loop);
    bool checkFor(Statement& loop);
    std::optional<double> mostTurnsOf(const Expr& start, const Expr& test, double step, ir::Bounds& values);
    bool checkLoopBody(Statement& loop, double turns);
    bool addTurns(Span span, double turns);
    bool checkWork(Span span);
    KnownBounds knownBoundsOf(const Expr& value) const;
    ir::Bounds boundsOf(const Expr& value, Limiting limiting) const;
    ir::Bounds boundsByKind(const Expr& value, Limiting limiting) const;
    ir::Bounds boundsOfVariable(std::uint32_t variable, Limiting limiting) const;

    // collection_checker.cpp
    // Null unless it is the name of a collection, which is then resolved.
    const vm::Cell* asCollection(Expr& expression);
    const vm::Cell* requireCollection(Expr& access);
    bool checkMember(Expr& member);
    bool checkIndex(Expr& item);
    bool checkMethod(Expr& call, bool resultNeeded);
    bool checkItems(Expr& literal, const vm::Cell& collection);
    bool checkTableItems(Expr& literal, const vm::Cell& table);
    bool checkSameItems(Expr& comparison, const Expr& collection, Expr& literal);
    // As `check`, but a collection becomes the text of its items.
    bool checkPrintable(Expr& expression);

    // call_checker.cpp
    bool checkCall(Expr& call, bool resultNeeded);
    bool checkHostCall(Expr& call, bool resultNeeded);
    bool checkOwnCall(Expr& call, std::uint32_t function, bool resultNeeded);
    bool checkArguments(Expr& call, const vm::Function& function, bool resultNeeded);
    bool checkIn(Expr& call);
    bool checkEventCall(Expr& call);
    bool checkRecord(Expr& record, const vm::Event& event);
    bool checkQuoted(const Expr& argument, std::string_view role);
    bool checkLog(Expr& call);

    const Symbols& symbols_;
    const vm::Tables& tables_;
    CodeContext surroundings_;
    const vm::Function* function_ = nullptr; // whose body this is
    const Block* wholeCode_ = nullptr;
    std::optional<std::set<std::string, vm::NameOrder>> assignedNames_; // in all of that, once they are needed
    std::vector<Local> locals_;                                         // those in scope
    std::uint32_t localCount_ = 0;
    std::uint32_t depth_ = 0;
    std::uint32_t nesting_ = 0;
    std::uint32_t loops_ = 0; // around the code in hand
    double repeats_ = 1;      // how often they can run it
    CodeSummary summary_;
    CodeMessage error_;
    std::vector<CodeMessage> warnings_;
};

} // namespace stateyard::language

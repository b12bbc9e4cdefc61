// Runs code straight from its syntax tree, as docs/language.md describes it. It shares only the parser with Stateyard.
#pragma once

#include "core/language/syntax.h"

#include <functional>
#include <map>

namespace stateyard::reference {

// An enum's value is its name.
using Datum = std::variant<bool, std::int32_t, double, std::string>;

std::string show(const Datum& datum);
std::int64_t nanosecondsIn(double seconds);

struct Message {
    std::string name;
    std::map<std::string, Datum> fields{};
    std::optional<StateHandle> done{};
};

// Thrown to skip the rest of a block.
struct Failure {
    FaultKind kind;
    bool isInFunction = false;
};

Datum combine(language::ExprKind kind, const Datum& left, const Datum& right);
// As it is stored in a variable, a field or a parameter of that type.
Datum fitted(const TypeName& type, std::optional<double> min, std::optional<double> max, const Datum& value,
             bool clamp);
template <typename Cell>
Datum fitted(const Cell& cell, const Datum& value, bool clamp) {
    return fitted(cell.type, cell.min, cell.max, value, clamp);
}

// What code can reach besides its variables.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    virtual bool isIn(const std::string& reference, bool isFromTop) = 0;
    virtual void raise(const Message& message) = 0;
    virtual void send(const Message& message, std::int64_t delay, const std::string& id) = 0;
    virtual void cancel(const std::string& id) = 0;
    virtual void log(const std::string& line) = 0;
    virtual Datum callHost(const std::string& function, const std::vector<Datum>& arguments) = 0;
    // Counts a feature as exercised.
    virtual void saw(const std::string& feature) = 0;
};

class Evaluator {
public:
    Evaluator(const Declarations& declarations, Surroundings& surroundings, std::uint64_t seed);

    void run(const std::string& code);
    bool holds(const std::string& code);
    double number(const std::string& code);
    void assign(const std::string& name, const Datum& value);

    double fraction() { return draw() / 0x1p32; }

    std::map<std::string, Datum> variables;
    // A set has a bool for each value of its enum, and a table its value for each.
    std::map<std::string, std::vector<Datum>> collections;
    Message event;
    double dt = 0;

private:
    enum class Jump : std::uint8_t { None, Break, Continue, Return };

    // statements.cpp
    Jump run(const language::Block& block);
    Jump run(const language::Statement& statement);
    Jump beginTurn(const language::Statement& loop, std::size_t turn);
    Jump runLoop(const language::Statement& loop);
    void store(const language::Statement& assignment);
    Datum callOwn(const Function& function, const std::vector<Datum>& arguments);

    // collections.cpp
    const Variable* collectionIn(const language::Expr& name) const;
    const std::vector<std::string>& valuesOf(const std::string& enumeration) const;
    std::vector<Datum> initialItems(const Variable& collection) const;
    std::vector<Datum> itemsIn(const language::Expr& literal, const Variable& collection, bool fits);
    Datum keyIn(const language::Expr& access);
    Datum& itemAt(const Variable& collection, const Datum& key);
    Datum member(const language::Expr& access);
    Datum method(const language::Expr& call);
    std::string joined(const Variable& collection, const std::string& separator) const;

    // evaluator.cpp
    std::string logged(const language::Expr& piece);
    Datum evaluate(const language::Expr& expression);
    Datum call(const language::Expr& expression);
    Datum callWithValues(const std::string& function, const std::vector<Datum>& arguments);
    void post(const language::Expr& expression);
    Datum initialValue(const Variable& variable) const;
    std::uint32_t draw();
    std::int32_t drawBetween(std::int32_t low, std::int32_t high);

    const Declarations& declarations_;
    Surroundings& surroundings_;
    std::map<std::string, language::Block> blocks_;
    std::map<std::string, language::Expr> expressions_;
    std::map<std::string, Datum> locals_;
    Datum result_;
    bool isInFunction_ = false;
    std::uint64_t generator_ = 0;
};

} // namespace stateyard::reference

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
};

// What code can reach besides its variables.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    virtual bool isIn(const std::string& reference) = 0;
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
    double seconds(const std::string& code);
    void assign(const std::string& name, const Datum& value);

    std::map<std::string, Datum> variables;
    Message event;
    double dt = 0;

private:
    void run(const language::Block& block);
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
    std::uint64_t generator_ = 0;
};

} // namespace stateyard::reference

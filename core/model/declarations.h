// What a machine declares: enums, variables, events, functions and invariants.
#pragma once

#include "core/model/lint_rule.h"
#include "runtime/vm/value_type.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace stateyard::inline model {

// A key that Stateyard does not know, kept as it was read so that saving loses nothing.
struct ExtraKey {
    std::string key;
    std::string json;

    bool isUsersOwn() const { return key.starts_with("x-") || key == "$schema"; }
    bool operator==(const ExtraKey&) const = default;
};
using ExtraKeys = std::vector<ExtraKey>;

// A type as it is written. An enum's name may be one that is not declared.
struct TypeName {
    TypeKind kind = TypeKind::Int; // of a collection, that of each item; a set has a bool for each key
    std::string enumeration{};
    Collection collection = Collection::None;
    std::string keyEnum{}; // of a set or a table

    static TypeName parse(std::string_view text);
    std::string text() const;
    bool isNumber() const { return kind == TypeKind::Int || kind == TypeKind::Float; }
    bool isCollection() const { return collection != Collection::None; }
    TypeName itemType() const { return {kind, enumeration}; }
    bool operator==(const TypeName&) const = default;
};

// A value that owns its text. An enum's value is its name.
using Literal = std::variant<bool, double, std::string>;

// A whole number becomes an int, which a float accepts too. The result borrows the literal's text.
Value valueOf(const Literal& literal);
Literal literalOf(Value value);

struct Enumeration {
    std::string name;
    std::vector<std::string> values{};

    bool operator==(const Enumeration&) const = default;
};

// In the initial value of a collection, as it is written. Only a table's have keys.
struct InitialItem {
    std::optional<std::string> key;
    Literal value;

    bool operator==(const InitialItem&) const = default;
};

constexpr int largestListCapacity = 10'000;

// Tells a renamed variable from a new one while a machine is open.
enum class VariableHandle : std::uint32_t {};

struct Variable {
    VariableHandle handle{};
    std::string name;
    std::string id{};
    TypeName type{};
    std::optional<Literal> initial{};
    std::optional<double> min{};
    std::optional<double> max{};
    bool clamp = false;
    bool input = false;
    bool isConstant = false;
    std::optional<int> capacity{};
    std::vector<InitialItem> initialItems{};
    std::string note{};
    LintRules silenced{};
    ExtraKeys extra{};

    bool operator==(const Variable&) const = default;
};

// A field of an event, or a parameter of a function. Only a field has limits.
struct Field {
    std::string name;
    TypeName type{};
    std::optional<double> min{};
    std::optional<double> max{};
    ExtraKeys extra{};

    bool operator==(const Field&) const = default;
};

struct Event {
    std::string name;
    std::vector<Field> fields{};
    bool internal = false; // the game never sends it
    std::string note{};
    LintRules silenced{};
    ExtraKeys extra{};

    bool operator==(const Event&) const = default;
};

struct Function {
    std::string name;
    std::vector<Field> parameters{};
    std::optional<TypeName> returns{};
    std::optional<std::string> body{}; // without one, the game supplies the function
    std::string note{};
    LintRules silenced{};
    ExtraKeys extra{};

    bool operator==(const Function&) const = default;
};

struct Capacities {
    static constexpr int largest = 65'536;

    int raised = 64;
    int sent = 32;
    int delayed = 16;
    int stringBytes = 64;
    ExtraKeys extra{};

    bool operator==(const Capacities&) const = default;
};

struct Declarations {
    std::vector<Enumeration> enums;
    std::vector<Variable> variables;
    std::vector<Event> events;
    std::vector<Function> functions;
    std::vector<std::string> invariants;
    Capacities capacities;

    bool operator==(const Declarations&) const = default;
};

// What a variable starts as, and what a field or a host function gives where no value is supplied.
Literal startOf(const Variable& variable, const Declarations& declarations);
// A set's members or a table's values, both in the enum's order, or a list's items.
std::vector<Literal> startItemsOf(const Variable& variable, const Declarations& declarations);
Literal defaultOf(const TypeName& type, const Declarations& declarations);

} // namespace stateyard::inline model

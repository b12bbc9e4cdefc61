// The values to try for whatever comes from outside the machine.
#pragma once

#include "core/explore/value_uses.h"

#include <set>

namespace stateyard::explore {

struct Domain {
    std::vector<Literal> values; // the likeliest first
    std::string limitation{};    // if these are not all that it can have: why not, and what would bound it
    TypeKind kind = TypeKind::Bool;
    ir::Bounds limits{};
    std::vector<double> chances{}; // of random(), by value: of all those that it stands for
};

// Those with too many values are sampled near the constants that they are compared with, directly or through variables.
class Domains {
public:
    static constexpr double mostValues = 100'000;

    struct Options {
        const ValueUses* uses = nullptr; // with them, one value stands for all that behave alike
        bool withExtremes = false;       // adds the largest and smallest numbers that a type has
        bool keepsEveryInt = false;      // of an int with a narrow range
    };

    Domains(const compile::Context& context, const ir::Module& module, const Options& options);

    // Of a collection, for each item.
    Domain ofInput(VariableId variable) const;
    Domain ofField(const vm::Event& event, const vm::Cell& field) const;
    Domain ofResult(FunctionId function) const;
    Domain ofRandom() const;
    std::set<Literal> comparedEventNames() const { return constantsOf(firstField_ - 1); }

private:
    // Variables, then functions, random(), eventName, the fields' keys and the locals of all code.
    using Node = std::size_t;

    struct ComparisonGroup {
        std::vector<Node> nodes;
        std::set<Literal> constants;
    };

    void gather(const ir::Node& value, ComparisonGroup& group) const;
    void noteComparisonsIn(const ir::Node& code);
    void note(const ComparisonGroup& group);
    std::set<Literal> constantsOf(Node node) const;
    std::optional<std::vector<Literal>> representativesOf(const vm::Cell& cell, Node node) const;
    Domain domainOf(const vm::Cell& cell, Node node, const std::optional<Literal>& usual,
                    const std::string& what) const;

    const compile::Context& context_;
    const ir::Module& module_;
    Options options_;
    Node firstFunction_;
    Node firstField_;
    Node firstLocal_ = 0; // of the code that is being read
    std::vector<std::set<Literal>> comparedConstants_;
    std::vector<std::set<Node>> neighbours_;
};

} // namespace stateyard::explore

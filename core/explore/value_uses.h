// Finds the values that the code only copies and compares with constants. All values between two neighbouring constants
// then behave alike, so one can stand for them, and a search that tries only those is still exact.
#pragma once

#include "core/explore/counter.h"
#include "core/explore/relevance.h"
#include "core/explore/value_use.h"
#include "core/support/disjoint_sets.h"

namespace stateyard::explore {

class ValueUses {
public:
    // Variables, then functions, random(), the fields' keys and the locals of all code.
    using Source = std::size_t;

    // `elsewhere` is what other code does with some of the variables.
    ValueUses(const compile::Context& context, const ir::Module& module, const Relevance& relevance,
              const ValueRanges& ranges, const std::map<VariableId, ValueUse>& elsewhere);

    const ValueUse& of(Source source) const { return groups_[leaders_[source]]; }
    Source resultOf(std::uint32_t function) const { return tables_.variables.size() + function; }
    Source random() const { return firstField_ - 1; }
    Source field(std::uint32_t key) const { return firstField_ + key; }

    // Values within the cell's limits that stand for all others, if there are such.
    std::optional<std::vector<Literal>> representativesOf(Source source, const vm::Cell& cell) const;
    // In rising order.
    std::vector<double> numbersComparedWith(Source source) const;
    const std::vector<Counter>& counters() const { return counters_; }

private:
    // What a value can be.
    struct Flow {
        std::vector<Source> sources{};
        std::set<Literal> constants{};
        bool isComputed = false;
    };

    Flow flowOf(const ir::Node& node);
    Flow read(const ir::Node& load);
    Flow limited(const ir::Node& node);
    void compare(const ir::Node& comparison);
    void store(const ir::Node& store);
    bool isStep(const ir::Node& value, Source variable);
    void noteConstants(const Flow& flow, const std::set<Literal>& constants);
    void noteOpaque(const Flow& flow);
    void noteCell(Source source, const vm::Cell& cell);
    void describeSources(const compile::Context& context);
    void findCounters(const compile::Context& context);

    const vm::Tables& tables_;
    const ir::Module& module_;
    const Relevance& relevance_;
    const ValueRanges& ranges_;
    Source firstField_;
    Source firstLocal_; // of the code that is being read
    std::vector<ValueUse> groups_;
    DisjointSets sets_;
    std::vector<Source> leaders_; // by source: the one whose group has all that is known
    std::vector<Counter> counters_;
};

} // namespace stateyard::explore

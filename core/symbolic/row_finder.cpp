#include "core/symbolic/row_finder.h"

namespace stateyard::symbolic {

bool RowFinder::findWay(BDD inside, BDD aside, Row& row) {
    constexpr BDD nothing = 0;
    constexpr BDD everything = 1;
    if (inside == nothing || aside == everything)
        return false;
    if (inside == everything && aside == nothing)
        return true;
    const std::uint64_t pair = static_cast<std::uint64_t>(inside) << 32U | static_cast<std::uint64_t>(aside);
    if (exhausted_.contains(pair))
        return false;
    const auto levelOf = [](BDD node) { return node <= everything ? std::numeric_limits<int>::max() : bdd_var(node); };
    const int level = std::min(levelOf(inside), levelOf(aside));
    const auto low = [&](BDD node) { return levelOf(node) == level ? bdd_low(node) : node; };
    const auto high = [&](BDD node) { return levelOf(node) == level ? bdd_high(node) : node; };
    if (findWay(low(inside), low(aside), row))
        return true;
    if (findWay(high(inside), high(aside), row)) {
        diagrams_.setBit(row, level);
        return true;
    }
    exhausted_.insert(pair);
    return false;
}

std::optional<Row> RowFinder::next() {
    Row row = diagrams_.anyOf(bddtrue);
    return findWay(set_.id(), aside_.back().id(), row) ? std::optional(std::move(row)) : std::nullopt;
}

} // namespace stateyard::symbolic

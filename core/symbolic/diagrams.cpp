#include "core/symbolic/diagrams.h"

#include <cmath>
#include <unordered_map>

namespace stateyard::symbolic {
namespace {

std::mutex tableInUse;
bool hasFailed = false;

} // namespace

Diagrams::Diagrams(const Slots& slots, const std::vector<Slot>& order, std::size_t megabytes)
    : lock_(tableInUse), slots_(slots), firstBit_(slots.size()) {
    constexpr int firstNodes = 20'000;
    constexpr int nodesPerCacheEntry = 4;
    // With its share of the caches, and of the copy that growing makes.
    constexpr std::size_t bytesPerNode = 72;
    for (const Slot slot : order) {
        firstBit_[slot] = static_cast<int>(bitsFromTop_.size());
        for (int bit = slots.bitsOf(slot); bit-- > 0;)
            bitsFromTop_.emplace_back(slot, 1U << static_cast<unsigned>(bit));
    }
    const int bits = static_cast<int>(bitsFromTop_.size());
    hasFailed = false;
    bdd_init(firstNodes, firstNodes / nodesPerCacheEntry);
    bdd_error_hook([](int) { hasFailed = true; });
    bdd_gbc_hook(nullptr);
    bdd_setcacheratio(nodesPerCacheEntry);
    bdd_setmaxincrease(1 << 22U);
    // A collection empties the caches, so it pays to grow early.
    bdd_setminfreenodes(75);
    bdd_setvarnum(2 * bits);
    bdd_setmaxnodenum(std::max(2 * bdd_getallocnum(),
                               static_cast<int>(std::min<std::size_t>((megabytes << 20U) / bytesPerNode, 1U << 30U))));
    newToOld_ = bdd_newpair();
    for (int bit = 0; bit < bits; ++bit)
        bdd_setpair(newToOld_, 2 * bit + 1, 2 * bit);
}

Diagrams::~Diagrams() {
    bdd_done();
}

bool Diagrams::isOutOfMemory() {
    return hasFailed;
}

// From the bottom up, so that each bit adds one node.
Set Diagrams::cubeOf(Values values, int age) const {
    std::ranges::sort(values, std::greater(), [this](const auto& one) { return firstBit_[one.first]; });
    Set cube = bddtrue;
    for (const auto& [slot, value] : values) {
        for (int bit = firstBit_[slot] + slots_.bitsOf(slot); bit-- > firstBit_[slot];)
            cube &= (value & bitsFromTop_[bit].second) != 0 ? bdd_ithvar(2 * bit + age) : bdd_nithvar(2 * bit + age);
    }
    return cube;
}

Set Diagrams::only(const Row& row) const {
    Values values;
    for (const vm::Word value : row)
        values.emplace_back(values.size(), value);
    return where(values);
}

Row Diagrams::anyOf(const Set& set) const {
    Row row(slots_.size());
    for (Set node = set; (node != bddtrue) != 0 && !isEmpty(node);) {
        const bool isSet = isEmpty(bdd_low(node));
        if (isSet)
            setBit(row, bdd_var(node));
        node = isSet ? bdd_high(node) : bdd_low(node);
    }
    return row;
}

// BuDDy's own count would overflow, since it has the new bits too.
double Diagrams::count(const Set& set) const {
    const auto levelOf = [this](const Set& node) {
        return node.id() < 2 ? static_cast<int>(bitsFromTop_.size()) : bdd_var(node) / 2;
    };
    std::unordered_map<int, double> known{{Set(bddfalse).id(), 0}, {Set(bddtrue).id(), 1}};
    const std::function<double(const Set&, int)> countFrom = [&](const Set& node, int level) {
        if (!known.contains(node.id())) {
            const double sum =
                countFrom(bdd_low(node), levelOf(node) + 1) + countFrom(bdd_high(node), levelOf(node) + 1);
            known.emplace(node.id(), sum);
        }
        return std::ldexp(known.at(node.id()), levelOf(node) - level);
    };
    return std::min(countFrom(set, 0), std::numeric_limits<double>::max());
}

Relation Diagrams::relationWriting(const Values& writes) const {
    Values ones = writes;
    Relation relation{bddfalse, {}, {}, bdd_newpair()};
    for (auto& [slot, value] : ones) {
        value = vm::none;
        for (int bit = firstBit_[slot]; bit < firstBit_[slot] + slots_.bitsOf(slot); ++bit)
            bdd_setpair(relation.oldToNew, 2 * bit, 2 * bit + 1);
    }
    relation.oldBits = cubeOf(ones, 0);
    relation.newBits = cubeOf(ones, 1);
    return relation;
}

Set Diagrams::after(const Set& set, const Relation& relation) const {
    return bdd_replace(bdd_relprod(set, relation.pairs, relation.oldBits), newToOld_);
}

Set Diagrams::before(const Set& set, const Relation& relation) {
    return bdd_relprod(bdd_replace(set, relation.oldToNew), relation.pairs, relation.newBits);
}

} // namespace stateyard::symbolic

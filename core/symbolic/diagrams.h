// Sets of rows, and steps between them, as binary decision diagrams of the library BuDDy.
#pragma once

#include "core/symbolic/rule_learner.h"

#include <bdd.h>

#include <mutex>

namespace stateyard::symbolic {

using Set = bdd;

inline bool isEmpty(const Set& set) {
    return (set == bddfalse) != 0;
}

// Steps that all write the same slots.
struct Relation {
    Set pairs;   // of a row, and the new values of those slots
    Set oldBits; // of those slots
    Set newBits;
    bddPair* oldToNew = nullptr;
};

// BuDDy has one table for the whole program, so a second of these waits for the first. No set may outlive it.
class Diagrams {
public:
    Diagrams(const Slots& slots, const std::vector<Slot>& order, std::size_t megabytes);
    Diagrams(const Diagrams&) = delete;
    Diagrams& operator=(const Diagrams&) = delete;
    ~Diagrams();

    // From then on, every result is wrong.
    static bool isOutOfMemory();

    Set where(const Values& values) const { return cubeOf(values, 0); }
    Set only(const Row& row) const;
    // The set must not be empty.
    Row anyOf(const Set& set) const;
    // The one that a diagram's variable stands for.
    void setBit(Row& row, int variable) const {
        row[bitsFromTop_[variable / 2].first] |= bitsFromTop_[variable / 2].second;
    }
    double count(const Set& set) const;

    Relation relationWriting(const Values& writes) const;
    void addStep(Relation& relation, const Set& from, const Values& writes) const {
        relation.pairs |= from & cubeOf(writes, 1);
    }
    Set after(const Set& set, const Relation& relation) const;
    static Set before(const Set& set, const Relation& relation);

private:
    // A bit's new value is the variable after its old one.
    Set cubeOf(Values values, int age) const;

    std::unique_lock<std::mutex> lock_;
    const Slots& slots_;
    std::vector<int> firstBit_;                          // by slot
    std::vector<std::pair<Slot, vm::Word>> bitsFromTop_; // each with its mask
    bddPair* newToOld_;
};

} // namespace stateyard::symbolic

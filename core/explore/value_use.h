// What code does with a group of values that are copied to each other, or compared with each other.
#pragma once

#include "core/model/declarations.h"

#include <set>

namespace stateyard::explore {

struct ValueUse {
    std::set<Literal> constants;
    std::set<TypeKind> kinds;
    std::size_t valuesAtOnce = 0;
    bool isOpaque = false; // code does more with one than to copy and compare it
    bool comparesMembers = false;
    bool outlastsAStep = false; // or has any number of values in one
    bool holdsComputed = false;
    bool rises = false;
    bool falls = false;

    void add(const ValueUse& other);
};

} // namespace stateyard::explore

// From any text to a name that both C++ and C# accept, whatever headers came before.
#pragma once

#include "core/generate/dialect.h"

#include <map>

namespace stateyard::codegen {

// "hit.fire" gives HitFire, "NULL" Null and "4" _4. It is never empty, and never ends in an underscore.
std::string pascalCase(std::string_view text);
std::string camelCase(std::string_view text);
std::string capitalised(std::string word);
std::string uncapitalised(std::string word);

// A keyword of either language or of the dialect, or a macro of a common header.
bool isReservedWord(std::string_view word);

// What the fixed code declares or uses, and so no enum of the machine can be called.
const Words& namesOfTheClass();

// Hands out names that differ from each other, by a number where it has to: Idle, Idle_2.
class Scope {
public:
    explicit Scope(Words taken = {}) : taken_(std::move(taken)) {}

    bool isFree(std::string_view name) const { return !taken_.contains(name) && !isReservedWord(name); }
    std::string claim(const std::string& wanted);

private:
    Words taken_;
    std::map<std::string, int> clashes_;
};

} // namespace stateyard::codegen

// From any text to a name that both C++ and C# accept, whatever headers came before.
#pragma once

#include <map>
#include <set>
#include <string>

namespace stateyard::generate {

using Words = std::set<std::string, std::less<>>;

// Each run of letters, digits and underscores.
Words wordsOf(std::string_view text);

// "hit.fire" gives HitFire, "NULL" Null and "4" _4. It is never empty, and never ends in an underscore.
std::string pascalCase(std::string_view text);
std::string camelCase(std::string_view text);
// "pathLength" gives path_length, and "getHP" get_hp.
std::string snakeCase(std::string_view word);
std::string capitalised(std::string word);
std::string uncapitalised(std::string word);

// A keyword of either language, or a macro of a common header.
bool isReservedWord(std::string_view word);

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

} // namespace stateyard::generate

// Chance for tests. It uses the generator's raw output, since distributions differ between standard libraries.
#pragma once

#include <initializer_list>
#include <random>
#include <string>
#include <vector>

namespace stateyard::reference {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : generator_(seed) {}

    int below(std::size_t count) { return static_cast<int>(generator_() % count); }
    int between(int low, int high) { return low + below(high - low + 1); }
    bool percent(int chance) { return below(100) < chance; }
    std::string word(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }

    template <typename T>
    T oneOf(const std::vector<T>& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937 generator_;
};

} // namespace stateyard::reference

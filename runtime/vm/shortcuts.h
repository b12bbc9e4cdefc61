// What an event does, worked out when the machine was loaded, wherever that is only to set or add to whole numbers.
// Taking one runs no code: look up the active leaf and the event, answer a few questions, and patch the instance.
#pragma once

#include "runtime/vm/code.h"

#include <algorithm>
#include <array>

namespace stateyard::vm {

// Every instance has room for one window, and a patch is the same few vector instructions whatever it changes.
constexpr std::uint32_t windowWords = 8;

// Each bit is a reason why a host cannot take a shortcut. `Always` is that of the one that stands for the long way.
enum Obstacle : std::uint8_t { Always = 1, Traced = 2, StatesWatched = 4 };

struct alignas(16) Shortcut {
    // A patch makes each word `(word & keep) + add`.
    std::array<Word, windowWords> keep{};
    std::array<Word, windowWords> add{};
    std::uint32_t window = 0;
    // A question leads to `next[word > threshold]`. A patch leads to `next[0]`, unless that is 0.
    std::array<std::uint32_t, 2> next{};
    std::uint32_t word = none;
    std::int32_t threshold = 0;
    std::uint8_t obstacles = 0;
    bool takesTransition = false;

    bool isQuestion() const { return word != none; }
    auto operator<=>(const Shortcut&) const = default;
};

struct Shortcuts {
    struct Row {
        std::uint32_t firstCell = 0;
        std::uint32_t laneWord = 0;
    };

    const Shortcut& follow(Row row, const Word* memory) const {
        const Shortcut* shortcut = &all[cells[row.firstCell + memory[row.laneWord]]];
        while (shortcut->isQuestion())
            shortcut = &all[shortcut->next[static_cast<std::int32_t>(memory[shortcut->word]) > shortcut->threshold]];
        return *shortcut;
    }

    // False, and nothing changed, if a sum would overflow. Only the first patch can.
    bool take(const Shortcut& first, Word* memory) const {
        for (const Shortcut* patch = &first;; patch = &all[patch->next[0]]) {
            std::array<Word, windowWords> sums;
            Word overflows = 0;
            Word* window = memory + patch->window;
            for (std::size_t word = 0; word < windowWords; ++word) {
                const Word kept = window[word] & patch->keep[word];
                sums[word] = kept + patch->add[word];
                overflows |= (kept ^ sums[word]) & (patch->add[word] ^ sums[word]);
            }
            if (static_cast<std::int32_t>(overflows) < 0)
                return false;
            std::copy(sums.begin(), sums.end(), window);
            if (patch->next[0] == 0)
                return true;
        }
    }

    std::vector<Shortcut> all;        // the first is the long way
    std::vector<std::uint32_t> cells; // a row has one for each state
    std::vector<Row> rows;            // by event
    // For each leaf: whether an update leaves it, and the states around it, alone unless a timer falls due.
    std::uint32_t firstRestCell = 0;
};

} // namespace stateyard::vm

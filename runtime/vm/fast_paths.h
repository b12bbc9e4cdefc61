// What an event does, worked out when the machine was loaded, wherever that is only to set or add to whole numbers.
// Taking one runs no code: look up the active leaf and the event, answer a few questions, and patch the instance.
#pragma once

#include "runtime/vm/code.h"
#include "runtime/vm/inlining.h"

#include <array>
#include <cstring>
#include <deque>
#include <memory>

namespace stateyard::vm {

// Every instance has room for one window, and a patch is the same few vector instructions whatever it changes.
constexpr std::uint32_t windowWords = 8;

// Each bit is a reason why a host cannot take a fast path. Every host has the first.
enum SlowPathReason : std::uint8_t { Always = 1, Traced = 2, StatesWatched = 4, UpdatesWatched = 8 };

struct alignas(16) FastPath {
    // A patch makes each word `(word & keep) + add`.
    std::array<Word, windowWords> keep{};
    std::array<Word, windowWords> add{};
    // A question leads to `next[word > threshold]`. A patch leads to `next[0]`, if there is another.
    std::array<const FastPath*, 2> next{};
    std::uint32_t word = none;
    std::int32_t threshold = 0;
    std::uint32_t window = 0; // 0 in a first patch
    std::uint8_t slowPathReasons = 0;
    bool takesTransition = false;

    bool isQuestion() const { return word != none; }

    // False, and nothing changed, if a sum would overflow. Only a first patch's can.
    STATEYARD_ALWAYS_INLINE bool take(Word* memory) const {
        Word* words = memory;
        for (const FastPath* fastPath = this; fastPath->patch(words); words = memory + fastPath->window) {
            fastPath = fastPath->next[0];
            if (fastPath == nullptr) [[likely]]
                return true;
        }
        return false;
    }

    // In halves the size of a vector, so that the sums stay in registers.
    STATEYARD_ALWAYS_INLINE bool patch(Word* words) const {
        constexpr std::size_t half = windowWords / 2;
        std::array<Word, half> low;
        std::array<Word, half> high;
        const auto addUp = [&](std::size_t position, Word& sum) {
            const Word kept = words[position] & keep[position];
            sum = kept + add[position];
            return (kept ^ sum) & (add[position] ^ sum);
        };
        Word overflows = 0;
        for (std::size_t position = 0; position < half; ++position)
            overflows |= addUp(position, low[position]) | addUp(half + position, high[position]);
        if (static_cast<std::int32_t>(overflows) < 0)
            return false;
        std::memcpy(words, &low, sizeof low);
        std::memcpy(words + half, &high, sizeof high);
        return true;
    }

    bool operator==(const FastPath&) const = default;
};

inline constexpr FastPath noFastPath{.slowPathReasons = Always};

struct FastPaths {
    struct Row {
        std::uint32_t firstCell = 0;
        std::uint32_t laneWord = 0;
    };

    const FastPath& follow(Row row, const Word* memory) const {
        const FastPath* fastPath = cells[row.firstCell + memory[row.laneWord]];
        while (fastPath->isQuestion())
            fastPath = fastPath->next[static_cast<std::int32_t>(memory[fastPath->word]) > fastPath->threshold ? 1 : 0];
        return *fastPath;
    }

    const FastPath& follow(EventId event, const Word* memory) const {
        return indexOf(event) < rows.size() ? follow(rows[indexOf(event)], memory) : noFastPath;
    }

    bool isAtRest(std::uint32_t laneWord, const Word* memory) const {
        return (follow(Row{firstRestCell, laneWord}, memory).slowPathReasons & Always) == 0;
    }

    std::vector<const FastPath*> cells; // a row has one for each state
    std::vector<Row> rows;              // by EventId
    // A row whose patches change nothing: that leaf does not need every update, and no eventless transition is enabled
    // in it.
    std::uint32_t firstRestCell = none;
    std::unique_ptr<std::deque<FastPath>> all;
};

} // namespace stateyard::vm

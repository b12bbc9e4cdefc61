// Implementations of the same machines, timed on the same inputs once each has ended where the hand-written one does.
// This header keeps to C++17, since Boost 1.74's MSM does not compile as C++20.
#pragma once

#include "tests/support/workloads.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <string_view>

namespace stateyard::bench {

enum class FlatEvent : std::uint32_t { C, Nine, Four, Other };
enum class NestedEvent : std::uint32_t { Tick, See, Lost, Near, Fire, Hit, Stun };
enum class BusyEvent : std::uint32_t { Frame, See, Lost, Fire, Hit };

template <typename Event>
Event eventCalled(std::string_view name) {
    const auto among = [name](std::initializer_list<std::string_view> names) {
        return static_cast<Event>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    if (std::is_same_v<Event, FlatEvent>)
        return among({"c", "nine", "four", "other"});
    if (std::is_same_v<Event, NestedEvent>)
        return among({"tick", "see", "lost", "near", "fire", "hit", "stun"});
    return among({"frame", "see", "lost", "fire", "hit"});
}

constexpr std::chrono::nanoseconds frameTime = std::chrono::milliseconds(16);
// A timer of the busy machine falls due in one of 5,000 such frames.
constexpr std::chrono::nanoseconds idleFrameTime = std::chrono::microseconds(10);
constexpr int hitDamage = 7;

// The game behind the busy machine.
struct BusyGame {
    [[gnu::noinline]] void walk() { ++steps; }
    [[gnu::noinline]] void shoot(int left) { shots += left; }
    [[gnu::noinline]] bool hasClearShot() { return ++looks % 4 != 0; }

    int steps = 0;
    int shots = 0;
    int looks = 0;
};

struct Ending {
    std::string active; // the leaves' names, joined by spaces
    std::map<std::string, int> counts;

    bool operator==(const Ending& other) const { return active == other.active && counts == other.counts; }
};

inline Ending withCalls(Ending ending, const BusyGame& game) {
    ending.counts.insert({{"steps", game.steps}, {"shots", game.shots}, {"looks", game.looks}});
    return ending;
}

class Runner {
public:
    virtual ~Runner() = default;

    // Starts that many instances afresh.
    virtual void reset(std::size_t count) = 0;
    virtual void sendStream(std::size_t length) = 0;
    // Each instance gets one event, from the stream at `offset` on.
    virtual void sendToCrowd(std::size_t offset) = 0;
    virtual void updateCrowd() = 0;
    virtual Ending ending(std::size_t instance) = 0;
};

// A driver has `make()`, `lookUp(name)`, `send(npc, event)`, `ending(npc)` and, if it `hasTime`, `update(npc, dt)`.
// Each `send` and `update` is one call that is not inlined.
template <typename Driver>
class RunnerOf : public Runner {
public:
    explicit RunnerOf(const test::Workload& workload)
        : driver_(workload),
          events_(test::eventStream(workload, [this](const char* name) { return driver_.lookUp(name); })) {}

    void reset(std::size_t count) override {
        npcs_.clear();
        npcs_.reserve(count);
        while (npcs_.size() < count)
            npcs_.push_back(driver_.make());
    }

    void sendStream(std::size_t length) override {
        auto& npc = npcs_.front();
        std::for_each_n(events_.begin(), length, [&](const auto& event) { driver_.send(npc, event); });
    }

    void sendToCrowd(std::size_t offset) override {
        const auto* event = &events_[offset];
        for (auto& npc : npcs_)
            driver_.send(npc, *event++);
    }

    void updateCrowd() override {
        if constexpr (Driver::hasTime) {
            for (auto& npc : npcs_)
                driver_.update(npc, idleFrameTime);
        }
    }

    Ending ending(std::size_t instance) override { return driver_.ending(npcs_[instance]); }

protected:
    Driver driver_;
    std::vector<decltype(std::declval<Driver>().lookUp(""))> events_;
    std::vector<decltype(std::declval<Driver>().make())> npcs_;
};

enum class Pattern : std::uint8_t { Flat, Nested, Crowd, Busy, Idle };
using MakeRunner = std::unique_ptr<Runner> (*)(const test::Workload&);

template <typename Driver>
std::unique_ptr<Runner> makeRunner(const test::Workload& workload) {
    return std::make_unique<RunnerOf<Driver>>(workload);
}

std::unique_ptr<Runner> makeHandWritten(const test::Workload& workload);

// Registers the benchmarks PATTERN/`name`. A slow implementation runs only one in `share` of the events or instances.
bool addBenchmarks(const char* name, std::initializer_list<std::pair<Pattern, MakeRunner>> patterns,
                   std::size_t share = 1);

} // namespace stateyard::bench

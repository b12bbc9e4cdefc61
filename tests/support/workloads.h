// The event streams for the machines in tests/workloads, shared by their test and the benchmarks.
#pragma once

#include "stateyard/program.h"

#include <array>

namespace stateyard::test {

struct Workload {
    const char* name;
    std::array<const char*, 16> eventByDraw;
};

constexpr Workload flatWorkload{"flat",
                                {"other", "other", "other", "other", "four", "other", "other", "other", "other", "nine",
                                 "other", "other", "c", "other", "other", "other"}};
constexpr Workload nestedWorkload{"nested",
                                  {"tick", "tick", "tick", "tick", "tick", "see", "see", "lost", "near", "near", "fire",
                                   "fire", "fire", "hit", "hit", "stun"}};

inline std::string machinePath(const Workload& workload) {
    return STATEYARD_SOURCE_DIR "/tests/workloads/" + std::string(workload.name) + ".machine.json";
}

// The top four bits of xorshift32 choose each event.
inline std::vector<EventId> eventStream(const Workload& workload, const Program& program) {
    std::vector<EventId> events(262'144);
    std::uint32_t bits = 0x9E3779B9;
    for (EventId& event : events) {
        bits ^= bits << 13U;
        bits ^= bits >> 17U;
        bits ^= bits << 5U;
        event = program.nearestEvent(workload.eventByDraw[bits >> 28U]);
    }
    return events;
}

} // namespace stateyard::test

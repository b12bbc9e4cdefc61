// The event streams for the machines in tests/workloads, shared by their test and the benchmarks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace stateyard::test {

struct Workload {
    const char* name;
    std::array<const char*, 16> eventByDraw;
};

inline constexpr Workload flatWorkload{"flat",
                                       {"other", "other", "other", "other", "four", "other", "other", "other", "other",
                                        "nine", "other", "other", "c", "other", "other", "other"}};
inline constexpr Workload nestedWorkload{"nested",
                                         {"tick", "tick", "tick", "tick", "tick", "see", "see", "lost", "near", "near",
                                          "fire", "fire", "fire", "hit", "hit", "stun"}};
// "frame" stands for an update.
inline constexpr Workload busyWorkload{"busy",
                                       {"frame", "frame", "frame", "frame", "frame", "frame", "see", "lost", "lost",
                                        "lost", "fire", "fire", "fire", "fire", "hit", "hit"}};

constexpr std::size_t streamLength = 262'144;

inline std::string machinePath(const Workload& workload) {
    return STATEYARD_SOURCE_DIR "/tests/workloads/" + std::string(workload.name) + ".machine.json";
}

// The top four bits of xorshift32 choose each event.
template <typename LookUp>
auto eventStream(const Workload& workload, LookUp lookUp) {
    std::array<decltype(lookUp("")), 16> byDraw{};
    for (std::size_t draw = 0; draw < byDraw.size(); ++draw)
        byDraw[draw] = lookUp(workload.eventByDraw[draw]);
    std::vector<decltype(lookUp(""))> events(streamLength);
    std::uint32_t bits = 0x9E3779B9;
    for (auto& event : events) {
        bits ^= bits << 13U;
        bits ^= bits >> 17U;
        bits ^= bits << 5U;
        event = byDraw[bits >> 28U];
    }
    return events;
}

} // namespace stateyard::test

// The limits and progress callback of a long search, and how complete its result is.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace stateyard::explore {

using Deadline = std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>>;

struct SearchControl {
    std::chrono::duration<double> time = std::chrono::seconds(15);
    std::size_t megabytes = 500;
    std::stop_token cancelled{};
    // Called on the searching thread.
    std::function<void(std::size_t explored, std::size_t found)> progress{};

    // If it begins now.
    Deadline end() const { return std::chrono::steady_clock::now() + time; }
    // For one of several searches, which must all be over by `allDone`.
    SearchControl part(Deadline allDone, double share) const {
        SearchControl part = *this;
        part.time = (allDone - std::chrono::steady_clock::now()) * share;
        return part;
    }
};

struct Completeness {
    std::size_t situations = 0;
    std::size_t steps = 0; // from one situation to another
    // Why something may have been missed, each with what would bound it.
    std::vector<std::string> limitations{};
    // The variables that cannot affect what the machine does.
    std::vector<std::string> leftOut{};
    // Those that the game was taken never to send.
    std::vector<std::string> internalEvents{};
    // Those that must be declared before there can be a result.
    std::vector<std::string> unclearEvents{};

    bool isComplete() const { return limitations.empty(); }
};

// The lines of a scenario.
using ScenarioLines = std::vector<std::string>;

} // namespace stateyard::explore

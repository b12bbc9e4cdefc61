// The limits and progress callback of a long search, and how complete its result is.
#pragma once

#include <algorithm>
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
    // If it begins now: tells when the time is up, or it has been cancelled.
    std::function<bool()> stopCondition() const {
        return [token = cancelled, deadline = end()] {
            return token.stop_requested() || std::chrono::steady_clock::now() > deadline;
        };
    }
    // For one of several searches, which must all be over by `allDone`.
    SearchControl part(Deadline allDone, double share) const {
        SearchControl part = *this;
        part.time = (allDone - std::chrono::steady_clock::now()) * share;
        return part;
    }
};

// An abstraction counts groups of situations.
enum class Method : std::uint8_t { Search, DecisionDiagrams, Abstraction };

struct Completeness {
    double situations = 0; // decision diagrams hold more than an integer can count
    std::size_t steps = 0; // from one situation to another, in a search
    Method method = Method::Search;
    // Why something may have been missed, each with what would bound it.
    std::vector<std::string> limitations{};
    // The variables that cannot affect what the machine does.
    std::vector<std::string> leftOut{};
    // Those that the game was taken never to send.
    std::vector<std::string> internalEvents{};
    // Those that must be declared before there can be a result.
    std::vector<std::string> unclearEvents{};

    bool isComplete() const { return limitations.empty(); }
    // Unless it is empty, or there already.
    void addLimitation(std::string_view why) {
        if (!why.empty() && std::ranges::count(limitations, why) == 0)
            limitations.emplace_back(why);
    }
};

// The lines of a scenario.
using ScenarioLines = std::vector<std::string>;

} // namespace stateyard::explore

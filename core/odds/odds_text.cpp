#include "core/odds/odds_text.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace stateyard::odds {
namespace {

// Without an exponent, unless it is very small.
std::string rounded(double number, int digits) {
    return number >= std::pow(10, digits) - 0.5 ? withCommas(std::round(number))
                                                : fmt::format("{:.{}g}", number, digits);
}

} // namespace

std::string percentOf(double chance, int digits) {
    constexpr double accuracy = 1e-10;
    while (chance < 1 - accuracy && rounded(100 * chance, digits) == "100")
        ++digits;
    return rounded(100 * chance, digits) + " %";
}

std::string intervalOf(const Odds& odds) {
    return fmt::format("{} to {}, from {} {}", percentOf(odds.low), percentOf(odds.high),
                       withCommas(static_cast<double>(odds.runs)), odds.runs == 1 ? "run" : "runs");
}

std::vector<std::string> detailsOf(const Odds& odds) {
    std::vector<std::string> sentences;
    std::vector<std::string> costs;
    if (odds.effort && odds.effort->moves > 0) {
        const std::string moves = rounded(odds.effort->moves, 4);
        costs.push_back(moves + (moves == "1" ? " move" : " moves"));
    }
    if (odds.effort && odds.effort->seconds > 0)
        costs.push_back(rounded(odds.effort->seconds, 4) + " s");
    if (!costs.empty())
        sentences.push_back("Getting there takes " + join(costs, " and ") + " on average.");
    if (odds.unendedRuns > 0)
        sentences.push_back(withCommas(static_cast<double>(odds.unendedRuns)) + " of the runs did not end.");
    if (odds.hasFaults)
        sentences.emplace_back("Some runs have a run-time error, in the machine or in the condition.");
    return sentences;
}

std::string sentencesOn(const Odds& odds) {
    if (!odds.isKnown())
        return "Undecided.";
    std::string text = odds.isExact ? percentOf(odds.probability) + " (exact)."
                                    : fmt::format("{} {} ({}).", odds.isLowerBound() ? "At least" : "About",
                                                  percentOf(odds.probability), intervalOf(odds));
    for (const std::string& sentence : detailsOf(odds))
        text += " " + sentence;
    return text;
}

} // namespace stateyard::odds

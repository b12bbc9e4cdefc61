#include "app/cli/test_report.h"

#include "core/support/containers.h"
#include "core/support/utf8.h"
#include "stateyard/value.h"

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace stateyard::cli {
namespace {

using TestVerdict = simulate::ScenarioResult::Verdict;

constexpr std::size_t mostMissedListed = 10;

std::string placed(const MachineReport::Case& one) {
    return one.name + (one.result.line > 0 ? ":" + std::to_string(one.result.line) : "") + ": " + one.result.message;
}

void printMissed(const std::vector<std::string>& missed, std::string_view lead, std::ostream& out) {
    for (std::size_t position = 0; position < std::min(missed.size(), mostMissedListed); ++position)
        out << "    " << lead << missed[position] << '\n';
    if (missed.size() > mostMissedListed)
        out << "    and " << missed.size() - mostMissedListed << " more; --json lists them all\n";
}

// XML 1.0 has no way to write most control characters, U+FFFE, U+FFFF, or a file's name that is not UTF-8.
std::string printable(std::string_view text) {
    std::string fit;
    while (!text.empty()) {
        const auto [c, bytes, isValid] = takeUtf8(text);
        const bool isAllowed = c >= ' ' ? c != 0xFFFE && c != 0xFFFF : c == '\n' || c == '\t';
        fit += isAllowed && isValid ? bytes : "?";
    }
    return fit;
}

} // namespace

std::vector<MachineReport::Case> MachineReport::cases() const {
    if (!coverage)
        return {{"loading", {TestVerdict::Unreadable, 0, coverage.error()}}};
    std::vector<Case> all = scenarios;
    if (!coverage->isEnough())
        all.push_back({"coverage",
                       {TestVerdict::Failed, 0,
                        toText(std::floor(coverage->percent * 10) / 10) + " % is below the minimum of " +
                            toText(coverage->leastPercent) + " %"}});
    else if (coverage->leastPercent > 0)
        all.push_back({"coverage", {}});
    return all;
}

bool MachineReport::hasPassed() const {
    return std::ranges::all_of(cases(), [](const Case& one) { return one.result.verdict == TestVerdict::Passed; });
}

void printReport(const MachineReport& report, std::ostream& out) {
    out << report.file << '\n';
    for (const MachineReport::Case& one : report.cases())
        out << (one.result.verdict == TestVerdict::Passed ? "  ok    " + one.name : "  FAIL  " + placed(one)) << '\n';
    if (!report.coverage)
        return;
    const CoverageReport& coverage = *report.coverage;
    out << "  covered " << coverage.states - coverage.statesMissed.size() << " of " << coverage.states << " states and "
        << coverage.transitions - coverage.transitionsMissed.size() << " of " << coverage.transitions
        << " transitions\n";
    printMissed(coverage.statesMissed, "never entered: ", out);
    const auto transitions = mapTo<std::string>(coverage.transitionsMissed, [](const CoverageReport::Missed& missed) {
        return (missed.source.empty() ? "the machine" : missed.source) + ", " + missed.label;
    });
    printMissed(transitions, "never taken: ", out);
}

std::string junitOf(const std::vector<MachineReport>& reports) {
    pugi::xml_document xml;
    pugi::xml_node all = xml.append_child("testsuites");
    for (const MachineReport& report : reports) {
        const std::vector<MachineReport::Case> cases = report.cases();
        const auto count = [&](TestVerdict verdict) {
            return std::ranges::count(cases, verdict,
                                      [](const MachineReport::Case& one) { return one.result.verdict; });
        };
        pugi::xml_node suite = all.append_child("testsuite");
        suite.append_attribute("name") = printable(report.file).c_str();
        suite.append_attribute("tests") = cases.size();
        suite.append_attribute("failures") = count(TestVerdict::Failed);
        suite.append_attribute("errors") = count(TestVerdict::Unreadable);
        for (const MachineReport::Case& one : cases) {
            pugi::xml_node test = suite.append_child("testcase");
            test.append_attribute("classname") = printable(report.file).c_str();
            test.append_attribute("name") = printable(one.name).c_str();
            if (one.result.verdict == TestVerdict::Passed)
                continue;
            pugi::xml_node fault = test.append_child(one.result.verdict == TestVerdict::Failed ? "failure" : "error");
            fault.append_attribute("message") = printable(one.result.message).c_str();
            fault.text() = printable(placed(one)).c_str();
        }
    }
    std::ostringstream text;
    xml.save(text, "  ");
    return text.str();
}

} // namespace stateyard::cli

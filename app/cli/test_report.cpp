#include "app/cli/test_report.h"

#include "core/format/json.h"

#include <pugixml.hpp>

#include <algorithm>
#include <fstream>

namespace stateyard {
namespace {

using TestVerdict = ScenarioResult::Verdict;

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

template <typename Items, typename Write>
void printList(const Items& items, std::ostream& out, Write write) {
    out << '[';
    for (const auto& item : items)
        out << (&item == items.data() ? "" : ", ") << write(item);
    out << ']';
}

// XML 1.0 has no way to write most control characters.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
    return text;
}

} // namespace

void printReport(const MachineReport& report, std::ostream& out) {
    out << report.file << '\n';
    for (const MachineReport::Case& one : report.cases)
        out << (one.result.verdict == TestVerdict::Passed ? "  ok    " + one.name : "  FAIL  " + placed(one)) << '\n';
    if (report.states == 0)
        return;
    out << "  covered " << report.states - report.statesMissed.size() << " of " << report.states << " states and "
        << report.transitions - report.transitionsMissed.size() << " of " << report.transitions << " transitions\n";
    printMissed(report.statesMissed, "never entered: ", out);
    printMissed(report.transitionsMissed, "never taken: ", out);
}

void printJsonReport(const MachineReport& report, std::ostream& out) {
    out << R"({"machine": )" << jsonString(report.file) << R"(, "tests": )";
    printList(report.cases, out, [](const MachineReport::Case& one) {
        const std::string start = R"({"name": )" + jsonString(one.name) + R"(, "passed": )";
        if (one.result.verdict == TestVerdict::Passed)
            return start + "true}";
        return start + R"(false, "line": )" + std::to_string(one.result.line) + R"(, "message": )" +
               jsonString(one.result.message) + "}";
    });
    out << R"(, "states": )" << report.states << R"(, "transitions": )" << report.transitions
        << R"(, "neverEntered": )";
    printList(report.statesMissed, out, jsonString);
    out << R"(, "neverTaken": )";
    printList(report.transitionsMissed, out, jsonString);
    out << "}\n";
}

bool writeJunit(const std::vector<MachineReport>& reports, const std::string& path) {
    pugi::xml_document xml;
    pugi::xml_node all = xml.append_child("testsuites");
    for (const MachineReport& report : reports) {
        const auto count = [&](TestVerdict verdict) {
            return std::ranges::count(report.cases, verdict,
                                      [](const MachineReport::Case& one) { return one.result.verdict; });
        };
        pugi::xml_node suite = all.append_child("testsuite");
        suite.append_attribute("name") = printable(report.file).c_str();
        suite.append_attribute("tests") = report.cases.size();
        suite.append_attribute("failures") = count(TestVerdict::Failed);
        suite.append_attribute("errors") = count(TestVerdict::Unreadable);
        for (const MachineReport::Case& one : report.cases) {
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
    std::ofstream file(path, std::ios::binary);
    xml.save(file, "  ");
    file.close();
    return file.good();
}

} // namespace stateyard

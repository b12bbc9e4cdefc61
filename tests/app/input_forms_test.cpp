// Each kind of file, as people save it and mistype it.
#include "tests/app/invoke.h"
#include "tests/support/machine_text.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <map>

namespace stateyard::test {

using testing::HasSubstr;

class InputForms : public testing::Test {
protected:
    using Change = std::function<std::string(const std::string&)>;

    // The other of the machine and the scenario is clean.
    Printed runWith(const std::string& name, const std::string& text) const {
        const bool isScenario = name.ends_with(".scenario");
        const std::string other = isScenario ? "дверь é.machine.json" : "дверь é.scenario";
        const std::string clean = folder.write(other, files.at(other));
        const std::string changed = folder.write(name, text);
        return invoke({"run", (isScenario ? clean : changed).c_str(), (isScenario ? changed : clean).c_str()});
    }

    void expectSameResult(const Change& change) const {
        for (const auto& [name, text] : files) {
            const Printed printed = runWith(name, change(text));
            EXPECT_EQ(printed.status, 0) << name << printed.errors;
            EXPECT_EQ(printed.out, "start  ->  Zü 門  x=1.5\nwait 0.6s  ->  B\n") << name;
        }
    }

    void expectRefusal(const Change& change, const std::string& lineAndCause) const {
        for (const auto& [name, text] : files) {
            const Printed printed = runWith(name, change(text));
            EXPECT_EQ(printed.status, 2) << name;
            EXPECT_THAT(printed.errors, testing::ContainsRegex(lineAndCause)) << name;
        }
    }

    ScratchFolder folder;
    const std::map<std::string, std::string> files{
        {"дверь é.machine.json",
         R"({"stateyard": 1, "name": "D", "variables": [{"name": "x", "type": "float", "initial": 1.5}],
            "states": [{"name": "Zü 門", "transitions": [{"after": "0.5s", "to": "B"}]}, {"name": "B"}]})"},
        {"дверь é.scxml",
         R"(<scxml xmlns="http://www.w3.org/2005/07/scxml"><datamodel><data id="x" expr="1.5"/></datamodel>
            <state id="Zü 門"><onentry><send event="t" delay="0.5s"/></onentry><transition event="t" target="B"/></state><state id="B"/></scxml>)"},
        {"дверь é.json", R"({"context": {"x": 1.5},
            "initial": "Zü 門", "states": {"Zü 門": {"after": {"500": "B"}}, "B": {}}})"},
        {"дверь é.scenario", "EXPECT x == 1.5\nExpect In \"Zü 門\"\nwait 0.6s"}};
};

TEST_F(InputForms, MarksLineEndsAndStraySpacesChangeNothing) {
    expectSameResult([](const std::string& text) { return text; });
    expectSameResult([](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n") + "\r\n"; });
    expectSameResult([](const std::string& text) { return replaced(text, "\n", "\r"); });
    expectSameResult([](const std::string& text) { return "\n " + replaced(text, "\n", " \t\n\n  ") + " \n\n"; });
}

TEST_F(InputForms, AMergeConflictOrAnotherEncodingIsNamedWithItsLine) {
    expectRefusal([](const std::string& text) { return replaced(text, "\n", "\n<<<<<<< HEAD\n"); },
                  ":2: error: this is a merge conflict marker");
    expectRefusal([](const std::string& text) { return replaced(text, "ü", "\xFC"); }, ":2: error: .* is not UTF-8");
}

TEST_F(InputForms, ADecimalCommaIsNeverReadAsAnotherNumber) {
    const std::string machine = "дверь é.machine.json";
    EXPECT_THAT(runWith(machine, replaced(files.at(machine), "0.5s", "0,5s")).errors, HasSubstr("written like 1.5"));
    EXPECT_THAT(runWith("a.scenario", "set x=2,5").errors, HasSubstr("such as 1.5"));
    EXPECT_THAT(runWith("a.scenario", "expect x == 1,5").errors, HasSubstr("written like 1.5"));
}

TEST_F(InputForms, ScxmlAndScenariosPastALimitAreRefused) {
    const auto scxml = [this](const std::string& inside) {
        return runWith("a.scxml", "<scxml>" + inside + "</scxml>").errors;
    };
    EXPECT_THAT(scxml(repeated("<a/>", 2'000'000)), HasSubstr("more than 2,000,000 tags"));
    EXPECT_THAT(scxml(repeated("<state/>", 100'001)), HasSubstr("too many states"));
    EXPECT_THAT(runWith("a.scenario", "expect x == " + std::string(1'100'000, 'x')).errors, HasSubstr("can have 1 MB"));
}

} // namespace stateyard::test

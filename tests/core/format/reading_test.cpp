// Files that cannot be opened, and what is said about them.
#include "core/format/machine_file.h"
#include "stateyard/load.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

std::string refusalOf(const std::string& text) {
    const auto machine = format::readMachine(text);
    return machine ? "opens" : std::to_string(machine.error().line) + ": " + machine.error().message;
}

// Each case stands on line 3, among the keys of state A.
void expectRefusedInState(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [keys, message] : cases) {
        for (const std::string start : {"\n\"states\": [{\"name\": \"A\",\n", "\r\n\"states\": [{\"name\": \"A\",\r\n"})
            EXPECT_EQ(refusalOf(machineText(start + keys + "}]")), std::string("3: ") + message);
    }
}

std::string machineWithStates(int count) {
    std::string states;
    for (int state = 0; state < count; ++state)
        states += R"({"name": "S)" + std::to_string(state) + R"(", "transitions": [{"on": "next", "to": "S)" +
                  std::to_string((state + count - 1) % count) + "\"}]},";
    states.pop_back();
    return machineText(R"("states": [)" + states + "]");
}

std::string machineWithLevels(std::size_t levels) {
    return machineText(repeated(R"("states": [{"name": "S", )", levels) +
                       R"("transitions": [{"on": ["e"], "to": "/S", "view": {"x": 0, "y": 0}}])" +
                       repeated("}]", levels));
}

} // namespace

TEST(Reading, SlipsInHandWrittenJsonAreNamedWithTheirLine) {
    expectRefusedInState({
        {R"("note": "n",)", "JSON allows no comma before '}'"},
        {R"("initial": ["B", ])", "JSON allows no comma before ']'"},
        {"// the first state", R"(JSON has no comments; use a "note" key)"},
        {"/* the first state */", R"(JSON has no comments; use a "note" key)"},
        {"<<<<<<< HEAD", "this is a merge conflict marker; open the file in the editor to settle the conflict"},
        {R"("name": "B")", "the key 'name' is already on line 2"},
        {R"("note": "n" "entry": "")", "a comma is missing before this"},
        {R"("initial": ["A" "B"])", "a comma is missing before this"},
        {R"("x-size": 1,5)", "a key is expected here; a number with decimals is written like 1.5"},
        {"# the first state", R"(JSON has no comments; use a "note" key)"},
        {"'note': 'n'", "JSON has no single quotes; type \" instead"},
        {"“note”: “n”", "curly quotes cannot enclose text; type \" instead"},
        {"\u00A0\"note\": \"n\"", "this is a no-break space, perhaps copied from a web page; type a normal space"},
        {R"("x-size": 1.5f)", "JSON writes numbers like 1, -1, 0.5 and 1.5e3"},
        {R"("x-size": .5)", "JSON writes numbers like 1, -1, 0.5 and 1.5e3"},
        {R"("x-size": 01)", "JSON writes numbers like 1, -1, 0.5 and 1.5e3"},
        {R"("x-big": True)", "write true in lower case"},
        {R"("note": "x == "a"")", R"(a quote inside text is written \", or in code as ')"},
        {R"("note": "n";)", "JSON has ':' after a key and ',' between items, not ';'"},
        {"x_size: 1", "'x_size' needs double quotes; JSON's only bare words are true, false and null"},
        {"\"note\": \"n”\r\n", R"(this text has no closing "; a new line inside it is written \n)"},
        {"```", "this line is a Markdown code fence, not JSON; remove it"},
        {"transitions: []", "'transitions' needs double quotes; JSON's only bare words are true, false and null"},
        {R"("x-size": NaN)", "'NaN' needs double quotes; JSON's only bare words are true, false and null"},
        {R"("note": "art\door")", "not valid JSON: invalid string: forbidden character after backslash"},
        {"\"note\": \"caf\xE9\"", "the file is not UTF-8; save it as UTF-8"},
    });
}

TEST(Reading, AValueOfTheWrongShapeIsRefused) {
    expectRefusedInState({
        {R"("entry": ["a"])", R"(state 'A': "entry" must be text in double quotes, not a list)"},
        {R"("states": {})", R"(state 'A': "states" must be a list in [ ], not an object)"},
        {R"("states": ["B"])", "a state in state 'A': expected an object in { }, not the text 'B'"},
        {R"("states": [{"Name": "B"}])", R"(a state in state 'A': "name" is missing; is 'Name' a typo for it?)"},
        {R"("kind": "paralel")", "state 'A': unknown kind 'paralel'; did you mean 'parallel'?"},
        {R"("view": {"x": 0.5, "y": 0, "w": 1, "h": 1})",
         R"(the view of state 'A': "x" must be a whole number from -10000000 to 10000000, not 0.5)"},
        {R"("transitions": [{"on": "e", "after": "1s"}])",
         R"(a transition of state 'A': only one of "on", "after", "every" and "done" can be given)"},
        {R"("transitions": [{"if": true}])",
         R"(a transition of state 'A': "if" must be text in double quotes, not true)"},
    });
    for (const char* size : {"0", "65537"})
        EXPECT_THAT(refusalOf(machineText(R"("states": [], "capacities": {"sent": )" + std::string(size) + "}")),
                    testing::HasSubstr(R"("sent" must be a whole number from 1 to 65536)"));
}

TEST(Reading, WhatIsNoMachineFileIsToldApart) {
    EXPECT_EQ(refusalOf(" \n"), "0: the file is empty");
    EXPECT_EQ(refusalOf("[1]"), R"(1: this is not a Stateyard machine: it lacks "stateyard": 1)");
    EXPECT_EQ(refusalOf(std::string("\xFF\xFE{\0}\0", 6)), "1: the file is UTF-16; save it as UTF-8");
    EXPECT_EQ(refusalOf(R"({"stateyard": 1, "name": "M"})"), R"(1: the machine: "states" is missing)");
    EXPECT_THAT(refusalOf(R"({"stateyard": 2})"), testing::EndsWith("open it with a newer release"));
}

TEST(Reading, NothingMayFollowTheMachineNotEvenBehindAZeroByte) {
    const std::string whole = machineText(R"("states": [])");
    EXPECT_THAT(refusalOf(whole + "\n" + whole), testing::StartsWith("2: not valid JSON"));
    EXPECT_THAT(refusalOf(whole + "\n" + '\0' + whole), testing::StartsWith("2: "));
}

TEST(Reading, AFileCutShortAnywhereIsRefused) {
    const std::string whole = sourceFile("tests/stored/version-1/every-key.machine.json");
    for (std::size_t length = 1; length <= whole.rfind('}'); ++length)
        ASSERT_THAT(refusalOf(whole.substr(0, length)), testing::EndsWith("it may have been cut short")) << length;
}

TEST(Reading, AMissingFileOrAFolderIsNamed) {
    EXPECT_THAT(loadFile("absent.machine.json").messages,
                testing::ElementsAre(testing::StartsWith("absent.machine.json: error: cannot read the file: ")));
    EXPECT_THAT(loadFile(".").messages, testing::ElementsAre(".: error: this is a folder, not a file"));
}

TEST(Limits, FiftyThousandStatesRunAndOneMoreIsRefused) {
    const Loaded loaded = load(machineWithStates(50'000));
    ASSERT_TRUE(loaded);
    const Host host(loaded.program);
    Instance instance(host);
    instance.start();
    instance.send("next");
    EXPECT_EQ(loaded.program->name(instance.activeLeaves().at(0)), "S49999");
    EXPECT_EQ(refusalOf(machineWithStates(50'001)), "1: the machine: too many states: a machine can have 50,000");
}

TEST(Limits, AHundredLevelsRunAndOneMoreIsRefused) {
    const Loaded loaded = load(machineWithLevels(100));
    ASSERT_TRUE(loaded);
    const Host host(loaded.program);
    Instance instance(host);
    instance.start();
    EXPECT_EQ(instance.send("e"), Outcome::Taken);
    for (const std::size_t levels : {101, 100'000})
        EXPECT_THAT(refusalOf(machineWithLevels(levels)), testing::EndsWith("a machine can have 100 levels of states"));
}

TEST(Limits, SixtyFourMegabytesOpenAndOneByteMoreIsRefused) {
    std::string text = machineText(R"("states": [])");
    text.resize(std::size_t{64} << 20U, ' ');
    EXPECT_EQ(refusalOf(text), "opens");
    EXPECT_EQ(refusalOf(text + ' '), "0: the file is larger than 64 MB");
}

TEST(Limits, MoreThanEightMillionValuesAreRefused) {
    const std::string thousand = "[" + repeated("0,", 998) + "0],";
    EXPECT_EQ(refusalOf("[" + repeated(thousand, 8'000) + "0]"), "1: the file holds more than 8,000,000 values");
}

} // namespace stateyard::test

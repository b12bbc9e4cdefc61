// The text of generated code, and the manual's snippets of it.
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "tests/generated/workshop.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

#include <set>
#include <sstream>

namespace stateyard::test {
namespace {

using exchange::Format;
using testing::HasSubstr;

std::multiset<std::string> trimmedLinesOf(const std::string& text) {
    std::istringstream stream(text);
    std::multiset<std::string> lines;
    for (std::string line; std::getline(stream >> std::ws, line);)
        lines.insert(line);
    return lines;
}

std::vector<std::string> linesLost(const std::string& before, const std::string& after) {
    std::vector<std::string> lost;
    std::ranges::set_difference(trimmedLinesOf(before), trimmedLinesOf(after), std::back_inserter(lost));
    return lost;
}

std::string codeFor(const std::string& machineText, Format format) {
    return exchange::exportMachine(*format::readMachine(machineText), format)->bytes;
}

} // namespace

TEST(GeneratedOutput, MovingAStateChangesNothing) {
    const std::string text = sourceFile("samples/embed/npc.machine.json");
    const std::string moved = replaced(text, R"("x": 390)", R"("x": 10)");
    ASSERT_NE(moved, text);
    for (const Format format : {Format::Cpp, Format::CSharp})
        EXPECT_EQ(codeFor(moved, format), codeFor(text, format));
}

TEST(GeneratedOutput, ANewStateAndEventOnlyAddLines) {
    Machine machine = *format::readMachine(sourceFile("tests/workloads/nested.machine.json"));
    const std::string text = format::writeMachine(machine);
    const StateHandle alive = machine[rootState].children.front();
    const StateHandle added = machine.addState(alive, {.name = "Added", .entry = "hp = 1"});
    machine.addTransition(added, {.trigger = OnEvents{{"aim"}}, .targets = {alive}});
    std::ranges::rotate(machine.states[alive].children.begin() + 1, machine.states[alive].children.end() - 1,
                        machine.states[alive].children.end());
    for (const Format format : {Format::Cpp, Format::CSharp}) {
        const std::string after = codeFor(format::writeMachine(machine), format);
        EXPECT_THAT(linesLost(codeFor(text, format), after), testing::IsEmpty());
        EXPECT_THAT(linesLost(after, codeFor(text, format)).size(), testing::AllOf(testing::Gt(10), testing::Lt(60)));
    }
}

TEST(GeneratedOutput, AMachinePaysOnlyForWhatItUses) {
    Workshop workshop;
    workshop.add(machineOf(R"("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A"}])"), {});
    workshop.add(*format::readMachine(sourceFile("tests/generated/edges.machine.json")), {});
    // Two pointers, its status and leaf, and its variable.
    workshop.expectHeadersCompile("g++ -std=c++17",
                                  "#include \"machine0.hpp\"\nstatic_assert(sizeof(machines::Test) <= 24);\n");
    EXPECT_THAT(workshop.run("grep -l wideProduct *.hpp"), "machine1.hpp\n");
}

TEST(GeneratedOutput, TwiceTheMachineIsAboutTwiceTheCode) {
    const auto sizeFor = [](int size, StateKind kind, StateKind history) {
        Machine machine("Large");
        StateHandle parent = machine.addState(rootState, {.name = "Top", .kind = kind});
        const StateHandle last = machine.addState(parent, {.name = "Last", .kind = history});
        for (int level = 0; kind != StateKind::Parallel && level < size / 4; ++level)
            parent = machine.addState(parent, {.name = "Level" + std::to_string(level)});
        for (int number = 0; number < size; ++number) {
            const StateHandle state = machine.addState(parent, {.name = "S" + std::to_string(number)});
            machine.addTransition(state, {.trigger = OnEvents{{"back"}}, .targets = {last}});
        }
        return exchange::exportMachine(machine, Format::Cpp)->bytes.size();
    };
    for (const auto& [kind, history] :
         {std::pair(StateKind::Parallel, StateKind::History), {StateKind::Plain, StateKind::DeepHistory}})
        EXPECT_LT(sizeFor(300, kind, history), 2.7 * sizeFor(150, kind, history));
}

TEST(GeneratedOutput, AVeryLongListOfValuesOrEventsIsNoDeepRecursion) {
    std::string events = R"("e")";
    for (int number = 0; number < 20'000; ++number)
        events += ", \"e" + std::to_string(number) + '"';
    const std::string code =
        codeFor(machineText(R"("variables": [{"name": "n", "type": "int"}], "states": [{"name": "A",
        "transitions": [{"on": [)" +
                            events + R"(], "do": "n = min(n)" + repeated(", n", 50'000) + R"~()"}]}])~"),
                Format::Cpp);
    EXPECT_THAT(code, HasSubstr("== Event::E19999"));
}

TEST(GeneratedOutput, AMachineWithAnErrorIsRefusedAndLossesAreListed) {
    const auto refused =
        exchange::exportMachine(machineOf(R"("states": [{"name": "A", "entry": "hp = 1"}])"), Format::CSharp);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error(), HasSubstr("state 'A', entry code, column 1: unknown variable 'hp'"));
    const Machine machine = machineOf(R"("invariants": ["true"], "states": [{"name": "A", "entry": "scxml`<a/>`"}])");
    EXPECT_THAT(exchange::exportMachine(machine, Format::Cpp)->losses,
                testing::ElementsAre(HasSubstr("foreign code"), HasSubstr("invariants")));
}

TEST(GeneratedOutput, EachLineOfTheManualsSnippetsIsFromTheSample) {
    const std::string manual = sourceFile("docs/generated-code.md");
    for (const auto& [fence, file] :
         {std::pair("```cpp\n", "npc.cpp"), {"```csharp\n", "Npc.cs"}, {"```cmake\n", "CMakeLists.txt"}}) {
        const std::string sample = sourceFile(std::string("samples/embed/generated/") + file);
        ASSERT_THAT(manual, HasSubstr(fence));
        for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
            at += std::string_view(fence).size();
            EXPECT_THAT(linesLost(manual.substr(at, manual.find("```", at) - at), sample), testing::IsEmpty());
        }
    }
}

} // namespace stateyard::test

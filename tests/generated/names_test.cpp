// Whatever a designer calls things, the code compiles without a warning, and the text stays what it was.
#include "core/exchange/exchange.h"
#include "core/format/machine_file.h"
#include "core/generate/names.h"
#include "core/language/built_ins.h"
#include "core/language/lexer.h"
#include "tests/generated/workshop.h"
#include "tests/support/machine_text.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

namespace stateyard::test {
namespace {

using generate::Words;

const std::string mingw = "x86_64-w64-mingw32-g++-posix";

Words wordsIn(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

bool isFitForCode(const std::string& name) {
    return language::isIdentifier(name) && !language::isReservedFor(Section::Functions, name);
}

// Each name is that of a state, an event and an enum's value and, if the language allows, of all else.
Machine machineWithNames(const std::string& own, const Words& names, bool hasBehaviour) {
    Machine machine(own);
    Declarations& declared = machine.declarations;
    declared.enums.push_back({"All", {names.begin(), names.end()}});
    declared.events.push_back({"all"});
    declared.functions.push_back({"all"});
    for (const std::string& name : names) {
        const StateHandle state = machine.addState(rootState, {.name = name, .note = name});
        if (isFitForCode(name) && name != "all") {
            declared.events[0].fields.push_back({name});
            declared.functions[0].parameters.push_back({name});
            declared.functions.push_back({name});
        }
        if (!hasBehaviour)
            continue;
        Transition transition{
            .trigger = OnEvents{{name}}, .targets = {machine[rootState].children.front()}, .note = name};
        transition.action = "log(" + json::jsonLiteral(name) + "); send('all', 1s, " + json::jsonLiteral(name) + ")";
        if (isFitForCode(name) && TypeName::parse(name).kind == TypeKind::Enum) {
            declared.enums.push_back({name, {name, "other"}});
            declared.variables.push_back({.name = name, .type = TypeName::parse(name), .note = name});
            transition.action.append("; ").append(name) += " = 'other'";
            declared.functions.back().name += '_';
        }
        machine.addTransition(state, transition);
        machine.addTransition(rootState, {.trigger = OnEvents{{name}}, .targets = {state}});
    }
    return machine;
}

} // namespace

TEST(GeneratedNames, AwkwardOnesCompileAndKeepTheirText) {
    Words names =
        wordsIn("class int event string namespace this null new base params operator delete assert NULL errno "
                "near far interface small ERROR TRUE Yield GetObject linux stdin I M_E a_b aB AB a-b a.b A_b "
                "a$b _ __ _4 4 4x 門 дверь größe 🎲 e\u0301 State Event Host Text Message Snapshot Root Unknown "
                "Nothing Call Self System std machines Type value message reading status active host call "
                "send Send start fail eventId onFault onLog Equals Finalize ToString Inside InsideRoot "
                "onEmit onRestored "
                "ignore describe printFault value1 intMax laneCount cast Awkward \" ' \\ ?\?= ?? {} {0} %s #if x\\ "
                "\u202Eevil \u2028");
    names.insert({"two words", "line\nbreak", "tab\t.", std::string("zero\0byte", 9), " #if x", std::string(600, 'n')});
    Workshop workshop;
    const Machine machine = machineWithNames("Awkward", names, true);
    workshop.add(machine, scriptFor(machine, machine, 1, 400));
    workshop.expectSameInCpp("clang++-19");
    workshop.expectSameInAllButCpp();
    workshop.expectHeadersCompile("g++ -std=gnu++20");
    workshop.expectHeadersCompile(mingw + " -std=gnu++17", "#include <windows.h>\n");
}

TEST(GeneratedNames, NoMacroOfWindowsOrOfTheCLibraryGetsInTheWay) {
    const std::string common = "#include <cassert>\n#include <cerrno>\n#include <cinttypes>\n#include <complex>\n"
                               "#include <csetjmp>\n#include <csignal>\n#include <cstdlib>\n#include <cstring>\n";
    for (const auto& [compiler, lines] : {std::pair(mingw, common + "#include <windows.h>\n"),
                                          {"g++", common + "#include <sys/param.h>\n#include <sys/time.h>\n"}}) {
        Workshop workshop;
        // Names that are all capitals, or hold an underscore, are too many to try.
        const Words macros = wordsIn(workshop.run(fmt::format(
            R"(echo '{}' | {} -dM -E -x c++ - | sed -nE 's/^#define ([A-Za-z0-9]*[a-z][A-Za-z0-9]*)[ (].*/\1/p')",
            lines, compiler)));
        ASSERT_GT(macros.size(), 100);
        workshop.add(machineWithNames("Yield", macros, false), {});
        workshop.expectHeadersCompile(compiler + " -std=gnu++17", lines);
    }
}

TEST(GeneratedNames, NoKeywordOrGlobalOfJavaScriptGetsInTheWay) {
    Workshop workshop(true);
    Words names = wordsIn(workshop.run("node -p '[globalThis, Object.prototype, "
                                       "Function.prototype].flatMap(Object.getOwnPropertyNames).join(\" \")'"));
    ASSERT_GT(names.size(), 100);
    names.merge(
        wordsIn("abstract any arguments as async await boolean break case catch class const continue debugger "
                "declare default delete do enum eval export extends finally for function get implements import "
                "in instanceof interface keyof let never new null number of package private protected prototype "
                "public readonly return set static super switch symbol then this throw try type typeof unknown "
                "var void while with yield `${a}`"));
    names.insert({"a as B", "a: B", "a<b>"});
    Machine machine = machineWithNames("Object", names, true);
    machine.states[machine[rootState].children.front()].note = "*/ </script>";
    workshop.add(machine, scriptFor(machine, machine, 1, 400));
    workshop.expectSameInJavaScript();
}

TEST(GeneratedNames, NoKeywordClassOrMethodOfGodotGetsInTheWay) {
    Workshop workshop(true);
    Words names = wordsIn(workshop.run("'" STATEYARD_SOURCE_DIR
                                       "/tests/tools/godot.sh' --headless --no-header --script '" STATEYARD_SOURCE_DIR
                                       "/tests/godot/print_names.gd'"));
    ASSERT_GT(names.size(), 150);
    names.merge(
        wordsIn("and as assert await break breakpoint class class_name className const continue elif enum extends "
                "for func in is match namespace not null or pass preload return self signal static super trait "
                "var void when while yield PI TAU INF NAN OK print str len range load seed hash lerp variable "
                "Node Object Resource Input OS Time Error Key Side Variant $Node %Unique @tool &\"a\" ##"));
    const Machine machine = machineWithNames("Node", names, true);
    workshop.add(machine, scriptFor(machine, machine, 1, 400));
    workshop.expectSameInGDScript();
}

TEST(GeneratedNames, TheGeneratorsOwnWordsAreFreeForEnumsAndVariables) {
    Machine machine = *format::readMachine(sourceFile("tests/generated/edges.machine.json"));
    std::string code;
    using enum exchange::Format;
    for (const exchange::Format format : {Cpp, CSharp, GDScript, TypeScript})
        code += exchange::exportMachine(machine, format)->bytes;
    std::ranges::replace_if(
        code, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    machine.states[rootState].name = "State";
    for (const std::string& word : wordsIn(code)) {
        if (isFitForCode(word) && TypeName::parse(word).kind == TypeKind::Enum) {
            machine.declarations.enums.push_back({word, {word}});
            if (word.ends_with('_'))
                machine.declarations.variables.push_back({.name = word, .type = TypeName::parse(word)});
        }
    }
    ASSERT_GT(machine.declarations.enums.size(), 400);
    Workshop workshop;
    workshop.add(machine, scriptFor(machine, machine, 1, 50));
    workshop.expectSameInCpp("clang++-19");
    workshop.expectSameInAllButCpp();
}

TEST(GeneratedNames, AMachineCanBeCalledAfterAnyOfTheGeneratorsOwnTypes) {
    Workshop workshop;
    for (const char* name : {"Logic", "Text", "Call", "Variables", "Transition", "CancelId", "Machine", "Support",
                             "Math", "System", "Entry", "Sent", "Services", "Results", "MachineSupport"}) {
        const Machine machine = machineWithNames(name, {"a"}, true);
        workshop.add(machine, scriptFor(machine, machine, 1, 10));
    }
    workshop.expectSameInCpp("g++");
    workshop.expectSameInAllButCpp();
}

// A name that joined these would change the code of games that use it.
TEST(GeneratedNames, TheClassKeepsNoMoreNamesForItselfThanAreListed) {
    std::string names;
    for (const std::string& name : generate::publicNames())
        names += name + "\n";
    EXPECT_EQ(names, sourceFile("docs/reserved-names.txt"));
}

TEST(GeneratedNames, NamesakesGoByTheirAncestorsOrTheirTypesAndEveryNumberIsTold) {
    const auto exported = exchange::exportMachine(machineOf(R"x("enums": {"Spell": ["ice bolt", "iceBolt"]},
        "variables": [{"name": "round", "type": "int"}],
        "events": [{"name": "hit", "fields": [{"name": "amount", "type": "int"}]},
                   {"name": "slow", "fields": [{"name": "amount", "type": "float"}]}, {"name": "aside"}],
        "states": [{"name": "Left", "states": [{"name": "Arm", "states": [{"name": "Idle"}]}]},
                   {"name": "Right", "states": [{"name": "Arm", "states": [{"name": "Idle"}]}, {"name": "a b"}, {"name": "a-b"}]}])x"),
                                                  exchange::Format::Cpp);
    for (const char* name : {"Left_Arm_Idle,", "Right_Arm_Idle,", "int amountInt;", "double amountFloat;",
                             "class Spell :", "getRound()", "sendAside()"})
        EXPECT_THAT(exported->bytes, testing::HasSubstr(name));
    EXPECT_THAT(exported->losses, testing::ElementsAre(testing::StartsWith("the state 'Right/a-b' is called Ab_2"),
                                                       testing::StartsWith("the value 'iceBolt' is called IceBolt_2")));
}

TEST(GeneratedNames, EverydayOnesStayPlainAndTheExportTellsOfANumber) {
    const auto exported = exchange::exportMachine(
        machineOf(
            R"("enums": {"Item": ["none"], "Status": ["success"], "Shape": ["a"], "Entry": ["a"], "Text": ["a"], "Choice": ["a"]},
        "states": [{"name": "A", "transitions": [{"on": "hit.fire"}, {"on": "hitFire"}]}])"),
        exchange::Format::Cpp);
    EXPECT_THAT(exported->losses,
                testing::ElementsAre("the event 'hitFire' is called HitFire_2 in code, since its plain name is taken"));
    EXPECT_THAT(exported->bytes, testing::Not(testing::HasSubstr("None_2")));
}

} // namespace stateyard::test

// What the diagrams say. That their tools accept them is checked in tests/peers.
#include "core/exchange/exchange.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using exchange::Format;
using format::Exported;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::array diagramFormats{Format::Mermaid, Format::PlantUml, Format::Dot};

Exported diagramOf(std::string_view members, Format format) {
    return *exchange::exportMachine(machineOf(members), format);
}

TEST(Diagrams, MermaidHasSiblingsArrowsInTheirBlockAndTheRestAfterAllStates) {
    const Exported diagram = diagramOf(R"~("states": [
        {"name": "Shut", "states": [
            {"name": "Locked", "entry": "beep()", "transitions": [{"on": "unlock", "if": "n < 3", "to": "Free"}]},
            {"name": "Free", "transitions": [{"after": "3s", "to": "Open"}]}]},
        {"name": "Open", "kind": "final"}])~",
                                       Format::Mermaid);
    EXPECT_EQ(diagram.bytes.substr(diagram.bytes.find("stateDiagram")), R"~(stateDiagram-v2
    state "Shut" as s1 {
        state "Locked" as s2
        s2 : entry / beep()
        state "Free" as s3
        [*] --> s2
        s2 --> s3 : unlock [n #60; 3]
    }
    state "Open" as s4
    s4 --> [*]
    [*] --> s1
    s3 --> s4 : after 3s
)~");
    EXPECT_THAT(diagram.losses, IsEmpty());
}

TEST(Diagrams, EachFormatEscapesTheUsersTextInItsOwnWay) {
    constexpr std::string_view members = R"~("states": [{"name": "\"a\" <b>&c;\\ **é"}])~";
    EXPECT_THAT(diagramOf(members, Format::Mermaid).bytes, HasSubstr("\"#34;a#34; #60;b#62;#38;c#59;#92; #42;#42;é\""));
    EXPECT_THAT(diagramOf(members, Format::PlantUml).bytes, HasSubstr("\"<U+0022>a<U+0022> <U+003C>b<U+003E>"));
    EXPECT_THAT(diagramOf(members, Format::Dot).bytes, HasSubstr(R"~("\"a\" <b>&amp;c;\\ **é")~"));
}

TEST(Diagrams, PlantUmlDividesRegionsOnlyWhereNoArrowCrossesThem) {
    const std::string members = R"~("states": [{"name": "Off"}, {"name": "On", "kind": "parallel", "states": [
        {"name": "L", "states": [{"name": "A", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B"}]},
        {"name": "R"}]}])~";
    const Exported divided = diagramOf(members, Format::PlantUml);
    EXPECT_THAT(divided.bytes, HasSubstr("\n  --\n"));
    EXPECT_THAT(divided.losses, IsEmpty());
    const Exported crossed = diagramOf(replaced(members, R"("to": "B")", R"("to": "Off")"), Format::PlantUml);
    EXPECT_THAT(crossed.bytes, AllOf(Not(HasSubstr("\n  --\n")), HasSubstr("On (parallel)"), HasSubstr("[dashed]")));
    EXPECT_THAT(crossed.losses, ElementsAre(HasSubstr("region")));
}

TEST(Diagrams, TransitionsWithoutAnArrowOfTheirOwnAreStillShown) {
    for (const Format format : diagramFormats) {
        const Exported diagram = diagramOf(R"~("transitions": [{"on": "reset", "to": "A"}], "states": [
            {"name": "A", "transitions": [{"on": "tick", "if": "ok", "do": "count()"}, {"on": "tick", "to": "Gone"},
                                          {"on": "split", "to": ["L", "R"]}]},
            {"name": "P", "kind": "parallel", "states": [{"name": "L"}, {"name": "R"}]}])~",
                                           format);
        EXPECT_THAT(diagram.bytes,
                    AllOf(HasSubstr("apply in any state"), HasSubstr("(1) tick [ok] / count()"),
                          HasSubstr("(2) tick → Gone?"), HasSubstr("(target 1 of 2)"), HasSubstr("(target 2 of 2)")));
        EXPECT_THAT(diagram.losses, Contains(HasSubstr("several targets")));
    }
}

TEST(Diagrams, TheLossesAreOnlyOfWhatTheMachineHas) {
    for (const Format format : diagramFormats)
        EXPECT_THAT(diagramOf(R"~("states": [{"name": "A"}])~", format).losses, IsEmpty());
    constexpr std::string_view members = R"~("variables": [{"name": "n", "type": "int"}], "states": [
        {"name": "A", "view": {"x": 0, "y": 0, "w": 90, "h": 60}}, {"name": "Which", "kind": "choice"}])~";
    EXPECT_THAT(diagramOf(members, Format::Dot).losses,
                ElementsAre("the declarations are left out: 1 variable", HasSubstr("positions")));
    EXPECT_THAT(diagramOf(members, Format::Mermaid).losses, Contains(HasSubstr("names of choices")));
}

TEST(Diagrams, MermaidsTitleHoldsNoHtmlAndNoControls) {
    const Exported diagram = *exchange::exportMachine(Machine("It's <a b=\"c\">\xC2\x9F!"), Format::Mermaid);
    EXPECT_THAT(diagram.bytes, HasSubstr("\ntitle: 'It''s ＜a b=\"c\"＞ !'\n"));
    EXPECT_THAT(diagram.losses, ElementsAre(HasSubstr("the title has")));
}

TEST(Diagrams, AMermaidTextIsShortenedToFitItsLimitOrSaysThatItDoesNot) {
    const auto diagramWith = [](int states) {
        Machine machine;
        for (int number = 0; number < states; ++number)
            machine.addState(rootState, {.name = "State " + std::to_string(number)});
        return *exchange::exportMachine(machine, Format::Mermaid);
    };
    const Exported fitting = diagramWith(1800);
    EXPECT_LT(fitting.bytes.size(), 50'000U);
    EXPECT_THAT(fitting.losses, IsEmpty());
    EXPECT_THAT(diagramWith(2000).losses, ElementsAre(AllOf(HasSubstr("limit is 50000"), HasSubstr("maxTextSize"))));
}

} // namespace
} // namespace stateyard::test

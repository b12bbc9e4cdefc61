#include "core/compile/compiler.h"
#include "core/format/machine_file.h"
#include "core/model/state_names.h"
#include "core/support/text.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/support/machine_text.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using format::Imported;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Imported fromContent(std::string_view content, std::string_view attributes = {}) {
    return importedScxml(scxmlText(content, attributes));
}

const State& stateOf(const Machine& machine, std::string_view reference) {
    return machine[StateNames(machine).find(reference, rootState).value()];
}

// The entry code that the content becomes, among some data.
std::string entryFrom(std::string_view content) {
    const Imported imported = fromContent(R"(<datamodel><data id="n" expr="0"/><data id="s" expr="'a'"/>
        <data id="ok" expr="true"/></datamodel><state id="A"><onentry>)" +
                                          std::string(content) + "</onentry></state>");
    EXPECT_NE(compile::compile(imported.machine).program, nullptr);
    return stateOf(imported.machine, "A").entry;
}

std::string refusalOf(const std::string& file) {
    const auto imported = exchange::importMachine("test.scxml", file);
    return imported ? "opened" : format::describe("test.scxml", imported.error());
}

TEST(ScxmlImport, KeepsTheWholeStructure) {
    const Imported imported = fromContent(R"x(
        <state id="Off"><transition event="on go.*" target="L2 R" type="internal"/></state>
        <parallel id="On">
          <history id="H" type="deep"><transition target="L1"><log expr="1"/></transition></history>
          <state id="L"><initial><transition target="L2"><raise event="begun"/></transition></initial>
            <state id="L1"/><final id="L2"/><transition event="done.state.L" cond="In('R')"/></state>
          <state id="R"><onexit><raise event="a"/></onexit><onexit><raise event="b"/></onexit></state>
        </parallel>)x",
                                          R"(name="Test" initial="On")");
    EXPECT_EQ(format::writeMachine(imported.machine), format::writeMachine(machineOf(R"x("initial": "On", "states": [
        {"name": "Off", "transitions": [{"on": ["on", "go.*"], "to": ["L2", "R"], "internal": true}]},
        {"name": "On", "kind": "parallel", "states": [
          {"name": "H", "kind": "deepHistory", "transitions": [{"do": "log(1)", "to": "L1"}]},
          {"name": "L", "initial": "L2", "initialDo": "raise('begun')", "states": [{"name": "L1"}, {"name": "L2", "kind": "final"}],
           "transitions": [{"on": "done.state.L", "if": "In('R')"}]},
          {"name": "R", "exit": "raise('a')\nraise('b')"}]}])x")));
    EXPECT_EQ(remarksOf(imported),
              "7: this <onexit> is merged with the one before it, so an error in that one skips this one too\n");
}

TEST(ScxmlImport, AFunctionCalledAsOneOfOursIsNotTakenForIt) {
    for (const std::string name : {"send", "raise", "cancel", "floor"}) {
        const Imported imported =
            fromContent(R"(<state id="A"><onentry><script>)" + name + "()</script></onentry></state>");
        EXPECT_NE(compile::compile(imported.machine).program, nullptr) << name;
    }
}

TEST(ScxmlImport, DataKeepTheirNamesUnlessTheLanguageNeedsThem) {
    const Imported imported = fromContent(R"x(<datamodel><data id="round" expr="1"/><data id="dt" expr="2"/></datamodel>
        <state id="A"><onentry><assign location="round" expr="Math.round(round / dt)"/></onentry></state>)x");
    EXPECT_EQ(stateOf(imported.machine, "A").entry, "round = round(round / dt_)");
    EXPECT_THAT(remarksOf(imported), HasSubstr("'dt' is a reserved word in Stateyard, so it is renamed to 'dt_'"));
    const auto config =
        exchange::importMachine("a.xstate.json", R"({"context": {"round": 1}, "initial": "a", "states": {"a": {}}})");
    EXPECT_THAT(namesOf(config->machine.declarations.variables), ElementsAre("round"));
}

TEST(ScxmlImport, HoursBecomeSecondsWithoutStrayDigits) {
    EXPECT_THAT(entryFrom(R"(<send event="e" delay="0.07h"/>)"), HasSubstr(" 252s"));
}

TEST(ScxmlImport, TranslatesExecutableContent) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {R"(<assign location="n" expr="n + 1"/>)", "n += 1"},
        {R"(<assign location="n">7</assign>)", "n = 7"},
        {R"x(<assign location="n" expr="Math.max(1, Math.floor(n / 2))"/>)x", "n = max(1, floor(n / 2))"},
        {R"x(<assign location="n" expr="n - (n - 1)"/>)x", "n -= n - 1"},
        {R"(<send event="e" delay="1.5s" id="x"/><cancel sendid="x"/>)", "send('e', 1.5s, 'x')\ncancel('x')"},
        {R"(<send event="e" delay="2m"/>)", "send('e', 120s)"},
        {R"(<send eventexpr="'e'" delayexpr="n + 'ms'"/>)", "send('e', n / 1000)"},
        {R"(<send event="e" target="#_internal" namelist="n"><param name="p" location="s"/></send>)",
         "raise('e', {n: n, p: s})"},
        {R"(<log label="Count" expr="'n is ' + n"/>)", "log('Count:', 'n is ' + n)"},
        {R"(<script>n++; if (n === 3) { ok = false }</script>)", "n += 1\nif (n == 3) ok = false"},
        {R"(<if cond="n &amp;&amp; !s"><raise event="a"/><elseif cond="ok"/><else/><raise event="b"/><raise event="c"/></if>)",
         "if (n != 0 && !(s != '')) raise('a')\nelse if (ok) {} else {\n  raise('b')\n  raise('c')\n}"},
        {R"(<if cond="ok"><if cond="n > 1"><raise event="a"/></if><else/><raise event="b"/></if>)",
         "if (ok) {\n  if (n > 1) raise('a')\n} else raise('b')"},
    };
    for (const auto& [content, code] : cases)
        EXPECT_EQ(entryFrom(content), code);
}

TEST(ScxmlImport, WhatWouldMeanSomethingElseStaysForeign) {
    for (const char* content : {R"(<assign location="n" expr="010"/>)",
                                R"(<assign location="n" expr="n || 5"/>)",
                                R"(<assign location="n" expr="'text'"/>)",
                                R"(<assign location="ok" expr="n == '1'"/>)",
                                R"(<assign location="n" expr="n | 1"/>)",
                                R"x(<assign location="n" expr="min(1, 2)"/>)x",
                                R"(<assign location="s">n</assign>)",
                                R"(<assign location="n" expr="_event.data.x"/>)",
                                R"(<assign location="missing" expr="1"/>)",
                                R"(<script>raise('e')</script>)",
                                R"(<script>n = 1 // why</script>)",
                                R"(<script src="a.js"/>)",
                                R"(<send event="e" target="#_child"/>)",
                                R"(<send event="e" delay="soon"/>)",
                                R"(<send event="e" target="#_internal" delay="1s"/>)",
                                R"(<send event="e" idlocation="s"/>)",
                                R"(<send event="e"><content>1</content></send>)",
                                R"(<raise event="done.state.A"/>)",
                                R"(<raise/>)",
                                R"(<foreach array="a" item="i"/>)",
                                R"(<raise xmlns="urn:other" event="e"/>)"})
        EXPECT_THAT(entryFrom(content), testing::StartsWith("scxml`<")) << content;
}

TEST(ScxmlImport, ForeignCodeStaysInPlaceAndIsReportedWithItsLine) {
    const Imported imported = fromContent("<state id='A'>\n<invoke src='x.scxml'/>\n"
                                          "<transition cond='list[0]' target='A'><raise event='a'/>\n"
                                          "<script>go(`x`)</script><raise event='b'/></transition></state>");
    const State& state = stateOf(imported.machine, "A");
    EXPECT_THAT(state.foreign, ElementsAre(Foreign{Dialect::Scxml, "", R"(<invoke src="x.scxml" />)"}));
    EXPECT_EQ(imported.machine[state.transitions[0]].guard, "script`list[0]`");
    EXPECT_EQ(imported.machine[state.transitions[0]].action,
              "raise('a')\nscxml`<script>go(``x``)</script>`\nraise('b')");
    EXPECT_THAT(remarksOf(imported), AllOf(HasSubstr("2: foreign code in 'A', kept but never run: <invoke"),
                                           HasSubstr("3: foreign code in 'A', kept but never run: list[0]"),
                                           HasSubstr("4: foreign code in 'A', kept but never run: <script>")));
}

TEST(ScxmlImport, InfersTypesFromUse) {
    const Imported imported = fromContent(R"x(
        <datamodel><data id="half" expr="1"/><data id="who"/><data id="twice" expr="half * 2"/><data id="big" expr="3000000000"/>
          <data id="max" expr="-2"/><data id="unused"/></datamodel>
        <state id="A">
          <transition event="hit" cond="_event.data.sure &amp;&amp; _event.data.power > max" target="B">
            <assign location="half" expr="half / 2"/><assign location="who" expr="_event.data.by"/></transition>
          <transition event="hit.fire" cond="who == 'orc'"/></state>
        <state id="B"><transition cond="_event.data.power == 2" target="A"/></state>)x");
    std::vector<std::string> declared;
    declared.reserve(imported.machine.declarations.variables.size());
    for (const Variable& variable : imported.machine.declarations.variables)
        declared.push_back(variable.name + ":" + variable.type.text());
    for (const Event& event : imported.machine.declarations.events) {
        for (const Field& field : event.fields)
            declared.push_back(event.name + "/" + field.name + ":" + field.type.text());
    }
    EXPECT_THAT(declared, ElementsAre("half:float", "who:string", "twice:float", "big:float", "max:int",
                                      "hit/by:string", "hit/power:int", "hit/sure:bool", "hit.fire/by:string",
                                      "hit.fire/power:int", "hit.fire/sure:bool"));
    EXPECT_EQ(imported.machine[rootState].entry, "twice = half * 2");
    EXPECT_EQ(stateOf(imported.machine, "B").kind, StateKind::Choice);
    EXPECT_NE(compile::compile(imported.machine).program, nullptr);
    EXPECT_THAT(remarksOf(imported),
                AllOf(HasSubstr("'who' has no value at first"), HasSubstr("(its type cannot be inferred)")));
    EXPECT_THAT(exportedScxml(imported.machine).bytes, HasSubstr(R"(<data id="max" expr="-2" />)"));
}

TEST(ScxmlImport, AnEventThatIsOnlyComparedWithIsDeclared) {
    const Imported imported =
        fromContent(R"(<state id="A"><transition event="key" cond="_event.name == 'key.up'"/></state>)");
    EXPECT_THAT(namesOf(imported.machine.declarations.events), ElementsAre("key.up"));
}

TEST(ScxmlImport, AnotherDataModelIsNotTakenForJavaScript) {
    const Imported imported = fromContent(R"(<datamodel><data id="n" expr="0"/></datamodel><state id="A">
        <transition cond="n" event="a"/><transition cond="n % 2 == 1" event="b"/><transition cond="n + 1 == 2" event="c"/></state>)",
                                          R"(datamodel="lua")");
    std::vector<std::string> guards;
    for (const TransitionHandle transition : imported.machine.allTransitions())
        guards.push_back(imported.machine[transition].guard);
    EXPECT_THAT(guards, ElementsAre("script`n`", "script`n % 2 == 1`", "n + 1 == 2"));
    EXPECT_THAT(exportedScxml(imported.machine).bytes,
                AllOf(HasSubstr(R"(datamodel="lua")"), HasSubstr(R"(cond="n + 1 == 2")")));
}

TEST(ScxmlImport, AnotherDataModelGoesWithTheLastForeignCode) {
    Machine machine =
        fromContent(R"x(<state id="A"><transition cond="empty(list)" event="a"/></state>)x", R"(datamodel="jexl")")
            .machine;
    EXPECT_THAT(exportedScxml(machine).bytes, HasSubstr(R"( datamodel="jexl")"));
    machine.transitions[machine.allTransitions().front()].guard = "In('A')";
    EXPECT_THAT(exportedScxml(machine).bytes, HasSubstr(R"( datamodel="ecmascript")"));
}

TEST(ScxmlImport, AFileAsPeopleSaveItReadsLikeACleanOne) {
    const std::string clean = scxmlText("\n<state id=\"Tür\">\n<transition event=\"a b\" target=\"Tür\"/>\n</state>\n");
    const std::string expected = format::writeMachine(importedScxml(clean).machine);
    std::string utf16 = "\xFF\xFE";
    for (const char c : replaced(clean, "ü", "\xFC"))
        utf16 += {c, '\0'};
    for (const std::string& file :
         {"\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), utf16,
          R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + replaced(clean, "ü", "\xFC"),
          replaced(replaced(clean, "\"a b\"", "\" a\n\tb \""), "\"Tür\"", "' Tür '"),
          replaced(replaced(replaced(replaced(clean, "<s", "<x:s"), "</s", "</x:s"), "<t", "<x:t"), "xmlns", "xmlns:x"),
          replaced(clean, "2005/07", "2008/07"), replaced(clean, R"(xmlns="http://www.w3.org/2005/07/scxml")", "")})
        EXPECT_EQ(format::writeMachine(importedScxml(file).machine), expected) << file;
    EXPECT_THAT(remarksOf(importedScxml("\n<scxml><state id='A'/></scxml>")), HasSubstr("2: the namespace is missing"));
}

TEST(ScxmlImport, AFaultyFileOpensWithItsProblemsListed) {
    const Imported imported =
        fromContent("<state id='A'><state id='X'/><transition target='state' event='e' on='f'/></state>\n"
                    "<state id='A'/><state/><state id='a/b c'/>\n"
                    "<state id='B'><state id='X'/><transition event='e' target='X'/>"
                    "<transition event='f' target='a/b c'/>stray</state>");
    const Machine& machine = imported.machine;
    std::vector<std::string> paths;
    for (const StateHandle state : machine.subtree())
        paths.push_back(machine.path(state));
    EXPECT_THAT(paths, ElementsAre("", "A", "A/X", "A_2", "state", "a∕b c", "B", "B/X"));
    EXPECT_EQ(machine.path(resolvedStates(machine[stateOf(machine, "B").transitions[0]].targets).at(0)), "B/X");
    EXPECT_EQ(machine.path(resolvedStates(machine[stateOf(machine, "B").transitions[1]].targets).at(0)), "a∕b c");
    EXPECT_THAT(remarksOf(imported),
                AllOf(HasSubstr("1: no state has the id 'state'"), HasSubstr("1: <transition> has no attribute 'on'"),
                      HasSubstr("2: the id 'A' is used twice; this state is now 'A_2'"),
                      HasSubstr("3: the id 'X' is used twice"), HasSubstr("3: text means nothing here")));
    // The dangling target must not find the state whose name was made up.
    EXPECT_EQ(compile::compile(*format::readMachine(format::writeMachine(machine))).program, nullptr);
}

TEST(ScxmlImport, SaysWhatItLeavesOutOrJoins) {
    const Imported imported = fromContent(R"(<datamodel><data id="n" expr="0" units="hp"/></datamodel>
        <state id="A"><onentry label="x"><if cond="n == 0" note="y"/></onentry>
        <onentry><raise event="e"/></onentry><transition event="e" type="Internal"/></state>)");
    EXPECT_THAT(remarksOf(imported),
                AllOf(HasSubstr("1: the attribute 'units' of this <data>"),
                      HasSubstr("2: the attribute 'label' of this <onentry>"),
                      HasSubstr("2: the attribute 'note' of this <if>"), HasSubstr("3: this <onentry> is merged"),
                      HasSubstr("'Internal' is read as external")));
}

TEST(ScxmlImport, NoEntityIsExpandedOrFetched) {
    const Imported imported = importedScxml(
        R"(<!DOCTYPE scxml [<!ENTITY own "expanded"><!ENTITY far SYSTEM ")" STATEYARD_SOURCE_DIR R"(/README.md">]>)" +
        scxmlText(R"(<state id="A"><onentry><script>&own; &far;</script></onentry></state>)"));
    EXPECT_EQ(stateOf(imported.machine, "A").entry, "scxml`<script>&amp;own; &amp;far;</script>`");
    EXPECT_THAT(remarksOf(imported), HasSubstr("no entity is fetched or expanded"));
}

TEST(ScxmlImport, WhatIsNoScxmlIsRefusedWithItsLine) {
    EXPECT_THAT(refusalOf("<scxml>\n<state>\n</scxml>"),
                HasSubstr(":3: error: this is not XML: start-end tags mismatch"));
    EXPECT_THAT(refusalOf("\n<html/>"), HasSubstr(":2: error: this is not SCXML: its outermost element is 'html'"));
    EXPECT_THAT(refusalOf("<scxml>\n<state id='\xFC'/></scxml>"), HasSubstr(":2: error: this text is not UTF-8"));
    EXPECT_THAT(refusalOf("<scxml>\n<<<<<<< ours\n</scxml>"), HasSubstr(":2: error: this is a merge conflict marker"));
    EXPECT_THAT(refusalOf("<scxml/>\n<scxml/>"), HasSubstr(":2: error: a second outermost element"));
    EXPECT_THAT(refusalOf(""), HasSubstr("error: this is not XML"));
    const auto nested = [](const char* tag, std::size_t depth) {
        return scxmlText(repeated("<" + std::string(tag) + ">", depth) +
                         repeated("</" + std::string(tag) + ">", depth));
    };
    EXPECT_EQ(refusalOf(nested("state", 100)), "opened");
    EXPECT_THAT(refusalOf(nested("state", 101)), HasSubstr("nested more than 100 deep"));
    EXPECT_THAT(refusalOf(nested("if", 100'000)), HasSubstr("nested more than 400 deep"));
    EXPECT_THAT(refusalOf(scxmlText(repeated("<state/>", 50'001))), HasSubstr("more than 50,000 states"));
}

TEST(ScxmlImport, KeepsQtCreatorsGeometryAndColours) {
    const Imported imported = fromContent(R"(
        <state id="P"><c:editorinfo geometry="200.4;100;-60;-50;400;300" stateColor="#FF8800"/>
          <state id="A"><c:editorinfo geometry="20;60;-60;-50;120;100"/>
            <transition event="e" target="B"><c:editorinfo localGeometry="0;150;200;150" movePoint="5;-10"/></transition></state>
          <state id="B"><c:editorinfo geometry="220;60;-60;-50;120;100"/></state>
          <state id="C"><c:editorinfo geometry="1;2;nan;4;5;6"/></state></state>)",
                                          R"(xmlns:c="http://www.qt.io/2015/02/scxml-ext")");
    const Machine& machine = imported.machine;
    EXPECT_EQ(stateOf(machine, "P").view, (Box{140, 50, 400, 300}));
    EXPECT_EQ(stateOf(machine, "P").colour, parseColour("#ff8800"));
    EXPECT_EQ(stateOf(machine, "A").view, (Box{20, 60, 120, 100}));
    const Transition& transition = machine[stateOf(machine, "A").transitions[0]];
    EXPECT_THAT(transition.bends, ElementsAre(Point{80, 260}, Point{280, 260}));
    EXPECT_EQ(transition.label, (Point{185, 250}));
    EXPECT_EQ(stateOf(machine, "C").view, std::nullopt);
    EXPECT_THAT(remarksOf(imported), AllOf(HasSubstr("the geometry of 'C' cannot be read"), Not(HasSubstr("foreign"))));
}

TEST(ScxmlImport, ADoneEventAlsoMatchesLongerIds) {
    const Imported imported = fromContent(R"(<state id="a"><transition event="done.state.a"/><final id="f"/>
        <state id="a.b"><final id="g"/></state><state id="ab"><final id="h"/></state></state>)");
    EXPECT_THAT(format::writeMachine(imported.machine), HasSubstr(R"("on": ["done.state.a", "done.state.a.b"])"));
}

} // namespace
} // namespace stateyard::test

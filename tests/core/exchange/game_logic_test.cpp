// Collections, loops, functions and weights on their way into and out of other formats.
#include "core/compile/compiler.h"
#include "core/format/machine_file.h"
#include "tests/core/exchange/scxml_support/files.h"
#include "tests/support/machine_text.h"
#include "tests/support/shop.h"

#include "stateyard/instance.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

format::Imported withEntry(const std::string& top, const std::string& entry) {
    return importedScxml(scxmlText(top + R"(<state id="A"><onentry>)" + entry + "</onentry></state>"));
}

// What the imported machine logs as it starts. Foreign code shows as its remarks.
std::string logOf(const std::string& top, const std::string& entry) {
    const format::Imported imported = withEntry(top, entry);
    const compile::Compilation compiled = compile::compile(imported.machine);
    if (!compiled.program)
        return "does not compile: " + compiled.problems.front().message;
    if (compiled.hasForeignCode)
        return remarksOf(imported);
    std::string lines;
    Host host(compiled.program);
    host.onLog([&lines](Instance&, std::string_view line) { lines.append(line) += ';'; });
    Instance(host).start();
    return lines;
}

constexpr const char* someData =
    R"(<datamodel><data id="sum" expr="0"/><data id="row" expr="[1, 2.5]"/><data id="names" expr="[]"/>
    <data id="cost">{"take.1": 3, "min": 4}</data></datamodel>)";

} // namespace

TEST(ScriptImport, ArraysObjectsLoopsAndJoinedTextGiveWhatJavaScriptDoes) {
    EXPECT_EQ(
        logOf(someData,
              R"~(<script>var total = 0; for (var i = 0; i &lt; row.length; i++) total += row[i]; sum = total;</script>
        <assign location="cost['take.1']" expr="cost.min + Math.ceil(Math.sqrt(sum))"/>
        <foreach array="row" item="x" index="at"><if cond="at"><script>names.push('n' + x)</script></if></foreach>
        <log expr="sum + ' ' + row + ' ' + cost['take.1'] + ' ' + names.join()"/>)~"),
        "3.5 1,2.5 6 n2.5;");
}

TEST(ScriptImport, AnArrayGrowsAtItsEndAndTextGrowsLong) {
    EXPECT_EQ(
        logOf(R"(<datamodel><data id="a" expr="[1]"/><data id="s" expr="''"/></datamodel>)",
              R"(<script>a[a.length] = 2; for (let i = 0; i &lt; 50; i++) s += 'ab'</script><log expr="a + s"/>)"),
        "1,2" + repeated("ab", 50) + ";");
}

TEST(ScriptImport, FunctionsAndGlobalsBecomeTheMachinesOwn) {
    EXPECT_EQ(logOf(R"~(<datamodel><data id="half" expr="function (n) { return n / 2; }"/></datamodel>
        <script>const step = 3; var count = 0
        function bump(times) { for (let i = 0; i &lt; Math.min(times, 5); i++) count += step; return half(count); }</script>)~",
                    R"~(<log expr="bump(3)"/><log expr="count"/>)~"),
              "4.5;9;");
}

TEST(ScriptImport, WhatMeansSomethingElseInJavaScriptStaysForeign) {
    for (const auto& [code, why] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"(<log expr="row == [1, 2.5]"/>)", "does not compare arrays"},
             {R"(<log expr="'' + cost"/>)", "an object as text"},
             {R"~(<log expr="sqrt(4)"/>)~", "unknown function 'sqrt'"},
             {R"(<script>var last = 1</script><log expr="last"/>)", "other code also uses 'last'"},
             {R"(<script>for (const x of row) { sum += x; row = [] }</script>)", "replaces an array"},
             {R"~(<foreach array="row" item="x"><assign location="sum" expr="take()"/></foreach>)~",
              "a copy of an array"},
             {R"(<foreach array="row" item="x"><script>row.pop()</script></foreach>)", "a copy of an array"}})
        EXPECT_THAT(logOf(std::string(someData) + "<script>function take() { return row.pop() }</script>",
                          "<script>names.push('a')</script>" + code),
                    HasSubstr(why));
}

TEST(ScriptImport, AFunctionThatCannotBeTranslatedTakesItsCallersWithIt) {
    const std::string remarks = logOf(R"~(<script>function down(n) { return n > 0 ? down(n - 1) : 0 }</script>
        <script>function twice() { return 2 * down(3) }</script><script>function one() { return 1 }</script>)~",
                                      R"~(<log expr="twice()"/><log expr="one()"/>)~");
    EXPECT_THAT(remarks,
                AllOf(HasSubstr("recursion"), HasSubstr("unknown function 'twice'"), testing::Not(HasSubstr("one()"))));
}

TEST(GameLogicExport, AnEditInAnotherToolLeavesCollectionsFunctionsAndWeightsWhole) {
    const Machine market = machineAt(STATEYARD_SOURCE_DIR "/tests/peers/market.machine.json");
    Machine expected = market;
    expected.declarations.variables[3].initial = 4.0;
    EXPECT_EQ(format::writeMachine(
                  importedScxml(replaced(exportedScxml(market).bytes, R"(id="luck" expr="2")", R"(id="luck" expr="4")"))
                      .machine),
              format::writeMachine(expected));
    const std::string config =
        replaced(exchange::exportMachine(market, exchange::Format::XState)->bytes, R"("luck": 2)", R"("luck": 4)");
    EXPECT_EQ(format::writeMachine(exchange::importMachine("market.xstate.json", config)->machine),
              format::writeMachine(expected));
}

TEST(GameLogicExport, AWeightThatIsEditedInAnotherToolComesBack) {
    const Machine back =
        importedScxml(replaced(exportedScxml(machineOf(shopMachine)).bytes, "> 30\"", "> 45\"")).machine;
    EXPECT_EQ(
        format::writeMachine(back),
        format::writeMachine(machineOf(replaced(std::string(shopMachine), R"("weight": 30)", R"("weight": 45)"))));
}

TEST(GameLogicExport, SaysWhatIsLost) {
    for (const exchange::Format format : {exchange::Format::Scxml, exchange::Format::XState})
        EXPECT_THAT(exchange::exportMachine(machineOf(shopMachine), format)->losses,
                    AllOf(Contains(HasSubstr("a list has no capacity")),
                          Contains(HasSubstr("random numbers of their own")),
                          testing::Not(Contains(HasSubstr("host functions")))));
}

} // namespace stateyard::test

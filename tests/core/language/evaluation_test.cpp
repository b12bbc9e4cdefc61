// What code computes, seen through `log`.
#include "core/json/json.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"

#include <gtest/gtest.h>

namespace stateyard::test {
namespace {

// What it logs, with each fault reduced to its cause.
std::string outputOf(const std::string& code) {
    Rig rig(R"~("enums": {"Key": ["brass", "iron"]},
        "variables": [{"name": "n", "type": "int", "initial": 7}, {"name": "x", "type": "float"}, {"name": "b", "type": "bool"},
            {"name": "s", "type": "string"}, {"name": "key", "type": "Key"}, {"name": "größe", "type": "int", "min": 2},
            {"name": "debt", "type": "float", "max": -0.5}],
        "events": [{"name": "all", "fields": [{"name": "b", "type": "bool"}, {"name": "n", "type": "int", "max": 9},
                                              {"name": "s", "type": "string"}, {"name": "key", "type": "Key"}]}],
        "states": [{"name": "A", "transitions": [{"on": "all", "do": "log(event.b, event.n, event.s == '', event.key)"},
                                                 {"on": "go", "do": )~" +
            json::jsonString(code) + "}]}]");
    rig.host.onFault([&](Instance& instance, Fault fault) {
        fault.site = {};
        rig.note(describe(instance.program(), fault));
    });
    return rig.send("go");
}

void expectOutputs(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [code, output] : cases)
        EXPECT_EQ(outputOf(code), output) << code;
}

} // namespace

TEST(Code, VariablesStartFalseEmptyFirstOrNearestToZero) {
    expectOutputs({{"log(b, s == '', key, x, größe, debt)", "false true brass 0 2 -0.5"}});
}

TEST(Code, LiteralsAreWrittenAsInJavaScript) {
    expectOutputs({
        {"log(3, -7, 1.5, .5, 1e3, 3s, 250ms, 1.5ms)", "3 -7 1.5 0.5 1000 3 0.25 0.0015"},
        {"log(2147483647, -2147483648, 100000.0, 1e21, -0.0)", "2147483647 -2147483648 100000 1e+21 0"},
        {R"(log('it\'s', "\"so\"", 'a\tb\\', '\u00e9\ud83d\ude00'))", "it's \"so\" a\tb\\ é😀"},
    });
}

TEST(Code, OperatorsBindAsInJavaScript) {
    expectOutputs({
        {"log(1 + 2 * 3, (1 + 2) * 3, 10 - 3 - 2, 12 / 2 / 3, -n + 1, 2 - -3, 7 % 4 * 2)", "7 9 5 2 -6 5 6"},
        {"log(true || true && false, !false && false, 1 < 2 == 3 < 4, 1 + 1 === 2, 1 !== 1)",
         "true false true true false"},
        {"log(false ? 1 : true ? 2 : 3, b || true ? 'y' : 'n')", "2 y"},
    });
}

TEST(Code, AVariableComparesWithAConstantAtTheBoundary) {
    expectOutputs({
        {"log(n < 7, n <= 7, n > 7, n >= 7, n == 7, n != 7)", "false true false true true false"},
        {"log(n < 8, n <= 6, n > 6, n >= 8, n < 7.5, n == 7.0)", "true false true false true true"},
        {"log(n > 2147483647, n < -2147483648, n <= 2147483647)", "false false true"},
    });
}

TEST(Code, DivisionGivesAFloatAndTheRemainderTakesTheLeftSign) {
    expectOutputs({{"log(7 / 2, -7 % 3, 7 % -3, -5.5 % 2, -2147483648 % -1)", "3.5 -1 1 -1.5 0"}});
}

TEST(Code, AnIntWidensToAFloatAndAnEnumToAString) {
    expectOutputs({
        {"x = 2147483647; log(x + 1, (true ? 2147483647 : 0.5) + 1)", "2147483648 2147483648"},
        {"key = n > 0 ? 'iron' : 'brass'; s = key; log(s == key, s, b ? key : 'none')", "true iron none"},
    });
}

TEST(Code, TheRightSideIsEvaluatedOnlyIfNeeded) {
    expectOutputs({{"log(false && 1 / 0 > 0, true || 1 / 0 > 0, true ? 1 : 1 / 0)", "false true 1"}});
}

TEST(Code, BuiltInFunctionsGiveTheDocumentedResults) {
    expectOutputs({
        {"log(min(3, 1, 2), max(1, 2.5), abs(-4), abs(-0.5), clamp(9, 0, 5), clamp(-1, 0, 5), clamp(1, 5, 3))",
         "1 2.5 4 0.5 5 0 3"},
        {"log(floor(-0.5), floor(2.9), round(2.5), round(-2.5), round(-2.6), round(0.49999999999999994))",
         "-1 2 3 -2 -3 0"},
        {"log(pow(2, 10), pow(-2, 3), pow(2, -2), pow(16, 0.25), pow(4, 1.5), pow(0, 0), pow(10, -400))",
         "1024 -8 0.25 2 8 1 0"},
        {"log(abs(pow(2, 0.1) - 1.0717734625362931) < 1e-13, randomInt(4, 4))", "true 4"},
    });
}

TEST(Code, StatementsEndAtASemicolonOrANewLine) {
    expectOutputs({
        {"n += 3; n -= 1\nn *= 2\r\nn %= 5;; n++\n--n; x = n; x /= 2; log(n, x)", "3 1.5"},
        {"n = 1 +\n2\nlog(\nn\n)", "3"},
        {"log(1) // log(2)\n/* log(3)\n*/ log(4)", "1 4"},
        {"if (n == 1) log('a')\nelse if (n == 7) { log('b'); log('c') } else log('d')\nlog('e')", "b c e"},
        {"if (true) if (false) log('a'); else log('b')", "b"},
    });
}

TEST(Code, LogJoinsTextAndIsCutBetweenCharacters) {
    expectOutputs({{"log('n=' + n + 1, 1 + n + '!', key + b)", "n=71 8! brassfalse"}});
    EXPECT_EQ(outputOf("log('" + repeated("x", 2000) + "', 'more')"), repeated("x", 1024));
    EXPECT_EQ(outputOf("log('x" + repeated("é", 600) + "')"), "x" + repeated("é", 511));
}

TEST(Code, AFieldThatIsLeftOutHasItsUsualValue) {
    expectOutputs({{"raise('all')", "false 0 true brass"}, {"send('all', {key: 'iron', n})", "false 7 true iron"}});
}

TEST(Code, ResultsThatCannotBeHeldAreFaults) {
    for (const char* code : {"n = 2147483647; n++", "n = -2147483648; n--", "log(65536 * 32768)",
                             "n = -2147483648; log(-n)", "log(abs(-2147483648))", "log(1e308 * 10)", "log(floor(3e9))",
                             "log(round(-1e300))", "log(pow(10, 400))", "send('all', 1e300)"})
        EXPECT_EQ(outputOf(code), "overflow: the result is too large") << code;
    for (const char* code : {"log(1 / 0)", "log(0.0 / 0)", "log(1 % 0)", "log(1.5 % 0)", "log(pow(0, -1))"})
        EXPECT_EQ(outputOf(code), "division by zero") << code;
    expectOutputs({
        {"log(pow(-1, 0.5))", "a negative number has no square root and no fractional power"},
        {"log(randomInt(2, 1))", "randomInt's first number is above its second"},
        {"größe = 1", "'größe' cannot be 1: its min is 2"},
        {"raise('all', {n: 10})", "'n' cannot be 10: its max is 9"},
    });
}

} // namespace stateyard::test

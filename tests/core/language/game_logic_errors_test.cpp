// The mistakes that people make with locals, loops, functions, collections and weights.
#include "core/json/json.h"
#include "tests/support/machine_text.h"
#include "tests/support/rig.h"
#include "tests/support/shop.h"

#include <gmock/gmock.h>

namespace stateyard::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Cases = std::initializer_list<std::pair<const char*, const char*>>;

std::string shopWith(std::string_view from, const std::string& to) {
    return replaced(std::string(shopMachine), from, to);
}

std::string shopWithAction(const std::string& code) {
    return shopWith(R"~("bag.add(event.item); worth = appraise()")~", json::jsonString(code));
}

void expectInActions(Cases cases) {
    for (const auto& [code, message] : cases)
        EXPECT_THAT(
            messagesOf(shopWithAction(code)),
            AllOf(HasSubstr("error: state 'Browsing', transition 1 (on take), action, column "), HasSubstr(message)))
            << code;
}

} // namespace

TEST(GameLogicErrors, ALoopWithNoKnownBoundSaysHowToGiveItOne) {
    expectInActions({
        {"for (let i = 0; i < worth; i++) log(i)",
         "21: this loop has no known bound, since this number can be very large; write it like min"},
        {"for (let i = 0; i < 3; i--) log(i)", "begin its condition like i >= 0"},
        {"for (let i = 1; i < 9; i *= 2) log(i)", "a fixed step"},
        {"for (let i = 0; i < 3; i++) i = 0", "only the loop can change it"},
        {"while (worth > 0) worth--", "there is no 'while'; write for"},
        {"for (let i = 0; i < 1000; i++) for (let j = 0; j < 1000; j++) worth++",
         "1,001,000 turns in all, and the limit is 100,000"},
        {"break", "only inside a loop"},
    });
    EXPECT_EQ(messagesOf(shopWithAction("for (let i = 0; i < min(worth, rage); i++) log(sales[i % 3])")), "");
}

TEST(GameLogicErrors, WorkInTheHeadOfALoopOrInALargeBodyCountsTowardTheLimits) {
    EXPECT_THAT(messagesOf(shopWithAction("for (let i = 0; i < 50000 && appraise() > 0; i++) {}")),
                HasSubstr("turns in all"));
    EXPECT_THAT(messagesOf(shopWithAction("for (let i = 0; i < 50000; i++) {" + repeated("worth++;", 100) + "}")),
                HasSubstr("and the limit is 10,000,000"));
}

TEST(GameLogicErrors, AConstantBoundsALoopThroughLocalsAndFunctions) {
    for (const char* code : {"const most = rage * 2; for (let i = 0; i < most; i++) worth++",
                             "for (let i = 0; i < twice(); i++) worth++"}) {
        Rig rig(replaced(shopWithAction(code), R"({"name": "appraise")",
                         R"({"name": "twice", "returns": "int", "body": "return rage * 2"}, {"name": "appraise")"));
        EXPECT_FALSE(rig.set("rage", 21));
        rig.send("take", {"gem"});
        EXPECT_EQ(rig.get("worth"), "40");
    }
}

TEST(GameLogicErrors, HabitsFromOtherLanguagesGetOurForm) {
    expectInActions({{"sales.forEach(x => log(x))", "write a loop like"},
                     {"int x = 1", "write 'let' for 'int'"},
                     {"log(`a`)", "'You have ' + coins"},
                     {"log('key' in bag)", "bag.has('key')"},
                     {"log(2 ** 3)", "pow(base, exponent)"},
                     {"log(PI)", "Math.PI"}});
}

TEST(GameLogicErrors, AnEmptyEnumIsAnErrorEvenWhereATableOfItIsCompared) {
    EXPECT_THAT(
        messagesOf(
            R"~("enums": {"E": []}, "variables": [{"name": "t", "type": "Record<E, int>"}], "states": [{"name": "A", "entry": "log(t == {})"}])~"),
        HasSubstr("at least one value"));
}

TEST(GameLogicErrors, AWriteToAConstantOrAMisusedLocalIsRefused) {
    expectInActions({
        {"rage += 1", "1: 'rage' is a constant, so code cannot change it"},
        {"const a = 1; a = 2", "declare it with 'let'"},
        {"let a = 0; a += 0.5", "give it a first value such as 0.0"},
        {"let worth = 1", "already a variable of the machine"},
        {"if (true) { let a = 1 } worth = a", "unknown variable 'a'"},
        {"var a = 1", "write 'let' for 'var'"},
    });
}

TEST(GameLogicErrors, ACollectionAnswersWithItsOwnWords) {
    expectInActions({
        {"log(bag.contains('key'))", "did you mean 'has'?"},
        {"log(sales.size)", "did you mean 'length'?"},
        {"log(prices.gme)", "did you mean 'gem'?"},
        {"sales.clear()", "write sales = []"},
        {"sales[3] = 1", "an index is from 0 to 2"},
        {"prices = {gem: 1, key: 2}", "no value is given for the key 'skull'"},
        {"for (const price of prices) log(price)", "for (const key of Item)"},
    });
}

TEST(GameLogicErrors, RecursionAndAWriteFromAGuardAreRefused) {
    EXPECT_THAT(messagesOf(shopWith("return sum", "return appraise()")),
                AllOf(HasSubstr("function 'appraise'"), HasSubstr("line 3"), HasSubstr("use a 'for' loop")));
    const std::string writing = shopWith("return sum", "worth = sum; return sum");
    EXPECT_EQ(messagesOf(writing), "");
    EXPECT_THAT(messagesOf(replaced(writing, "bag.has(event.item)", "appraise() > 0")),
                AllOf(HasSubstr("guard, column 1"), HasSubstr("move this to the transition's action")));
    EXPECT_THAT(messagesOf(shopWith(R"("weight": 50)", R"~("weight": "sales.pop()")~")),
                HasSubstr("a weight must change nothing"));
}

TEST(GameLogicErrors, FunctionsThatMultiplyOutAreRefusedAtOnce) {
    std::string functions = R"({"name": "f0", "body": "worth++"}, )";
    for (int level = 1; level < 40; ++level)
        functions += R"({"name": "f)" + std::to_string(level) + R"(", "body": ")" +
                     repeated("f" + std::to_string(level - 1) + "(); ", 2) + R"("}, )";
    EXPECT_THAT(messagesOf(shopWith(R"({"name": "appraise")", functions + R"({"name": "appraise")")),
                HasSubstr("100,000"));
}

TEST(GameLogicErrors, ARunTimeErrorNamesItsPlaceAndItsList) {
    for (const auto& [code, message] :
         Cases{{"log(sales[0])", "column 5: 'sales' has no item at this index"},
               {"sales.pop()", "'sales' is empty"},
               {"for (const item of Item) { sales.push(1); sales.push(2) }", "column 43: 'sales' has no room"}})
        EXPECT_THAT(Rig(shopWithAction(code)).send("take", {"gem"}), HasSubstr(message));
    Rig angry(shopWith(R"("weight": "rage")", R"("weight": "-rage")"));
    EXPECT_THAT(angry.send("steal"), HasSubstr("weight, column 1: a weight cannot be below zero"));
}

TEST(GameLogicErrors, NamesThatWereFreeBeforeStillMeanWhatTheyDid) {
    Rig rig(
        R"~("variables": [{"name": "of", "type": "int"}, {"name": "continue", "type": "bool"}, {"name": "return", "type": "int"}],
        "functions": [{"name": "sqrt", "returns": "int"}],
        "states": [{"name": "A", "transitions": [{"on": "go", "do": "continue = true; return = sqrt(); of++; log(of, continue, return, Math.sqrt(4))"}]}])~");
    rig.host.bind("sqrt", [] { return 7; });
    EXPECT_EQ(rig.send("go"), "1 true 7 2");
}

} // namespace stateyard::test

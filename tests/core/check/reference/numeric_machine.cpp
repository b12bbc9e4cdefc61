#include "tests/core/check/reference/numeric_machine.h"

#include "core/support/text.h"
#include "tests/runtime/reference/dice.h"

namespace stateyard::reference {
namespace {

struct CodePieces {
    std::vector<std::string> triggers;
    std::vector<std::string> guards;
    std::vector<std::string> actions;
};

std::string transitionsOf(Dice& dice, const CodePieces& words, const std::vector<std::string>& targets, int count) {
    std::string text;
    for (int position = 0; position < count; ++position) {
        const bool isEventless = dice.percent(8);
        text += position > 0 ? ", {" : "{";
        text += isEventless ? "" : dice.oneOf(words.triggers) + ", ";
        if (isEventless || dice.percent(45))
            text += R"("if": ")" + dice.oneOf(words.guards) + R"(", )";
        if (dice.percent(50))
            text += R"("do": ")" + dice.oneOf(words.actions) + R"(", )";
        text += isEventless || dice.percent(80) ? R"("to": ")" + dice.oneOf(targets) + R"("})" : R"("note": "stays"})";
    }
    return R"("transitions": [)" + text + "]";
}

// A few words only, so that in many machines a number has just one kind of use.
std::vector<std::string> someOf(Dice& dice, const std::vector<std::string>& all) {
    return {dice.oneOf(all), dice.oneOf(all), dice.oneOf(all), dice.oneOf(all)};
}

} // namespace

std::string numericMachine(std::uint32_t seed) {
    Dice dice(seed);
    const CodePieces words{
        {R"("on": "a")", R"("on": "a")", R"("on": "b")", R"("on": "hit")", R"("after": "1s")", R"("every": "1s")",
         R"("on": "hit", "note": "strong", "weight": "1")"},
        someOf(dice, {"n >= 3", "n == 2", "n < 5", "near < 4", "near >= 7", "near == 5", "near > far", "near <= far",
                      "far != 0", "near + n > 9", "flag", "!flag && near < 9", "n > near", "randomInt(0, 11) < 3",
                      "left > 1"}),
        someOf(dice, {"n += 1", "n += 2", "n = 0", "n -= 1", "flag = !flag", "flag = near > 3", "n = near", "left -= 1",
                      "if (left > 0) left -= 1", "left = 2", "n += near", "near = 0", "left = 2 % (n - 4)"})};
    std::string regions;
    for (const std::string side : {"L", "R"}) {
        regions += (side == "L" ? R"({"name": ")" : R"(, {"name": ")") + side + R"(", "states": [)";
        for (const std::string number : {"0", "1"}) {
            regions += (number == "0" ? R"({"name": ")" : R"(, {"name": ")") + (side + number) + R"(", )";
            std::string own =
                transitionsOf(dice, words, {side + "0", side + "1", side + "1", "End"}, dice.between(1, 3));
            regions +=
                replaceAll(own, R"("note": "strong", "weight": "1")", R"("weight": "event.v > 6 ? 1 : 0")") + "}";
        }
        regions += "]}";
    }
    return R"("variables": [{"name": "n", "type": "int", "min": 0, "max": 14, "clamp": true},
        {"name": "left", "type": "int", "initial": 2, "min": 0, "max": 2}, {"name": "flag", "type": "bool"},
        {"name": "near", "type": "int", "min": 0, "max": 10, "input": true}, {"name": "far", "type": "int", "min": 0, "max": 8, "input": true}],
        "events": [{"name": "hit", "fields": [{"name": "v", "type": "int", "min": 5, "max": 8}]}], "invariants": [")" +
           dice.word({"n < 9", "!(flag && In('L1'))", "left > 0 || In('R0')", "true"}) +
           R"("], "states": [{"name": "Both", "kind": "parallel", "states": [)" + regions +
           R"(]}, {"name": "End", "kind": "final"}])";
}

std::string racingMachine(std::uint32_t seed) {
    Dice dice(seed);
    // Each action is safe after its own guard.
    const std::vector<std::string> steps{
        R"("if": "n > 0", "do": "n -= 1")",        R"("if": "n < 20", "do": "n += 1")",
        R"("if": "n >= 7", "do": "n -= 7")",       R"("if": "n != 0", "do": "m = 20 % n")",
        R"("if": "n > m", "do": "m = n - m")",     R"("if": "m < 10", "do": "n = m + 11")",
        R"("if": "m > 0", "do": "drop(); m = 0")", R"("do": "n = 0")"};
    std::string regions;
    for (const std::string side : {"L", "R"}) {
        regions += (side == "L" ? R"({"name": ")" : R"(, {"name": ")") + side + R"(", "states": [)";
        for (const std::string number : {"0", "1"}) {
            regions += (number == "0" ? R"({"name": ")" : R"(, {"name": ")") + (side + number) + R"(", )";
            if (dice.percent(20))
                regions += dice.word({R"~("exit": "drop()", )~", R"("entry": "m = n", )", R"("exit": "n = 20", )"});
            regions += R"("transitions": [{)" + dice.word({R"("on": "a")", R"("on": "b")", R"("after": "1s")"});
            regions += ", " + dice.oneOf(steps);
            regions += R"(, "to": ")" + side + dice.word({"0", "1", "1"}) + R"("}, {"on": "c", )";
            regions += dice.oneOf(steps);
            regions += dice.percent(20) ? R"(, "to": "End"}]})" : "}]}";
        }
        regions += "]}";
    }
    return R"("variables": [{"name": "n", "type": "int", "initial": 8, "min": 0, "max": 20}, {"name": "m", "type": "int", "min": 0, "max": 20}],
        "functions": [{"name": "drop", "body": "if (n > 0) n -= 1"}],
        "states": [{"name": "Both", "kind": "parallel", "states": [)" +
           regions + R"(]}, {"name": "End", "kind": "final"}])";
}

std::string wideMachine(std::uint32_t seed) {
    Dice dice(seed);
    std::string regions;
    for (const std::string side : {"A", "B", "C", "D"}) {
        const std::string other = dice.word({"A", "B", "C", "D"});
        const CodePieces words{{R"("on": "go)" + side + '"', R"("on": "go)" + side + '"', R"("on": "go)" + other + '"',
                                R"("on": "ping")", R"("on": "done.state.)" + other + '"'},
                               {"In('" + other + "1')", "!In('" + other + "0') && n > 0", "bag.has('key')",
                                "!bag.has('gem') || In('A1')", "n == 2", "row.length > 0 && row[0]"},
                               {"n += 1", "n = 0", "bag.add('key')", "bag.add('gem')",
                                "bag.delete(n > 0 ? 'key' : 'gem')", "raise('ping')",
                                "if (row.length == 0) row.push(n > 1)", "row = []"}};
        const std::vector<std::string> targets{side + "0", side + "1", side + "1",
                                               side + "2", side + "2", dice.word({"Aside", "End", "B1"})};
        regions += (side == "A" ? R"({"name": ")" : R"(, {"name": ")") + side + R"(", "states": [)";
        for (const std::string number : {"0", "1"}) {
            regions += R"({"name": ")" + (side + number) + R"(", )";
            regions += dice.percent(15) ? R"("exit": ")" + dice.oneOf(words.actions) + R"(", )" : "";
            regions += transitionsOf(dice, words, targets, dice.between(1, 3)) + "}, ";
        }
        regions += R"({"name": ")" + side + (dice.percent(75) ? R"(2", "kind": "final"}]})" : R"(2"}]})");
    }
    const bool hasHistory = dice.percent(30);
    return R"("enums": {"Item": ["key", "gem"]}, "events": [{"name": "ping", "internal": true}], "variables": [{"name": "bag", "type": "Set<Item>"},
        {"name": "n", "type": "int", "min": 0, "max": 2, "clamp": true}, {"name": "row", "type": "bool[]", "capacity": 1}],
        "states": [{"name": "All", "kind": "parallel", "transitions": [{"on": "done.state.All", "to": "End"}], "states": [)" +
           regions + (hasHistory ? R"(, {"name": "Back", "kind": "deepHistory"})" : "") +
           R"(]}, {"name": "Aside", "transitions": [{"on": "back", "to": ")" + (hasHistory ? "Back" : "All") +
           R"("}]}, {"name": "End", "kind": "final"}])";
}

} // namespace stateyard::reference

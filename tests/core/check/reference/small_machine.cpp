#include "core/support/text.h"
#include "tests/core/check/reference/brute_force.h"
#include "tests/runtime/reference/dice.h"

namespace stateyard::reference {
namespace {

struct CollectionUse {
    std::string declaration;
    std::string count; // the body of a function
    std::vector<std::string> guards;
    std::vector<std::string> actions;
};

const CollectionUse* collectionFor(std::uint32_t seed) {
    static const std::vector<CollectionUse> all{
        {R"("type": "Set<Side>")",
         "return held.size",
         {"held.has('up')", "held.has(flag ? 'up' : 'down')", "held == []"},
         {"held.add('up')", "held.add(flag ? 'up' : 'down')", "held.delete('up')", "held.clear()",
          "for (const side of held) n += 1"}},
        {R"("type": "Record<Side, int>", "min": 0, "max": 1, "clamp": true)",
         "let sum = 0; for (const side of Side) sum += held[side]; return sum",
         {"held.up > 0", "held[flag ? 'up' : 'down'] == n"},
         {"held.up++", "held[flag ? 'up' : 'down'] = n", "held = {up: held.down, down: 0}"}},
        {R"("type": "bool[]", "capacity": 2)",
         "for (let i = 0; i < held.length; i++) if (held[i]) return i + 1; return 0",
         {"held.includes(true)", "held.length > 0 && held[0]", "held.indexOf(flag) == 1"},
         {"if (held.length < 2) held.push(flag)", "held.push(ask())", "flag = held.length > 0 && held.shift()",
          "held = []", "held[n] = true"}}};
    return seed < firstSeedWithCollection ? nullptr : &all[seed % all.size()];
}

class SmallMachine {
public:
    explicit SmallMachine(std::uint32_t seed)
        : dice_(seed), collection_(collectionFor(seed)), timersLeft_(dice_.between(1, collection_ != nullptr ? 2 : 4)) {
    }

    std::string members() {
        const bool hasEnd = dice_.percent(75);
        outside_ = hasEnd ? std::vector<std::string>{"Side", "End"} : std::vector<std::string>{"Side"};
        std::string text = R"("variables": [{"name": "n", "type": "int", "min": 0, "max": 2, "clamp": )";
        text += dice_.percent(85) ? "true" : "false";
        text += R"(}, {"name": "flag", "type": "bool"}, {"name": "lever", "type": "bool", "input": true}],
            "events": [{"name": "pick", "fields": [{"name": "v", "type": "int", "min": 0, "max": 2}]},
                       {"name": "ping", "internal": true}],
            "functions": [{"name": "ask", "returns": "bool"}], "invariants": [")";
        text += dice_.word(
            {"n < 2 || !flag || !In('L1')", "!(In('R2') && In('L2') && flag)", "!(lever && n == 2 && flag)"});
        text += R"("], "states": [{"name": "Both", "kind": "parallel", "states": [)";
        text += region("L") + ", ";
        text += region("R") + "], ";
        text += transitions(outside_, dice_.between(0, 1)) + R"(}, {"name": "Side", )";
        text += transitions({"Both", "Back", "R1", "Side"}, dice_.between(0, 2));
        text += hasEnd ? R"(}, {"name": "End", "kind": "final"}])" : "}]";
        if (collection_ == nullptr)
            return text;
        text = replaceAll(text, R"("variables": [)",
                          R"("enums": {"Side": ["up", "down"]}, "variables": [{"name": "held", )" +
                              collection_->declaration + "}, ");
        return replaceAll(text, R"("functions": [)",
                          R"("functions": [{"name": "count", "returns": "int", "body": ")" + collection_->count +
                              R"("}, )");
    }

private:
    std::string region(const std::string& side) {
        std::string text = R"({"name": ")" + side + R"(", "states": [)";
        for (const char* number : {"0", "1", "2"}) {
            std::vector<std::string> targets{side + "0", side + "1", side + "2", side + "1", side + "2"};
            targets.push_back(dice_.oneOf(outside_));
            text += R"({"name": ")" + side + number + R"(", )";
            text += transitions(targets, dice_.between(*number == '2' ? 0 : 2, 3)) + "}, ";
        }
        return text + R"({"name": ")" + (side == "L" ? "Back" : "Again") + R"(", "kind": "history"}]})";
    }

    std::string transitions(const std::vector<std::string>& targets, int count) {
        std::string text = R"("transitions": [)";
        for (int position = 0; position < count; ++position) {
            text += (position > 0 ? ", {" : "{") + triggerAndGuard();
            if (dice_.percent(55))
                text += R"(, "do": ")" + action() + '"';
            if (isEventless_ || dice_.percent(85))
                text += R"(, "to": ")" + dice_.oneOf(targets) + '"';
            text += "}";
        }
        if (collection_ != nullptr && count > 0 && dice_.percent(50)) {
            const std::string trigger = dice_.percent(25) && timersLeft_-- > 0 ? R"("after": "1s")" : R"("on": "b")";
            for (int alternative = 0; alternative < 2; ++alternative) {
                text += ", {" + trigger + R"(, "weight": ")" +
                        dice_.word({"1", "2", "n", "count()", "n - 1", "lever ? 1 : 0"});
                text += R"(", "to": ")" + dice_.oneOf(targets) + R"("})";
            }
        }
        return text + "]";
    }

    std::string triggerAndGuard() {
        isEventless_ = dice_.percent(8);
        if (isEventless_)
            return R"("if": ")" +
                   dice_.word({"n == 2", "lever && flag", "flag && In('R1')", "n == 1 && flag && ask()"}) + '"';
        std::string text;
        if (dice_.percent(30) && timersLeft_-- > 0)
            text = dice_.word(
                {R"("after": "1s")", R"("after": "2s")", R"("every": "1s")", R"("after": "flag ? 1s : 2s")"});
        else if (dice_.percent(15))
            return R"("on": "pick", "if": ")" + dice_.word({"event.v == n", "event.v == 2 && flag"}) + '"';
        else
            text = R"("on": ")" + dice_.word({"a", "a", "b", "b", "ping"}) + '"';
        if (collection_ != nullptr && dice_.percent(25))
            return text + R"(, "if": ")" + (dice_.percent(25) ? "count() > n" : dice_.oneOf(collection_->guards)) + '"';
        if (dice_.percent(45))
            text += R"(, "if": ")" +
                    dice_.word({"n == 0", "n > 0", "flag", "!flag", "lever", "ask()", "In('L1')", "!In('R0')",
                                "randomInt(0, 2) == n"}) +
                    '"';
        return text;
    }

    std::string action() {
        if (collection_ != nullptr && dice_.percent(50))
            return dice_.oneOf(collection_->actions);
        if (dice_.percent(12) && timersLeft_-- > 0)
            return "cancel('p'); send('ping', {}, 1s, 'p')";
        return dice_.word({"n += 1", "n += 1", "n -= 1", "n = 0", "flag = !flag", "flag = true", "flag = ask()",
                           "n = randomInt(1, 2)"});
    }

    Dice dice_;
    const CollectionUse* collection_;
    int timersLeft_;
    std::vector<std::string> outside_;
    bool isEventless_ = false;
};

} // namespace

std::string smallMachine(std::uint32_t seed) {
    return SmallMachine(seed).members();
}

} // namespace stateyard::reference

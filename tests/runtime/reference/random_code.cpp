#include "tests/runtime/reference/random_code.h"

#include "core/format/machine_file.h"

namespace stateyard::reference {
namespace {

struct Forms {
    std::vector<std::string_view> simple;
    std::vector<std::string_view> compound{};
    std::vector<std::string_view> ofHit{};
    std::vector<std::string_view> ofPick{};
};

// Both sides of a <float>'s `?:` are floats, since the evaluator knows only the types of values.
const std::map<std::string, Forms>& grammar() {
    static const std::map<std::string, Forms> forms{
        {"int",
         {{"0", "1", "2", "3", "-2", "7", "count", "level", "hp", "hp", "roll()", "randomInt(0, 3)"},
          {"(<int> + <int>)", "(<int> - <int>)", "<int> * <int>", "(<int> % <int>)", "-(<int>)", "abs(<int>)",
           "min(<int>, <int>)", "max(<int>, <int>, <int>)", "clamp(<int>, <int>, <int>)", "floor(<float>)",
           "round(<float>)", "(<bool> ? <int> : <int>)", "randomInt(<int>, <int>)", "(<int> * 1000000000)",
           "(-2147483648 % <int>)"},
          {"event.power"}}},
        {"float",
         {{"0.5", "-2.5", "250ms", "1e3", "speed", "heat", "dt", "random()"},
          {"(<float> + <number>)", "(<number> - <float>)", "(<float> * <number>)", "(<number> / <number>)",
           "(<float> % <number>)", "-(<float>)", "abs(<float>)", "min(<float>, <number>)", "max(<number>, <float>)",
           "clamp(<number>, <float>, <number>)", "pow(<number>, 2)", "pow(<number>, 0.5)",
           "(<bool> ? <float> : <float>)", "measure(<number>)", "(<float> * 1e308)"},
          {},
          {"event.weight"}}},
        {"number", {{"<int>", "<float>"}}},
        {"bool",
         {{"true", "flag", "!flag", "sense()", "In('<state>')", "!In('<state>')", "level > 1", "count % 2 == 0"},
          {"!(<bool>)", "(<bool> && <bool>)", "(<bool> || <bool>)", "(<bool>) === (<bool>)", "<int> == <int>",
           "<number> < <number>", "<number> <= <number>", "<number> > <number>", "<number> >= <number>",
           "<number> != <number>", "<mood> == <mood>", "<text> !== <text>", "label == mood"},
          {"event.power > 2"},
          {"event.sure"}}},
        {"mood", {{"mood", "'calm'", "'angry'", "feel()"}, {"(<bool> ? <mood> : <mood>)"}, {}, {"event.mood"}}},
        {"text",
         {{"label", "''", "'a'", "'sad'", "eventName", "nickname()"},
          {"(<bool> ? <text> : <text>)"},
          {},
          {"event.tag"}}},
        {"time", {{"100ms", "250ms", "0.5", "1s", "1", "300ms", "level * 100ms", "1 / level", "(hp - 2) * 250ms"}}},
        {"event",
         {{"'a'", "'b'", "'c'", "'a.x'", "'hit', {power: <int>}", "'hit.fire', {burn: <bool>, power: <int>}",
           "'pick', {mood: <mood>, weight: <number>, tag: <text>, sure: <bool>}"}}},
        {"id", {{"'one'", "'two'"}}},
        {"post",
         {{"raise(<event>)", "raise(<event>)", "send(<event>)", "send(<event>, <time>)", "send(<event>, <time>, <id>)",
           "poke()"}}},
        {"statement",
         {{"count++", "count = <int>", "level = <int>", "level--", "hp += <int>", "hp -= 1", "flag = <bool>",
           "flag = !flag", "speed = <number>", "speed *= <number>", "heat += <number>", "mood = <mood>",
           "label = <text>", "label = mood", "cancel(<id>)", "note(<int>, <text>, <mood>)", "log(<number>, <bool>)",
           "log('is ' + <text> + <number>, mood)"},
          {"if (fuel > 0) { fuel--; <post> }", "if (fuel > 0) { fuel--; <post>; <post> }",
           "if (fuel > 0) { fuel--; <post> }", "if (<bool>) { <statement> }",
           "if (<bool>) { <statement> } else { <statement>; <statement> }"}}},
    };
    return forms;
}

} // namespace

void declareVocabulary(Machine& machine) {
    static const auto vocabulary = format::readMachine(R"({
      "stateyard": 1, "name": "Vocabulary", "states": [],
      "enums": {"Mood": ["calm", "angry", "sad"]},
      "variables": [
        {"name": "fuel", "type": "int", "initial": 4, "input": true},
        {"name": "count", "type": "int"},
        {"name": "level", "type": "int", "initial": 1, "min": 0, "max": 3},
        {"name": "hp", "type": "int", "min": 1, "max": 5, "clamp": true},
        {"name": "speed", "type": "float", "initial": 1.5},
        {"name": "heat", "type": "float", "min": -1.5, "max": 4, "clamp": true},
        {"name": "flag", "type": "bool"},
        {"name": "mood", "type": "Mood"},
        {"name": "label", "type": "string", "initial": "a"}
      ],
      "events": [
        {"name": "hit", "fields": [{"name": "power", "type": "int", "min": 0, "max": 6}]},
        {"name": "hit.fire", "fields": [{"name": "burn", "type": "bool"}, {"name": "power", "type": "int"}]},
        {"name": "pick", "fields": [{"name": "mood", "type": "Mood"}, {"name": "weight", "type": "float"},
                                    {"name": "tag", "type": "string"}, {"name": "sure", "type": "bool"}]}
      ],
      "functions": [
        {"name": "poke"},
        {"name": "note", "parameters": [{"name": "n", "type": "int"}, {"name": "text", "type": "string"},
                                        {"name": "mood", "type": "Mood"}]},
        {"name": "sense", "returns": "bool"},
        {"name": "roll", "returns": "int"},
        {"name": "measure", "parameters": [{"name": "x", "type": "float"}], "returns": "float"},
        {"name": "feel", "returns": "Mood"},
        {"name": "nickname", "returns": "string"}
      ]})");
    machine.declarations = vocabulary->declarations;
    machine.variablesMade = vocabulary->variablesMade;
}

RandomCode::RandomCode(const Machine& machine, Dice& dice) : dice_(dice), names_(machine), states_(machine.subtree()) {
    std::erase_if(states_, [&](StateHandle state) { return state == rootState || machine[state].isHistory(); });
}

std::string RandomCode::write(std::string_view form, StateHandle scope, Readable readable) {
    scope_ = scope;
    readable_ = readable;
    return expand(form, 0);
}

std::string RandomCode::expand(std::string_view form, int depth) {
    std::string code;
    for (std::size_t at = 0; at < form.size(); ++at) {
        if (form[at] != '<' || form[at + 1] < 'a') {
            code += form[at];
            continue;
        }
        const std::size_t end = form.find('>', at);
        code += fill(std::string(form.substr(at + 1, end - at - 1)), depth);
        at = end;
    }
    return code;
}

std::string RandomCode::fill(const std::string& hole, int depth) {
    if (hole == "state")
        return names_.spell(dice_.oneOf(states_), scope_);
    const Forms& forms = grammar().at(hole);
    const auto& fields = readable_ == Readable::Hit ? forms.ofHit : forms.ofPick;
    if (readable_ != Readable::Nothing && !fields.empty() && dice_.percent(35))
        return std::string(dice_.oneOf(fields));
    const bool compound = !forms.compound.empty() && dice_.percent(45 - 8 * depth);
    return expand(dice_.oneOf(compound ? forms.compound : forms.simple), depth + 1);
}

} // namespace stateyard::reference

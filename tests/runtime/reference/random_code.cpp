#include "tests/runtime/reference/random_code.h"

#include "core/format/machine_file.h"
#include "core/support/text.h"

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

// A form "HOLE#head#body" declares a local $, which the body can use in that hole.
const std::multimap<std::string, std::string_view>& fullGrammar() {
    static const std::multimap<std::string, std::string_view> forms{
        {"int", "bag.size"},
        {"int", "queue.length"},
        {"int", "queue[<index>]"},
        {"int", "queue.indexOf(<int>)"},
        {"int", "stock[<mood>]"},
        {"int", "stock.sad"},
        {"int", "most"},
        {"int", "ceil(<float>)"},
        {"int", "Math.sign(<number>)"},
        {"int", "moods.indexOf(<mood>)"},
        {"index", "0"},
        {"index", "1"},
        {"index", "queue.length - 1"},
        {"index", "(<int>) % 3"},
        {"float", "rates[<mood>]"},
        {"float", "sqrt(<number>)"},
        {"float", "lerp(<number>, <number>, <number>)"},
        {"float", "1.5f"},
        {"bool", "bag.has(<mood>)"},
        {"bool", "queue.includes(<int>)"},
        {"bool", "names.includes(<text>)"},
        {"bool", "bag == ['sad', 'calm']"},
        {"bool", "queue != [2, 3]"},
        {"bool", "stock == {sad: 4, calm: 1, angry: 0}"},
        {"mood", "moods[<index>]"},
        {"text", "names[<index>]"},
        {"statement", "bag.add(<mood>)"},
        {"statement", "bag.delete(<mood>)"},
        {"statement", "bag.clear()"},
        {"statement", "bag = [<mood>, <mood>]"},
        {"statement", "queue.push(<int>)"},
        {"statement", "queue = [<int>, <int>]"},
        {"statement", "queue[<index>] = <int>"},
        {"statement", "queue[<index>] -= <int>"},
        {"statement", "queue.shift()"},
        {"statement", "stock[<mood>] += <int>"},
        {"statement", "stock.angry++"},
        {"statement", "stock = {sad: <int>, angry: stock.calm, calm: <int>}"},
        {"statement", "moods.push(<mood>)"},
        {"statement", "names.push(<text>)"},
        {"statement", "names[<index>] = <text>"},
        {"statement", "log(bag, 'has ' + stock, names.join('/'))"},
        {"statement", "int#if (<bool>) { let $ = <int>#; <statement>; $ += <int>; count = $ }"},
        {"statement", "float#if (true) { let $ = <float>#; $ = <number>; <statement>; speed = $ }"},
        {"statement", "text#if (true) { let $ = <text>#; label = <text>; <statement>; label = $ }"},
        {"statement", "bool#if (true) { const $ = <bool>#; <statement>; flag = $ }"},
        {"statement", "mood#for (const $ of Mood) {# if (<bool>) continue; <statement> }"},
        {"statement", "mood#for (const $ of bag) {# <statement>; if (<bool>) break }"},
        {"statement", "int#for (const $ of queue) {# <statement>; <statement> }"},
        {"statement", "text#for (const $ of names) {# <statement> }"},
        {"statement", "int#for (let $ = 0; $ < hp; $++) {# if (<bool>) continue; <statement>; if (<bool>) break }"},
        {"statement", "int#for (let $ = most; $ >= 0 && <bool>; $ -= 2) {# <statement> }"},
        {"writing int", "queue.pop()"},
        {"writing int", "queue.shift()"},
        {"writing mood", "moods.pop()"},
        {"writing text", "names.shift()"},
        {"joined text", "('' + <text> + <int>)"},
        {"joined text", "(label + label + mood)"},
        {"joined text", "(label + speed + flag)"},
        {"joined text", "(label + bag)"},
        {"joined text", "queue.join('+')"},
        {"joined text", "stock.join('')"},
    };
    return forms;
}

struct OwnFunction {
    Function declared;
    std::string hole;
    std::string_view call;
    bool writes;
};

// Each can call those before it. The body is a form.
const std::vector<OwnFunction>& ownFunctions() {
    const TypeName mood{TypeKind::Enum, "Mood"};
    static const std::vector<OwnFunction> all{
        {{"sumOf",
          {{"n"}},
          TypeName{},
          "int#let sum = <int>; for (const $ of queue) {# if (<bool>) return <int>; sum += $ }\nreturn sum + n"},
         "int",
         "sumOf(<int>)",
         false},
        {{"blend",
          {{"x", {TypeKind::Float}}, {"m", mood}},
          TypeName{TypeKind::Float},
          "x = x * 2; if (<bool>) return <number>; else return x"},
         "float",
         "blend(<number>, <mood>)",
         false},
        {{"isKeen",
          {{"word", {TypeKind::String}}},
          TypeName{TypeKind::Bool},
          "if (<bool>) log('keen', word)\nreturn <bool>"},
         "bool",
         "isKeen(<text>)",
         false},
        {{"title", {{"m", mood}}, TypeName{TypeKind::String}, "if (<bool>) return m\nreturn <text>"},
         "text",
         "title(<mood>)",
         false},
        {{"spend", {{"n"}}, TypeName{}, "<statement>; count -= n; return <int>"}, "int", "spend(<int>)", true},
        {{"perform", {{"word", {TypeKind::String}}}, {}, "<statement>; if (<bool>) return; <statement>; label = word"},
         "statement",
         "perform(<text>)",
         true},
    };
    return all;
}

void declareCollections(Machine& machine) {
    static const auto more = format::readMachine(R"({"stateyard": 1, "name": "Collections", "states": [], "variables": [
        {"name": "bag", "type": "Set<Mood>", "initial": ["sad", "calm"]},
        {"name": "stock", "type": "Record<Mood, int>", "min": 0, "max": 9, "clamp": true, "initial": {"sad": 4, "calm": 1}},
        {"name": "rates", "type": "Record<Mood, float>", "const": true, "initial": {"calm": 0.5, "angry": 2}},
        {"name": "queue", "type": "int[]", "capacity": 3, "min": -9, "max": 99, "initial": [2, 3]},
        {"name": "moods", "type": "Mood[]", "capacity": 3, "initial": ["angry", "sad"]},
        {"name": "names", "type": "string[]", "capacity": 3, "initial": ["a", "sad"]},
        {"name": "most", "type": "int", "initial": 3, "const": true}]})");
    for (Variable variable : more->declarations.variables) {
        variable.handle = machine.newVariableHandle();
        machine.declarations.variables.push_back(variable);
    }
}

} // namespace

void declareVocabulary(Machine& machine, Vocabulary size) {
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
    if (size != Vocabulary::Basic)
        declareCollections(machine);
}

RandomCode::RandomCode(const Machine& machine, Dice& dice, Vocabulary vocabulary)
    : dice_(dice), names_(machine), states_(machine.subtree()), vocabulary_(vocabulary) {
    std::erase_if(states_, [&](StateHandle state) { return state == rootState || machine[state].isHistory(); });
}

void RandomCode::defineFunctions(Declarations& declarations) {
    const std::map<TypeKind, std::string> holes{
        {TypeKind::Int, "int"}, {TypeKind::Float, "float"}, {TypeKind::String, "text"}, {TypeKind::Enum, "mood"}};
    for (; vocabulary_ != Vocabulary::Basic && functions_ < ownFunctions().size(); ++functions_) {
        Function function = ownFunctions()[functions_].declared;
        for (const Field& parameter : function.parameters)
            locals_.emplace_back(holes.at(parameter.type.kind), parameter.name);
        function.body = write(*function.body, rootState);
        locals_.clear();
        declarations.functions.push_back(function);
    }
}

std::string RandomCode::write(std::string_view form, StateHandle scope, Readable readable) {
    scope_ = scope;
    readable_ = readable;
    canWrite_ = form.find("<statement>") != std::string_view::npos;
    return expand(form, 0);
}

std::string RandomCode::expand(std::string_view form, int depth) {
    if (const std::size_t head = form.find('#'); head != std::string_view::npos) {
        const std::size_t body = form.rfind('#');
        const std::string name = "local" + std::to_string(++localsMade_);
        std::string whole = expand(form.substr(head + 1, body - head - 1), depth);
        locals_.emplace_back(form.substr(0, head), name);
        whole += expand(form.substr(body + 1), depth);
        locals_.pop_back();
        return replaceAll(whole, "$", name);
    }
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

std::optional<std::string> RandomCode::fillFromFullLanguage(const std::string& hole, int depth) {
    std::vector<std::string_view> forms;
    for (const auto& [own, name] : locals_) {
        if (own == hole && dice_.percent(40))
            return name;
    }
    if (hole != "index" && !dice_.percent((hole == "statement" ? 60 : 30) - 10 * depth))
        return std::nullopt;
    for (const std::string& key :
         {hole, canWrite_ ? "writing " + hole : "", vocabulary_ == Vocabulary::JoinedText ? "joined " + hole : ""}) {
        for (auto form = fullGrammar().lower_bound(key); form != fullGrammar().upper_bound(key); ++form)
            forms.push_back(form->second);
    }
    for (const OwnFunction& function : std::span(ownFunctions()).first(functions_)) {
        if (function.hole == hole && (canWrite_ || !function.writes))
            forms.insert(forms.end(), 2, function.call);
    }
    return forms.empty() ? std::nullopt : std::optional(expand(dice_.oneOf(forms), depth + 1));
}

std::string RandomCode::fill(const std::string& hole, int depth) {
    if (const auto code = vocabulary_ == Vocabulary::Basic ? std::nullopt : fillFromFullLanguage(hole, depth))
        return *code;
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

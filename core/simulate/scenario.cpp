#include "core/simulate/scenario.h"

#include "core/json/json.h"
#include "core/json/syntax_errors.h"
#include "core/language/lexer.h"
#include "core/simulate/literals.h"
#include "core/simulate/weighted_outcomes.h"
#include "core/support/text.h"
#include "core/support/utf8.h"
#include "runtime/save/saved.h"
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/private_access.h"
#include "runtime/vm/unicode.h"

#include <boost/algorithm/hex.hpp>

#include <istream>

namespace stateyard::simulate {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view wordAtStart(std::string_view text, std::string_view stops) {
    return text.substr(0, std::min(text.find_first_of(stops), text.find(noBreakSpace)));
}

bool isHandled(const vm::Tables& tables, std::uint32_t event) {
    return std::ranges::any_of(tables.listeners, [event](const vm::EventTrigger& one) { return one.matches(event); });
}

// Takes one line apart. The first fault is kept, and what is read after it is never used.
class LineParser {
public:
    LineParser(const Program& program, std::string_view line)
        : program_(program), tables_(vm::tablesOf(program)), rest_(line) {}

    Expected<ScenarioLine, std::string> parse() {
        if (!atEnd())
            line_.command = command();
        if (!atEnd())
            fail("unexpected " + quote(rest_) + "; text with spaces goes in double quotes");
        if (error_)
            return *error_;
        return std::move(line_);
    }

private:
    void fail(std::string message) {
        if (!error_)
            error_ = std::move(message);
        rest_ = {};
    }

    void skipBlanks() {
        while (!rest_.empty() && wordAtStart(rest_, blanks).empty())
            rest_.remove_prefix(rest_.starts_with(noBreakSpace) ? noBreakSpace.size() : 1);
    }

    bool atEnd() {
        skipBlanks();
        return rest_.empty() || rest_.starts_with('#');
    }

    std::string word(std::string_view wanted, std::string_view stops = blanks) {
        if (atEnd()) {
            fail(std::string(wanted) + " is missing");
            return {};
        }
        return wordHere(stops);
    }

    std::string wordHere(std::string_view stops) {
        if (rest_.starts_with('"') || rest_.starts_with('\'')) {
            const language::Token quoted = language::Lexer(rest_).next();
            lastWord_ = rest_.substr(0, quoted.span.length);
            rest_.remove_prefix(quoted.span.length);
            if (quoted.kind == language::TokenKind::Invalid)
                fail(quoted.text);
            return quoted.text;
        }
        if (const auto mark = json::explainStrayMark(rest_))
            fail(*mark);
        lastWord_ = wordAtStart(rest_, stops);
        rest_.remove_prefix(lastWord_.size());
        return std::string(lastWord_);
    }

    // `name` is the word just read.
    std::string mention(Mention::Kind kind, const std::string& name, const std::string& owner = {}) {
        line_.mentions.push_back({kind, lastWord_, name, owner});
        return name;
    }

    bool acceptKeyword(std::string_view keyword) {
        skipBlanks();
        const bool found = lowerCased(wordAtStart(rest_, blanks)) == keyword;
        rest_.remove_prefix(found ? keyword.size() : 0);
        return found;
    }

    Literal literal(const vm::Cell& cell, const std::string& text) {
        const auto parsed = parseLiteral(tables_, cell, text);
        if (!parsed)
            fail(parsed.error());
        if (cell.type.kind == TypeKind::Enum)
            mention(Mention::Kind::EnumValue, text, tables_.enumerations[cell.type.enumeration].name);
        return parsed ? *parsed : Literal();
    }

    // The name before the `=` of an assignment. Null if there is no such cell.
    const vm::Cell* findCell(const std::vector<vm::Cell>& cells, const std::string& name, const std::string& unknown) {
        const auto cell = vm::findByName(cells, name, &vm::Cell::name);
        if (rest_.find('=') == std::string_view::npos)
            fail("expected NAME=VALUE, not " + quote(name));
        else if (cell == cells.end())
            fail(unknown + " " + quote(name) + suggestOrList(name, namesOf(cells)));
        return error_ ? nullptr : &*cell;
    }

    void expectEquals(const std::string& name) {
        skipBlanks();
        if (rest_.starts_with('='))
            rest_.remove_prefix(1);
        else
            fail("expected NAME=VALUE, not " + quote(name));
    }

    Literal assignedValue(const vm::Cell& cell) {
        expectEquals(cell.name);
        return literal(cell, rest_.starts_with('#') ? wordHere(blanks) : word("the value for " + quote(cell.name)));
    }

    Items assignedItems(const vm::Cell& cell) {
        expectEquals(cell.name);
        if (atEnd())
            fail("the value for " + quote(cell.name) + " is missing; for no items, write []");
        const auto parsed = parseItems(tables_, cell, rest_);
        if (!parsed) {
            fail(parsed.error());
            return {};
        }
        rest_.remove_prefix(parsed->length);
        for (const auto& [spelling, name, enumeration] : parsed->enumValues)
            line_.mentions.push_back(
                {Mention::Kind::EnumValue, spelling, name, tables_.enumerations[enumeration].name, true});
        return parsed->items;
    }

    // The `.gem` of `prices.gem`, or the `[0]` of `sales[0]`.
    Literal keyOfItem(const vm::Cell& cell) {
        const bool hasBrackets = rest_.starts_with('[');
        rest_.remove_prefix(1);
        const bool isList = cell.collection == Collection::List;
        const Literal key = literal(
            {.name = cell.name, .type = isList ? ValueType{TypeKind::Int} : ValueType{TypeKind::Enum, cell.keyEnum}},
            word("the key", " \t=]"));
        if (hasBrackets != rest_.starts_with(']'))
            fail("write an item like prices.gem=30 or sales[0]=30");
        rest_.remove_prefix(rest_.starts_with(']') ? 1 : 0);
        return key;
    }

    Command command() {
        const std::string typed = word("the command");
        const std::string keyword = lowerCased(typed);
        if (keyword == "send")
            return send();
        if (keyword == "wait")
            return wait();
        if (keyword == "set")
            return write<command::Set>();
        if (keyword == "given")
            return write<command::Given>();
        if (keyword == "expect")
            return expect();
        if (keyword == "seed")
            return seed();
        if (keyword == "random")
            return random();
        if (keyword == "choose")
            return choose();
        if (keyword == "returns")
            return returns();
        if (keyword == "restore")
            return restore();
        if (typed.starts_with("//"))
            fail("a comment starts with #");
        fail("unknown command " + quote(typed) +
             suggestOrList(
                 typed, {"send", "wait", "set", "expect", "seed", "given", "random", "choose", "returns", "restore"}));
        return {};
    }

    // `send unknown` alone, or before a field, is about an event of that name.
    bool acceptUnknown() {
        const std::string_view whole = rest_;
        if (acceptKeyword("unknown") && !atEnd() && !isAtAssignment())
            return true;
        rest_ = whole;
        return false;
    }

    bool isAtAssignment() const {
        const std::vector<language::Token> tokens = language::tokenize(rest_);
        return tokens.size() > 1 && tokens[1].is("=");
    }

    Command send() {
        const bool isMeantUnknown = acceptUnknown();
        command::Send send{mention(Mention::Kind::Event, word("the name of the event"))};
        const std::uint32_t id = indexOf(program_.nearestEvent(send.event));
        const vm::Event& event = tables_.events[id];
        std::vector<std::optional<Literal>> given(event.fields.size());
        while (!atEnd()) {
            const std::string name = mention(Mention::Kind::Field, word("NAME=VALUE", " \t="), event.name);
            const vm::Cell* const field =
                findCell(event.fields, name, "event " + quote(send.event) + " declares no field");
            if (field == nullptr)
                return {};
            if (std::exchange(given[field - event.fields.data()], assignedValue(*field)))
                fail("the field " + quote(field->name) + " is given twice");
        }
        for (std::size_t position = 0; position < given.size(); ++position) {
            const vm::Cell& field = event.fields[position];
            send.fields.push_back(given[position].value_or(defaultValueOf(tables_, field)));
            if (!given[position])
                line_.notes.push_back(quote(field.name) + " is not given, so it is " +
                                      scenarioText(valueOf(send.fields.back())));
        }
        if (!isMeantUnknown && !isHandled(tables_, id))
            noteUnhandled(send.event);
        return send;
    }

    void noteUnhandled(const std::string& event) {
        const std::string typo = didYouMean(event, namesOf(tables_.events));
        line_.notes.push_back("nothing listens for " + quote(event) + typo);
        if (isUnknownEvent(program_, event))
            line_.mistake = line_.notes.back() +
                            (typo.empty() ? "; if that is intended, write: send unknown " + scenarioText(event) : "");
    }

    std::chrono::nanoseconds time() {
        std::string text = lowerCased(word("the time"));
        if (acceptKeyword("ms"))
            text += "ms";
        else if (acceptKeyword("s"))
            text += "s";
        const auto count = vm::toNanoseconds(parseNumber(text).value_or(-1)).value_or(-1);
        if (count < 0)
            fail(quote(text) + " is not a time; write it like 1.5s or 250ms");
        return std::chrono::nanoseconds(count);
    }

    Command wait() {
        command::Wait wait{time()};
        if (acceptKeyword("by"))
            wait.step = time();
        if (wait.step && wait.step->count() == 0)
            fail("the step after 'by' must be above zero");
        return wait;
    }

    // In full. One of a used machine can be written as in code, Gate.tries, or as any end of its path.
    std::string variableName() {
        std::string name = word("NAME=VALUE", " \t=.[");
        const char* const start = lastWord_.data();
        while (!program_.findVariable(name) && rest_.starts_with('.')) {
            rest_.remove_prefix(1);
            name += "/" + wordHere(" \t=.[");
            lastWord_ = {start, lastWord_.data() + lastWord_.size()};
        }
        const auto variable = program_.findVariable(name);
        return variable ? program_.name(*variable) : name;
    }

    template <typename Write>
    Command write() {
        const std::string name = mention(Mention::Kind::Variable, variableName());
        const vm::Cell* const cell = findCell(tables_.variables, name, "unknown variable");
        if (cell == nullptr)
            return {};
        const VariableId variable{static_cast<std::uint32_t>(cell - tables_.variables.data())};
        if (cell->isConstant && std::is_same_v<Write, command::Set>)
            fail(quote(name) + " is a constant; to change it, use 'given' before the machine starts");
        if (!cell->isCollection())
            return Write{variable, assignedValue(*cell)};
        if (!rest_.starts_with('.') && !rest_.starts_with('['))
            return Write{variable, assignedItems(*cell)};
        const Literal key = keyOfItem(*cell);
        return Write{variable, assignedValue(*cell), key};
    }

    // The rest of the line without its comment, which only a lexer can tell from a '#' in a string.
    std::string_view codeToEndOfLine() {
        std::string_view code = std::exchange(rest_, {});
        for (const language::Token& token : language::tokenize(code)) {
            if (code[token.span.offset] == '#')
                return trimmed(code.substr(0, token.span.offset));
        }
        return trimmed(code);
    }

    Command expect() {
        const std::string_view whole = rest_;
        const bool negated = acceptKeyword("not");
        if (acceptKeyword("in")) {
            const auto state =
                compile::findStateOrExplain(program_, mention(Mention::Kind::State, word("the name of the state")));
            if (!atEnd())
                return {};
            if (!state)
                fail(state.error());
            return command::ExpectState{state ? *state : StateId{}, !negated};
        }
        rest_ = whole;
        const std::string_view code = codeToEndOfLine();
        line_.mentions = {{Mention::Kind::Code, code, std::string(code)}};
        auto condition = compile::CompiledExpression::compile(program_, code);
        if (condition)
            return command::Expect{std::move(*condition), std::string(code)};
        fail(condition.error().text);
        return {};
    }

    Command seed() {
        const std::string text = word("the seed");
        const auto seed = parseSeed(text);
        if (!seed)
            fail(seed.error());
        return command::Seed{seed ? *seed : 0};
    }

    Command random() {
        command::Random random;
        while (random.outcomes.empty() || !atEnd()) {
            const Literal outcome = literal({.name = "random", .type = {TypeKind::Float}}, word("an outcome"));
            random.outcomes.push_back(valueOf(outcome).asFloat());
        }
        return random;
    }

    Command choose() {
        const std::string name = word("the state that the weighted transition leads to");
        command::Choose choose;
        if (lowerCased(name) == "transition" && !atEnd()) {
            const Literal number = literal({.name = "transition", .type = {TypeKind::Int}}, word("the number"));
            choose.wanted = static_cast<command::Choose::Number>(valueOf(number).asInt());
        } else if (const auto state = compile::findStateOrExplain(program_, mention(Mention::Kind::State, name))) {
            choose.wanted = *state;
        } else {
            fail(state.error());
        }
        for (std::uint32_t transition = 0; transition < tables_.transitions.size(); ++transition) {
            if (tables_.transitions[transition].weight != vm::none && isNamedBy(tables_, transition, choose))
                return choose;
        }
        fail(std::holds_alternative<StateId>(choose.wanted)
                 ? "no transition with a weight leads to " + quote(name)
                 : "no transition with a weight has this number in its state");
        return {};
    }

    Command returns() {
        const std::string name = mention(Mention::Kind::Function, word("the name of the function"));
        const auto function = program_.findFunction(name);
        if (!function) {
            fail("unknown function " + quote(name) + suggestOrList(name, namesOf(tables_.functions)));
            return {};
        }
        const auto& result = tables_.functions[indexOf(*function)].result;
        if (!result) {
            fail(quote(name) + " returns nothing");
            return {};
        }
        command::Returns returns{*function, {}};
        while (returns.results.empty() || !atEnd())
            returns.results.push_back(literal(*result, word("a result")));
        return returns;
    }

    Command restore() {
        const std::string digits = word("the saved game");
        command::Restore restore;
        if (digits.size() % 2 != 0 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
            fail("a saved game is written as pairs of hexadecimal digits");
        else
            restore.save = boost::algorithm::unhex(digits);
        save::Saved saved;
        if (const std::string error = save::decode(std::as_bytes(std::span(restore.save)), saved); !error.empty())
            fail(error);
        else if (!saved.started)
            fail("the game was saved before its machine had started");
        return restore;
    }

    const Program& program_;
    const vm::Tables& tables_;
    std::string_view rest_;
    std::string_view lastWord_;
    ScenarioLine line_;
    std::optional<std::string> error_;
};

} // namespace

bool nextScenarioLine(std::istream& scenario, std::string& line) {
    line.clear();
    for (char c = 0; scenario.get(c); line += c) {
        if (c == '\r' && scenario.peek() == '\n')
            scenario.ignore();
        if (c == '\r' || c == '\n')
            return true;
    }
    return !line.empty();
}

bool isUnknownEvent(const Program& program, std::string_view name) {
    return !program.findEvent(name) && !isHandled(vm::tablesOf(program), indexOf(program.nearestEvent(name)));
}

bool needsStart(const Command& command) {
    return !std::holds_alternative<command::Seed>(command) && !std::holds_alternative<command::Given>(command) &&
           !std::holds_alternative<command::Random>(command) && !std::holds_alternative<command::Returns>(command) &&
           !std::holds_alternative<command::Choose>(command) && !std::holds_alternative<command::Restore>(command);
}

Expected<ScenarioLine, std::string> ScenarioReader::read(std::string_view line) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    line.remove_prefix(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    auto parsed = LineParser(program_, trimmed(line)).parse();
    if (!isUtf8(line) && (!parsed || parsed->command))
        return std::string("this is not UTF-8 text; save the file as UTF-8");
    if (!parsed || !parsed->command)
        return parsed;
    const Command& command = *parsed->command;
    if (started_ && std::holds_alternative<command::Given>(command))
        return std::string("'given' must come before the machine starts; from here on, use 'set'");
    if (started_ && std::holds_alternative<command::Seed>(command))
        return std::string("'seed' must come before the machine starts, so before any send, wait, set or expect");
    started_ = started_ || needsStart(command) || std::holds_alternative<command::Restore>(command);
    return parsed;
}

} // namespace stateyard::simulate

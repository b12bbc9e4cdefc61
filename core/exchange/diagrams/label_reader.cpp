#include "core/exchange/diagrams/label_reader.h"

#include "core/edit/label_syntax.h"
#include "core/exchange/diagrams/line_scanner.h"
#include "core/language/parser.h"
#include "core/simulate/literals.h"
#include "core/support/containers.h"

#include <charconv>

namespace stateyard::exchange::diagrams {
namespace {

bool cutSuffix(std::string& text, std::string_view suffix) {
    const bool hasIt = text.ends_with(suffix);
    text.resize(text.size() - (hasIt ? suffix.size() : 0));
    return hasIt;
}

// "(2) " in an export, and "2. " in StateSmith.
int takePriority(std::string& text) {
    const std::size_t start = text.starts_with('(') ? 1 : 0;
    int priority = 0;
    const char* end = std::from_chars(text.data() + start, text.data() + text.size(), priority).ptr;
    if (priority <= 0 || !std::string_view(end).starts_with(start == 1 ? ") " : ". "))
        return 0;
    text.erase(0, end + 2 - text.data());
    return priority;
}

void takeMarksOfExport(std::string& text, Label& label) {
    constexpr std::string_view targetMark = "\n(target ";
    if (const std::size_t at = text.rfind(targetMark); at != std::string::npos) {
        std::from_chars(text.data() + at + targetMark.size(), text.data() + text.size(), label.targetNumber);
        text.resize(at);
        label.sharedWords = text;
    }
    if (const std::size_t at = text.find("\n" + std::string(noteStart)); at != std::string::npos) {
        label.note = replaceAll(text.substr(at + 1 + noteStart.size()), "\n", " ");
        text.resize(at);
    }
    if (const std::size_t end = text.find(std::string(captionEnd) + "\n");
        text.starts_with(captionStart) && end != std::string::npos) {
        label.caption = replaceAll(text.substr(captionStart.size(), end - captionStart.size()), "\n", " ");
        text.erase(0, end + captionEnd.size() + 1);
    }
    label.isInternal = cutSuffix(text, " (internal)") || cutSuffix(text, "\n(internal)");
}

// "after 3s", "after(500 ms)" or "every 2 minutes". Other words after those two are the name of an event.
std::optional<Timer> timerIn(std::string_view trigger, bool isOwnExport) {
    static const std::map<std::string, std::string> units{{"", "s"},
                                                          {"s", "s"},
                                                          {"sec", "s"},
                                                          {"secs", "s"},
                                                          {"second", "s"},
                                                          {"seconds", "s"},
                                                          {"ms", "ms"},
                                                          {"milliseconds", "ms"},
                                                          {"min", " * 60s"},
                                                          {"minute", " * 60s"},
                                                          {"minutes", " * 60s"},
                                                          {"h", " * 3600s"},
                                                          {"hour", " * 3600s"},
                                                          {"hours", " * 3600s"}};
    LineScanner words(trigger);
    const bool repeats = words.take("every");
    if (!repeats && !words.take("after"))
        return std::nullopt;
    if (isOwnExport)
        return trigger.size() > 5 && trigger[5] == ' ' ? std::optional(Timer{std::string(words.rest()), repeats})
                                                       : std::nullopt;
    words = LineScanner(words.takeBetween("(", ")").value_or(words.rest()));
    const std::string number(words.takeFirst(words.rest().find_first_not_of("0123456789.")));
    const auto unit = valueAt(units, lowerCased(words.rest()));
    return unit && simulate::parseNumber(number) ? std::optional(Timer{number + *unit, repeats}) : std::nullopt;
}

// The slash in "read/write" begins no action.
bool isOneName(std::string_view text, const edit::LabelParts& parts) {
    return !parts.fault.empty() ||
           (parts.action && !parts.guard && !parts.trigger.empty() &&
            text.find_first_of("(=;+") == std::string_view::npos && text.find(" /") == std::string_view::npos &&
            text.find("/ ") == std::string_view::npos);
}

std::optional<CodePart> partNamedBy(std::string_view word) {
    static const std::map<std::string, CodePart> parts{{"entry", CodePart::Entry},   {"enter", CodePart::Entry},
                                                       {"onentry", CodePart::Entry}, {"onenter", CodePart::Entry},
                                                       {"exit", CodePart::Exit},     {"onexit", CodePart::Exit},
                                                       {"do", CodePart::Update},     {"update", CodePart::Update},
                                                       {"during", CodePart::Update}, {"initial", CodePart::Initial}};
    return valueAt(parts, replaceAll(lowerCased(trimmed(word)), " ", ""));
}

// Whether a line in a box is code for some event, and neither a sentence nor the rest of the line before it.
bool beginsBehaviour(std::string text, bool isOwnExport) {
    if (takePriority(text) > 0 && isOwnExport)
        return true;
    const edit::LabelParts parts = edit::splitLabel(text);
    const std::string_view trigger = trimmed(parts.trigger);
    const std::string_view word = trigger.substr(0, trigger.find_first_of(isOwnExport ? " ," : ","));
    const bool isName =
        trigger.empty() || timerIn(trigger, isOwnExport) ||
        (word.find_first_of(" =()+") == std::string_view::npos && trigger.find('=') == std::string_view::npos);
    if (isOwnExport)
        return text.starts_with(captionStart) ||
               (isName && (parts.action || text.find(" [") == parts.trigger.size() - 1 || text.starts_with('[')));
    return partNamedBy(trigger) ? parts.action.has_value() : isName && parts.action && !isOneName(text, parts);
}

bool continuesCode(const std::string& sofar, const std::string& line) {
    return std::ranges::count(sofar, '{') > std::ranges::count(sofar, '}') ||
           static_cast<bool>(language::parseBlock(line));
}

} // namespace

Label readLabel(const NumberedText& text, bool isOwnExport, bool isOfChoice) {
    Label label{text.line};
    std::string words = text.text;
    if (isOwnExport)
        takeMarksOfExport(words, label);
    label.priority = takePriority(words);
    // The syntax of a label has one line. The places stay the same.
    const std::string flat = replaceAll(words, "\n", " ");
    edit::LabelParts parts = edit::splitLabel(flat);
    if (!isOwnExport && (isOneName(flat, parts) || parts.weight))
        parts = parts.weight && (isOfChoice || parts.guard || parts.action) && parts.fault.empty()
                    ? parts
                    : edit::LabelParts{flat};
    label.trigger = trimmed(parts.trigger);
    label.weight = parts.weight.value_or("");
    label.guard = trimmed(parts.guard.value_or(""));
    label.action = parts.action ? trimmed(std::string_view(words).substr(parts.action->data() - flat.data())) : "";
    for (std::string* part : {&label.trigger, &label.guard}) {
        const std::string word = lowerCased(*part);
        if (word == "else" || word == "otherwise" || word == "always" || word == "do" ||
            (word == "default" && (isOwnExport || isOfChoice))) {
            part->clear();
            label.saysItIsAutomatic = true;
        }
    }
    if (LineScanner condition(label.trigger); isOfChoice && label.guard.empty()) {
        condition.takeWord("if");
        label.guard = condition.rest();
        label.trigger.clear();
    }
    label.timer = timerIn(label.trigger, isOwnExport);
    if (label.timer)
        label.trigger.clear();
    return label;
}

Description readDescription(std::span<const NumberedText> lines, bool isOwnExport) {
    Description description;
    std::vector<NumberedText> behaviours;
    bool isInCode = false;
    bool isInNote = false;
    for (NumberedText line : lines) {
        if (const std::size_t colon = line.text.find(':');
            colon != std::string::npos && partNamedBy(line.text.substr(0, colon)))
            line.text.replace(colon, 1, " /");
        isInNote = isInNote || (isOwnExport && line.text.starts_with(noteStart));
        const bool followsCaption = isInCode && behaviours.back().text.starts_with(captionStart) &&
                                    behaviours.back().text.ends_with(captionEnd);
        if (!isInNote && !followsCaption && beginsBehaviour(line.text, isOwnExport)) {
            behaviours.push_back(line);
            isInCode = true;
            continue;
        }
        isInCode = isInCode && !isInNote && (isOwnExport || continuesCode(behaviours.back().text, line.text));
        if (isInCode) {
            behaviours.back().text += "\n" + line.text;
        } else if (line.text != anyStateLine) {
            addToNote(description.note,
                      line.text.substr(isInNote && line.text.starts_with(noteStart) ? noteStart.size() : 0));
        }
    }
    for (const NumberedText& behaviour : behaviours) {
        const std::size_t slash = behaviour.text.find('/');
        if (const auto part = slash == std::string::npos ? std::nullopt : partNamedBy(behaviour.text.substr(0, slash)))
            description.code.emplace_back(*part, NumberedText{behaviour.line, behaviour.text.substr(slash + 1)});
        else
            description.transitions.push_back(readLabel(behaviour, isOwnExport, false));
    }
    return description;
}

} // namespace stateyard::exchange::diagrams

#include "core/exchange/godot/scene_file.h"

#include "core/exchange/common/import_text.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"

#include <cmath>

namespace stateyard::exchange::godot {
namespace {

constexpr int deepestValue = 100;
constexpr std::size_t mostValues = 2'000'000;

class SceneParser {
public:
    explicit SceneParser(std::string_view text) : rest_(text) {}

    std::vector<SceneSection> parse() {
        std::vector<SceneSection> sections;
        while (skipBlanks()) {
            if (take('[')) {
                sections.push_back(readHeading());
                continue;
            }
            if (sections.empty())
                throw ImportFailure(line_, "this is not a scene of Godot, which begins with [gd_scene");
            std::string key = rest_.starts_with('"') ? readString() : std::string(trimmed(takeUntil("=\n")));
            expect('=');
            sections.back().positions[key] = sections.back().properties.size();
            sections.back().properties.emplace_back(std::move(key), readValue(0));
        }
        return sections;
    }

private:
    std::string_view takeFirst(std::size_t bytes) {
        const std::string_view taken = rest_.substr(0, bytes);
        line_ += std::ranges::count(taken, '\n');
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view takeUntil(std::string_view anyOf) { return takeFirst(rest_.find_first_of(anyOf)); }

    // And comments. False at the end.
    bool skipBlanks() {
        while (takeFirst(rest_.find_first_not_of(" \t\n")), rest_.starts_with(';'))
            takeUntil("\n");
        return !rest_.empty();
    }

    bool take(char mark) { return skipBlanks() && rest_.front() == mark && !takeFirst(1).empty(); }

    [[noreturn]] void fail(std::string_view wanted) const {
        throw ImportFailure(line_, rest_.empty() ? "the file ends too soon; it may have been cut short"
                                                 : "expected " + std::string(wanted) + ", but found " +
                                                       quote(excerptOf(rest_.substr(0, rest_.find('\n')), 30)));
    }

    void expect(char mark) {
        if (!take(mark))
            fail(quote({&mark, 1}));
    }

    SceneSection readHeading() {
        SceneSection section{std::string(takeUntil(" \t\n]")), line_};
        count();
        while (!take(']')) {
            const std::string key(takeUntil("= \t\n]"));
            expect('=');
            section.attributes[key] = readValue(0);
        }
        return section;
    }

    std::string readString() {
        const std::uint32_t first = line_;
        std::string text;
        for (takeFirst(1); text += takeUntil("\"\\"), !rest_.starts_with('"');) {
            if (rest_.size() < 2)
                throw ImportFailure(first, "this text has no closing \"");
            const char escaped = takeFirst(2)[1];
            text += escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped;
        }
        takeFirst(1);
        return text;
    }

    void count() {
        if (++values_ > mostValues)
            throw ImportFailure(line_, "the file holds more than 2,000,000 values");
    }

    std::vector<SceneValue> readItems(char end, int depth) {
        std::vector<SceneValue> items;
        while (!take(end)) {
            items.push_back(readValue(depth + 1));
            if (!take(','))
                take(':');
        }
        return items;
    }

    SceneValue readValue(int depth) {
        if (depth > deepestValue)
            throw ImportFailure(line_, "nested too deeply: a value can have 100 levels");
        count();
        // These mark a StringName and a NodePath.
        if (take('&') || take('^') || take('@') || rest_.starts_with('"')) {
            if (!rest_.starts_with('"'))
                fail("text in double quotes");
            return {readString(), {}, true};
        }
        if (const bool isList = take('['); isList || take('{'))
            return {{}, readItems(isList ? ']' : '}', depth)};
        SceneValue value{std::string(takeUntil(" \t\n,:()[]{}\"="))};
        if (value.text.empty())
            fail("a value");
        // As in Array[int]([1, 2]).
        const bool isTyped = (value.text == "Array" || value.text == "Dictionary") && take('[');
        if (isTyped)
            readItems(']', depth);
        if (!rest_.starts_with('('))
            return value;
        takeFirst(1);
        // Meshes and tile maps have millions of numbers.
        if ((value.text.starts_with("Packed") || value.text.starts_with("Pool")) &&
            value.text.find("String") == std::string::npos)
            takeUntil(")");
        value.items = readItems(')', depth);
        return isTyped && !value.items.empty() ? std::move(value.items.front()) : std::move(value);
    }

    std::string_view rest_;
    std::uint32_t line_ = 1;
    std::size_t values_ = 0;
};

const SceneValue noValue;
const SceneSection noSection;

} // namespace

double SceneValue::number(double usual) const {
    const double number = simulate::parseNumber(text).value_or(usual);
    return std::isfinite(number) ? number : usual;
}

const SceneValue& SceneSection::attribute(const std::string& name) const {
    const auto found = attributes.find(name);
    return found == attributes.end() ? noValue : found->second;
}

const SceneValue& SceneSection::operator[](const std::string& property) const {
    const auto found = positions.find(property);
    return found == positions.end() ? noValue : properties[found->second].second;
}

SceneFile::SceneFile(std::string_view text) : sections_(SceneParser(text).parse()) {
    for (std::size_t position = 0; position < sections_.size(); ++position)
        resources_.try_emplace({sections_[position].tag, sections_[position].attribute("id").text}, position);
}

const SceneSection& SceneFile::resolve(const SceneValue& reference) const {
    const auto found =
        resources_.find({reference.text == "SubResource" ? "sub_resource" : "ext_resource", reference.argument()});
    return found == resources_.end() || !reference.text.ends_with("Resource") ? noSection : sections_[found->second];
}

std::string SceneFile::typeOf(const SceneSection& section) const {
    return (section.tag == "resource" ? sections_.front() : section).attribute("type").text;
}

} // namespace stateyard::exchange::godot

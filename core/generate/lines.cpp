#include "core/generate/lines.h"

#include "core/generate/dialect.h"
#include "core/support/text.h"

namespace stateyard::codegen {
namespace {

constexpr std::string_view oneIndent = "    ";

void addCase(Lines& lines, std::string_view label, const Lines& body) {
    if (body.size() == 1) {
        lines.add("{} {}", label, body.front());
        return;
    }
    lines.add("{}", label);
    lines.addIndented(body);
}

} // namespace

void Lines::add(const Lines& more) {
    lines_.insert(lines_.end(), more.lines_.begin(), more.lines_.end());
}

void Lines::addIndented(const Lines& more) {
    for (const std::string& line : more.lines_)
        lines_.push_back(line.empty() ? line : std::string(oneIndent) + line);
}

void Lines::note(std::string_view text) {
    for (text = trimmed(text); !text.empty();) {
        const std::string_view line = text.substr(0, text.find('\n'));
        add("{}", commentOf(line));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
}

void Lines::block(std::string_view head, const Lines& body, std::string_view end) {
    add("{} {{", head);
    addIndented(body);
    add("{}", end);
}

void Lines::when(std::string_view condition, const Lines& body) {
    if (body.size() != 1 || body.front().starts_with("//")) {
        block(fmt::format("if ({})", condition), body);
        return;
    }
    add("if ({})", condition);
    addIndented(body);
}

void Lines::branch(std::string_view condition, const Lines& then, const Lines& otherwise) {
    if (otherwise.empty()) {
        when(condition, then);
        return;
    }
    block(fmt::format("if ({})", condition), then, "} else {");
    addIndented(otherwise);
    add("}}");
}

void Lines::member(std::string_view head, const Lines& body) {
    constexpr std::size_t widestLine = 110;
    if (body.empty())
        add("{} {{}}", head);
    else if (body.size() == 1 && !body.front().starts_with("//") && head.size() + body.front().size() <= widestLine)
        add("{} {{ {} }}", head, body.front());
    else
        block(head, body);
    endMember();
}

std::string Lines::text() const {
    return lines_.empty() ? "" : joined(lines_, "\n") + '\n';
}

void Switch::add(const std::string& label, Lines body) {
    if (cases_.empty() || cases_.back().body != body)
        cases_.push_back({{}, std::move(body)});
    cases_.back().labels.push_back(label);
}

void Switch::addStatements(const std::string& label, Lines body) {
    if (body.empty())
        return;
    if (body.size() == 1 && !body.front().starts_with("//"))
        body = lineOf("{} break;", body.front());
    else
        body.add("break;");
    add(label, std::move(body));
}

Lines Switch::on(std::string_view subject, const Lines& otherwise) const {
    if (cases_.empty())
        return otherwise;
    Lines lines;
    lines.add("switch ({}) {{", subject);
    for (const Case& one : cases_) {
        for (std::size_t position = 0; position + 1 < one.labels.size(); ++position)
            lines.add("case {}:", one.labels[position]);
        addCase(lines, "case " + one.labels.back() + ":", one.body);
    }
    addCase(lines, "default:", otherwise.empty() ? lineOf("break;") : otherwise);
    lines.add("}}");
    return lines;
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
    std::string whole;
    for (const std::string& part : parts)
        whole.append(&part == parts.data() ? "" : between) += part;
    return whole;
}

} // namespace stateyard::codegen

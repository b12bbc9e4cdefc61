#include "editor/document/typesetter.h"

#include "core/edit/label_syntax.h"
#include "editor/style/qt_text.h"
#include "editor/style/theme.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QtMath>

#include <array>

namespace stateyard {
namespace {

constexpr int lineHeight = 17;
constexpr int labelPadding = 8;
constexpr int wordGap = 5;
constexpr int widestLine = 300;
constexpr int widestOneLineLabel = 110;
constexpr int widestUnbrokenCode = 220;
constexpr qsizetype mostCodeLines = 4;

struct Piece {
    TextRole role;
    QString text;
};
using Line = std::vector<Piece>;

QString onOneLine(std::string_view code) {
    return toQt(code).trimmed().replace('\n', "; ").simplified();
}

double widthOf(const Line& line) {
    double width = -wordGap;
    for (const Piece& piece : line)
        width += QFontMetricsF(fontFor(piece.role)).horizontalAdvance(piece.text) + wordGap;
    return width;
}

// Adds the pieces from left to right, cutting what is too long. Gives the right end.
int setLine(TextBlock& block, const Line& line, QPointF at, double height = lineHeight) {
    for (const Piece& piece : line) {
        const QFontMetricsF metrics(fontFor(piece.role));
        QString text = piece.text;
        double width = metrics.horizontalAdvance(text);
        if (width > widestLine) {
            text = metrics.elidedText(text, Qt::ElideRight, widestLine);
            width = metrics.horizontalAdvance(text);
        }
        block.runs.push_back({piece.role, text, {at, QSizeF(width, height)}});
        at.rx() += width + wordGap;
    }
    return qCeil(at.x()) - wordGap;
}

// What a transition with neither trigger nor guard is called.
QString wordForEventless(const State& source) {
    if (source.isHistory())
        return "default";
    return source.kind == StateKind::Choice ? "else" : "always";
}

Line piecesOf(const Machine& machine, const StateNames& names, const Transition& transition) {
    Line line;
    if (const QString trigger = onOneLine(triggerText(names, transition)); !trigger.isEmpty())
        line.push_back({TextRole::Trigger, trigger});
    if (!transition.guard.empty())
        line.push_back({TextRole::Guard, "[" + onOneLine(transition.guard) + "]"});
    if (line.empty())
        line.push_back({TextRole::Keyword, wordForEventless(machine[transition.source])});
    if (!transition.action.empty())
        line.push_back({TextRole::Action, "/ " + onOneLine(transition.action)});
    return line;
}

// Long code is broken before && and || and after a semicolon, and a list of events after a comma.
Line brokenUp(const Piece& piece) {
    static const QRegularExpression joint(R"( (?=&&|\|\|)|(?<=;) )");
    static const QRegularExpression comma("(?<=,) ");
    const bool isList = piece.role == TextRole::Trigger;
    const int widest = isList ? widestOneLineLabel : widestUnbrokenCode;
    Line parts;
    for (const QString& part : piece.text.split(isList ? comma : joint)) {
        const Piece joined{piece.role, parts.empty() ? part : parts.back().text + ' ' + part};
        if (!parts.empty() && (widthOf({joined}) <= widest || std::ssize(parts) == mostCodeLines))
            parts.back() = joined;
        else
            parts.push_back({piece.role, part});
    }
    return parts;
}

class HeadingSetter {
public:
    int addLine(const Line& line, int indent = 0) {
        const int right = setLine(block_, line, QPointF(textInset + indent, block_.size.h));
        block_.size = {std::max(block_.size.w, right + textInset), block_.size.h + lineHeight};
        return right;
    }

    void addTitle(const State& state, bool isMachine) {
        const int indent = isMachine || state.kind != StateKind::Plain ? kindIconSide + 7 : 0;
        const Line title{{isMachine ? TextRole::MachineName : TextRole::StateName, toQt(state.name).simplified()}};
        block_.size = {setLine(block_, title, QPointF(textInset + indent, 0), titleHeight) + textInset,
                       titleHeight - 3};
    }

    void addNote(const std::string& note, int width) {
        if (note.empty())
            return;
        block_.size.w = std::max(block_.size.w, 120);
        const QRectF room(textInset, block_.size.h, std::max(width, block_.size.w) - 2 * textInset, 1e5);
        const double height =
            QFontMetricsF(fontFor(TextRole::Note)).boundingRect(room, Qt::TextWordWrap, toQt(note)).height();
        block_.runs.push_back({TextRole::Note, toQt(note), {room.topLeft(), QSizeF(room.width(), height)}});
        block_.size.h += qCeil(height) + 3;
    }

    void addCode(const QString& keyword, const std::string& code) {
        const QStringList lines = toQt(code).trimmed().split('\n', Qt::SkipEmptyParts);
        const int indent = qCeil(widthOf({{TextRole::Keyword, keyword}})) + wordGap;
        for (qsizetype line = 0; line < std::min(lines.size(), mostCodeLines); ++line) {
            if (line == 0)
                setLine(block_, {{TextRole::Keyword, keyword}}, QPointF(textInset, block_.size.h));
            const bool cut = line + 1 == mostCodeLines && lines.size() > mostCodeLines;
            addLine({{TextRole::Action, cut ? lines[line] + " …" : lines[line]}}, indent);
        }
    }

    void addRow(TransitionHandle transition, const Line& line) {
        const int top = block_.size.h;
        block_.rows.emplace_back(transition, Box::between({textInset - 4, top}, {addLine(line) + 4, top + lineHeight}));
    }

    TextBlock finish() {
        block_.size.h = block_.runs.size() == 1 ? titleHeight : block_.size.h + 8;
        return std::move(block_);
    }

private:
    TextBlock block_;
};

} // namespace

const QFont& fontFor(TextRole role) {
    static const std::array<QFont, 8> fonts = [] {
        QFont keyword = textFont(12);
        keyword.setItalic(true);
        return std::array{textFont(17, QFont::Bold),
                          textFont(14, QFont::DemiBold),
                          textFont(12),
                          keyword,
                          textFont(12, QFont::DemiBold),
                          textFont(12),
                          textFont(12),
                          textFont(12, QFont::DemiBold)};
    }();
    return fonts[static_cast<std::size_t>(role)];
}

TextBlock Typesetter::setHeading(StateHandle handle, int width) const {
    const State& state = machine_[handle];
    HeadingSetter setter;
    setter.addTitle(state, handle == rootState);
    setter.addNote(state.note, width);
    setter.addCode("entry /", state.entry);
    setter.addCode("update /", state.update);
    setter.addCode("exit /", state.exit);
    bool hasArrows = false;
    for (const TransitionHandle own : state.transitions) {
        const Transition& transition = machine_[own];
        if (!resolvedStates(transition.targets).empty()) {
            hasArrows = true;
            continue;
        }
        Line line = piecesOf(machine_, names_, transition);
        if (!transition.targets.empty())
            line.push_back({TextRole::Broken, "→ " + toQt(referencesText(names_, transition.targets, handle)) + "?"});
        setter.addRow(own, line);
    }
    if (handle == rootState && hasArrows)
        setter.addLine({{TextRole::Keyword, "Arrows from here apply in any state."}});
    return setter.finish();
}

TextBlock Typesetter::setLabel(TransitionHandle transition) const {
    std::vector<Line> lines{{}};
    for (const Piece& piece : piecesOf(machine_, names_, machine_[transition])) {
        for (const Piece& part : brokenUp(piece)) {
            if (!lines.back().empty() && widthOf(lines.back()) + widthOf({part}) > widestOneLineLabel)
                lines.emplace_back();
            lines.back().push_back(part);
        }
    }
    TextBlock block;
    block.size.h = 2;
    for (const Line& line : lines) {
        const int right = setLine(block, line, QPointF(labelPadding, block.size.h));
        block.size = {std::max(block.size.w, right + labelPadding), block.size.h + lineHeight};
    }
    block.size.h += 3;
    return block;
}

} // namespace stateyard

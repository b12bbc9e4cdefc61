#include "editor/document/text_layout.h"

#include "core/assist/transition_priority.h"
#include "core/edit/label_syntax.h"
#include "core/edit/state_geometry.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QtMath>

namespace stateyard::document {
namespace {

constexpr int lineHeight = 17;
constexpr int labelPadding = 8;
constexpr int wordGap = 5;
constexpr int priorityBadge = 15;
constexpr int foldButtonRoom = 22;
constexpr int widestLine = 300;
constexpr int widestOneLineLabel = 110;
constexpr int widestUnbrokenCode = 220;
constexpr qsizetype maxCodeLines = 4;

struct TextPiece {
    TextRole role;
    QString text;
};
using Line = std::vector<TextPiece>;

QString onOneLine(std::string_view code) {
    static const QRegularExpression breakThatEndsNothing(R"((?<=[{;])\s*\n|\n(?=\s*\}))");
    QString text = toQt(edit::withForeignCodeShortened(code)).trimmed();
    return text.replace(breakThatEndsNothing, " ").replace('\n', "; ").simplified();
}

// Code that is never run stands out from the rest.
TextPiece markedIfForeign(const TextPiece& piece) {
    return {piece.text.contains(toQt(edit::foreignCodeMark)) || piece.text.contains(u'›') ? TextRole::Foreign
                                                                                          : piece.role,
            piece.text};
}

Line piecesOf(const Machine& machine, const StateNames& names, TransitionHandle handle) {
    const Transition& transition = machine[handle];
    Line line;
    if (const QString trigger = onOneLine(edit::triggerText(names, transition)); !trigger.isEmpty())
        line.push_back({TextRole::Trigger, trigger});
    if (transition.isWeighted())
        line.push_back({TextRole::Weight, onOneLine(edit::shareText(machine, handle))});
    if (!transition.guard.empty())
        line.push_back({TextRole::Guard, "[" + onOneLine(transition.guard) + "]"});
    if (line.empty())
        line.push_back({TextRole::Keyword, toQt(edit::wordForEventless(machine[transition.source]))});
    if (!transition.action.empty())
        line.push_back({TextRole::Action, "/ " + onOneLine(transition.action)});
    if (const auto competitors = assist::competingTransitions(machine, handle); competitors.size() > 1)
        line.insert(line.begin(), {TextRole::Priority,
                                   QString::number(std::ranges::find(competitors, handle) - competitors.begin() + 1)});
    return line;
}

// Sets lines one below another.
class TextBlockBuilder {
public:
    TextBlockBuilder(const CanvasFonts& fonts, int inset, int top) : fonts_(fonts), inset_(inset) {
        block_.size.h = top;
    }

    double widthOf(const Line& line) const {
        double width = -wordGap;
        for (const TextPiece& piece : line)
            width += std::max(fonts_.widthOf(piece.role, piece.text),
                              piece.role == TextRole::Priority ? priorityBadge : 0.0) +
                     wordGap;
        return width;
    }

    // Cuts what is too long. Gives the right end.
    int addLine(const Line& line, int indent = 0, int height = lineHeight) {
        QPointF at(inset_ + indent, block_.size.h);
        for (const TextPiece& given : line) {
            TextPiece piece =
                given.role == TextRole::Guard || given.role == TextRole::Action ? markedIfForeign(given) : given;
            if (widthOf({piece}) > widestLine)
                piece.text = QFontMetricsF(fonts_.font(piece.role)).elidedText(piece.text, Qt::ElideRight, widestLine);
            block_.runs.push_back({piece.role, piece.text, {at, QSizeF(widthOf({piece}), height)}});
            at.rx() = block_.runs.back().area.right() + wordGap;
        }
        const int right = qCeil(at.x()) - wordGap;
        block_.size = {std::max(block_.size.w, right + inset_), block_.size.h + height};
        block_.inkWidth = std::max(block_.inkWidth, right + inset_);
        return right;
    }

    // Starts a new line wherever one would grow wide.
    void addWrapped(const Line& pieces) {
        Line line;
        for (const TextPiece& piece : pieces) {
            for (const TextPiece& part : splitLongPiece(piece)) {
                const bool isBadgeAlone = line.size() == 1 && line[0].role == TextRole::Priority;
                if (!line.empty() && !isBadgeAlone && widthOf(line) + widthOf({part}) > widestOneLineLabel)
                    addLine(std::exchange(line, {}));
                line.push_back(part);
            }
        }
        addLine(line);
    }

    void addTitle(const State& state, bool isMachine) {
        const int indent = isMachine || state.kind != StateKind::Plain ? kindIconSide + 7 : 0;
        addLine({{isMachine ? TextRole::MachineName : TextRole::StateName, toQt(state.name).replace('\n', ' ')}},
                indent, titleHeight);
        block_.size.h -= 3;
        block_.size.w += isMachine || state.children.empty() ? 0 : foldButtonRoom;
    }

    void addNote(const std::string& note, int width) {
        if (note.empty())
            return;
        block_.size.w = std::max(block_.size.w, 120);
        const QRectF room(inset_, block_.size.h, std::max(width, block_.size.w) - 2 * inset_, 1e5);
        const QRectF taken =
            QFontMetricsF(fonts_.font(TextRole::Note)).boundingRect(room, Qt::TextWordWrap, toQt(note));
        block_.runs.push_back({TextRole::Note, toQt(note), {room.topLeft(), QSizeF(room.width(), taken.height())}});
        block_.inkWidth = std::max(block_.inkWidth, qCeil(taken.width()) + 2 * inset_);
        block_.size.h += qCeil(taken.height()) + 3;
    }

    void addCode(const QString& keyword, const std::string& code) {
        if (code.empty())
            return;
        const QStringList lines = toQt(edit::withForeignCodeShortened(code)).trimmed().split('\n', Qt::SkipEmptyParts);
        const TextPiece lead{TextRole::Keyword, keyword};
        for (qsizetype line = 0; line < std::min(lines.size(), maxCodeLines); ++line) {
            const bool cut = line + 1 == maxCodeLines && lines.size() > maxCodeLines;
            const TextPiece text{TextRole::Action, cut ? lines[line] + " …" : lines[line]};
            addLine(line == 0 ? Line{lead, text} : Line{text}, line == 0 ? 0 : qCeil(widthOf({lead})) + wordGap);
        }
    }

    void addRow(TransitionHandle transition, const Line& line) {
        const int top = block_.size.h;
        block_.rows.emplace_back(transition, Box::between({inset_ - 4, top}, {addLine(line) + 4, top + lineHeight}));
    }

    bool hasOneRun() const { return block_.runs.size() == 1; }

    TextBlock finish(int below) {
        block_.size.h += below;
        return std::move(block_);
    }

private:
    // Long code is broken before && and || and after a semicolon, and a list of events after a comma.
    Line splitLongPiece(const TextPiece& piece) const {
        static const QRegularExpression joint(R"( (?=&&|\|\|)|(?<=;) )");
        static const QRegularExpression comma("(?<=,) ");
        const bool isList = piece.role == TextRole::Trigger;
        const int widest = isList ? widestOneLineLabel : widestUnbrokenCode;
        if (widthOf({piece}) <= widest)
            return {piece};
        Line parts;
        for (const QString& part : piece.text.split(isList ? comma : joint)) {
            const TextPiece joined{piece.role, parts.empty() ? part : parts.back().text + ' ' + part};
            if (!parts.empty() && (widthOf({joined}) <= widest || std::ssize(parts) == maxCodeLines))
                parts.back() = joined;
            else
                parts.push_back({piece.role, part});
        }
        return parts;
    }

    const CanvasFonts& fonts_;
    int inset_;
    TextBlock block_;
};

} // namespace

CanvasFonts::CanvasFonts() {
    QFont italic = style::textFont(12);
    italic.setItalic(true);
    fonts_ = {style::textFont(17, QFont::Bold),
              style::textFont(14, QFont::DemiBold),
              style::textFont(12),
              style::textFont(11),
              italic,
              style::textFont(10, QFont::Bold),
              style::textFont(12, QFont::DemiBold),
              style::textFont(12, QFont::DemiBold),
              style::textFont(12),
              style::textFont(12),
              style::textFont(12, QFont::DemiBold),
              italic};
}

double CanvasFonts::widthOf(TextRole role, const QString& text) const {
    const std::pair key(static_cast<int>(role), text);
    const auto known = widths_.constFind(key);
    return known != widths_.constEnd() ? *known
                                       : *widths_.insert(key, QFontMetricsF(font(role)).horizontalAdvance(text));
}

TextLayout::TextLayout(const Machine& machine, StateHandle top) : machine_(machine), top_(top), names_(machine) {}

void TextLayout::invalidate(const edit::Edit& edit) {
    if (edit.changesLookups()) {
        names_.emplace(machine_);
        headings_.clear();
        labels_.clear();
        return;
    }
    // A transition's text depends on its source, and on the others there.
    const auto forgetState = [this](StateHandle state) {
        headings_.erase(state);
        for (const TransitionHandle transition : machine_[state].transitions)
            labels_.erase(transition);
    };
    for (const auto& [state, change] : edit.states)
        forgetState(state);
    // A share can depend on a constant.
    for (const TransitionHandle transition :
         edit.declarations ? machine_.allTransitions() : std::vector<TransitionHandle>()) {
        if (machine_[transition].isWeighted())
            forgetState(machine_[transition].source);
    }
    for (const auto& [transition, change] : edit.transitions) {
        if (machine_.transitions.has(transition))
            forgetState(machine_[transition].source);
    }
}

const TextBlock& TextLayout::headingBlock(StateHandle handle, int width) const {
    const State& state = machine_[handle];
    const auto isRow = [this](TransitionHandle own) { return resolvedStates(machine_[own].targets).empty(); };
    width = state.note.empty() && std::ranges::none_of(state.transitions, isRow) ? 0 : width;
    if (const auto known = headings_.find(handle); known != headings_.end() && known->second.first == width)
        return known->second.second;
    TextBlockBuilder builder(fonts_, textInset, 0);
    builder.addTitle(state, handle == rootState);
    builder.addNote(state.note, width);
    builder.addCode("entry /", state.entry);
    builder.addCode("initial /", state.initialAction);
    builder.addCode("update /", state.update);
    builder.addCode("exit /", state.exit);
    builder.addCode("holds", edit::foreignPartsText(state));
    bool hasArrows = false;
    for (const TransitionHandle own : state.transitions) {
        const Transition& transition = machine_[own];
        if (!isRow(own)) {
            hasArrows = true;
            continue;
        }
        Line line = piecesOf(machine_, names(), own);
        if (!transition.targets.empty())
            line.push_back(
                {TextRole::Broken, "→ " + toQt(edit::referencesText(names(), transition.targets, handle)) + "?"});
        builder.addRow(own, line);
    }
    if (handle == rootState && hasArrows)
        builder.addLine({{TextRole::Keyword, "Arrows from here apply in any state."}});
    TextBlock block = builder.finish(builder.hasOneRun() ? 3 : 8);
    for (auto& [transition, row] : block.rows)
        row.w = std::min(row.w, width - 2 * row.x);
    return (headings_[handle] = {width, std::move(block)}).second;
}

TextBlock TextLayout::collapsedBlock(StateHandle handle) const {
    TextBlockBuilder builder(fonts_, textInset, 0);
    builder.addTitle(machine_[handle], false);
    const std::size_t count = machine_[handle].children.size();
    builder.addLine({{TextRole::Keyword, toQt(counted(count, "state") + " inside")}});
    TextBlock block = builder.finish(0);
    block.size = {std::max(140, 2 * edit::snappedUp((block.size.w + 1) / 2)), 60};
    return block;
}

const TextBlock& TextLayout::labelBlock(TransitionHandle handle) const {
    if (const auto known = labels_.find(handle); known != labels_.end())
        return known->second;
    const Transition& transition = machine_[handle];
    TextBlockBuilder builder(fonts_, labelPadding, 2);
    builder.addWrapped(piecesOf(machine_, names(), handle));
    const auto isOutside = [this](StateHandle state) { return state != top_ && !machine_.isInside(state, top_); };
    if (isOutside(transition.source))
        builder.addLine(
            {{TextRole::Keyword,
              transition.source == rootState ? "from any state" : "from " + toQt(machine_[transition.source].name)}});
    else if (std::ranges::any_of(resolvedStates(transition.targets), isOutside))
        builder.addLine(
            {{TextRole::Keyword, "to " + toQt(edit::referencesText(names(), transition.targets, transition.source))}});
    if (!transition.note.empty())
        builder.addLine(
            {{TextRole::ImportNote, QFontMetricsF(fonts_.font(TextRole::ImportNote))
                                        .elidedText(toQt(transition.note).simplified(), Qt::ElideRight, 160)}});
    return labels_[handle] = builder.finish(3);
}

} // namespace stateyard::document

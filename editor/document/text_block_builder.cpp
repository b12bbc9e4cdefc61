#include "editor/document/text_block_builder.h"

#include "core/edit/label_syntax.h"
#include "editor/base/qt_conversions.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QtMath>

namespace stateyard::document {
namespace {

constexpr int wordGap = 5;
constexpr int priorityBadge = 16;
constexpr int foldButtonRoom = 22;
constexpr int widestLine = 300;
constexpr int widestOneLineLabel = 110;
constexpr int widestUnbrokenCode = 220;
constexpr qsizetype maxCodeLines = 4;
constexpr int portHeight = 20;
constexpr int widestCaption = 160;
constexpr int captionHeight = 19;

// Code that is never run stands out from the rest.
TextPiece markedIfForeign(const TextPiece& piece) {
    return {piece.text.contains(toQt(edit::foreignCodeMark)) || piece.text.contains(u'›') ? TextRole::Foreign
                                                                                          : piece.role,
            piece.text};
}

} // namespace

TextBlockBuilder::TextBlockBuilder(const CanvasFonts& fonts, int inset, int top) : fonts_(fonts), inset_(inset) {
    block_.size.h = top;
}

double TextBlockBuilder::widthOf(const Line& line) const {
    double width = -wordGap;
    for (const TextPiece& piece : line)
        width +=
            std::max(fonts_.widthOf(piece.role, piece.text), piece.role == TextRole::Priority ? priorityBadge : 0.0) +
            wordGap;
    return width;
}

int TextBlockBuilder::addLine(const Line& line, int indent, int height) {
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

void TextBlockBuilder::addWrapped(const Line& pieces) {
    const int height = pieces.back().role == TextRole::Caption ? captionHeight : lineHeight;
    Line line;
    for (const TextPiece& piece : pieces) {
        for (const TextPiece& part : splitLongPiece(piece)) {
            const bool isBadgeAlone = line.size() == 1 && line[0].role == TextRole::Priority;
            if (!line.empty() && !isBadgeAlone && widthOf(line) + widthOf({part}) > widestOneLineLabel)
                addLine(std::exchange(line, {}), 0, height);
            line.push_back(part);
        }
    }
    addLine(line, 0, height);
}

void TextBlockBuilder::addTitle(const State& state, bool isMachine) {
    const int indent = isMachine || state.use || state.kind != StateKind::Plain ? kindIconSide + 7 : 0;
    addLine({{isMachine ? TextRole::MachineName : TextRole::StateName, toQt(state.name).replace('\n', ' ')}}, indent,
            titleHeight);
    block_.size.h -= 3;
    block_.size.w += isMachine || (state.children.empty() && !state.use) ? 0 : foldButtonRoom;
}

void TextBlockBuilder::addNote(const std::string& note, int width) {
    if (note.empty())
        return;
    block_.size.w = std::max(block_.size.w, 120);
    const QRectF room(inset_, block_.size.h, std::max(width, block_.size.w) - 2 * inset_, 1e5);
    const QRectF taken = QFontMetricsF(fonts_.font(TextRole::Note)).boundingRect(room, Qt::TextWordWrap, toQt(note));
    block_.runs.push_back({TextRole::Note, toQt(note), {room.topLeft(), QSizeF(room.width(), taken.height())}});
    block_.inkWidth = std::max(block_.inkWidth, qCeil(taken.width()) + 2 * inset_);
    block_.size.h += qCeil(taken.height()) + 3;
}

void TextBlockBuilder::addCode(const QString& keyword, const std::string& code) {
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

void TextBlockBuilder::addRow(TransitionHandle transition, const Line& line) {
    const int top = block_.size.h;
    block_.rows.emplace_back(transition, Box::between({inset_ - 4, top}, {addLine(line) + 4, top + lineHeight}));
}

TextBlock TextBlockBuilder::finish(int below) {
    block_.size.h += below;
    return std::move(block_);
}

// Long code is broken before && and || and after a semicolon, a list of events after a comma, and a caption anywhere
// between words.
Line TextBlockBuilder::splitLongPiece(const TextPiece& piece) const {
    static const QRegularExpression joint(R"( (?=&&|\|\|)|(?<=;) )");
    static const QRegularExpression comma("(?<=,) ");
    static const QRegularExpression space(" ");
    const bool isCaption = piece.role == TextRole::Caption;
    const bool isList = piece.role == TextRole::Trigger;
    const int widest = isCaption ? widestCaption : isList ? widestOneLineLabel : widestUnbrokenCode;
    if (widthOf({piece}) <= widest)
        return {piece};
    Line parts;
    for (const QString& part : piece.text.split(isCaption ? space : isList ? comma : joint)) {
        const TextPiece joined{piece.role, parts.empty() ? part : parts.back().text + ' ' + part};
        if (!parts.empty() && (widthOf({joined}) <= widest || std::ssize(parts) == maxCodeLines))
            parts.back() = joined;
        else
            parts.push_back({piece.role, part});
    }
    return parts;
}

void TextBlockBuilder::widenTo(int width) {
    block_.size.w = std::max(block_.size.w, width);
    block_.inkWidth = std::max(block_.inkWidth, width);
}

void TextBlockBuilder::addPorts(const std::string& object, const compose::EventInterface& events, int width) {
    const auto widthAt = [this](const std::vector<std::string>& names, std::size_t row) {
        return row < names.size() ? qCeil(fonts_.widthOf(TextRole::Trigger, toQt(names[row]))) : 0;
    };
    const std::size_t rows = std::max(events.inputs.size(), events.outputs.size());
    for (std::size_t row = 0; row < rows; ++row)
        widenTo(widthAt(events.inputs, row) + widthAt(events.outputs, row) + 3 * inset_);
    width = std::max(width, block_.size.w);
    block_.size.h += rows > 0 ? 3 : 0;
    for (std::size_t row = 0; row < rows; ++row, block_.size.h += portHeight) {
        for (const bool isOutput : {false, true}) {
            const std::vector<std::string>& names = isOutput ? events.outputs : events.inputs;
            if (row >= names.size())
                continue;
            const int left = isOutput ? width - inset_ - widthAt(names, row) : inset_;
            block_.runs.push_back(
                {TextRole::Trigger, toQt(names[row]), QRectF(left, block_.size.h, widthAt(names, row), portHeight)});
            block_.ports.push_back(
                {object + "." + names[row], isOutput, {isOutput ? width : 0, block_.size.h + portHeight / 2}});
        }
    }
}

void TextBlockBuilder::addUsedDiagram(Size size) {
    block_.usedDiagram = Box::at({inset_, block_.size.h + 6}, size);
    widenTo(size.w + 2 * inset_);
    block_.size.h += size.h + 12;
}

} // namespace stateyard::document

#include "editor/render/text_painter.h"

#include <QPaintEngine>
#include <QPainter>
#include <cmath>

namespace stateyard::render {
namespace {

using document::TextRole;

// Shaping swaps signs such as < and - for glyphs that a PDF cannot map back to text. Arabic and accents need it.
QFont fontFor(const QPainter& painter, QFont font, const QString& text) {
    const auto needsShaping = [](QChar letter) { return letter.isMark() || letter.direction() == QChar::DirAL; };
    if (painter.paintEngine()->type() == QPaintEngine::Pdf && std::ranges::none_of(text, needsShaping))
        font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

// These say what a thing is, so they are worth enlarging where the rest is left out.
bool isHeadline(TextRole role) {
    return role == TextRole::MachineName || role == TextRole::StateName || role == TextRole::Caption;
}

} // namespace

QColor TextPainter::colourOf(TextRole role) const {
    switch (role) {
    case TextRole::Note:
    case TextRole::ImportNote:
    case TextRole::Foreign:
    case TextRole::Keyword: return theme_.quietText;
    case TextRole::Priority: return theme_.field;
    case TextRole::Weight: return theme_.accent;
    case TextRole::Guard: return theme_.guard;
    case TextRole::Action: return theme_.action;
    case TextRole::Broken: return theme_.error;
    default: return theme_.text;
    }
}

double TextPainter::growthOf(TextRole role) const {
    const double growth = smallestTextPixels / (fonts_.font(role).pixelSize() * painter_.worldTransform().m11());
    return isForPicture_ || growth < 1.001 ? 1 : growth;
}

// The caller restores the painter.
void TextPainter::prepare(TextRole role, const QString& text, QPointF origin) {
    const double growth = growthOf(role);
    painter_.translate(origin);
    painter_.scale(growth, growth);
    painter_.setFont(fontFor(painter_, fonts_.font(role), text));
    painter_.setPen(colourOf(role));
}

void TextPainter::paintLine(TextRole role, const QString& text, const QRectF& area) {
    const double room = area.width() / growthOf(role);
    const QString shown = widthOf(role, text) <= room + 0.01
                              ? text
                              : QFontMetricsF(fonts_.font(role)).elidedText(text, Qt::ElideRight, room);
    const QTransform before = painter_.worldTransform();
    prepare(role, shown, {area.left(), area.center().y()});
    const std::pair key(static_cast<int>(role), shown);
    QStaticText* cached = cached_.object(key);
    if (cached == nullptr) {
        cached = new QStaticText(shown);
        cached->setTextFormat(Qt::PlainText);
        cached->prepare(painter_.worldTransform(), painter_.font());
        cached_.insert(key, cached);
    }
    painter_.drawStaticText(QPointF(0, -cached->size().height() / 2), *cached);
    painter_.setWorldTransform(before);
}

void TextPainter::paintParagraph(TextRole role, const QString& text, const QRectF& area) {
    constexpr double narrowestInLetters = 5;
    const QSizeF room = area.size() / growthOf(role);
    const QFontMetricsF metrics(fonts_.font(role));
    const double lines = std::floor((room.height() + 3) / std::ceil(metrics.lineSpacing()));
    if (lines < 1 || (growthOf(role) > 1 && room.width() < narrowestInLetters * fonts_.font(role).pixelSize()))
        return paintBars(role, area);
    const QTransform before = painter_.worldTransform();
    prepare(role, text, area.topLeft());
    const QRectF whole(0, 0, room.width(), lines * std::ceil(metrics.lineSpacing()));
    painter_.drawText(whole, Qt::TextWordWrap, text);
    if (metrics.boundingRect(whole, Qt::TextWordWrap, text).height() > whole.height() + 2)
        painter_.drawText(QPointF(whole.right() - 6, whole.bottom() + 1), "…");
    painter_.setWorldTransform(before);
}

void TextPainter::paintBars(TextRole role, const QRectF& area) {
    constexpr double spacing = 15;
    constexpr double thickness = 5;
    const QColor colour = style::withOpacity(colourOf(role), 0.22F);
    const int count = std::max(1, static_cast<int>((area.height() + 1) / spacing));
    for (int line = 0; line < count; ++line)
        painter_.fillRect(QRectF(area.left(), area.top() + (line + 0.5) * area.height() / count - thickness / 2,
                                 area.width(), thickness),
                          colour);
}

void TextPainter::paintPriority(const QString& number, const QRectF& area) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(theme_.arrow);
    painter_.drawRoundedRect(QRectF(area.left(), area.center().y() - 8, area.width(), 16), 8, 8);
    const double growth = growthOf(TextRole::Priority);
    const double width = widthOf(TextRole::Priority, number) * growth;
    if (growth < 1.5 && width <= area.width() + 1)
        paintLine(TextRole::Priority, number, {area.center().x() - width / 2, area.top(), width, area.height()});
}

// Enlarged, the pieces of a line push each other to the right. A line that no longer fits may use its margins.
void TextPainter::paintPieces(std::span<const document::TextRun> line, QPointF origin, const QRectF& box) {
    const double growth = growthOf(line.back().role);
    const double left = line.front().area.left() + origin.x();
    const double width = line.back().area.right() - line.front().area.left();
    const bool mayUseMargin = growth > 1 && line.front().area.left() <= document::textInset;
    const double start =
        mayUseMargin ? std::clamp(box.right() - 3 - width * growth, std::min(box.left() + 3, left), left) : left;
    for (const document::TextRun& run : line) {
        QRectF area = run.area.translated(origin);
        area.moveLeft(start + (area.left() - left) * growth);
        if (run.role == TextRole::Priority) {
            paintPriority(run.text, area);
            continue;
        }
        area.setRight(box.right() - 3);
        paintLine(run.role, run.text, area);
        if (run.area.width() * growth > area.width() + 1)
            return;
    }
}

// An input grows to the right and an output to the left, each over half of the gap between them.
void TextPainter::paintPortNames(std::span<const document::TextRun> line, QPointF origin, const QRectF& box) {
    const double middle = (line.front().area.right() + line.back().area.left()) / 2 + origin.x();
    for (const document::TextRun& run : line) {
        const QRectF area = run.area.translated(origin);
        const double width = area.width() * growthOf(run.role);
        const bool isInput = run.area.left() <= document::textInset;
        const double left = line.size() > 1 && !isInput ? middle + 2 : box.left() + 7;
        const double right = line.size() > 1 && isInput ? middle - 2 : box.right() - 7;
        const double start = std::max(left, isInput ? std::min(area.left(), right - width) : area.right() - width);
        paintLine(run.role, run.text, {start, area.top(), right - start, area.height()});
    }
}

void TextPainter::paintBlock(const document::TextBlock& block, QPointF origin, const QRectF& box) {
    for (auto first = block.runs.begin(); first != block.runs.end();) {
        const auto isBelow = [top = first->area.top()](const document::TextRun& run) { return run.area.top() != top; };
        const std::span line(first, std::find_if(first, block.runs.end(), isBelow));
        first += std::ssize(line);
        const document::TextRun& last = line.back();
        const QRectF area = last.area.translated(origin);
        const double growth = growthOf(last.role);
        const bool isParagraph = last.role == TextRole::Note && line.size() == 1;
        if (area.top() + 12 > box.bottom())
            continue;
        if (growth > largestTextGrowth &&
            (!isHeadline(last.role) || fonts_.font(last.role).pixelSize() * growth > area.height() + 1)) {
            for (const document::TextRun& run : line)
                paintBars(run.role, run.area.translated(origin).intersected(box));
        } else if (isParagraph && growth > 1) {
            paintParagraph(last.role, last.text, area.intersected(box).adjusted(0, 0, 0, 2));
        } else if (isParagraph) {
            painter_.setFont(fontFor(painter_, fonts_.font(last.role), last.text));
            painter_.setPen(colourOf(last.role));
            painter_.drawText(area.intersected(box), Qt::TextWordWrap, last.text);
        } else if (!block.ports.empty() && last.role == TextRole::Trigger &&
                   last.area.top() < block.ports.back().at.y && last.area.bottom() > block.ports.front().at.y) {
            paintPortNames(line, origin, box);
        } else {
            paintPieces(line, origin, box);
        }
    }
}

} // namespace stateyard::render

#include "editor/render/picture_exporter.h"

#include "core/edit/label_syntax.h"
#include "core/exchange/common/generated_mark.h"
#include "core/exchange/diagrams/diagrams.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/render/diagram_painter.h"
#include "editor/render/svg_cleanup.h"
#include "editor/style/icons.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace stateyard::render {
namespace {

constexpr int pictureMargin = 24;
constexpr Size legendEntry{100, 36};
constexpr int unitsPerInch = 96;
// Beyond these, browsers and viewers refuse a picture.
constexpr double longestPngSide = 16'384;
constexpr double maxPngPixels = 64e6;
constexpr double longestPdfSide = 200.0 * unitsPerInch;

} // namespace

PictureExporter::PictureExporter(const document::Document& document, PictureOptions options)
    : original_(document), options_(std::move(options)) {
    std::erase_if(options_.only, [&document](const Element& element) { return !document.boxOf(element); });
    if (options_.only.empty() && document.top() != rootState)
        whole_.emplace(document.machine());
    chooseElements();
    addTransitionsAmongStates();
    const route::Diagram& diagram = this->document().diagram();
    std::optional<Box> all;
    for (const Element& element : shown_) {
        if (!isOnDiagram(element)) {
            extend(all, *this->document().boxOf(element));
            continue;
        }
        const auto* state = std::get_if<StateHandle>(&element);
        const route::Route* route = state == nullptr ? diagram.route(std::get<TransitionHandle>(element)) : nullptr;
        if (state == nullptr && route == nullptr) {
            const QRect wire = this->document().wires().at(std::get<TransitionHandle>(element)).boundingRect().toRect();
            extend(all, Box{wire.x(), wire.y(), wire.width(), wire.height()});
            continue;
        }
        const Box box = state != nullptr ? diagram.frames()[*state].reach() : route->bounds;
        extend(all, box);
    }
    if (options_.changes)
        extend(all, Box{all->x, all->bottom(), 3 * legendEntry.w, legendEntry.h});
    area_ = all->grownBy(pictureMargin);
}

void PictureExporter::chooseElements() {
    const route::Diagram& diagram = document().diagram();
    const auto addWithInside = [&](StateHandle outer) {
        for (const StateHandle state : document().machine().subtree(outer)) {
            if (diagram.frames().find(state) != nullptr)
                shown_.insert(state);
            for (AnnotationRef one{state}; document().boxOf(one); ++one.position)
                shown_.insert(one);
        }
    };
    if (options_.only.empty())
        addWithInside(rootState);
    for (const Element& element : options_.only) {
        if (const auto* annotation = std::get_if<AnnotationRef>(&element)) {
            const edit::MovedParts parts =
                edit::partsToMove(document().machine(), document().textLayout(), {{}, {*annotation}});
            std::ranges::for_each(parts.states, addWithInside);
            shown_.insert(parts.annotations.begin(), parts.annotations.end());
            continue;
        }
        const auto* transition = std::get_if<TransitionHandle>(&element);
        const route::Route* route = transition != nullptr ? diagram.route(*transition) : nullptr;
        if (route == nullptr) {
            addWithInside(scopeOf(document().machine(), element));
            continue;
        }
        for (const route::RouteInputs::End& end : route->needs.ends) {
            shown_.insert(end.state);
            if (end.state != diagram.top())
                addWithInside(end.state);
        }
    }
}

void PictureExporter::addTransitionsAmongStates() {
    const auto isShown = [this](const route::RouteInputs::End& end) { return shown_.contains(end.state); };
    for (const TransitionHandle transition : document().machine().allTransitions()) {
        const route::Route* route = document().diagram().route(transition);
        if (route != nullptr && std::ranges::all_of(route->needs.ends, isShown))
            shown_.insert(transition);
        else if (route != nullptr && std::ranges::any_of(route->needs.ends, isShown))
            ++arrowsLeftOut_;
    }
    for (const auto& [wire, path] : document().wires()) {
        const auto [from, to] = *document().textLayout().objectsOf(document().machine()[wire]);
        const route::StateFrames& frames = document().diagram().frames();
        if (shown_.contains(frames.shownAs(from)) && shown_.contains(frames.shownAs(to)))
            shown_.insert(wire);
    }
}

// By the ellipsis that the text layout leaves, unless it may be the author's own.
bool PictureExporter::isCutShort(const Element& element) const {
    if (!isOnDiagram(element))
        return false;
    const Machine& machine = document().machine();
    const auto hasEllipsis = [](const document::TextBlock& block, const std::string& written) {
        return !toQt(written).contains(u'…') && std::ranges::any_of(block.runs, [](const document::TextRun& run) {
            return run.role != document::TextRole::Note && run.text.contains(u'…');
        });
    };
    if (const auto* handle = std::get_if<TransitionHandle>(&element))
        return !machine[*handle].isWire() &&
               hasEllipsis(document().textLayout().labelBlock(*handle),
                           edit::labelText(document().names(), machine[*handle], {}) + machine[*handle].note);
    const StateHandle handle = std::get<StateHandle>(element);
    const State& state = machine[handle];
    const Box box = document().diagram().frames()[handle].box;
    const document::TextBlock& heading = document().textLayout().headingBlock(handle, box.w);
    return !state.hidesChildren() &&
           (heading.inkWidth > box.w + document::textInset || heading.size.h > box.h + document::textInset ||
            hasEllipsis(heading, state.name + state.entry + state.initialAction + state.update + state.exit));
}

std::vector<std::string> PictureExporter::losses(exchange::Format format) const {
    std::vector<std::string> losses = exchange::diagrams::whatNoDiagramShows(document().machine());
    const std::size_t collapsed = std::ranges::count_if(shown_, [this](const Element& element) {
        const auto* state = std::get_if<StateHandle>(&element);
        return state != nullptr && document().diagram().frames()[*state].isCollapsed;
    });
    if (const std::size_t captions = std::ranges::count_if(shown_, [this](const Element& element) {
            return isOnDiagram(element) && !document().textLayout().hiddenCodeBlock(element).runs.empty();
        }))
        losses.push_back("the code behind " + counted(captions, "caption") + " is left out");
    if (collapsed > 0)
        losses.push_back("the inside of " + counted(collapsed, "collapsed state") + " is left out");
    if (arrowsLeftOut_ > 0)
        losses.push_back(counted(arrowsLeftOut_, "arrow") + " to or from the rest of the machine " +
                         (arrowsLeftOut_ == 1 ? "is" : "are") + " left out");
    if (const std::size_t cut = std::ranges::count_if(shown_, [this](const Element& one) { return isCutShort(one); }))
        losses.push_back("long text is cut short, as on the canvas, in " + counted(cut, "place"));
    if (format == exchange::Format::Png && pixelScale() < options_.scale)
        losses.push_back(QString("the picture is scaled by %1, not %2, to stay within 16,384 pixels a side and 64 "
                                 "million in all; SVG and PDF keep every detail")
                             .arg(pixelScale(), 0, 'g', 2)
                             .arg(options_.scale)
                             .toStdString());
    return losses;
}

double PictureExporter::pixelScale() const {
    return std::min(
        {options_.scale, longestPngSide / std::max(area_.w, area_.h), std::sqrt(maxPngPixels / area_.w / area_.h)});
}

std::optional<Box> PictureExporter::boxOf(StateHandle state) const {
    if (!shown_.contains(state))
        return std::nullopt;
    const Box box = document().diagram().frames()[state].box;
    return Box{box.x - area_.x, box.y - area_.y, box.w, box.h};
}

QSize PictureExporter::sizeInPixels() const {
    return QSize(static_cast<int>(area_.w * pixelScale()), static_cast<int>(area_.h * pixelScale())).expandedTo({1, 1});
}

void PictureExporter::paint(QPaintDevice& device, double scale) const {
    const style::Theme& theme = style::Theme::of(options_.dark);
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-toQt(area_.corner()));
    painter.fillRect(toQt(area_.grownBy(1)), options_.dark ? theme.canvas : theme.field);
    DiagramPainter diagram(document());
    if (options_.changes) {
        diagram.markChanges(*options_.changes);
        paintLegend(painter, theme);
    }
    diagram.print(painter, area_, theme, shown_);
}

void PictureExporter::paintLegend(QPainter& painter, const style::Theme& theme) const {
    using enum compare::ChangeKind;
    QRectF icon(area_.x + pictureMargin, area_.bottom() - pictureMargin - 18, 18, 18);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(style::textFont(13));
    for (const auto& [kind, word] : {std::pair(Added, "Added"), {Removed, "Removed"}, {Changed, "Changed"}}) {
        style::paintIcon(painter, iconNameOf(kind), icon, theme.*colourOf(kind));
        painter.setPen(theme.text);
        painter.drawText(icon.bottomRight() + QPointF(5, -4), word);
        icon.translate(legendEntry.w, 0);
    }
}

QImage PictureExporter::image() const {
    QImage image(sizeInPixels(), QImage::Format_RGB32);
    if (image.isNull())
        return image;
    paint(image, pixelScale());
    // So that a word processor shows it at the size that it has on the canvas.
    const int dotsPerMetre = qRound(pixelScale() * unitsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.setText("Software", toQt(exchange::generatedMark));
    return image;
}

QByteArray PictureExporter::svg() const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(unitsPerInch);
    generator.setSize({area_.w, area_.h});
    generator.setViewBox(QRect(0, 0, area_.w, area_.h));
    paint(generator, 1);
    return cleanUpSvg(buffer.data(), toQt(document().machine().name()), generator.size());
}

QByteArray PictureExporter::pdf() const {
    const double scale = std::min(1.0, longestPdfSide / std::max(area_.w, area_.h));
    QBuffer buffer;
    std::ignore = buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(toQt(document().machine().name()));
    writer.setCreator("Stateyard");
    writer.setResolution(unitsPerInch);
    writer.setPageSize(
        QPageSize(QSizeF(area_.w, area_.h) * scale / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paint(writer, scale);
    return buffer.data();
}

Expected<format::Exported, std::string> PictureExporter::exportAs(exchange::Format format) const {
    if (format != exchange::Format::Png)
        return format::Exported{(format == exchange::Format::Svg ? svg() : pdf()).toStdString(), losses(format)};
    QBuffer buffer;
    if (const QImage painted = image(); painted.isNull() || !painted.save(&buffer, "PNG"))
        return std::string("there is not enough memory for a picture of this size; use a smaller scale");
    return format::Exported{buffer.data().toStdString(), losses(format)};
}

} // namespace stateyard::render

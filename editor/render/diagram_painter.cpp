#include "editor/render/diagram_painter.h"

#include "core/support/containers.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/used_diagram.h"

#include <QPainter>

namespace stateyard::render {
namespace {

// On the screen. Anything smaller is left out.
constexpr double smallestState = 5;
constexpr double shortestFarArrow = 56;
// Shadows, halos, badges and the mark of an initial state.
constexpr int overhang = 40;
// From here on the code shows below its caption, and hangs over much further.
constexpr double zoomForHiddenCode = 1.5;
constexpr int overhangOfHiddenCode = 260;

} // namespace

struct DiagramPainter::Pass {
    struct Style {
        QPainter& painter;
        const style::Theme& theme;
        Detail detail;
    };

    const Machine& machine;
    const document::TextLayout& text;
    const route::Diagram& diagram;
    const document::WirePaths& wires;
    Style style;
    ShapePainter shapes;
    Box area;
    double zoom;
    const std::set<Element>* printed = nullptr; // null on the screen
    std::optional<StateHandle> use{};           // if it is the diagram inside that
    std::vector<StateAppearance> unnamed{};
    // Objects are drawn last, so that no wire runs over their text.
    std::optional<std::vector<std::pair<StateHandle, int>>> objects{};
    // Drawn over the arrows.
    std::vector<AnnotationRef> notes{};
    std::vector<std::pair<Element, Point>> captions{};

    bool showsHiddenCode() const { return style.detail == Detail::ByZoom && zoom >= zoomForHiddenCode; }
    bool includes(const Element& element) const { return printed == nullptr || use || printed->contains(element); }
};

DiagramPainter::DiagramPainter(const document::Document& document) : document_(document) {
    connect(&document, &document::Document::checked, this, &DiagramPainter::updateProblems);
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (!edit.changesMeaning() && !document_.isPreviewing())
            updateProblems();
    });
    updateProblems();
}

// A problem that is not shown marks the collapsed state that hides it.
void DiagramPainter::updateProblems() {
    problems_.clear();
    const Machine& machine = document_.machine();
    // An empty machine is no mistake; it is where everyone starts.
    if (machine[rootState].children.empty())
        return;
    for (const Problem& problem : document_.problems()) {
        const Element& element = problem.place.element;
        const StateHandle standIn = document_.diagram().frames().shownAs(scopeOf(machine, element));
        if (document_.boxOf(element))
            problems_.emplace(element, problem.severity);
        else if (standIn != document_.top())
            problems_.emplace(standIn, problem.severity);
    }
}

bool DiagramPainter::mark(Layer layer, std::set<Element> elements) {
    std::set<Element>& marked = layers_[indexOf(layer)];
    return std::exchange(marked, std::move(elements)) != marked;
}

Highlights DiagramPainter::marksOf(const Element& element) const {
    if (changes_)
        return {.selected = document_.isSelected(element), .change = valueAt(*changes_, element)};
    const auto has = [&](Layer layer) { return layers_[indexOf(layer)].contains(element); };
    const auto problem = problems_.find(element);
    return {document_.isSelected(element),
            has(Layer::Active),
            problem == problems_.end() ? std::nullopt : std::optional(problem->second),
            has(Layer::Ready),
            has(Layer::Breakpoint),
            has(Layer::Covered) || has(Layer::Missed) ? std::optional(has(Layer::Covered)) : std::nullopt};
}

void DiagramPainter::paint(QPainter& painter, const Box& area, Detail detail) const {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    Pass pass{document_.machine(),
              document_.textLayout(),
              document_.diagram(),
              document_.wires(),
              {painter, style::Theme::current(), detail},
              {painter, style::Theme::current(), document_.textLayout().fonts(), cached_, detail},
              area.grownBy(painter.worldTransform().m11() < zoomForHiddenCode ? overhang : overhangOfHiddenCode),
              painter.worldTransform().m11()};
    paintAll(pass, document_.machine().depth(document_.top()));
    std::vector<QRectF> outerNames;
    for (std::size_t position = 0; detail == Detail::ByZoom && position < pass.unnamed.size(); ++position) {
        outerNames.resize(pass.unnamed[position].depth);
        outerNames.push_back(pass.shapes.paintLargeName(pass.unnamed[position], outerNames));
    }
    painter.restore();
}

void DiagramPainter::print(QPainter& painter, const Box& area, const style::Theme& theme,
                           const std::set<Element>& elements) const {
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    Pass pass{document_.machine(),
              document_.textLayout(),
              document_.diagram(),
              document_.wires(),
              {painter, theme, Detail::Everything},
              {painter, theme, document_.textLayout().fonts(), cached_, Detail::Everything},
              area,
              1,
              &elements};
    paintAll(pass, document_.machine().depth(document_.top()));
}

void DiagramPainter::paintAll(Pass& pass, int depth) const {
    if (!pass.wires.empty())
        pass.objects.emplace();
    paintState(pass, pass.diagram.top(), depth);
    if (const auto objects = std::exchange(pass.objects, std::nullopt)) {
        paintWires(pass);
        for (const auto& [object, ownDepth] : *objects)
            paintState(pass, object, ownDepth);
    }
    if (pass.shapes.showsText())
        paintTransitions(pass);
    else
        paintDistantTransitions(pass);
    for (const AnnotationRef note : pass.notes)
        paintAnnotation(pass, note);
    if (!pass.showsHiddenCode())
        return;
    for (const auto& [element, below] : pass.captions)
        pass.shapes.paintHiddenCode(pass.text.hiddenCodeBlock(element), toQt(below));
}

void DiagramPainter::paintAnnotation(Pass& pass, AnnotationRef annotation) const {
    if (const Box box = edit::canvasBox(pass.machine, annotation); box.overlaps(pass.area) && pass.includes(annotation))
        pass.shapes.paintAnnotation(annotation.in(pass.machine), box, marksIn(pass, annotation));
}

void DiagramPainter::paintWires(Pass& pass) const {
    for (const auto& [wire, path] : pass.wires) {
        if (pass.includes(wire) && path.controlPointRect().adjusted(0, -1, 0, 1).intersects(toQt(pass.area)))
            pass.shapes.paintWire(path, marksIn(pass, wire));
    }
}

void DiagramPainter::paintUsedDiagram(const Pass& pass, StateHandle use, const Box& room) const {
    const document::UsedDiagram& used = *pass.text.diagramUsedBy(use);
    const auto [painter, theme, detail] = pass.style;
    painter.save();
    painter.setClipRect(toQt(room), Qt::IntersectClip);
    painter.setTransform(used.placedIn(room), true);
    Pass inner{used.machine, used.text,
               used.diagram, used.wires,
               pass.style,   {painter, theme, used.text.fonts(), cached_, detail},
               used.bounds,  painter.worldTransform().m11(),
               pass.printed, use};
    paintAll(inner, 0);
    painter.restore();
}

Highlights DiagramPainter::marksIn(const Pass& pass, const Element& element) const {
    if (pass.printed != nullptr)
        return {.change = changes_ && !pass.use ? valueAt(*changes_, element) : std::nullopt};
    return pass.use ? Highlights{.active = activeInside_.contains({*pass.use, element})} : marksOf(element);
}

void DiagramPainter::paintState(Pass& pass, StateHandle handle, int depth) const {
    const Machine& machine = pass.machine;
    const route::StateFrame& frame = pass.diagram.frames()[handle];
    if (pass.objects && machine[handle].isObject()) {
        pass.objects->emplace_back(handle, depth);
        return;
    }
    bool inView = pass.printed != nullptr
                      ? pass.includes(handle)
                      : frame.box.overlaps(pass.area) && frame.box.w * pass.zoom >= (depth > 1 ? smallestState : 0);
    if (!inView && handle != rootState && (pass.printed == nullptr || frame.isCollapsed))
        return;
    const State& state = machine[handle];
    const StateAppearance look{
        state,
        frame,
        depth,
        handle != rootState && machine[state.parent].kind == StateKind::Parallel && !state.isHistory() && !state.use,
        handle != pass.diagram.top() && (!state.children.empty() || state.use) && pass.printed == nullptr && !pass.use,
        pass.printed == nullptr && !pass.use ? valueAt(heat_, handle) : std::nullopt};
    const QTransform usual = pass.style.painter.worldTransform();
    // Where it has arrows or rows, they must stay where they are.
    const bool isPlainCard = handle == rootState && !state.note.empty() && state.transitions.empty() && !pass.use;
    if (isPlainCard && pass.printed == nullptr) {
        pass.shapes.enlargeCard(frame.box);
        inView = true;
    }
    if (inView)
        pass.shapes.paintState(look, marksIn(pass, handle));
    if (inView && !pass.shapes.showsText()) {
        pass.unnamed.push_back(look);
    } else if (frame.isCollapsed) {
        pass.shapes.paintHeading(look, pass.text.collapsedBlock(handle), marksIn(pass, handle));
        return;
    } else if (inView) {
        paintHeading(pass, handle, look);
    }
    if (isPlainCard)
        pass.style.painter.setWorldTransform(usual);
    if (!frame.isCollapsed)
        paintInside(pass, handle, depth);
}

void DiagramPainter::paintInside(Pass& pass, StateHandle handle, int depth) const {
    const State& state = pass.machine[handle];
    for (std::size_t position = 0; position < state.annotations.size(); ++position) {
        if (state.annotations[position].isFrame())
            paintAnnotation(pass, {handle, position});
        else
            pass.notes.push_back({handle, position});
    }
    for (const StateHandle child : state.children)
        paintState(pass, child, depth + 1);
}

void DiagramPainter::paintHeading(Pass& pass, StateHandle handle, const StateAppearance& look) const {
    const Point corner = look.frame.box.corner();
    const document::TextBlock& text = pass.text.headingBlock(handle, look.frame.box.w);
    for (const auto& [transition, row] : text.rows) {
        if (marksIn(pass, transition) != Highlights{})
            pass.shapes.paintRow(row.movedBy(corner), look.frame.box, marksIn(pass, transition));
        if (!pass.machine[transition].caption.empty())
            pass.captions.emplace_back(transition, corner + Point{row.right() + 50, row.y});
    }
    if (!look.state.caption.empty())
        pass.captions.emplace_back(handle, Point{look.frame.heading.centre().x, look.frame.heading.bottom() - 6});
    pass.shapes.paintHeading(look, text, marksIn(pass, handle));
    if (text.usedDiagram) {
        pass.shapes.paintUsedDiagramBackground(text.usedDiagram->movedBy(corner));
        paintUsedDiagram(pass, handle, text.usedDiagram->movedBy(corner));
    }
}

void DiagramPainter::paintTransitions(Pass& pass) const {
    const route::Diagram& diagram = pass.diagram;
    std::vector<TransitionHandle> near = diagram.routesNear(pass.area);
    std::erase_if(near, [&pass](TransitionHandle handle) { return !pass.includes(handle); });
    std::ranges::stable_partition(near, [&](TransitionHandle handle) { return marksIn(pass, handle) == Highlights{}; });
    for (const TransitionHandle handle : near) {
        for (const Polyline& path : diagram.route(handle)->paths) {
            if (passesThrough(path, pass.area))
                pass.shapes.paintArrow(path, marksIn(pass, handle));
        }
    }
    for (const TransitionHandle handle : near) {
        const Box& label = diagram.route(handle)->label;
        if (!label.overlaps(pass.area))
            continue;
        if (pass.showsHiddenCode() && !trimmed(pass.machine[handle].caption).empty())
            pass.shapes.paintCloseLabel(*diagram.route(handle), pass.text.captionWithCodeBlock(handle),
                                        marksIn(pass, handle));
        else
            pass.shapes.paintLabel(*diagram.route(handle), pass.text.labelBlock(handle), marksIn(pass, handle));
    }
}

void DiagramPainter::paintDistantTransitions(Pass& pass) const {
    const route::Diagram& diagram = pass.diagram;
    QList<QLine> segments;
    std::vector<std::pair<const Polyline*, Highlights>> marked;
    for (const TransitionHandle handle : diagram.routesNear(pass.area)) {
        const route::Route& route = *diagram.route(handle);
        const int end = std::min(route.needs.ends[0].box.w, route.needs.ends[1].box.w);
        // Between states too small to be drawn, only the long arrows say something about the whole.
        const double least = end * pass.zoom < smallestState ? shortestFarArrow : 0;
        if (std::max(route.bounds.w, route.bounds.h) * pass.zoom < least)
            continue;
        for (const Polyline& path : route.paths) {
            if (const Highlights marks = marksIn(pass, handle); marks.selected || marks.active || marks.change)
                marked.emplace_back(&path, marks);
            for (std::size_t point = 1; point < path.size(); ++point)
                segments.push_back({path[point - 1].x, path[point - 1].y, path[point].x, path[point].y});
        }
    }
    pass.shapes.paintDistantArrows(segments);
    for (const auto& [path, marks] : marked)
        pass.shapes.paintArrow(*path, marks);
}

} // namespace stateyard::render

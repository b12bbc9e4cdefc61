// Draws the part of a document that lies in an area. Its cost depends on what can be seen, not on the machine's size.
#pragma once

#include "editor/document/document.h"
#include "editor/render/shape_painter.h"

namespace stateyard::render {

class DiagramPainter final : public QObject {
public:
    explicit DiagramPainter(const document::Document& document);

    // As in Highlights.
    enum class Layer : std::uint8_t { Active, Ready, Breakpoint, Covered, Missed };

    // False if that changes nothing.
    bool mark(Layer layer, std::set<Element> elements);
    // What is active inside expanded uses, by the use.
    using InnerElements = std::set<std::pair<StateHandle, Element>>;
    bool markInside(InnerElements active) { return std::exchange(activeInside_, std::move(active)) != activeInside_; }
    using Heat = std::map<StateHandle, double>;
    bool markHeat(Heat heat) { return std::exchange(heat_, std::move(heat)) != heat_; }
    // These take the place of all marks but the selection, and are printed too.
    void markChanges(compare::ChangeMarks changes) { changes_ = std::move(changes); }
    Highlights marksOf(const Element& element) const;

    // The painter's transform maps the canvas to the device.
    void paint(QPainter& painter, const Box& area, Detail detail = Detail::ByZoom) const;
    // For a picture: only these elements, in full detail, with no marks and no buttons.
    void print(QPainter& painter, const Box& area, const style::Theme& theme, const std::set<Element>& elements) const;

private:
    struct Pass;

    void updateProblems();
    Highlights marksIn(const Pass& pass, const Element& element) const;
    void paintAll(Pass& pass, int depth) const;
    void paintState(Pass& pass, StateHandle handle, int depth) const;
    void paintUsedDiagram(const Pass& pass, StateHandle use, const Box& room) const;
    void paintInside(Pass& pass, StateHandle handle, int depth) const;
    void paintHeading(Pass& pass, StateHandle handle, const StateAppearance& look) const;
    void paintAnnotation(Pass& pass, AnnotationRef annotation) const;
    void paintWires(Pass& pass) const;
    void paintTransitions(Pass& pass) const;
    void paintDistantTransitions(Pass& pass) const;

    const document::Document& document_;
    std::array<std::set<Element>, 5> layers_;
    InnerElements activeInside_;
    Heat heat_;
    std::optional<compare::ChangeMarks> changes_;
    std::map<Element, Severity> problems_;
    mutable TextCache cached_{4000};
};

} // namespace stateyard::render

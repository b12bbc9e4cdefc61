// Draws the part of a document that lies in an area. Its cost depends on what can be seen, not on the machine's size.
#pragma once

#include "editor/canvas/painters.h"
#include "editor/document/document.h"

namespace stateyard {

class DiagramPainter final : public QObject {
public:
    explicit DiagramPainter(const Document& document);

    // The active states and the transitions being taken. False if that changes nothing.
    bool light(std::set<Element> lit);
    bool isLit(const Element& element) const { return lit_.contains(element); }

    // The painter's transform maps the canvas to the device.
    void paint(QPainter& painter, const Box& area, Detail detail = Detail::ByZoom) const;

private:
    struct Pass;

    void noteProblems();
    Marks marksOf(const Element& element) const;
    void paintState(Pass& pass, StateHandle handle, int depth) const;
    void paintTransitions(Pass& pass) const;
    void paintFarTransitions(Pass& pass) const;

    const Document& document_;
    std::set<Element> lit_;
    std::map<Element, Severity> problems_;
    mutable ShapedTexts shaped_{4000};
};

} // namespace stateyard

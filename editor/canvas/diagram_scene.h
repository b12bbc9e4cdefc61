// Keeps a graphics item for each thing in a document. It only follows the document; it never changes it.
#pragma once

#include "editor/canvas/painters.h"
#include "editor/document/document.h"

#include <QGraphicsScene>

#include <set>

namespace stateyard {

template <typename Look>
class LookItem;

class DiagramScene final : public QGraphicsScene {
public:
    explicit DiagramScene(const Document& document);

    // The active states and the transitions being taken.
    void light(std::set<Element> lit);
    bool isLit(const Element& element) const { return lit_.contains(element); }

private:
    void followEdit();
    void followMarks();

    const Document& document_;
    std::set<Element> lit_;
    std::map<StateHandle, LookItem<StateLook>*> states_;
    std::map<TransitionHandle, LookItem<ArrowLook>*> arrows_;
    std::map<TransitionHandle, LookItem<LabelLook>*> labels_;
};

} // namespace stateyard

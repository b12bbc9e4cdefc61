#include "editor/canvas/diagram_scene.h"

#include "core/edit/label_syntax.h"
#include "editor/style/qt_text.h"

#include <QGraphicsItem>

namespace stateyard {

template <typename Look>
class LookItem final : public QGraphicsItem {
public:
    const Look& look() const { return look_; }

    void setLook(Look look) {
        if (look == look_)
            return;
        prepareGeometryChange();
        look_ = std::move(look);
        bounds_ = look_.bounds();
    }

    void setMarks(const Marks& marks) {
        if (std::exchange(marks_, marks) != marks)
            update();
    }

    QRectF boundingRect() const override { return bounds_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override { look_.paint(*painter, marks_); }

private:
    Look look_{};
    Marks marks_;
    QRectF bounds_;
};

namespace {

// States are stacked in document order, below these.
constexpr double arrowLayer = 1e6;
constexpr double labelLayer = arrowLayer + 1;

template <typename Handle, typename Look>
LookItem<Look>& showItem(QGraphicsScene& scene, std::map<Handle, LookItem<Look>*>& items, Handle handle, Look look,
                         double layer) {
    auto [entry, isNew] = items.try_emplace(handle, nullptr);
    if (isNew)
        entry->second = new LookItem<Look>;
    entry->second->setLook(std::move(look));
    entry->second->setZValue(layer);
    if (isNew)
        scene.addItem(entry->second);
    return *entry->second;
}

template <typename Items, typename Shapes>
void dropItemsNotIn(Items& items, const Shapes& shapes) {
    for (auto entry = items.begin(); entry != items.end();) {
        const bool stays = shapes.contains(entry->first);
        if (!stays)
            delete entry->second;
        entry = stays ? std::next(entry) : items.erase(entry);
    }
}

} // namespace

DiagramScene::DiagramScene(const Document& document) : document_(document) {
    // Qt's index is rebuilt whenever the scene grows, which a drag does at every frame.
    setItemIndexMethod(NoIndex);
    connect(&document, &Document::changed, this, &DiagramScene::followEdit);
    connect(&document, &Document::selectionChanged, this, &DiagramScene::followMarks);
    followEdit();
}

void DiagramScene::light(std::set<Element> lit) {
    if (lit == lit_)
        return;
    lit_ = std::move(lit);
    followMarks();
}

void DiagramScene::followEdit() {
    const Machine& machine = document_.machine();
    const Diagram& diagram = document_.diagram();
    const Typesetter& typesetter = document_.typesetter();
    dropItemsNotIn(states_, diagram.states);
    dropItemsNotIn(arrows_, diagram.routes);
    dropItemsNotIn(labels_, diagram.routes);
    double layer = 0;
    for (const StateHandle handle : machine.subtree()) {
        const State& state = machine[handle];
        const StateFrame& frame = diagram.states.at(handle);
        const bool isRegion =
            handle != rootState && machine[state.parent].kind == StateKind::Parallel && !state.isHistory();
        showItem(*this, states_, handle,
                 {frame, typesetter.setHeading(handle, frame.box.w), state.kind, machine.depth(handle),
                  !state.children.empty(), isRegion},
                 ++layer);
    }
    for (const auto& [handle, route] : diagram.routes) {
        const Transition& transition = machine[handle];
        const QString whole = toQt(labelText(document_.names(), transition) + "\n" + transition.note).trimmed();
        showItem(*this, arrows_, handle, {route.paths}, arrowLayer);
        showItem(*this, labels_, handle, {route.label, typesetter.setLabel(handle)}, labelLayer)
            .setToolTip(asToolTip(whole));
    }
    followMarks();
}

void DiagramScene::followMarks() {
    std::map<Element, Marks> marks;
    for (const Element& element : document_.selection())
        marks[element].selected = true;
    for (const Element& element : lit_)
        marks[element].lit = true;
    for (const Problem& problem : document_.compilation().problems) {
        auto& worst = marks[problem.place.element].problem;
        worst = worst.value_or(problem.severity);
    }
    const auto marksOf = [&marks](const Element& element) {
        const auto found = marks.find(element);
        return found == marks.end() ? Marks{} : found->second;
    };
    // An empty machine is no mistake; it is where everyone starts.
    if (document_.machine()[rootState].children.empty())
        marks[rootState].problem.reset();

    for (const auto& [handle, item] : states_) {
        item->setMarks(marksOf(handle));
        if (item->look().text.rows.empty())
            continue;
        StateLook look = item->look();
        look.markedRows.clear();
        for (const auto& [transition, row] : look.text.rows) {
            if (marksOf(transition) != Marks{})
                look.markedRows.emplace_back(row, marksOf(transition));
        }
        item->setLook(std::move(look));
    }
    for (const auto& [handle, item] : arrows_) {
        item->setMarks(marksOf(handle));
        labels_.at(handle)->setMarks(marksOf(handle));
    }
}

} // namespace stateyard

#include "editor/canvas/breadcrumb.h"

#include "editor/base/qt_conversions.h"

namespace stateyard::canvas {

Breadcrumb::Breadcrumb(document::Document& document)
    : document_(document), row_(widgets::makeRow({widgets::fillSpace}, 4, {8, 3, 8, 3})) {
    widgets::setRole(*this, "breadcrumb");
    setLayout(row_);
    connect(&document, &document::Document::topChanged, this, &Breadcrumb::fill);
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.changesLookups())
            fill();
    });
    hide();
}

void Breadcrumb::fill() {
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        widgets::removeLater(*old);
    const Machine& machine = document_.machine();
    const auto prependLabel = [this](const QString& text, const char* role) {
        QLabel* label = widgets::makeLabel(text, role);
        label->setWordWrap(false);
        row_->insertWidget(0, label);
    };
    StateHandle state = document_.top();
    setVisible(state != rootState);
    prependLabel(toQt(machine[state].name), "group");
    while (state != rootState) {
        state = machine[state].parent;
        prependLabel("›", "quiet");
        row_->insertWidget(0, widgets::makeButton(
                                  toQt(machine[state].name), [this, state] { document_.drillInto(state); }, "link"));
    }
}

} // namespace stateyard::canvas

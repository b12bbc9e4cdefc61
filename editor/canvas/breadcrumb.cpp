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

void Breadcrumb::setWayIn(std::optional<WayIn> wayIn) {
    wayIn_ = std::move(wayIn);
    fill();
}

void Breadcrumb::fill() {
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        widgets::removeLater(*old);
    const Machine& machine = document_.machine();
    const auto prependLabel = [this](const QString& text, const char* role) {
        QLabel* label = widgets::makeLabel(text, role);
        label->setWordWrap(false);
        label->setContentsMargins(3, 0, 3, 0);
        row_->insertWidget(0, label);
    };
    const auto prependLink = [&](const Link& link) {
        prependLabel("›", "quiet");
        row_->insertWidget(0, widgets::makeButton(link.text, link.follow, "link"));
    };
    const auto nameOf = [&](StateHandle state) {
        return state == rootState && wayIn_ ? wayIn_->useName : toQt(machine[state].name);
    };
    StateHandle state = document_.top();
    setVisible(state != rootState || wayIn_);
    prependLabel(nameOf(state), "group");
    while (state != rootState) {
        state = machine[state].parent;
        prependLink({nameOf(state), [this, state] { document_.drillInto(state); }});
    }
    if (!wayIn_)
        return;
    std::for_each(wayIn_->holders.rbegin(), wayIn_->holders.rend(), prependLink);
    QPushButton* leave = widgets::makeButton("Work on it alone", wayIn_->leave, "link");
    leave->setToolTip("Run and debug this machine by itself, without the one that uses it");
    row_->addWidget(leave);
}

} // namespace stateyard::canvas

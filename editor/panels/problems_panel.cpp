#include "editor/panels/problems_panel.h"

#include "editor/style/icons.h"
#include "editor/style/qt_text.h"

namespace stateyard {

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
    setAccessibleName("Problems");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    ensurePolished();
    setUniformItemSizes(true);
    setIconSize({16, 16});
    setViewportMargins(6, 0, 6, 0);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::goTo);
    connect(&document, &Document::checked, this, &ProblemsPanel::fill);
    fill();
}

void ProblemsPanel::fill() {
    clear();
    places_.clear();
    const auto addRemark = [this](const QIcon& picture, const QString& text) {
        new QListWidgetItem(picture, text, this);
    };
    if (document_.machine()[rootState].children.empty()) {
        addRemark(icon("state", &Theme::quietText), "There are no states yet.");
        return;
    }
    constexpr std::size_t mostRows = 1000;
    const std::vector<Problem>& problems = document_.problems();
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), mostRows))) {
        const QString text =
            toQt(problem.message + "   —   " + describe(document_.machine(), document_.names(), problem.place))
                .replace('\n', ' ');
        addRemark(icon(problem.severity), text);
        item(count() - 1)->setToolTip(asToolTip(text));
        places_.push_back(problem.place);
    }
    if (problems.size() > mostRows)
        addRemark({}, QString("and %1 more").arg(problems.size() - mostRows));
    if (problems.empty())
        addRemark(icon("fine", &Theme::active), "No problems. The machine is ready to run.");
}

void ProblemsPanel::goTo(QListWidgetItem* item) {
    if (const auto position = static_cast<std::size_t>(row(item)); position < places_.size())
        document_.reveal(Place(places_[position]));
}

} // namespace stateyard

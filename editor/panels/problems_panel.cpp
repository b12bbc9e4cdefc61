#include "editor/panels/problems_panel.h"

#include "editor/check/remedies.h"
#include "editor/style/icons.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"

namespace stateyard {

ProblemsPanel::ProblemsPanel(Document& document, const Searcher& searcher) : document_(document), searcher_(searcher) {
    setAccessibleName("Problems");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    ensurePolished();
    setUniformItemSizes(true);
    setIconSize({16, 16});
    setViewportMargins(6, 0, 6, 0);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::goTo);
    setMouseTracking(true);
    connect(this, &QListWidget::itemEntered, this, &ProblemsPanel::offerRemedies);
    connect(this, &QListWidget::itemPressed, this, &ProblemsPanel::offerRemedies);
    connect(&document, &Document::checked, this, &ProblemsPanel::fill);
    connect(&searcher, &Searcher::changed, this, &ProblemsPanel::fill);
    fill();
}

void ProblemsPanel::fill() {
    clear();
    listed_.clear();
    offerRemedies(nullptr);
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
        const bool namesItsPlace = problem.rule && messageNamesItsPlace(*problem.rule);
        const QString text =
            toQt(problem.message +
                 (namesItsPlace ? "" : "   —   " + describe(document_.machine(), document_.names(), problem.place)))
                .replace('\n', ' ');
        addRemark(icon(problem.severity), text);
        item(count() - 1)->setToolTip(asToolTip(text));
        listed_.push_back(problem);
    }
    if (problems.size() > mostRows)
        addRemark({}, QString("and %1 more").arg(problems.size() - mostRows));
    if (!problems.empty())
        return;
    // The tick stands for a proof of the machine as it is now, and for nothing less.
    const auto* verdict = std::get_if<Verdict>(&searcher_.result());
    if (verdict != nullptr && verdict->isProved())
        addRemark(icon("fine", &Theme::active), "No problems. Check has proved that there are no errors.");
    else if (verdict != nullptr)
        addRemark(icon(Severity::Warning), "No problems found, but Check could not decide. Its panel says why.");
    else
        addRemark(icon("run", &Theme::quietText),
                  "No problems in the diagram. It is ready to run, but not checked (F4).");
}

void ProblemsPanel::goTo(QListWidgetItem* item) {
    if (const auto position = static_cast<std::size_t>(row(item)); position < listed_.size())
        document_.reveal(Place(listed_[position].place));
}

void ProblemsPanel::offerRemedies(QListWidgetItem* item) {
    if (QWidget* old = std::exchange(remedies_, nullptr))
        retire(*old);
    const auto position = static_cast<std::size_t>(row(item));
    const std::vector<Remedy> remedies =
        position < listed_.size() ? remediesFor(document_, listed_[position]) : std::vector<Remedy>();
    if (remedies.empty())
        return;
    auto* strip = new QFrame(viewport());
    setRole(*strip, "offers");
    auto* buttons = new QHBoxLayout(strip);
    buttons->setContentsMargins({});
    buttons->setSpacing(4);
    for (const Remedy& remedy : remedies)
        buttons->addWidget(makeButton(remedy.title, remedy.apply, "link"));
    const QRect line = visualItemRect(item);
    const int width = strip->sizeHint().width();
    strip->setGeometry(viewport()->width() - width, line.top(), width, line.height());
    strip->show();
    remedies_ = strip;
}

void ProblemsPanel::leaveEvent(QEvent*) {
    offerRemedies(nullptr);
}

void ProblemsPanel::scrollContentsBy(int across, int down) {
    offerRemedies(nullptr);
    QListWidget::scrollContentsBy(across, down);
}

} // namespace stateyard

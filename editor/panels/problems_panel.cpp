#include "editor/panels/problems_panel.h"

#include "editor/base/qt_conversions.h"
#include "editor/check_panel/quick_fixes.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

#include <ranges>

namespace stateyard::panels {

ProblemsPanel::ProblemsPanel(document::Document& document, const check_panel::CheckRunner& checkRunner)
    : document_(document), checkRunner_(checkRunner) {
    widgets::setUpMessageList(*this, "Problems");
    setUniformItemSizes(false);
    setWordWrap(true);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::goTo);
    setMouseTracking(true);
    connect(this, &QListWidget::itemEntered, this, &ProblemsPanel::showFixButtons);
    connect(this, &QListWidget::itemPressed, this, &ProblemsPanel::showFixButtons);
    connect(&document, &document::Document::checked, this, &ProblemsPanel::fill);
    connect(&checkRunner, &check_panel::CheckRunner::changed, this, &ProblemsPanel::fill);
    fill();
}

void ProblemsPanel::fill() {
    clear();
    listed_.clear();
    showFixButtons(nullptr);
    const auto addRow = [this](const QIcon& picture, const QString& text) { new QListWidgetItem(picture, text, this); };
    if (document_.machine()[rootState].children.empty()) {
        addRow(style::icon("state", &style::Theme::quietText), "There are no states yet.");
        return;
    }
    constexpr std::size_t maxRows = 1000;
    const std::vector<Problem>& problems = document_.problems();
    for (const Problem& problem : std::views::take(problems, maxRows)) {
        const bool namesItsPlace = problem.rule && messageNamesItsPlace(*problem.rule);
        const QString text =
            toQt(problem.message +
                 (namesItsPlace ? "" : "   —   " + describePlaceOf(document_.machine(), document_.names(), problem)))
                .replace('\n', ' ');
        addRow(style::icon(problem.severity), text);
        item(count() - 1)->setToolTip(asToolTip(text));
        listed_.push_back(problem);
    }
    if (problems.size() > maxRows)
        addRow({}, QString("and %1 more").arg(problems.size() - maxRows));
    if (!problems.empty())
        return;
    // The tick stands for a proof of the machine as it is now, and for nothing less.
    const auto* verdict = std::get_if<check::Verdict>(&checkRunner_.result());
    if (verdict != nullptr && verdict->isProved())
        addRow(style::icon("fine", &style::Theme::active), "No problems. Check has proved that there are no errors.");
    else if (verdict != nullptr)
        addRow(style::icon(Severity::Warning),
               "No problems found, but Check could not decide. The Check panel says why.");
    else
        addRow(style::icon("run", &style::Theme::quietText),
               "No problems in the diagram. It is ready to run, but not checked (F4).");
}

void ProblemsPanel::goTo(QListWidgetItem* item) {
    if (const auto position = static_cast<std::size_t>(row(item)); position < listed_.size())
        document_.reveal(Place(listed_[position].place));
}

void ProblemsPanel::showFixButtons(QListWidgetItem* item) {
    if (QWidget* old = std::exchange(fixes_, nullptr))
        widgets::removeLater(*old);
    const auto position = static_cast<std::size_t>(row(item));
    const std::vector<check_panel::FixAction> fixes = position < listed_.size()
                                                          ? check_panel::fixesFor(document_, listed_[position])
                                                          : std::vector<check_panel::FixAction>();
    if (fixes.empty())
        return;
    auto* strip = new QFrame(viewport());
    widgets::setRole(*strip, "fixes");
    strip->setLayout(widgets::makeRow({}, 4));
    for (const check_panel::FixAction& fix : fixes)
        strip->layout()->addWidget(widgets::makeButton(fix.title, fix.apply, "link"));
    if (strip->sizeHint().width() > viewport()->width())
        static_cast<QBoxLayout*>(strip->layout())->setDirection(QBoxLayout::TopToBottom);
    QRect area({}, strip->layout()->sizeHint());
    area.moveBottomRight({viewport()->width() - 1, std::min(visualItemRect(item).bottom(), viewport()->height())});
    strip->setGeometry(area.translated(0, std::max(-area.top(), 0)));
    strip->show();
    fixes_ = strip;
}

void ProblemsPanel::leaveEvent(QEvent*) {
    showFixButtons(nullptr);
}

void ProblemsPanel::scrollContentsBy(int across, int down) {
    showFixButtons(nullptr);
    QListWidget::scrollContentsBy(across, down);
}

} // namespace stateyard::panels

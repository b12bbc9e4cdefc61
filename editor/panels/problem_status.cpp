#include "editor/panels/problem_status.h"

#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/check_panel/quick_fixes.h"
#include "editor/style/icons.h"

namespace stateyard::panels {
namespace {

// While a machine is being drawn, states without a way in or out are no news.
bool isPressing(const Problem& problem) {
    return problem.rule ? problem.rule == LintRule::EventlessCycle : problem.severity == Severity::Error;
}

QString countOf(const std::vector<Problem>& problems) {
    const std::size_t errors = std::ranges::count(problems, Severity::Error, &Problem::severity);
    QStringList parts;
    if (errors > 0)
        parts.push_back(toQt(counted(errors, "error")));
    if (errors < problems.size())
        parts.push_back(toQt(counted(problems.size() - errors, "warning")));
    return parts.join(", ");
}

} // namespace

ProblemStatus::ProblemStatus(const std::function<void()>& showAll)
    : count_(widgets::makeButton({}, showAll, "link")),
      message_(widgets::makeButton(
          {}, [this] { document_->reveal(Place(shown_->place)); }, "row")),
      fixes_(widgets::makeRow({}, 4)) {
    count_->setAccessibleName("Show the problems");
    message_->setAccessibleName("Go to the problem");
    for (QPushButton* button : {count_, message_}) {
        button->setFocusPolicy(Qt::NoFocus);
        button->hide();
    }
    setLayout(widgets::makeRow({message_, fixes_, count_}, 8, {0, 0, 8, 0}));
    // So that the canvas stays where it is when a problem comes or goes.
    setFixedHeight(22);
}

// The machine may have changed since the button was made, without a change to the problem.
void ProblemStatus::applyFix(const QString& title) {
    const std::vector<check_panel::FixAction> fixes = check_panel::fixesFor(*document_, *shown_);
    if (const auto fix = std::ranges::find(fixes, title, &check_panel::FixAction::title); fix != fixes.end())
        fix->apply();
}

void ProblemStatus::showProblemsOf(document::Document* document) {
    static const std::vector<Problem> none;
    const bool hasStates = document != nullptr && !document->machine()[rootState].children.empty();
    const std::vector<Problem>& problems = hasStates ? document->problems() : none;
    count_->setVisible(!problems.empty());
    count_->setText(countOf(problems));
    if (!problems.empty())
        count_->setIcon(style::icon(std::ranges::min_element(problems, {}, &Problem::severity)->severity));
    const auto found = std::ranges::find_if(problems, isPressing);
    const auto pressing = found != problems.end() ? std::optional(*found) : std::nullopt;
    QStringList titles;
    for (const check_panel::FixAction& fix :
         pressing ? check_panel::fixesFor(*document, *pressing) : std::vector<check_panel::FixAction>())
        titles.push_back(fix.title);
    if (std::exchange(titles_, titles) == titles && document_ == document && shown_ == pressing)
        return;
    document_ = document;
    shown_ = pressing;
    widgets::clearLayout(*fixes_);
    message_->setVisible(pressing.has_value());
    if (!pressing)
        return;
    const QString text = capitalised(toQt(pressing->message)).simplified();
    message_->setText(
        asButtonText(message_->fontMetrics().elidedText(text, Qt::ElideRight, window()->width() * 2 / 5)));
    message_->setToolTip(asToolTip(text));
    for (const QString& title : titles) {
        QPushButton* button = widgets::makeButton(
            title, [this, title] { applyFix(title); }, "link");
        button->setAccessibleName("Fix: " + title);
        button->setFocusPolicy(Qt::NoFocus);
        fixes_->addWidget(button);
    }
}

} // namespace stateyard::panels

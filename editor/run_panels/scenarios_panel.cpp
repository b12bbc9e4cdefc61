#include "editor/run_panels/scenarios_panel.h"

#include "editor/base/qt_conversions.h"
#include "editor/style/icons.h"

#include <QListWidget>

namespace stateyard::run_panels {
namespace {

using run::ScenarioFolder;

bool hasPassed(const ScenarioFolder::Scenario& scenario) {
    return scenario.result && scenario.result->verdict == simulate::ScenarioResult::Verdict::Passed;
}

QString lineMessage(std::size_t line, const std::string& message) {
    return "\n" + (line > 0 ? QString("Line %1: ").arg(line) : QString()) + toQt(message);
}

QString shareCovered(std::pair<std::size_t, std::size_t> share, const QString& things) {
    return QString("%1 of %2 %3").arg(share.first).arg(share.second).arg(things);
}

} // namespace

ScenariosPanel::ScenariosPanel(const document::Document& document, ScenarioFolder& folder)
    : document_(document), folder_(folder),
      run_(widgets::makeButton("Run all", [&folder] { folder.isRunning() ? folder.cancel() : folder.runAll(); })),
      summary_(widgets::makeLabel({}, "quiet")), paint_(widgets::makeCheckBox("Show coverage")),
      list_(new QListWidget) {
    paint_->setChecked(true);
    widgets::setUpMessageList(*list_, "Scenarios");
    list_->setUniformItemSizes(false);
    list_->setWordWrap(true);
    list_->setResizeMode(QListWidget::Adjust);
    list_->setVerticalScrollMode(QListWidget::ScrollPerPixel);
    // In a low panel the list gives way, since it can scroll and the summary cannot.
    list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QHBoxLayout* buttons =
        widgets::makeRow({run_, widgets::makeButton("Save run…", [this] { emit recordRequested(); })});
    setLayout(widgets::makeColumn(
        {widgets::makeColumn({buttons, summary_, paint_}, widgets::defaultSpacing, {12, 4, 12, 0}), {list_, 1}}));
    const auto open = [this](QListWidgetItem* item) {
        emit openRequested(QString(folder_.scenarios()[list_->row(item)].name));
    };
    connect(list_, &QListWidget::itemClicked, this, open);
    connect(list_, &QListWidget::itemActivated, this, open);
    connect(paint_, &QCheckBox::toggled, this, &ScenariosPanel::coverageChanged);
    connect(&folder, &ScenarioFolder::changed, this, &ScenariosPanel::fill);
    fill();
}

const ScenarioFolder::Covered* ScenariosPanel::coverageToPaint() const {
    return paint_->isChecked() && !folder_.scenarios().empty() ? folder_.coverage() : nullptr;
}

QString ScenariosPanel::summary() const {
    const std::vector<ScenarioFolder::Scenario>& all = folder_.scenarios();
    if (all.empty())
        return "Run the machine, then save the run to make it a test.";
    if (document_.hasErrors())
        return "Fix the machine's errors to run the scenarios.";
    if (folder_.coverage() == nullptr)
        return folder_.isRunning() ? "Running…" : "Click a scenario to watch it.";
    return QString("%1 of %2 pass. They cover %3 and %4.")
        .arg(std::ranges::count_if(all, hasPassed))
        .arg(all.size())
        .arg(shareCovered(folder_.coverage()->states, "states"),
             shareCovered(folder_.coverage()->transitions, "transitions"));
}

// While they run again the last results stay, so that the list does not flicker as the user types.
void ScenariosPanel::fill() {
    const std::vector<ScenarioFolder::Scenario>& all = folder_.scenarios();
    run_->setText(folder_.isRunning() ? "Cancel" : "Run all");
    run_->setEnabled(!all.empty());
    if (folder_.isRunning() && folder_.coverage() != nullptr && list_->count() == std::ssize(all))
        return;
    summary_->setText(summary());
    paint_->setVisible(folder_.coverage() != nullptr && !all.empty());
    while (list_->count() > std::ssize(all))
        delete list_->item(0);
    for (int position = 0; position < std::ssize(all); ++position) {
        const ScenarioFolder::Scenario& one = all[position];
        QListWidgetItem* row = position < list_->count() ? list_->item(position) : new QListWidgetItem(list_);
        QString text = toQt(std::string(simulate::scenarioStemOf(one.name.toStdString()).value_or("")));
        if (text.startsWith(folder_.prefix()))
            text.remove(0, folder_.prefix().size());
        const bool isSuspect = one.result && !one.result->notes.empty();
        if (one.result && !hasPassed(one))
            text += lineMessage(one.result->line, one.result->message);
        else if (isSuspect)
            text += lineMessage(one.result->notes.front().line, one.result->notes.front().message);
        row->setText(text);
        row->setToolTip(asToolTip(text));
        if (!one.result)
            row->setIcon(style::icon("scenario", &style::Theme::quietText));
        else if (hasPassed(one) && !isSuspect)
            row->setIcon(style::icon("fine", &style::Theme::active));
        else
            row->setIcon(style::icon(hasPassed(one) ? Severity::Warning : Severity::Error));
    }
    emit coverageChanged();
}

} // namespace stateyard::run_panels

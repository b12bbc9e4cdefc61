#include "editor/check_panel/odds_view.h"

#include "core/odds/odds_text.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::check_panel {
namespace {

QString explanationOf(const odds::Odds& odds) {
    std::vector<std::string> sentences = odds::detailsOf(odds);
    if (odds.isKnown())
        sentences.insert(sentences.begin(), odds.isExact ? "This is exact." : "It is " + odds::intervalOf(odds) + ".");
    if (!odds.whySampled.empty())
        sentences.push_back(odds.whySampled);
    return toQt(join(sentences, " "));
}

QString noteOn(const odds::HeatMap& map) {
    if (map.chances.empty())
        return "The heat map could not be worked out within the limits.";
    return "Each state shows how likely this player is to reach it" +
           (map.runs > 0 ? ", as estimated from " + withSeparators(map.runs) + " runs." : ".") +
           (map.unendedRuns > 0
                ? " " + withSeparators(map.unendedRuns) + " of the runs did not end, so the real odds can be higher."
                : "");
}

} // namespace

OddsView::OddsView(const document::Document& document, CheckRunner& checkRunner)
    : document_(document), checkRunner_(checkRunner), title_(widgets::makeLabel({}, "group")),
      chance_(widgets::makeLineLabel({}, "display")), details_(widgets::makeLabel({}, "quiet")),
      player_(widgets::makeComboBox()), heatMap_(widgets::makeCheckBox("Show a heat map of all states")),
      heatNote_(widgets::makeLabel({}, "quiet")), sweep_(new SweepForm([this](const odds::Sweep& sweep) {
          change([&](OddsQuestion& question) { question.sweep = sweep; });
      })),
      chart_(new SweepChart) {
    chance_->setAccessibleName("Odds");
    player_->setAccessibleName("Player");
    player_->addItems({"A player who moves at random", "The best player", "The worst player"});
    connect(player_, &QComboBox::activated, this, [this](int chosen) {
        change([&](OddsQuestion& question) { question.player = static_cast<odds::Player>(chosen); });
    });
    connect(heatMap_, &QCheckBox::clicked, this,
            [this](bool isOn) { change([&](OddsQuestion& question) { question.wantsHeatMap = isOn; }); });
    QToolButton* close = widgets::makeIconButton("remove", "Close the odds", [this] { checkRunner_.dropQuestion(); });
    setLayout(widgets::makeColumn(
        {widgets::makeRow({{title_, 1}, close}), chance_, details_, player_, heatMap_, heatNote_, sweep_, chart_}, 8));
    connect(&checkRunner, &CheckRunner::changed, this, &OddsView::follow);
    hide();
}

void OddsView::change(const std::function<void(OddsQuestion&)>& edit) {
    OddsQuestion question = *checkRunner_.question();
    edit(question);
    checkRunner_.ask(std::move(question));
    follow();
}

// The last answer stays, greyed, until the next one comes. So the fields hold still while the designer tunes.
void OddsView::follow() {
    const std::optional<OddsQuestion>& question = checkRunner_.question();
    setVisible(question.has_value());
    if (!question)
        return title_->clear();
    const QString title = "How likely is " + toQt(quote(document_.machine()[question->state].name)) + "?";
    if (title != title_->text()) {
        chance_->setText("…");
        for (QWidget* part : std::initializer_list<QWidget*>{details_, heatNote_, chart_})
            part->hide();
    }
    title_->setText(title);
    player_->setCurrentIndex(static_cast<int>(question->player));
    heatMap_->setChecked(question->wantsHeatMap);
    sweep_->offerVariablesOf(document_.machine());
    const auto* answer = std::get_if<OddsAnswer>(&checkRunner_.result());
    widgets::setRole(*chance_, answer != nullptr ? "display" : "staleDisplay");
    if (answer != nullptr)
        return showAnswer(*answer);
    chart_->setEnabled(false);
    if (!checkRunner_.isRunning() && (document_.hasErrors() || checkRunner_.result().index() == 0)) {
        details_->setText(document_.hasErrors() ? "Fix the machine's errors to get new odds."
                                                : "This was cancelled, so the odds are not up to date.");
        details_->show();
    }
}

void OddsView::showAnswer(const OddsAnswer& answer) {
    const odds::Odds& odds = answer.odds;
    chance_->setText(!odds.isKnown() ? "Undecided"
                     : odds.isExact  ? toQt(odds::percentOf(odds.probability))
                                    : (odds.isLowerBound() ? "≥ " : "≈ ") + toQt(odds::percentOf(odds.probability, 3)));
    details_->setText((answer.use.empty() ? "" : "With the values of " + toQt(answer.use) + ". ") +
                      explanationOf(odds));
    details_->show();
    heatNote_->setText(noteOn(answer.heatMap));
    heatNote_->setVisible(answer.question.wantsHeatMap);
    sweep_->showError(answer.sweepError);
    chart_->setEnabled(true);
    chart_->showResults(answer.question.sweep.value_or(odds::Sweep()), answer.swept, answer.sweptValue);
}

} // namespace stateyard::check_panel

#include "samples/tower-defense/arena/study_window.h"

#include "editor/base/qt_conversions.h"
#include "editor/style/theme.h"
#include "samples/tower-defense/study/charts.h"

#include <QHideEvent>
#include <QPainter>
#include <QSvgRenderer>
#include <QTabWidget>
#include <fmt/format.h>

namespace stateyard::towers {
namespace {

// The same drawing as the command line writes, in the theme's colours.
class ChartView final : public QWidget {
public:
    explicit ChartView(BarChart chart) : chart_(std::move(chart)) { setAccessibleName(toQt(chart_.title)); }

protected:
    void paintEvent(QPaintEvent*) override {
        const style::Theme& theme = style::Theme::current();
        const auto hex = [](const QColor& colour) { return colour.name().toStdString(); };
        QSvgRenderer drawing(QByteArray::fromStdString(
            drawAsSvg(chart_, {hex(theme.panel), hex(theme.text), hex(theme.quietText), hex(theme.outline)})));
        QPainter painter(this);
        drawing.render(&painter, QRectF({}, drawing.viewBoxF().size().scaled(size(), Qt::KeepAspectRatio)));
    }

private:
    BarChart chart_;
};

std::string answerOf(const Study& study) {
    const auto lead = [](const StudyRow& row) {
        return row[TowerVariant::Hierarchical].medianWave() - row[TowerVariant::Flat].medianWave();
    };
    const auto better = std::ranges::count_if(study.rows, [&](const StudyRow& row) { return lead(row) > 0; });
    const auto worse = std::ranges::count_if(study.rows, [&](const StudyRow& row) { return lead(row) < 0; });
    std::string text =
        fmt::format("The hierarchical tower survives a larger wave in {} of {} cases, and a smaller one in {}.", better,
                    study.rows.size(), worse);
    if (const auto flat = study.errorOf(TowerVariant::Flat))
        text += fmt::format("\nOn average, the waves differ from the paper's by {:.0f} % for the flat tower, and by "
                            "{:.0f} % for the hierarchical one.",
                            100 * *flat, 100 * *study.errorOf(TowerVariant::Hierarchical));
    return text;
}

} // namespace

StudyWindow::StudyWindow(QWidget* parent, std::function<Expected<GameData, std::string>()> makeGame)
    : QDialog(parent), makeGame_(std::move(makeGame)), status_(widgets::makeLabel({})),
      progress_(widgets::makeProgressBar()), button_(widgets::makeButton("Run again",
                                                                         [this] {
                                                                             if (job_.isRunning())
                                                                                 job_.askToStop();
                                                                             else
                                                                                 begin();
                                                                         })),
      charts_(new QTabWidget) {
    setWindowTitle("The study: flat against hierarchical");

    QLabel* question =
        widgets::makeLabel("Does a tower that follows rules survive more enemies than a simple one?", "title");
    QLabel* terms = widgets::makeLabel(
        "The flat tower always shoots the nearest enemy. The hierarchical tower chooses "
        "its target and its attack. The study fights many battles with your machines, "
        "and compares the results with a paper by Fauzi and others (2019). Each panel is one kind of "
        "tower, and “2 v. mixed” means two towers against a mix of troops.",
        "quiet");
    setLayout(widgets::makeColumn(
        {question, terms, {charts_, 1}, widgets::makeRow({{status_, 1}, {progress_, 1}, button_}, 12)},
        widgets::defaultSpacing, {11, 11, 11, 11}));
    resize(1000, 640);
}

void StudyWindow::begin() {
    if (job_.isRunning())
        return;
    auto game = makeGame_();
    if (!game) {
        end(game.error());
        return;
    }
    widgets::setRole(*status_, "");
    status_->setText("Running every battle with the current machines…");
    button_->setText("Cancel");
    progress_->setValue(0);
    progress_->show();
    job_.start([this, game = std::make_shared<const GameData>(std::move(*game))](const std::stop_token& cancelled) {
        const auto showProgress = [this](std::size_t done, std::size_t all) {
            job_.post([this, percent = static_cast<int>(100 * done / all)] { progress_->setValue(percent); });
        };
        BattleRunner runner(*game->machines, showProgress, cancelled);
        return [this, result = runStudy(runner, game->statistics, Study::defaultSeeds)] { end(result); };
    });
}

void StudyWindow::end(const Expected<Study, std::string>& result) {
    progress_->hide();
    button_->setText("Run again");
    widgets::setRole(*status_, result ? "" : "warning");
    status_->setText(toQt(result
                              ? answerOf(*result)
                              : result.error() + (charts_->count() > 0 ? " The charts are from the run before." : "")));
    if (!result)
        return;
    const int shown = charts_->currentIndex();
    while (charts_->count() > 0)
        delete charts_->widget(0);
    for (const NamedChart& named : chartsOf(*result))
        charts_->addTab(
            widgets::makeWidget(widgets::makeColumn(
                {widgets::makeLabel(toQt(named.explanation)), {new ChartView(named.chart), 1}}, 4, {0, 8, 0, 0})),
            toQt(named.chart.title));
    charts_->setCurrentIndex(shown);
}

void StudyWindow::hideEvent(QHideEvent* event) {
    if (!event->spontaneous())
        job_.cancel();
}

} // namespace stateyard::towers

#include "editor/check/check_panel.h"

#include "core/explore/event_senders.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "editor/check/remedies.h"
#include "editor/style/icons.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"

#include <QProgressBar>

namespace stateyard {
namespace {

using namespace std::chrono_literals;

struct Allowance {
    const char* text;
    std::chrono::seconds time;
    std::size_t megabytes;
};
constexpr std::array allowances{Allowance{"Up to 15 s, 500 MB", 15s, 500}, Allowance{"Up to 3 min, 2 GB", 3min, 2000},
                                Allowance{"Up to 30 min, 8 GB", 30min, 8000}};
constexpr std::size_t mostCards = 60;

QString countOf(std::size_t count) {
    return QLocale(QLocale::English).toString(qulonglong{count});
}

QString sentence(const std::string& text) {
    const QString whole = toQt(text);
    return capitalised(whole) + (whole.endsWith('.') || whole.endsWith('?') ? "" : ".");
}

QString stepsOf(const ScenarioLines& way) {
    constexpr std::size_t mostShown = 12;
    QStringList lines;
    for (const std::string& line : std::span(way).first(std::min(way.size(), mostShown)))
        lines.push_back(toQt(line).left(120));
    if (way.size() > mostShown)
        lines.push_back(QString("and %1 more").arg(countOf(way.size() - mostShown)));
    return lines.join('\n');
}

struct Card {
    QIcon picture;
    QString title;
    QStringList paragraphs{};
    const ScenarioLines* way = nullptr;
    std::function<void()> watch{};
    std::vector<Remedy> links{};
};

QWidget* makeCardOf(const Card& card) {
    auto* frame = new QFrame;
    setRole(*frame, "floating");
    auto* picture = new QToolButton;
    picture->setIcon(card.picture);
    picture->setAttribute(Qt::WA_TransparentForMouseEvents);
    picture->setFocusPolicy(Qt::NoFocus);
    auto* head = new QHBoxLayout;
    head->setSpacing(2);
    head->addWidget(picture);
    head->addWidget(makeLabel(card.title, "group"), 1);
    if (card.watch)
        head->addWidget(makeButton("Watch", card.watch));
    auto* body = new QVBoxLayout;
    body->setContentsMargins(6, 0, 0, 0);
    for (const QString& paragraph : card.paragraphs)
        body->addWidget(makeLabel(paragraph));
    if (card.way != nullptr && !card.way->empty()) {
        QLabel* steps = makeLabel(stepsOf(*card.way), "quiet");
        steps->setTextInteractionFlags(Qt::TextSelectableByMouse);
        body->addWidget(steps);
    }
    auto* links = new QHBoxLayout;
    links->setContentsMargins(1, 0, 0, 0);
    for (const Remedy& link : card.links)
        links->addWidget(makeButton(link.title, link.apply, "link"));
    links->addStretch();
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(6, 8, 10, 6);
    column->setSpacing(4);
    for (QLayout* part : std::initializer_list<QLayout*>{head, body, links})
        column->addLayout(part);
    return frame;
}

QString summaryOf(const Searcher::Directions& directions) {
    const Solutions& solutions = directions.solutions;
    const QString there =
        toQt(directions.destination) + (directions.asked == Searcher::Ways::FromNow ? " from here" : "");
    const bool isSure = solutions.completeness.isComplete();
    if (solutions.ways.empty() && solutions.passingThrough)
        return QString("%1 can be entered, but is left at once.").arg(toQt(directions.destination));
    if (solutions.ways.empty())
        return (isSure ? QString("There is no way to %1.") : "No way to %1 was found, but not everything was explored.")
            .arg(there);
    const QString count = solutions.hasMore ? QString("The first %1 of the shortest ways").arg(solutions.ways.size())
                          : solutions.ways.size() > 1 ? QString("The %1 shortest ways").arg(solutions.ways.size())
                          : directions.asked == Searcher::Ways::All ? "The one shortest way"
                                                                    : "The shortest way";
    return count + " to " + there + (isSure ? "." : ", as far as it could be explored.");
}

} // namespace

CheckPanel::CheckPanel(Document& document, Searcher& searcher)
    : document_(document), searcher_(searcher),
      button_(makeButton(
          "Check", [this] { searcher_.isRunning() ? searcher_.cancel() : emit checkWanted(); }, "primary")),
      progress_(new QProgressBar), summary_(makeLabel({})) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    progress_->setAccessibleName("Progress");
    progress_->setTextVisible(false);
    button_->setAccessibleName("Check or cancel");
    button_->setMinimumWidth(76);
    QComboBox* limits = makeComboBox();
    limits->setAccessibleName("Limits");
    limits->setToolTip("How much time and memory a search may take");
    for (const Allowance& allowance : allowances)
        limits->addItem(allowance.text);
    connect(limits, &QComboBox::currentIndexChanged, this, [this](int chosen) {
        searcher_.limits.time = allowances[chosen].time;
        searcher_.limits.megabytes = allowances[chosen].megabytes;
    });
    auto* head = new QHBoxLayout;
    head->addWidget(button_);
    head->addWidget(limits, 1);
    auto* content = new QWidget;
    column_ = makeColumn(*content, 8);
    column_->addLayout(head);
    column_->addWidget(progress_);
    column_->addWidget(summary_);
    setWidget(content);
    connect(&searcher, &Searcher::changed, this, &CheckPanel::fill);
    connect(&ticker_, &QTimer::timeout, this, &CheckPanel::showProgress);
    fill();
}

void CheckPanel::showProgress() {
    progress_->setValue(static_cast<int>(100 * searcher_.explored() / std::max<std::size_t>(searcher_.found(), 1)));
    summary_->setText(QString("Explored %1 of the %2 situations found so far…")
                          .arg(countOf(searcher_.explored()), countOf(searcher_.found())));
}

void CheckPanel::fill() {
    if (results_ != nullptr)
        retire(*results_);
    results_ = new QWidget;
    makeSection(*results_, {})->setSpacing(8);
    column_->addWidget(results_);
    button_->setText(searcher_.isRunning() ? "Cancel" : "Check");
    progress_->setVisible(searcher_.isRunning());
    setRole(*summary_, searcher_.result().index() > 1 ? "group" : "quiet");
    if (searcher_.isRunning()) {
        ticker_.start(100ms);
        showProgress();
        return;
    }
    ticker_.stop();
    std::visit(
        Overloaded{
            [this](std::monostate) {
                summary_->setText(
                    "Check tries everything that a player and the game can do, and shows how one could get stuck.\n\n"
                    "To solve a puzzle, right-click a state and ask how to get there.");
            },
            [this](Searcher::Outdated) { summary_->setText("The machine has changed. Check it again."); },
            [this](const Verdict& verdict) { addVerdict(verdict); },
            [this](const Searcher::Directions& directions) { addDirections(directions); }},
        searcher_.result());
}

void CheckPanel::addCaveats(const Completeness& completeness) {
    // Here the cards below take the place of advice on the file's keys.
    const std::vector<std::string>& unclear = completeness.unclearEvents;
    for (const std::string& doubt : completeness.limitations) {
        if (unclear.empty() || doubt != explore::adviceOnUnclearEvents(unclear))
            results_->layout()->addWidget(makeLabel(toQt(doubt), "quiet"));
    }
}

void CheckPanel::askAboutEvents(const Completeness& completeness) {
    const std::vector<std::string>& unclear = completeness.unclearEvents;
    for (const std::string& event : std::span(unclear).first(std::min(unclear.size(), mostCards))) {
        const auto declare = [this, event](bool internal) {
            document_.edit("Declare", [&](Draft& draft) {
                draft.declarations().events.push_back({.name = event, .internal = internal});
            });
            emit checkWanted();
        };
        results_->layout()->addWidget(makeCardOf(
            {.picture = icon("event", &Theme::accent),
             .title = "Who sends " + toQt(quote(event)) + "?",
             .paragraphs = {"The machine sends it to itself. The result depends on whether the game can send it too."},
             .links = {{"Only the machine", [declare] { declare(true); }},
                       {"The game too", [declare] { declare(false); }}}}));
    }
}

void CheckPanel::addGraphButton(const std::optional<Machine>& unfolded) {
    if (unfolded)
        results_->layout()->addWidget(
            makeButton("Draw what was explored", [this, machine = *unfolded] { emit machineWanted(machine); }));
}

void CheckPanel::addVerdict(const Verdict& verdict) {
    QLayout& list = *results_->layout();
    summary_->setText(toQt(stateyard::summaryOf(verdict)));
    askAboutEvents(verdict.completeness);
    for (const Finding& finding : std::span(verdict.findings).first(std::min(verdict.findings.size(), mostCards))) {
        const Problem& problem = finding.problem;
        Card card{icon(problem.severity),
                  titleOf(*problem.rule),
                  {sentence(finding.text(document_.machine(), document_.names()))}};
        const auto show = [this, place = problem.place] {
            emit inspectorWanted();
            document_.reveal(place);
        };
        card.links = remediesFor(document_, problem);
        card.links.insert(card.links.begin(), {"Show", show});
        if (finding.way) {
            card.way = &*finding.way;
            card.watch = [this, way = *finding.way] { searcher_.play(way); };
        }
        list.addWidget(makeCardOf(card));
    }
    if (verdict.findings.size() > mostCards)
        list.addWidget(makeLabel(QString("and %1 more").arg(verdict.findings.size() - mostCards), "quiet"));
    addCaveats(verdict.completeness);
    for (const std::string& line : assumptionsOf(verdict.completeness))
        list.addWidget(makeLabel(toQt(line), "quiet"));
    addGraphButton(verdict.unfolded);
}

void CheckPanel::addDirections(const Searcher::Directions& directions) {
    const Solutions& solutions = directions.solutions;
    summary_->setText(summaryOf(directions));
    addGraphButton(solutions.unfolded);
    const std::vector<ScenarioLines> ways =
        solutions.passingThrough ? std::vector<ScenarioLines>{*solutions.passingThrough} : solutions.ways;
    for (std::size_t position = 0; position < ways.size(); ++position) {
        const ScenarioLines& way = ways[position];
        const QString length = way.empty()       ? "It is there already"
                               : way.size() == 1 ? "One line"
                                                 : countOf(way.size()) + " lines";
        results_->layout()->addWidget(
            makeCardOf({.picture = icon("scenario", &Theme::accent),
                        .title = ways.size() > 1 ? QString("Way %1").arg(position + 1) : length,
                        .way = &way,
                        .watch = [this, way] { searcher_.play(way); }}));
    }
    askAboutEvents(solutions.completeness);
    addCaveats(solutions.completeness);
}

} // namespace stateyard

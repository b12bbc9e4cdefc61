#include "editor/check_panel/check_panel.h"

#include "core/explore/event_senders.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/check_panel/odds_view.h"
#include "editor/check_panel/quick_fixes.h"
#include "editor/style/icons.h"
#include "editor/widgets/flow_layout.h"

#include <ranges>

namespace stateyard::check_panel {
namespace {

using namespace std::chrono_literals;

struct SearchLimit {
    const char* text;
    std::chrono::seconds time;
    std::size_t megabytes;
};
constexpr std::array searchLimits{SearchLimit{"Up to 15 s, 500 MB", 15s, 500},
                                  SearchLimit{"Up to 3 min, 2 GB", 3min, 2000},
                                  SearchLimit{"Up to 30 min, 8 GB", 30min, 8000}};
constexpr std::size_t maxCards = 60;

QString sentence(const std::string& text) {
    const QString whole = toQt(text);
    return capitalised(whole) + (whole.endsWith('.') || whole.endsWith('?') ? "" : ".");
}

QString stepsOf(const explore::ScenarioLines& way) {
    constexpr std::size_t maxShown = 12;
    QStringList lines;
    for (const std::string& line : std::views::take(way, maxShown))
        lines.push_back(toQt(line).left(120));
    if (way.size() > maxShown)
        lines.push_back(QString("and %1 more").arg(withSeparators(way.size() - maxShown)));
    return lines.join('\n');
}

struct Card {
    QIcon picture;
    QString title;
    QStringList paragraphs{};
    const explore::ScenarioLines* way = nullptr;
    std::function<void()> watch{};
    std::vector<FixAction> links{};
    bool isFolded = false;
    QString wayTitle{};
};

QWidget* makeCardOf(const Card& card) {
    auto* frame = new QFrame;
    widgets::setRole(*frame, "floating");
    QWidget* details = widgets::makeWidget(widgets::makeColumn({}, widgets::defaultSpacing, {6, 0, 0, 0}));
    for (const QString& paragraph : card.paragraphs)
        details->layout()->addWidget(widgets::makeLabel(paragraph));
    if (card.way != nullptr && !card.way->empty()) {
        if (!card.wayTitle.isEmpty())
            details->layout()->addWidget(widgets::makeLabel(card.wayTitle, "caption"));
        QLabel* steps = widgets::makeLabel(stepsOf(*card.way), "quiet");
        steps->setTextInteractionFlags(Qt::TextSelectableByMouse);
        details->layout()->addWidget(steps);
    }
    QWidget* title = card.isFolded ? static_cast<QWidget*>(widgets::makeFoldButton(card.title, *details))
                                   : widgets::makeLabel(card.title, "group");
    auto* links = new widgets::FlowLayout;
    if (card.watch)
        links->addWidget(widgets::makeButton("Watch", card.watch, "link"));
    for (const FixAction& link : card.links)
        links->addWidget(widgets::makeButton(link.title, link.apply, "link"));
    frame->setLayout(widgets::makeColumn(
        {widgets::makeRow({widgets::makeIconLabel(card.picture), {title, 1}}, 0), widgets::makeWidget(links), details},
        2, {4, 4, 6, 6}));
    return frame;
}

QString summaryOf(const CheckRunner::SolverResult& solved) {
    const check::Solutions& solutions = solved.solutions;
    const QString there =
        toQt(solved.destination) + (solved.asked == CheckRunner::SolveMode::FromNow ? " from here" : "");
    const bool isSure = solutions.completeness.isComplete();
    if (solutions.ways.empty() && solutions.passingThrough)
        return QString("%1 can be entered, but the machine leaves it immediately.").arg(toQt(solved.destination));
    if (solutions.ways.empty())
        return (isSure ? QString("There is no path to %1.")
                       : "No path to %1 was found, but not everything was explored.")
            .arg(there);
    const QString count = solutions.hasMore ? QString("The first %1 of the shortest paths").arg(solutions.ways.size())
                          : solutions.ways.size() > 1 ? QString("The %1 shortest paths").arg(solutions.ways.size())
                          : solved.asked == CheckRunner::SolveMode::All ? "The only shortest path"
                                                                        : "The shortest path";
    return count + " to " + there + (isSure ? "." : ", but not everything was explored.");
}

} // namespace

CheckPanel::CheckPanel(document::Document& document, CheckRunner& checkRunner)
    : document_(document), checkRunner_(checkRunner),
      button_(widgets::makeButton(
          "Check", [this] { checkRunner_.isRunning() ? checkRunner_.cancel() : emit checkRequested(); }, "primary")),
      progress_(widgets::makeProgressBar()), summary_(widgets::makeLabel({})) {
    widgets::setUpScrollPanel(*this);
    setMinimumWidth(240);

    button_->setAccessibleName("Check or cancel");
    button_->setMinimumWidth(76);
    QComboBox* limits = widgets::makeComboBox();
    limits->setAccessibleName("Limits");
    limits->setToolTip("How much time and memory a search may take");
    for (const SearchLimit& limit : searchLimits)
        limits->addItem(limit.text);
    connect(limits, &QComboBox::currentIndexChanged, this, [this](int chosen) {
        checkRunner_.limits.time = searchLimits[chosen].time;
        checkRunner_.limits.megabytes = searchLimits[chosen].megabytes;
    });

    auto* content = new QWidget;
    column_ = widgets::makePanelColumn(*content, 8);
    column_->addLayout(widgets::makeRow({button_, {limits, 1}}));
    column_->addWidget(progress_);
    column_->addWidget(summary_);
    column_->addWidget(new OddsView(document, checkRunner));
    setWidget(content);
    connect(&checkRunner, &CheckRunner::changed, this, &CheckPanel::fill);
    connect(&ticker_, &QTimer::timeout, this, &CheckPanel::showProgress);
    fill();
}

void CheckPanel::showProgress() {
    progress_->setValue(
        static_cast<int>(100 * checkRunner_.explored() / std::max<std::size_t>(checkRunner_.found(), 1)));
    summary_->setText(QString("Explored %1 of the %2 situations found so far…")
                          .arg(withSeparators(checkRunner_.explored()), withSeparators(checkRunner_.found())));
}

void CheckPanel::fill() {
    if (results_ != nullptr)
        widgets::removeLater(*results_);
    results_ = new QWidget;
    widgets::makeSection(*results_, {})->setSpacing(8);
    column_->addWidget(results_);
    button_->setText(checkRunner_.isRunning() ? "Cancel" : "Check");
    // The odds are worked out after each edit, and their fields must not jump.
    QSizePolicy policy = progress_->sizePolicy();
    policy.setRetainSizeWhenHidden(checkRunner_.question().has_value());
    progress_->setSizePolicy(policy);
    progress_->setVisible(checkRunner_.isRunning());
    summary_->setVisible(!checkRunner_.question());
    widgets::setRole(*summary_, checkRunner_.result().index() > 1 ? "group" : "quiet");
    if (checkRunner_.isRunning()) {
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
                    "To solve a puzzle, right-click a state and ask how to get there. To balance a game, ask how "
                    "likely it is.");
            },
            [this](CheckRunner::Outdated) { summary_->setText("The machine has changed. Check it again."); },
            [](const OddsAnswer&) {}, [this](const check::Verdict& verdict) { addVerdict(verdict); },
            [this](const CheckRunner::SolverResult& solved) { addSolverResult(solved); }},
        checkRunner_.result());
}

void CheckPanel::addCaveats(const explore::Completeness& completeness) {
    // Here the cards below take the place of advice on the file's keys.
    const std::vector<std::string>& unclear = completeness.unclearEvents;
    for (const std::string& doubt : completeness.limitations) {
        if (unclear.empty() || doubt != explore::adviceOnUnclearEvents(unclear))
            results_->layout()->addWidget(widgets::makeLabel(toQt(doubt), "quiet"));
    }
}

void CheckPanel::askAboutEvents(const explore::Completeness& completeness) {
    const std::vector<std::string>& unclear = completeness.unclearEvents;
    for (const std::string& event : std::views::take(unclear, maxCards)) {
        const auto declare = [this, event](bool internal) {
            document_.edit("Declare", [&](edit::Draft& draft) {
                draft.declarations().events.push_back({.name = event, .internal = internal});
            });
            emit checkRequested();
        };
        results_->layout()->addWidget(makeCardOf(
            {.picture = style::icon("event", &style::Theme::accent),
             .title = "Who sends " + toQt(quote(event)) + "?",
             .paragraphs = {"The machine sends it to itself. The result depends on whether the game can send it too."},
             .links = {{"Only the machine", [declare] { declare(true); }},
                       {"The game too", [declare] { declare(false); }}}}));
    }
}

void CheckPanel::addGraphButton(const std::optional<Machine>& unfolded) {
    if (unfolded)
        results_->layout()->addWidget(widgets::makeButton(
            "Draw what was explored", [this, machine = *unfolded] { emit machineRequested(machine); }));
}

void CheckPanel::addFindings(const std::vector<const check::Finding*>& group) {
    const check::Finding& first = *group.front();
    const bool isOfOldVersion = first.problem.rule == LintRule::StrandedSave;
    Card card{.picture = style::icon(first.problem.severity),
              .title = toQt(first.headline) + (group.size() > 1 ? QString("  (+%1)").arg(group.size() - 1) : QString()),
              .paragraphs = {sentence(first.text(document_.machine(), document_.names()))},
              .links = fixesFor(document_, first.problem),
              .isFolded = true,
              .wayTitle = isOfOldVersion     ? "In the old version, save after these steps"
                          : first.isShortest ? "The shortest way there"
                                             : "A way there"};
    QStringList others;
    for (const check::Finding* other : std::span(group).subspan(1))
        others.push_back("•  " + toQt(other->headline));
    others.removeDuplicates();
    if (!others.isEmpty())
        card.paragraphs.push_back("These have the same cause:\n" + others.mid(0, maxCards).join('\n'));
    card.links.insert(card.links.begin(), {"Show", [this, place = first.problem.place] {
                                               emit inspectorRequested();
                                               document_.reveal(place);
                                           }});
    card.way = first.way ? &*first.way : nullptr;
    if (first.way && !isOfOldVersion)
        card.watch = [this, way = *first.way] { checkRunner_.play(way); };
    results_->layout()->addWidget(makeCardOf(card));
}

void CheckPanel::addVerdict(const check::Verdict& verdict) {
    QLayout& list = *results_->layout();
    summary_->setText(toQt(stateyard::check::summaryOf(verdict)));
    for (const auto& line : {check::partialProofOf(verdict), check::summaryOfSaves(verdict)}) {
        if (line)
            list.addWidget(widgets::makeLabel(toQt(*line)));
    }
    askAboutEvents(verdict.completeness);
    const auto groups = verdict.groups();
    for (const std::vector<const check::Finding*>& group : std::views::take(groups, maxCards))
        addFindings(group);
    if (groups.size() > maxCards)
        list.addWidget(widgets::makeLabel(QString("and %1 more").arg(groups.size() - maxCards), "quiet"));
    addCaveats(verdict.completeness);
    if (const std::vector<std::string> assumptions = check::assumptionsOf(verdict.completeness); !assumptions.empty()) {
        QLabel* lines = widgets::makeLabel(toQt(join(assumptions, "\n\n")), "quiet");
        list.addWidget(widgets::makeFoldButton("What the check assumed", *lines));
        list.addWidget(lines);
    }
    addGraphButton(verdict.unfolded);
}

void CheckPanel::addSolverResult(const CheckRunner::SolverResult& solved) {
    const check::Solutions& solutions = solved.solutions;
    summary_->setText(summaryOf(solved));
    addGraphButton(solutions.unfolded);
    const std::vector<explore::ScenarioLines> ways =
        solutions.passingThrough ? std::vector<explore::ScenarioLines>{*solutions.passingThrough} : solutions.ways;
    for (std::size_t position = 0; position < ways.size(); ++position) {
        const explore::ScenarioLines& way = ways[position];
        const QString length = way.empty()       ? "The machine is already there"
                               : way.size() == 1 ? "One line"
                                                 : withSeparators(way.size()) + " lines";
        results_->layout()->addWidget(
            makeCardOf({.picture = style::icon("scenario", &style::Theme::accent),
                        .title = ways.size() > 1 ? QString("Path %1").arg(position + 1) : length,
                        .way = &way,
                        .watch = [this, way] { checkRunner_.play(way); }}));
    }
    askAboutEvents(solutions.completeness);
    addCaveats(solutions.completeness);
}

} // namespace stateyard::check_panel

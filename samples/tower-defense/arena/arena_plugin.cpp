#include "samples/tower-defense/arena/arena_plugin.h"

#include "core/format/machine_file.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/widgets.h"
#include "samples/tower-defense/arena/battlefield_view.h"
#include "samples/tower-defense/arena/study_window.h"

namespace stateyard::towers {
namespace {

constexpr std::array<std::string_view, machineFiles.size()> roleNames{"hierarchical-tower", "flat-tower", "enemy"};
constexpr int firstWave = 12;

Expected<GameData, std::string> gameFrom(const world::WorldFiles& files) {
    return makeGame({files.programs[0], files.programs[1], files.programs[2]}, files.read(toQt(statisticsFile)));
}

QStringList numbersUpTo(int last, const QString& pattern = "%1") {
    QStringList numbers;
    for (int number = 1; number <= last; ++number)
        numbers.push_back(pattern.arg(number));
    return numbers;
}

// Keeps the choice if it is still there.
template <typename Kind>
void offerKinds(QComboBox& box, const std::vector<Kind>& kinds, QStringList names = {}) {
    for (const Kind& kind : kinds)
        names.push_back(toQt(kind.name));
    const QString chosen = box.currentText();
    box.clear();
    box.addItems(names);
    box.setCurrentText(chosen);
}

class ArenaView final : public world::WorldView {
public:
    explicit ArenaView(world::CollectFiles collectFiles)
        : collectFiles_(std::move(collectFiles)), towers_(makeChoice("Towers", numbersUpTo(2))),
          tower_(makeChoice("Kind of tower", {})), troops_(makeChoice("Troops", numbersUpTo(maxTroops))),
          troop_(makeChoice("Kind of troop", {})),
          seed_(makeChoice("Seed of the wave", numbersUpTo(Study::defaultSeeds, "Seed %1"))),
          silence_(widgets::makeCheckBox("May fall silent")),
          field_(new BattlefieldView([this](simulate::UnitId unit) { emit unitPicked(unit); })) {
        towers_->setCurrentIndex(1);
        troops_->setCurrentIndex(firstWave - 1);
        towers_->setFixedWidth(54);
        troops_->setFixedWidth(68);
        seed_->setFixedWidth(92);
        silence_->setToolTip("Lets the hierarchical tower give up a hopeless fight");
        connect(silence_, &QCheckBox::toggled, this, &world::WorldView::settingsChanged);

        constexpr QMargins sides(10, 0, 10, 0);
        QHBoxLayout* who = widgets::makeRow(
            {towers_, {tower_, 1}, widgets::makeLabel("against", "quiet"), troops_, {troop_, 1}}, 6, sides);
        QHBoxLayout* how =
            widgets::makeRow({seed_, {silence_, 1}, widgets::makeButton("Study…", [this] { openStudy(); })}, 6, sides);
        setLayout(widgets::makeColumn({who, how, {field_, 1}}, 6));
    }

    Expected<std::shared_ptr<simulate::World>, std::string> makeWorld(const world::WorldFiles& files) override {
        auto game = gameFrom(files);
        if (!game)
            return game.error();
        offerKinds(*tower_, game->statistics.towers);
        offerKinds(*troop_, game->statistics.troops, {toQt(mixedWave)});
        Matchup matchup{static_cast<std::size_t>(tower_->currentIndex()), towers_->currentIndex() + 1};
        if (troop_->currentIndex() > 0)
            matchup.troop = troop_->currentIndex() - 1;
        const Wave wave{troops_->currentIndex() + 1, static_cast<std::uint32_t>(seed_->currentIndex() + 1)};
        return std::shared_ptr<simulate::World>(
            std::make_shared<BattlePair>(std::move(*game), matchup, wave, silence_->isChecked()));
    }

    void showWorld(const simulate::WatchedUnit& watchedUnit) override {
        field_->showBattles(std::static_pointer_cast<const BattlePair>(watchedUnit.world), watchedUnit.unit);
    }

private:
    QComboBox* makeChoice(const QString& name, const QStringList& options) {
        QComboBox* box = widgets::makeComboBox();
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->addItems(options);
        connect(box, &QComboBox::activated, this, &world::WorldView::settingsChanged);
        return box;
    }

    void openStudy() {
        if (study_ == nullptr)
            study_ = new StudyWindow(this, [this]() -> Expected<GameData, std::string> {
                const auto files = collectFiles_();
                return files ? gameFrom(*files) : files.error();
            });
        study_->show();
        study_->activateWindow();
        study_->begin();
    }

    world::CollectFiles collectFiles_;
    QComboBox* towers_;
    QComboBox* tower_;
    QComboBox* troops_;
    QComboBox* troop_;
    QComboBox* seed_;
    QCheckBox* silence_;
    BattlefieldView* field_;
    StudyWindow* study_ = nullptr;
};

class ArenaPlugin final : public world::WorldPlugin {
public:
    QStringList machineFiles() const override {
        QStringList names;
        for (const std::string_view name : towers::machineFiles)
            names.push_back(toQt(name));
        return names;
    }

    QString defaultFolder() const override { return ":/samples/tower-defense"; }

    std::optional<std::size_t> roleOf(const Machine& machine) const override {
        for (std::size_t role = 0; role < roleNames.size(); ++role) {
            if (std::ranges::count(machine[rootState].extra,
                                   ExtraKey{"x-tower-defense", json::jsonString(roleNames[role])}) > 0)
                return role;
        }
        return std::nullopt;
    }

    world::WorldView* makeView(world::CollectFiles collectFiles) const override {
        return new ArenaView(std::move(collectFiles));
    }
};

} // namespace

std::shared_ptr<const world::WorldPlugin> makeArenaPlugin() {
    return std::make_shared<ArenaPlugin>();
}

} // namespace stateyard::towers

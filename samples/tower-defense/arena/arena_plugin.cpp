#include "samples/tower-defense/arena/arena_plugin.h"

#include "core/format/machine_file.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "samples/tower-defense/arena/field_view.h"
#include "samples/tower-defense/arena/study_window.h"

#include <QCheckBox>

namespace stateyard::towers {
namespace {

constexpr std::array<std::string_view, machineFiles.size()> partNames{"hierarchical-tower", "flat-tower", "enemy"};
constexpr int firstWave = 12;

Expected<Game, std::string> gameFrom(const WorldFiles& files) {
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

class Arena final : public WorldView {
public:
    explicit Arena(GatherFiles gather)
        : gather_(std::move(gather)), towers_(makeChoice("Towers", numbersUpTo(2))),
          tower_(makeChoice("Kind of tower", {})), troops_(makeChoice("Troops", numbersUpTo(mostTroops))),
          troop_(makeChoice("Kind of troop", {})),
          seed_(makeChoice("Seed of the wave", numbersUpTo(Study::usualSeeds, "Seed %1"))),
          silence_(new QCheckBox("May fall silent")),
          field_(new FieldView([this](UnitId unit) { emit unitPicked(unit); })) {
        towers_->setCurrentIndex(1);
        troops_->setCurrentIndex(firstWave - 1);
        towers_->setFixedWidth(54);
        troops_->setFixedWidth(68);
        seed_->setFixedWidth(92);
        silence_->setAccessibleName(silence_->text());
        silence_->setToolTip("Lets the hierarchical tower give up a hopeless fight");
        connect(silence_, &QCheckBox::toggled, this, &WorldView::settingsChanged);

        auto* who = new QHBoxLayout;
        who->addWidget(towers_);
        who->addWidget(tower_, 1);
        who->addWidget(makeLabel("against", "quiet"));
        who->addWidget(troops_);
        who->addWidget(troop_, 1);
        auto* how = new QHBoxLayout;
        how->addWidget(seed_);
        how->addWidget(silence_, 1);
        how->addWidget(makeButton("Study…", [this] { openStudy(); }));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(6);
        for (QHBoxLayout* row : {who, how}) {
            row->setContentsMargins(10, 0, 10, 0);
            row->setSpacing(6);
            column->addLayout(row);
        }
        column->addWidget(field_, 1);
    }

    Expected<std::shared_ptr<World>, std::string> makeWorld(const WorldFiles& files) override {
        auto game = gameFrom(files);
        if (!game)
            return game.error();
        offerKinds(*tower_, game->statistics.towers);
        offerKinds(*troop_, game->statistics.troops, {toQt(mixedWave)});
        Matchup matchup{static_cast<std::size_t>(tower_->currentIndex()), towers_->currentIndex() + 1};
        if (troop_->currentIndex() > 0)
            matchup.troop = troop_->currentIndex() - 1;
        const Wave wave{troops_->currentIndex() + 1, static_cast<std::uint32_t>(seed_->currentIndex() + 1)};
        return std::shared_ptr<World>(std::make_shared<Duel>(std::move(*game), matchup, wave, silence_->isChecked()));
    }

    void showWorld(const WatchedUnit& watchedUnit) override {
        field_->showDuel(std::static_pointer_cast<const Duel>(watchedUnit.world), watchedUnit.unit);
    }

private:
    QComboBox* makeChoice(const QString& name, const QStringList& options) {
        QComboBox* box = makeComboBox();
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->addItems(options);
        connect(box, &QComboBox::activated, this, &WorldView::settingsChanged);
        return box;
    }

    void openStudy() {
        if (study_ == nullptr)
            study_ = new StudyWindow(this, [this]() -> Expected<Game, std::string> {
                const auto files = gather_();
                return files ? gameFrom(*files) : files.error();
            });
        study_->show();
        study_->activateWindow();
        study_->begin();
    }

    GatherFiles gather_;
    QComboBox* towers_;
    QComboBox* tower_;
    QComboBox* troops_;
    QComboBox* troop_;
    QComboBox* seed_;
    QCheckBox* silence_;
    FieldView* field_;
    StudyWindow* study_ = nullptr;
};

class ArenaPlugin final : public WorldPlugin {
public:
    QStringList machineFiles() const override {
        QStringList names;
        for (const std::string_view name : towers::machineFiles)
            names.push_back(toQt(name));
        return names;
    }

    QString defaultFolder() const override { return ":/samples/tower-defense"; }

    std::optional<std::size_t> partOf(const Machine& machine) const override {
        for (std::size_t part = 0; part < partNames.size(); ++part) {
            if (std::ranges::count(machine[rootState].extra, ExtraKey{"x-tower-defense", jsonString(partNames[part])}) >
                0)
                return part;
        }
        return std::nullopt;
    }

    WorldView* makeView(GatherFiles gather) const override { return new Arena(std::move(gather)); }
};

} // namespace

std::shared_ptr<const WorldPlugin> makeArenaPlugin() {
    return std::make_shared<ArenaPlugin>();
}

} // namespace stateyard::towers

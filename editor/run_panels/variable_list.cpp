// The variables, what the game's functions answer, and the seed. Each can be changed, and a number can be plotted.
#include "core/simulate/inspection.h"
#include "core/simulate/literals.h"
#include "editor/base/qt_conversions.h"
#include "editor/fields/text_fields.h"
#include "editor/run_panels/collection_input.h"
#include "editor/run_panels/run_panel.h"
#include "editor/widgets/widgets.h"

#include <QRandomGenerator>
#include <QToolTip>

namespace stateyard::run_panels {
namespace {

class VariableList final : public QWidget {
public:
    VariableList(run::Playback& playback, bool areConstants)
        : playback_(playback), program_(playback.version()->program), column_(widgets::makeSection(*this, {})) {
        addVariables(areConstants ? "Constants" : "Variables", simulate::variableSlots(*program_), areConstants);
        if (!areConstants && !playback.isInWorld() && !playback.isLive())
            addGameInputs();
        connect(&playback, &run::Playback::advanced, this, &VariableList::showValues);
    }

private:
    void addVariables(const QString& title, const std::vector<simulate::ValueSlot>& all, bool areConstants) {
        const auto isListed = [&](const simulate::ValueSlot& slot) {
            return slot.isConstant() == areConstants && isSeenInShownUse(slot.name());
        };
        if (std::ranges::none_of(all, isListed))
            return;
        QLabel* heading = widgets::makeLabel(title, "section");
        if (areConstants)
            heading->setToolTip("To change a constant, use the Tuning panel. The run follows the change.");
        column_->addWidget(heading);
        for (std::uint32_t position = 0; position < all.size(); ++position) {
            const VariableId variable{position};
            const auto set = [this, variable](const Literal& value) {
                applyIfCurrent(simulate::command::Set{variable, value});
            };
            if (!isListed(all[position]))
                continue;
            if (all[position].collection() == Collection::None)
                addRow(variable, all[position], set);
            else
                addCollection(variable, all[position]);
        }
    }

    bool isSeenInShownUse(const std::string& variable) const {
        const auto use = playback_.shownUse();
        const compose::Scope* scope = use ? &(*playback_.version()->sources.expansion)[*use] : nullptr;
        return scope == nullptr || variable.starts_with(scope->prefix) ||
               std::ranges::any_of(scope->variables, [&](const auto& entry) { return entry.second == variable; });
    }

    void addCollection(VariableId variable, simulate::ValueSlot slot) {
        // One key alone still fits after other keys are edited. The live link takes only a whole collection.
        const auto set = [this, variable](const CollectionInput::Change& change) {
            applyIfCurrent(change.single && !playback_.isLive()
                               ? simulate::command::Set{variable, change.single->second, change.single->first}
                               : simulate::command::Set{variable, change.items});
        };
        auto* input = new CollectionInput(slot, slot.isConstant() || playback_.isInWorld(), set);
        collections_.emplace_back(variable, input);
        QHBoxLayout* row = widgets::makeRow({{input, 1}});
        column_->addLayout(row);
        addPlotButton(*row, variable);
    }

    void addGameInputs() {
        const auto results = simulate::resultSlots(*program_);
        if (!results.empty())
            column_->addWidget(widgets::makeLabel("Results of the game's functions", "section"));
        for (const auto& [function, slot] : results)
            addRow(function, slot, [this, id = function](const Literal& value) {
                applyIfCurrent(simulate::command::Returns{id, {value}});
            });
        if (simulate::featuresOf(*program_).randomNumbers)
            addSeed();
    }

    // A field hands over its text when it loses the focus, which can be after its run has ended.
    bool isCurrent() const {
        return playback_.version() != nullptr && playback_.version()->program == program_ && !isHidden();
    }

    void applyIfCurrent(const simulate::Command& command) {
        if (isCurrent())
            playback_.apply(command);
    }

    void addRow(simulate::Series series, simulate::ValueSlot slot, const std::function<void(const Literal&)>& chosen) {
        auto* input = new ValueInput(slot, chosen);
        if (playback_.isInWorld() || slot.isConstant())
            input->makeReadOnly();
        inputs_.emplace_back(series, input);
        QHBoxLayout* row = widgets::makeNamedRow(toQt(run::nameOf(*program_, series)), input);
        column_->addLayout(row);
        addPlotButton(*row, series);
    }

    // What cannot be plotted keeps the button's room, so that the fields line up.
    void addPlotButton(QHBoxLayout& row, simulate::Series series) {
        const simulate::Recording& recording = *playback_.recording();
        if (recording.timeline().series().empty())
            return;
        QToolButton* plot = widgets::makeIconButton("plot", "Plot " + toQt(run::nameOf(*program_, series)), [] {});
        plot->setCheckable(true);
        plot->setChecked(std::ranges::count(playback_.debugSettings().plotted(recording), series) > 0);
        connect(plot, &QToolButton::toggled, this, [this, series](bool wanted) {
            playback_.debugSettings().setPlotted(run::nameOf(*program_, series), wanted);
        });
        row.addWidget(plot);
        if (std::ranges::count(recording.timeline().series(), series) == 0) {
            widgets::keepSizeWhenHidden(*plot);
            plot->hide();
        }
    }

    void addSeed() {
        auto* field = new fields::LineField([this](const QString& text) {
            const auto seed = simulate::parseSeed(text.toStdString());
            if (!seed)
                QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(seed.error())), this);
            else if (isCurrent() && *seed != playback_.seed())
                playback_.reseed(*seed);
            return static_cast<bool>(seed);
        });
        field->setAccessibleName("Seed");
        field->showValue(QString::number(playback_.seed()));
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        column_->addWidget(widgets::makeLabel("Random numbers", "section"));
        QHBoxLayout* row = widgets::makeNamedRow("Seed", field);
        row->addWidget(widgets::makeIconButton("dice", "Replay with another seed", [this] {
            playback_.reseed(QRandomGenerator::global()->bounded(1'000'000));
        }));
        column_->addLayout(row);
    }

    void showValues() {
        for (const auto& [variable, input] : collections_)
            input->showItems(std::get<simulate::Items>(simulate::valueIn(playback_.recording()->instance(), variable)));
        for (const auto& [series, input] : inputs_) {
            const auto* variable = std::get_if<VariableId>(&series);
            input->showValue(variable != nullptr ? literalOf(playback_.recording()->instance().get(*variable))
                                                 : playback_.simulation().nextResult(std::get<FunctionId>(series)));
        }
    }

    run::Playback& playback_;
    std::shared_ptr<const Program> program_;
    QVBoxLayout* column_;
    std::vector<std::pair<simulate::Series, ValueInput*>> inputs_;
    std::vector<std::pair<VariableId, CollectionInput*>> collections_;
};

} // namespace

QWidget* makeVariableList(run::Playback& playback) {
    return new VariableList(playback, false);
}

QWidget* makeConstantList(run::Playback& playback) {
    return new VariableList(playback, true);
}

} // namespace stateyard::run_panels

// The variables, what the game's functions answer, and the seed. Each can be changed, and a number can be plotted.
#include "core/simulate/literals.h"
#include "editor/panels/run_panel.h"
#include "editor/panels/value_input.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/typing/text_fields.h"
#include "runtime/vm/access.h"

#include <QRandomGenerator>
#include <QToolTip>

namespace stateyard {
namespace {

class ValueWatch final : public QWidget {
public:
    explicit ValueWatch(Playback& playback)
        : playback_(playback), program_(playback.version()->program), column_(makeSection(*this, {})) {
        const vm::Tables& tables = vm::tablesOf(*program_);
        if (!tables.variables.empty())
            column_->addWidget(makeLabel("Variables", "section"));
        for (std::uint32_t position = 0; position < tables.variables.size(); ++position) {
            const VariableId variable{position};
            addRow(variable, tables.variables[position], [this, variable](const Literal& value) {
                give(command::Set{variable, value});
            });
        }
        if (!playback.isInWorld() && !playback.isLive())
            addWhatAGameWouldGive();
        connect(&playback, &Playback::advanced, this, &ValueWatch::showValues);
    }

private:
    void addWhatAGameWouldGive() {
        const vm::Tables& tables = vm::tablesOf(*program_);
        if (std::ranges::any_of(tables.functions,
                                [](const vm::Function& function) { return function.result.has_value(); }))
            column_->addWidget(makeLabel("What the game answers", "section"));
        for (std::uint32_t position = 0; position < tables.functions.size(); ++position) {
            const FunctionId function{position};
            if (const std::optional<vm::Cell>& result = tables.functions[position].result)
                addRow(function, *result, [this, function](const Literal& value) {
                    give(command::Returns{function, {value}});
                });
        }
        if (tables.layout.random != vm::none)
            addSeed();
    }

    // A field hands over its text when it loses the focus, which can be after its run has ended.
    bool isCurrent() const {
        return playback_.version() != nullptr && playback_.version()->program == program_ && !isHidden();
    }

    void give(const Command& command) {
        if (isCurrent())
            playback_.apply(command);
    }

    void addRow(Series series, const vm::Cell& cell, const std::function<void(const Literal&)>& chosen) {
        const QString name = toQt(nameOf(*program_, series));
        auto* input = new ValueInput(vm::tablesOf(*program_), cell, chosen);
        if (playback_.isInWorld())
            input->makeReadOnly();
        inputs_.emplace_back(series, input);
        QHBoxLayout* row = makeNamedRow(name, input);
        column_->addLayout(row);
        const Recording& recording = *playback_.recording();
        if (recording.timeline().series().empty())
            return;
        QToolButton* plot = makeIconButton("plot", "Plot " + name, [] {});
        plot->setCheckable(true);
        plot->setChecked(std::ranges::count(playback_.watches().plotted(recording), series) > 0);
        connect(plot, &QToolButton::toggled, this,
                [this, series](bool wanted) { playback_.watches().setPlotted(*program_, series, wanted); });
        row->addWidget(plot);
        if (std::ranges::count(recording.timeline().series(), series) == 0) {
            QSizePolicy policy = plot->sizePolicy();
            policy.setRetainSizeWhenHidden(true);
            plot->setSizePolicy(policy);
            plot->hide();
        }
    }

    void addSeed() {
        auto* field = new LineField([this](const QString& text) {
            const auto seed = parseSeed(text.toStdString());
            if (!seed)
                QToolTip::showText(mapToGlobal(rect().bottomLeft()), asToolTip(toQt(seed.error())), this);
            else if (isCurrent() && *seed != playback_.seed())
                playback_.reseed(*seed);
            return static_cast<bool>(seed);
        });
        field->setAccessibleName("Seed");
        field->showValue(QString::number(playback_.seed()));
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        column_->addWidget(makeLabel("Random numbers", "section"));
        QHBoxLayout* row = makeNamedRow("Seed", field);
        row->addWidget(makeIconButton("dice", "Replay with another seed",
                                      [this] { playback_.reseed(QRandomGenerator::global()->bounded(1'000'000)); }));
        column_->addLayout(row);
    }

    void showValues() {
        for (const auto& [series, input] : inputs_) {
            const auto* variable = std::get_if<VariableId>(&series);
            input->showValue(variable != nullptr ? literalOf(playback_.recording()->instance().get(*variable))
                                                 : playback_.nextResult(std::get<FunctionId>(series)));
        }
    }

    Playback& playback_;
    std::shared_ptr<const Program> program_;
    QVBoxLayout* column_;
    std::vector<std::pair<Series, ValueInput*>> inputs_;
};

} // namespace

QWidget* makeValueWatch(Playback& playback) {
    return new ValueWatch(playback);
}

} // namespace stateyard

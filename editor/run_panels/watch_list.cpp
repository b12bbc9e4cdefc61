// Expressions whose values follow the run, and a line to type another in.
#include "editor/base/qt_conversions.h"
#include "editor/fields/text_fields.h"
#include "editor/run_panels/run_panel.h"

namespace stateyard::run_panels {
namespace {

class WatchList final : public QWidget {
public:
    explicit WatchList(run::Playback& playback)
        : playback_(playback), program_(playback.version()->program), rows_(widgets::makeColumn({}, 0)),
          message_(widgets::makeLabel({}, "error")),
          field_(new fields::LineField([this](const QString& text) { return add(text.toStdString()); })) {
        field_->setAccessibleName("Add a watch");
        field_->setPlaceholderText("Watch…  such as hp * 2");
        QVBoxLayout* column = widgets::makeSection(*this, "Watches");
        column->addLayout(rows_);
        column->addWidget(field_);
        column->addWidget(message_);
        message_->hide();
        connect(&playback.debugSettings(), &run::DebugSettings::changed, this, &WatchList::fill);
        connect(&playback, &run::Playback::advanced, this, &WatchList::showValues);
        fill();
    }

private:
    using Expression = Expected<compile::CompiledExpression, language::CodeMessage>;

    Expression compiled(const std::string& code) const {
        return compile::CompiledExpression::compile(*program_, code, TypeKind::String, "the watch");
    }

    bool add(const std::string& typed) {
        const std::string code = compile::withPathsAsCode(*program_, typed);
        const Expression tried = compiled(code);
        message_->setText(tried || code.empty() ? QString() : toQt(tried.error().text));
        message_->setVisible(!message_->text().isEmpty());
        if (tried)
            playback_.debugSettings().addWatch(code);
        return message_->text().isEmpty();
    }

    void fill() {
        widgets::clearLayout(*rows_);
        values_.clear();
        for (const std::string& code : playback_.debugSettings().watches()) {
            QLabel* value = widgets::makeLineLabel({}, "group");
            value->setAccessibleName("Value of " + toQt(code));
            QHBoxLayout* row = widgets::makeNamedRow(toQt(code), value);
            row->addWidget(widgets::makeIconButton("remove", "Remove the watch", [this, position = values_.size()] {
                playback_.debugSettings().removeWatch(position);
            }));
            rows_->addWidget(widgets::makeWidget(row));
            values_.emplace_back(compiled(code), value);
        }
        showValues();
    }

    void showValues() {
        if (playback_.version() == nullptr || playback_.version()->program != program_)
            return;
        for (const auto& [expression, label] : values_) {
            const auto value = expression ? expression->evaluate(playback_.recording()->instance())
                                          : compile::CompiledExpression::Failure{expression.error().text};
            label->setText(toQt(value ? toText(valueOf(*value)) : value.error().cause));
            label->setToolTip(asToolTip(label->text()));
            widgets::setRole(*label, value ? "group" : "warning");
        }
    }

    run::Playback& playback_;
    std::shared_ptr<const Program> program_;
    QVBoxLayout* rows_;
    QLabel* message_;
    fields::LineField* field_;
    std::vector<std::pair<Expression, QLabel*>> values_;
};

} // namespace

QWidget* makeWatchList(run::Playback& playback) {
    return new WatchList(playback);
}

} // namespace stateyard::run_panels

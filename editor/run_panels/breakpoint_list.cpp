// The breakpoints, and a line to type a condition in.
#include "core/edit/state_references.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/fields/text_fields.h"
#include "editor/run_panels/run_panel.h"
#include "editor/style/icons.h"
#include "editor/widgets/widgets.h"

namespace stateyard::run_panels {
namespace {

class BreakpointList final : public QWidget {
public:
    BreakpointList(document::Document& document, run::DebugSettings& debugSettings)
        : document_(document), debugSettings_(debugSettings), rows_(widgets::makeColumn({}, 0)),
          message_(widgets::makeLabel({}, "error")) {
        QVBoxLayout* column = widgets::makeSection(*this, "Breakpoints");
        auto* field = new fields::LineField([this](const QString& text) { return add(text.toStdString()); });
        field->setAccessibleName("Pause when");
        field->setPlaceholderText("Pause when…  such as hp < 10");

        column->addLayout(rows_);
        column->addWidget(field);
        column->addWidget(message_);
        column->addWidget(widgets::makeLabel("F9 sets a breakpoint on the selected state or transition.", "caption"));
        message_->hide();
        connect(&debugSettings, &run::DebugSettings::changed, this, &BreakpointList::fill);
        connect(&document, &document::Document::checked, this, &BreakpointList::fill);
        fill();
    }

private:
    std::optional<std::string> errorIn(const std::string& code) const {
        if (document_.hasErrors())
            return std::nullopt;
        const auto formula = compile::CompiledExpression::compile(*document_.lastGoodProgram(), code);
        return formula ? std::nullopt : std::optional(formula.error().text);
    }

    bool add(const std::string& typed) {
        const std::shared_ptr<const Program> program = document_.lastGoodProgram();
        const std::string code = program ? compile::withPathsAsCode(*program, typed) : typed;
        const auto error = code.empty() ? std::nullopt : errorIn(code);
        message_->setText(toQt(error.value_or("")));
        message_->setVisible(error.has_value());
        if (!error && !code.empty())
            debugSettings_.addCondition(code);
        return !error;
    }

    void addRow(const QString& text, const std::optional<std::string>& error, const std::function<void()>& remove) {

        auto* dot = new QLabel;
        dot->setPixmap(style::icon("breakpoint", error ? &style::Theme::outline : &style::Theme::error)
                           .pixmap(QSize(16, 16), devicePixelRatio()));
        QLabel* label = widgets::makeLabel(error ? text + ": " + toQt(*error) : text, error ? "warning" : "");
        rows_->addWidget(widgets::makeWidget(
            widgets::makeRow({dot, {label, 1}, widgets::makeIconButton("remove", "Remove the breakpoint", remove)})));
    }

    void fill() {
        widgets::clearLayout(*rows_);
        for (const run::Breakpoint& one : debugSettings_.breakpoints()) {
            const auto [machine, names] = chainOfUses(document_.machine(), one.uses);
            if (machine != nullptr && edit::exists(*machine, {one.element}))
                addRow(toQt((names.empty() ? "" : join(names, "/") + ": ") +
                            describe(*machine, StateNames(*machine), {one.element})),
                       std::nullopt, [this, one] { debugSettings_.toggle({one.element}, one.uses); });
        }
        for (std::size_t position = 0; position < debugSettings_.conditions().size(); ++position) {
            const std::string& code = debugSettings_.conditions()[position];
            addRow("when " + toQt(code), errorIn(code), [this, position] { debugSettings_.removeCondition(position); });
        }
    }

    document::Document& document_;
    run::DebugSettings& debugSettings_;
    QVBoxLayout* rows_;
    QLabel* message_;
};

} // namespace

QWidget* makeBreakpointList(document::Document& document, run::Playback& playback) {
    return new BreakpointList(document, playback.debugSettings());
}

} // namespace stateyard::run_panels

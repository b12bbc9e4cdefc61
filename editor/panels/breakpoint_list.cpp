// The breakpoints, and a line to type a condition in.
#include "core/edit/references.h"
#include "editor/panels/run_panel.h"
#include "editor/style/icons.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/typing/text_fields.h"

namespace stateyard {
namespace {

class BreakpointList final : public QWidget {
public:
    BreakpointList(Document& document, Watches& watches)
        : document_(document), watches_(watches), rows_(new QVBoxLayout), message_(makeLabel({}, "error")) {
        QVBoxLayout* column = makeSection(*this, "Breakpoints");
        auto* field = new LineField([this](const QString& text) { return add(text.toStdString()); });
        field->setAccessibleName("Pause when");
        field->setPlaceholderText("Pause when…  such as hp < 10");
        rows_->setSpacing(0);
        column->addLayout(rows_);
        column->addWidget(field);
        column->addWidget(message_);
        column->addWidget(makeLabel("F9 sets one on the selected state or transition.", "caption"));
        message_->hide();
        connect(&watches, &Watches::changed, this, &BreakpointList::fill);
        connect(&document, &Document::checked, this, &BreakpointList::fill);
    }

private:
    std::optional<std::string> faultIn(const std::string& code) const {
        if (document_.hasErrors())
            return std::nullopt;
        const auto formula = Formula::compile(*document_.lastGoodProgram(), code);
        return formula ? std::nullopt : std::optional(formula.error().text);
    }

    bool add(const std::string& code) {
        const auto fault = code.empty() ? std::nullopt : faultIn(code);
        message_->setText(toQt(fault.value_or("")));
        message_->setVisible(fault.has_value());
        if (!fault && !code.empty())
            watches_.addCondition(code);
        return !fault;
    }

    void addRow(const QString& text, const std::optional<std::string>& fault, const std::function<void()>& remove) {
        auto* line = new QWidget;
        auto* row = new QHBoxLayout(line);
        row->setContentsMargins({});
        auto* dot = new QLabel;
        dot->setPixmap(
            icon("breakpoint", fault ? &Theme::outline : &Theme::error).pixmap(QSize(16, 16), devicePixelRatio()));
        row->addWidget(dot);
        row->addWidget(makeLabel(fault ? text + ": " + toQt(*fault) : text, fault ? "warning" : ""), 1);
        row->addWidget(makeIconButton("remove", "Remove the breakpoint", remove));
        rows_->addWidget(line);
    }

    void fill() {
        while (const std::unique_ptr<QLayoutItem> old{rows_->takeAt(0)})
            retire(*old->widget());
        for (const Element& spot : watches_.spots()) {
            if (exists(document_.machine(), {spot}))
                addRow(toQt(describe(document_.machine(), document_.names(), {spot})), std::nullopt,
                       [this, spot] { watches_.toggle({spot}); });
        }
        for (std::size_t position = 0; position < watches_.conditions().size(); ++position) {
            const std::string& code = watches_.conditions()[position];
            addRow("when " + toQt(code), faultIn(code), [this, position] { watches_.removeCondition(position); });
        }
    }

    Document& document_;
    Watches& watches_;
    QVBoxLayout* rows_;
    QLabel* message_;
};

} // namespace

QWidget* makeBreakpointList(Document& document, Playback& playback) {
    return new BreakpointList(document, playback.watches());
}

} // namespace stateyard

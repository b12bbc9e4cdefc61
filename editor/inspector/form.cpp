#include "editor/inspector/form.h"

#include "core/assist/declaration_guess.h"
#include "core/check/quick_fix.h"
#include "core/edit/extract_function.h"
#include "core/edit/locals.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "core/format/keys.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/check_panel/quick_fixes.h"
#include "editor/fields/text_fields.h"
#include "editor/inspector/code_commands.h"
#include "editor/style/icons.h"

namespace stateyard::inspector {

using fields::MultiLineField;

Form::Form(document::Document& document, Element element)
    : document_(document), element_(element), column_(widgets::makePanelColumn(*this, 8)), current_(column_) {}

template <typename T>
void Form::write(const QString& caption, const Property<T>& property, const T& value, document::EditSeries series) {
    document_.edit(
        "Edit " + caption.toLower(), [&](edit::Draft& draft) { property.set(draft, value); }, series);
}

void Form::addWidget(QWidget* widget, int stretch) {
    current_->addWidget(widget, stretch, current_ == column_ ? Qt::Alignment() : Qt::AlignBottom);
}

void Form::addRow(const std::function<void()>& fill) {
    current_ = widgets::makeRow({}, 6);
    column_->addLayout(current_);
    fill();
    current_ = column_;
}

void Form::addField(const QString& caption, QWidget* field) {
    field->setAccessibleName(caption);
    if (current_ != column_)
        field->setSizePolicy(QSizePolicy::Ignored, field->sizePolicy().verticalPolicy());
    current_->addLayout(widgets::makeColumn({widgets::makeLineLabel(caption, "caption"), field}, 3),
                        current_ == column_ ? 0 : 1);
    firstField_ = firstField_ != nullptr ? firstField_ : field;
}

QLabel* Form::addMessage() {
    QLabel* message = widgets::makeLabel({}, "error");
    column_->addWidget(message);
    message->hide();
    return message;
}

void Form::showProblems(QLabel& message, CodeKey key, MultiLineField* field) const {
    std::vector<Problem> own;
    QStringList lines;
    for (const Problem& problem : document_.problems()) {
        const CodeKey at{problem.place.part, problem.place.aspect};
        if (problem.place.element == element_ && (code_.contains(at) ? at : CodeKey()) == key) {
            own.push_back(problem);
            if (problem.rule != LintRule::ForeignCode)
                lines.push_back((problem.severity == Severity::Error ? "Error: " : "Warning: ") +
                                toQt(problem.message));
        }
    }
    // The code itself is shown close by.
    if (lines.size() < std::ssize(own))
        lines.push_back(field != nullptr ? "Foreign code is never run. As a condition, it is false."
                                         : "This contains foreign code, listed below, which is never run.");
    widgets::setRole(message, own.empty() || own.front().severity == Severity::Error ? "error" : "warning");
    lines.removeDuplicates();
    message.setText(lines.join('\n'));
    message.setVisible(!own.empty());
    if (field != nullptr)
        field->underline(own);
}

void Form::addHeading(const QString& iconName, const QString& title) {
    addRow([&] {
        current_->addWidget(widgets::makeIconLabel(style::icon(iconName, &style::Theme::accent)));
        current_->addWidget(widgets::makeLabel(title, "title"), 1);
    });
    refreshers_.emplace_back([this, message = addMessage()] {
        if (!document_.machine()[rootState].children.empty() || element_ != Element(rootState))
            showProblems(*message, {}, nullptr);
    });
    if (isOnDiagram(element_) || std::holds_alternative<DeclarationRef>(element_))
        addSilenced();
}

void Form::addSilenced() {
    dependsOn([element = element_](const Machine& machine) { return silencedOn(machine, element); });
    for (const LintRule rule : silencedOn(document_.machine(), element_)) {
        const auto warnAgain = [this, rule] {
            document_.edit("Warn again", [&](edit::Draft& draft) { check::setSilenced(draft, element_, rule, false); });
        };
        addRow([&] {
            current_->addWidget(widgets::makeLabel("Silenced: " + check_panel::titleOf(rule).toLower(), "quiet"), 1);
            addWidget(widgets::makeButton("Warn again", warnAgain, "link"));
        });
    }
}

void Form::addCaption(const QString& caption) {
    column_->addSpacing(6);
    addWidget(widgets::makeLabel(caption, "section"));
}

void Form::addLine(const QString& caption, const Property<std::string>& property, const QString& hint) {
    auto* message = widgets::makeLabel({}, "error");
    auto* field = new fields::LineField([this, caption, property, message](const QString& typed) {
        if (!isUpToDate())
            return true;
        const std::string text = typed.toStdString();
        const auto refusal = property.check ? property.check(text) : std::nullopt;
        message->setText(toQt(refusal.value_or("")));
        message->setVisible(refusal.has_value());
        if (!refusal && text != property.get(document_.machine()))
            write(caption, property, text);
        return !refusal;
    });
    field->setPlaceholderText(hint);
    addField(caption, field);
    column_->addWidget(message);
    message->hide();
    refreshers_.emplace_back([this, field, property] { field->showValue(toQt(property.get(document_.machine()))); });
}

MultiLineField* Form::addBlock(const QString& caption, MultiLineField* field, const Property<std::string>& property,
                               const QString& hint) {
    field->setPlaceholderText(hint);
    addField(caption, field);
    const auto series = std::make_shared<document::EditSeries>(document_.newSeries());
    connect(field, &MultiLineField::entered, this, [this, series] { *series = document_.newSeries(); });
    connect(field, &MultiLineField::edited, this,
            [=, this](const QString& text) { write(caption, property, text.toStdString(), *series); });
    refreshers_.emplace_back([this, field, property] { field->showValue(toQt(property.get(document_.machine()))); });
    return field;
}

void Form::addText(const QString& caption, const Property<std::string>& property, const QString& hint) {
    addBlock(caption, new MultiLineField(MultiLineField::Content::Prose), property, hint);
}

// Gives the field its problems and suggestions. Resetting what it returns makes it read the machine's names again.
std::shared_ptr<std::optional<assist::CompletionIndex>> Form::addCodeAssist(CodeKey key, MultiLineField* field) {
    code_[key] = field;
    refreshers_.emplace_back([this, key, field, message = addMessage()] { showProblems(*message, key, field); });
    connect(field, &MultiLineField::renameRequested, this, [this, key, field] {
        showRenameInCode(document_, {element_, key.first, field->selectedSpan(), key.second}, *field);
    });
    auto vocabulary = std::make_shared<std::optional<assist::CompletionIndex>>();
    connect(field, &MultiLineField::entered, this, [vocabulary] { vocabulary->reset(); });
    field->suggestFrom([this, key, vocabulary, isText = key.second == ItemProperty::Text](std::string_view code) {
        if (!*vocabulary) {
            vocabulary->emplace(document_.machine(), document_.names(), scopeOf(document_.machine(), element_));
            if (key.first == CodePart::Function)
                (*vocabulary)->addParameters(edit::parametersAt(document_.machine(), {element_, key.first}));
        }
        return isText && !code.starts_with('=') ? assist::Completions() : (*vocabulary)->inCode(code);
    });
    return vocabulary;
}

void Form::addFormula(const QString& caption, ItemProperty aspect, const Property<std::string>& property,
                      const QString& hint) {
    auto* field = new MultiLineField(aspect == ItemProperty::Text ? MultiLineField::Content::Prose
                                                                  : MultiLineField::Content::Expression);
    addCodeAssist({CodePart::Stage, aspect}, addBlock(caption, field, property, hint));
}

void Form::addCode(const QString& caption, CodePart part, const Property<std::string>& property, const QString& hint) {

    MultiLineField* field = addBlock(caption,
                                     new MultiLineField(isExpression(part) ? MultiLineField::Content::Expression
                                                                           : MultiLineField::Content::Statements),
                                     property, hint);
    const auto vocabulary = addCodeAssist({part, {}}, field);

    const auto guess = [this, part, property] {
        const Machine& machine = document_.machine();
        const auto* transition = std::get_if<TransitionHandle>(&element_);
        return assist::guessDeclaration(machine, property.get(machine), part,
                                        transition != nullptr ? edit::eventsOf(machine[*transition])
                                                              : std::vector<std::string>(),
                                        edit::parametersAt(machine, {element_, part}));
    };
    const auto selection = [this, part, field]() -> std::optional<Place> {
        const Place place{element_, part, field->selectedSpan()};
        return isUpToDate() && edit::isWholeExpression(codeAt(document_.machine(), place), place) ? std::optional(place)
                                                                                                  : std::nullopt;
    };
    const auto accept = [this, guess, selection, vocabulary, field] {
        if (const auto declaration = guess())
            document_.edit("Declare", [&](edit::Draft& draft) { assist::declare(draft, *declaration); });
        else if (const auto place = selection())
            showExtractFunction(document_, *place, *field);
        else if (field->selectedSpan().length > 0)
            document_.showMessage(
                "To extract a function, select a whole expression: one that could stand in brackets.");
        vocabulary->reset();
    };
    QPushButton* offer = widgets::makeButton({}, accept, "link");
    offer->setFocusPolicy(Qt::NoFocus);
    offer->setToolTip("Alt+Enter");
    addWidget(offer);
    connect(field, &MultiLineField::fixRequested, this, accept);
    const auto showOffer = [this, offer, guess, selection, field] {
        const auto declaration = isUpToDate() ? guess() : std::nullopt;
        const QString extract = field->hasFocus() && selection() ? "Extract a function from the selection" : "";
        offer->setAccessibleName(declaration ? toQt(assist::describeGuess(*declaration)) : extract);
        offer->setText(offer->accessibleName());
        offer->setVisible(!offer->text().isEmpty());
    };
    refreshers_.emplace_back(showOffer);
    connect(field, &MultiLineField::selectionChanged, this, showOffer);
}

void Form::addOptions(const QString& caption, const Property<std::string>& property,
                      const std::function<Options()>& options) {
    QComboBox* box = widgets::makeComboBox();
    addField(caption, box);
    const auto shown = std::make_shared<Options>();
    connect(box, &QComboBox::activated, this,
            [=, this](int position) { write(caption, property, std::string((*shown)[position].second)); });
    refreshers_.emplace_back([=, this] {
        const std::string value = property.get(document_.machine());
        Options fresh = options();
        // A value from a file may be none of the options, and must still show.
        if (std::ranges::find(fresh, value, &Options::value_type::second) == fresh.end())
            fresh.emplace_back(toQt(value), value);
        if (std::exchange(*shown, fresh) != fresh) {
            box->clear();
            for (const auto& option : fresh)
                box->addItem(option.first);
        }
        box->setCurrentIndex(
            static_cast<int>(std::ranges::find(fresh, value, &Options::value_type::second) - fresh.begin()));
    });
}

void Form::addCheckBox(const QString& caption, const Property<bool>& property) {
    auto* box = widgets::makeCheckBox(caption);
    box->setMinimumWidth(1);
    addWidget(box);
    connect(box, &QCheckBox::clicked, this, [this, property](bool checked) { write("setting", property, checked); });
    refreshers_.emplace_back([this, box, property] { box->setChecked(property.get(document_.machine())); });
}

void Form::addInteger(const QString& caption, const Property<int>& property, int min, int max) {
    const auto check = [min, max](const std::string& text) -> std::optional<std::string> {
        const auto number = simulate::parseNumber(text);
        if (number && valueOf(*number).kind() == TypeKind::Int && *number >= min && *number <= max)
            return std::nullopt;
        return "Type a whole number from " + std::to_string(min) + " to " + std::to_string(max) + ".";
    };
    addLine(caption, {[property](const Machine& machine) { return std::to_string(property.get(machine)); },
                      [property](edit::Draft& draft, const std::string& text) {
                          property.set(draft, static_cast<int>(simulate::parseNumber(text).value_or(0)));
                      },
                      check});
}

template <typename T>
void Form::addRemovable(const Property<std::vector<T>>& all, const T& item, QLabel* label, const QString& purpose) {
    const auto remove = [this, all, item] {
        std::vector<T> rest = all.get(document_.machine());
        if (const auto found = std::ranges::find(rest, item); found != rest.end())
            rest.erase(found);
        write("keys", all, rest);
    };
    addRow([&] {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        current_->addWidget(label, 1);
        addWidget(widgets::makeIconButton("remove", purpose, remove));
    });
}

void Form::addUnknownKeys(const Property<ExtraKeys>& keys) {
    dependsOn(keys.get);
    ExtraKeys all = keys.get(document_.machine());
    // That one holds the other side of a merge, and has a window of its own.
    std::erase_if(all, [](const ExtraKey& extra) {
        return extra.key == format::conflictsKey && extra.json.find("\"theirs\"") != std::string::npos;
    });
    if (!all.empty())
        addWidget(widgets::makeLabel(
            std::ranges::all_of(all, &ExtraKey::isUsersOwn) ? "Kept for the game or other tools" : "Unknown keys",
            "caption"));
    for (const ExtraKey& extra : all)
        addRemovable(
            keys, extra,
            widgets::makeLabel(toQt(extra.key + ": " + extra.json).left(400), extra.isUsersOwn() ? "quiet" : "error"),
            "Remove the key " + toQt(extra.key));
}

void Form::addForeignParts(const Property<std::vector<Foreign>>& parts) {
    dependsOn(parts.get);
    const std::vector<Foreign> all = parts.get(document_.machine());
    if (!all.empty())
        addCaption("Imported, and kept for export");
    for (const Foreign& part : all) {
        QLabel* label = widgets::makeLabel(toQt(excerptOf(part.shown(), 100)), part.isCode() ? "warning" : "quiet");
        label->setToolTip(asToolTip(toQt(part.shown()).left(2000)));
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        addRemovable(parts, part, label, "Remove this part");
    }
}

bool Form::isUpToDate() const {
    const Machine& machine = document_.machine();
    return edit::exists(machine, {element_}) &&
           std::ranges::all_of(isUpToDate_, [&](const auto& fits) { return fits(machine); });
}

void Form::refresh() {
    for (const auto& refresher : refreshers_)
        refresher();
}

void Form::focusOn(const Place& place) {
    if (const auto found = code_.find({place.part, place.aspect}); found != code_.end()) {
        found->second->setFocus();
        if (place.span != Span{})
            found->second->select(place.span);
    } else if (firstField_ != nullptr && std::holds_alternative<DeclarationRef>(element_)) {
        firstField_->setFocus(Qt::TabFocusReason);
    }
}

} // namespace stateyard::inspector

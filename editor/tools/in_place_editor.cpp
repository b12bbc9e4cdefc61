#include "editor/tools/in_place_editor.h"

#include "core/assist/declaration_guess.h"
#include "core/edit/label_syntax.h"
#include "core/edit/state_references.h"
#include "core/edit/structure.h"
#include "core/edit/symbols.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/canvas/canvas_view.h"
#include "editor/document/annotation_commands.h"
#include "editor/document/edit_commands.h"
#include "editor/fields/code_highlighter.h"
#include "editor/fields/text_fields.h"
#include "editor/widgets/widgets.h"

#include <QKeyEvent>

namespace stateyard::tools {
namespace {

std::optional<std::string_view> codeOf(const edit::LabelParts& parts, CodePart part) {
    if (part == CodePart::Delay)
        return parts.delay;
    if (part == CodePart::Guard)
        return parts.guard;
    if (part == CodePart::Weight)
        return parts.weight;
    return part == CodePart::Action ? parts.action : std::nullopt;
}

} // namespace

InPlaceEditor::InPlaceEditor(document::Document& document, canvas::CanvasView& view)
    : QPlainTextEdit(&view), document_(document), view_(view),
      highlighter_(new fields::CodeHighlighter(QPlainTextEdit::document(), fields::CodeHighlighter::Syntax::Plain)),
      popup_(*this, [this](std::string_view text) { return complete(text); }) {
    setObjectName("inPlace");
    setAccessibleName("Typing");
    setLineWrapMode(NoWrap);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
    connect(this, &QPlainTextEdit::textChanged, this, &InPlaceEditor::followTyping);
    connect(&view, &canvas::CanvasView::viewMoved, this, &InPlaceEditor::place);
    connect(&document, &document::Document::changed, this, [this] {
        if (!std::ranges::all_of(pending_,
                                 [this](const Element& element) { return document_.boxOf(element).has_value(); }))
            dismiss();
        place();
    });
}

void InPlaceEditor::edit(document::Selection elements, document::EditSeries series) {
    pending_ = std::move(elements);
    series_ = series == document::EditSeries::None ? document_.newSeries() : series;
    askingForTarget_ = false;
    selectAtEnd_.reset();
    openNext();
}

void InPlaceEditor::connectFrom(StateHandle source) {
    pending_ = {source};
    series_ = document_.newSeries();
    askingForTarget_ = true;
    selectAtEnd_.reset();
    openNext();
}

std::optional<TransitionHandle> InPlaceEditor::labelled() const {
    const auto* transition = pending_.empty() ? nullptr : std::get_if<TransitionHandle>(pending_.data());
    return transition != nullptr ? std::optional(*transition) : std::nullopt;
}

const AnnotationRef* InPlaceEditor::annotation() const {
    return pending_.empty() ? nullptr : std::get_if<AnnotationRef>(pending_.data());
}

bool InPlaceEditor::isOnNote() const {
    return annotation() != nullptr && !annotation()->in(document_.machine()).isFrame();
}

assist::Completions InPlaceEditor::complete(std::string_view text) const {
    if (askingForTarget_)
        return vocabulary_->inStateName(text);
    return labelled() && (!text.empty() || toPlainText().isEmpty()) ? vocabulary_->inLabel(text)
                                                                    : assist::Completions();
}

void InPlaceEditor::openNext() {
    if (pending_.empty()) {
        dismiss();
        return;
    }
    const Machine& machine = document_.machine();
    const Element element = pending_.front();
    // Revealing it may drill into another state, which would close the box.
    document::Selection queue = std::exchange(pending_, {});
    // A wire has no label. Its ends are in the inspector.
    const auto* handle = std::get_if<TransitionHandle>(&element);
    const bool isWire = handle != nullptr && machine.transitions.has(*handle) && machine[*handle].isWire();
    document_.reveal({element, isWire ? CodePart::Action : CodePart::None});
    if (isWire || !document_.boxOf(element)) {
        dismiss();
        return;
    }
    pending_ = std::move(queue);
    const auto transition = labelled();
    if (transition || askingForTarget_)
        vocabulary_.emplace(machine, document_.names(), scopeOf(machine, element));
    original_ = toQt(transition ? edit::labelText(document_.names(), machine[*transition])
                                : machine[scopeOf(machine, element)].name);
    setPlaceholderText(transition ? "event [guard] / action" : "Name");
    setLineWrapMode(isOnNote() ? WidgetWidth : NoWrap);
    if (annotation() != nullptr) {
        original_ = toQt(annotation()->in(machine).text);
        setPlaceholderText(isOnNote() ? "Type the note. Shift+Enter starts a new line." : "Title");
    }
    if (askingForTarget_) {
        original_.clear();
        setPlaceholderText("Target state (existing or new)");
    }
    highlighter_->setSyntax(transition ? fields::CodeHighlighter::Syntax::Label
                                       : fields::CodeHighlighter::Syntax::Plain);
    setPlainText(followed_ = original_);
    selectAll();
    popup_.dismiss();
    place();
    show();
    raise();
    setFocus();
    popup_.complete();
    checkLabel();
}

void InPlaceEditor::followTyping() {
    // Colouring counts as a change of text too.
    if (pending_.empty() || std::exchange(followed_, toPlainText()) == toPlainText())
        return;
    place();
    popup_.complete();
    if (document_.isSlowToCheck())
        checkSoon_.start();
    else
        checkLabel();
}

void InPlaceEditor::checkLabel() {
    popup_.showMessage({}, Severity::Error);
    popup_.offer({}, {});
    setExtraSelections({});
    const auto transition = labelled();
    const std::string line = toPlainText().toStdString();
    if (!transition || typed().empty())
        return;
    // A guard that is still being typed is checked as far as it goes.
    auto tried = edit::withLabel(document_.names(), document_.machine()[*transition], line);
    if (!tried)
        tried = edit::withLabel(document_.names(), document_.machine()[*transition], line + "]");
    if (!tried)
        return;
    const edit::LabelParts parts = edit::splitLabel(line);
    const auto startOf = [&](const Problem& problem) {
        const std::string_view code = trimmed(codeOf(parts, problem.place.part).value_or(""));
        return code.empty() ? 0 : static_cast<std::size_t>(code.data() - line.data()) + problem.place.span.offset;
    };
    std::vector<Problem> problems =
        document_.problemsAfter([&](edit::Draft& draft) { document::setLabelled(draft, *transition, *tried); });
    // That the line ends too soon is no news to someone who is typing it.
    std::erase_if(problems, [&](const Problem& problem) {
        return problem.place.element != Element(*transition) || startOf(problem) > line.find_last_not_of(' ');
    });
    if (problems.empty())
        return;
    const Problem first = std::ranges::min(
        problems, {}, [&](const Problem& problem) { return std::pair(problem.severity, startOf(problem)); });
    popup_.showMessage(toQt(first.message), first.severity);
    QTextCursor cursor = textCursor();
    cursor.setPosition(charactersIn(line.substr(0, startOf(first))));
    cursor.setPosition(charactersIn(line.substr(0, startOf(first) + first.place.span.length)), QTextCursor::KeepAnchor);
    setExtraSelections({{cursor, fields::wavyLine(first.severity)}});
    offerDeclaration(*transition, *tried);
}

void InPlaceEditor::offerDeclaration(TransitionHandle transition, const Transition& typed) {
    const Machine& machine = document_.machine();
    const auto* timer = std::get_if<Timer>(&typed.trigger);
    auto guess = assist::guessDeclaration(machine, timer != nullptr ? timer->seconds : "", CodePart::Delay);
    guess = guess ? guess : assist::guessDeclaration(machine, typed.guard, CodePart::Guard, edit::eventsOf(typed));
    guess = guess ? guess : assist::guessDeclaration(machine, typed.weight, CodePart::Weight, edit::eventsOf(typed));
    guess = guess ? guess : assist::guessDeclaration(machine, typed.action, CodePart::Action, edit::eventsOf(typed));
    if (!guess)
        return;
    popup_.offer(toQt(assist::describeGuess(*guess)), [this, guess, transition] {
        document_.edit(
            "Edit label", [&](edit::Draft& draft) { assist::declare(draft, *guess); }, series_);
        vocabulary_.emplace(document_.machine(), document_.names(), document_.machine()[transition].source);
        checkLabel();
    });
}

std::optional<std::string> InPlaceEditor::connectToTyped() {
    const Machine& machine = document_.machine();
    const StateHandle source = std::get<StateHandle>(pending_.front());
    const std::string name = typed();
    auto target = document_.names().find(name, source);
    const auto isNamesake = [&](StateHandle state) { return state != rootState && machine[state].name == name; };
    if (!target && (name.find('/') != std::string::npos || std::ranges::any_of(machine.subtree(), isNamesake)))
        return document_.names().whyNotFound(name);
    if (!target) {
        const bool isBeside = source != document_.top();
        target = document::addStateNear(document_, isBeside ? machine[source].parent : source,
                                        isBeside ? std::optional(document_.boxOf(source)->centre()) : std::nullopt,
                                        StateKind::Plain, series_);
        if (!target)
            return "No more states can be added here.";
        document::renameState(document_, *target, name, series_);
        view_.bringIntoView(*target);
    }
    pending_.emplace_back(document::addTransition(document_, source, target, series_));
    askingForTarget_ = false;
    selectAtEnd_ = target;
    return std::nullopt;
}

bool InPlaceEditor::commit() {
    if (typed().empty() && original_.isEmpty()) {
        dropIfBlank();
        return true;
    }
    if (toPlainText() == original_)
        return true;
    std::optional<std::string> refusal;
    if (askingForTarget_)
        refusal = connectToTyped();
    else if (annotation() != nullptr)
        document_.edit(
            "Edit text",
            [&](edit::Draft& draft) {
                document::setAnnotationText(draft, document_.textLayout().fonts(), *annotation(), typed());
            },
            series_);
    else if (const auto transition = labelled())
        refusal = document::relabel(document_, *transition, typed(), series_);
    else
        refusal = document::renameState(document_, std::get<StateHandle>(pending_.front()),
                                        toPlainText().replace('\n', ' ').trimmed().toStdString(), series_);
    if (refusal)
        popup_.showMessage(toQt(*refusal), Severity::Error);
    return !refusal;
}

bool InPlaceEditor::finish() {
    if (pending_.empty())
        return true;
    selectAtEnd_.reset();
    // Clicking away is no answer to the question.
    if (!askingForTarget_ && !commit())
        return false;
    dismiss();
    return true;
}

// A note that was made only now is nothing without its text, and neither is a transition that has no target either.
void InPlaceEditor::dropIfBlank() {
    const auto transition = labelled();
    const Machine& machine = document_.machine();
    const bool isBlank = transition ? machine[*transition] == Transition{machine[*transition].source}
                                    : isOnNote() && annotation()->in(machine).text.empty();
    QUndoStack& history = document_.history();
    if (isBlank && history.canUndo() && history.command(history.index() - 1)->id() == static_cast<int>(series_))
        history.undo();
}

void InPlaceEditor::dismiss() {
    pending_.clear();
    checkSoon_.stop();
    if (hasFocus())
        view_.setFocus();
    popup_.dismiss();
    hide();
    if (const auto state = std::exchange(selectAtEnd_, std::nullopt); state && document_.machine().states.has(*state))
        document_.select({*state});
}

void InPlaceEditor::place() {
    const auto whole = pending_.empty() ? std::nullopt : document_.boxOf(pending_.front());
    if (!whole)
        return;
    const bool isName = !labelled() && !askingForTarget_;
    const QRect target =
        view_.toViewport(isName && whole->h > 2 * document::titleHeight
                             ? stateyard::Box::at(whole->corner(), {std::min(whole->w, 200), document::titleHeight})
                             : *whole);
    const QSize text = fontMetrics().size(0, toPlainText());
    const int wanted = std::max(isName ? std::max(target.width() - 12, 110) : 220, text.width() * 11 / 10 + 36);
    QRect area(0, 0, std::min(wanted, view_.width()), blockCount() * (fontMetrics().lineSpacing() + 1) + 15);
    if (isOnNote())
        area.setSize(view_.toViewport(*whole).size().expandedTo({240, 110}).boundedTo(view_.size()));
    area.moveCenter(isOnNote() ? view_.toViewport(*whole).center() : target.center());
    if (askingForTarget_)
        area.moveTop(target.bottom() + 8);
    area.moveTo(std::clamp(area.left(), 0, view_.width() - area.width()),
                std::max(std::min(area.top(), view_.height() - area.height()), 0));
    setGeometry(area);
    popup_.place();
}

bool InPlaceEditor::event(QEvent* event) {
    // Tab would leave for a panel in the middle of naming things.
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
        keyPressEvent(static_cast<QKeyEvent*>(event));
        return true;
    }
    return QPlainTextEdit::event(event);
}

void InPlaceEditor::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isEnter = widgets::isEnterKey(key);
    // Whatever happens here, the canvas behind must not get the key.
    const auto keep = qScopeGuard([event] { event->accept(); });
    if (pending_.empty() || popup_.handleKey(*event))
        return;
    if (key == Qt::Key_Escape) {
        dropIfBlank();
        dismiss();
    } else if (isEnter && event->modifiers().testFlag(Qt::ShiftModifier) && (labelled() || isOnNote())) {
        insertPlainText("\n");
    } else if (!isEnter && key != Qt::Key_Tab) {
        const QString before = toPlainText();
        QPlainTextEdit::keyPressEvent(event);
        if (toPlainText() == before)
            popup_.complete();
    } else if (commit() && !pending_.empty()) {
        pending_.erase(pending_.begin());
        openNext();
    }
}

void InPlaceEditor::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        finish();
}

} // namespace stateyard::tools

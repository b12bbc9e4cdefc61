#include "editor/fields/text_fields.h"

#include "core/language/lexer.h"
#include "editor/base/qt_conversions.h"
#include "editor/fields/code_highlighter.h"
#include "editor/style/theme.h"
#include "editor/widgets/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QTextBlock>

namespace stateyard::fields {
namespace {

constexpr int maxFieldLines = 14;

// Qt's boxes claim these keys for an undo history of their own.
bool claimsUndoKey(QEvent* event) {
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    return key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
}

} // namespace

QTextCharFormat wavyLine(Severity severity) {
    QTextCharFormat wavy;
    wavy.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    wavy.setUnderlineColor(severity == Severity::Error ? style::Theme::current().error
                                                       : style::Theme::current().warning);
    return wavy;
}

LineField::LineField(std::function<bool(const QString&)> commit) : commit_(std::move(commit)) {
    setMinimumWidth(1);
    connect(this, &QLineEdit::editingFinished, this, &LineField::commitTyping);
}

void LineField::showValue(const QString& text) {
    value_ = text;
    if (isModified() || this->text() == text || (live_ && hasFocus() && hasSelectedText()))
        return;
    setText(text);
    if (!hasFocus() || live_)
        setCursorPosition(0);
}

void LineField::commitTyping() {
    if (!isModified())
        return;
    setModified(false);
    const QString typed = text();
    if (commit_(typed.trimmed())) {
        showValue(value_);
    } else {
        setText(typed);
        setModified(true);
    }
}

bool LineField::event(QEvent* event) {
    return claimsUndoKey(event) && !isModified() ? false : QLineEdit::event(event);
}

void LineField::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    setText(value_);
    // That clears a complaint about the typing. To a live value it would be a write.
    if (!live_)
        commit_(value_);
}

MultiLineField::MultiLineField(Content content) : content_(content) {
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setMinimumWidth(1);
    if (content != Content::Prose) {
        setFont(style::codeFont(12));
        new CodeHighlighter(document(), CodeHighlighter::Syntax::Code);
    }
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        // Colouring counts as a change of text too.
        if (!showing_ && toPlainText() != value_)
            emit edited(value_ = toPlainText());
    });
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &MultiLineField::fitHeight);
    fitHeight();
}

void MultiLineField::showValue(const QString& text) {
    if (text == value_)
        return;
    showing_ = true;
    setPlainText(text);
    value_ = toPlainText();
    moveCursor(hasFocus() ? QTextCursor::End : QTextCursor::Start);
    showing_ = false;
}

// A span of no length, as a run-time error has, is widened to the word that it starts.
QTextCursor MultiLineField::cursorFor(Span span) const {
    QTextCursor cursor(document()->findBlockByNumber(std::min(static_cast<int>(span.line), blockCount()) - 1));
    cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, static_cast<int>(span.column) - 1);
    const std::string rest = toPlainText().mid(cursor.position()).toStdString();
    const int length =
        charactersIn(rest.substr(0, span.length > 0 ? span.length : language::Lexer(rest).next().span.length));
    cursor.setPosition(length > 0 ? cursor.position() + length : std::max(cursor.position() - 1, 0),
                       QTextCursor::KeepAnchor);
    return cursor;
}

void MultiLineField::underline(const std::vector<Problem>& problems) {
    QList<QTextEdit::ExtraSelection> marks;
    for (const Problem& problem : problems)
        marks.push_back({cursorFor(problem.place.span), wavyLine(problem.severity)});
    setExtraSelections(marks);
}

Span MultiLineField::selectedSpan() const {
    const auto bytesUpTo = [this](int position) {
        return static_cast<std::uint32_t>(toPlainText().left(position).toUtf8().size());
    };
    Span span;
    span.offset = bytesUpTo(textCursor().selectionStart());
    span.length = bytesUpTo(textCursor().selectionEnd()) - span.offset;
    return span;
}

void MultiLineField::select(Span span) {
    setTextCursor(cursorFor(span));
}

bool MultiLineField::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn)
        emit entered();
    if (popup_ && (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide ||
                   event->type() == QEvent::MouseButtonPress))
        popup_->dismiss();
    if (event->type() == QEvent::ShortcutOverride && isRenameKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    if (popup_ && event->type() == QEvent::KeyPress && popup_->handleKey(*static_cast<QKeyEvent*>(event)))
        return true;
    return claimsUndoKey(event) ? false : QPlainTextEdit::event(event);
}

void MultiLineField::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = widgets::isEnterKey(event->key());
    const QString before = value_;
    if (isEnter && event->modifiers().testFlag(Qt::AltModifier))
        emit fixRequested();
    else if (isRenameKey(*event))
        emit renameRequested();
    else if (isEnter && content_ == Content::Expression)
        focusNextChild();
    else
        QPlainTextEdit::keyPressEvent(event);
    if (popup_ && value_ != before)
        popup_->complete();
    else if (popup_ && event->key() != Qt::Key_Shift)
        popup_->dismiss();
}

bool MultiLineField::isRenameKey(const QKeyEvent& key) const {
    return key.key() == Qt::Key_F2 && key.modifiers() == Qt::NoModifier && content_ != Content::Prose;
}

void MultiLineField::suggestFrom(CompletionPopup::Source source) {
    popup_ = std::make_unique<CompletionPopup>(*this, std::move(source));
}

void MultiLineField::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitHeight();
}

void MultiLineField::fitHeight() {
    // A paragraph is wrapped only once something asks where it is.
    int lines = 0;
    for (QTextBlock block = document()->begin(); block.isValid() && lines <= maxFieldLines; block = block.next()) {
        blockBoundingRect(block);
        lines += block.layout()->lineCount();
    }
    setVerticalScrollBarPolicy(lines > maxFieldLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::clamp(lines, 1, maxFieldLines) * (fontMetrics().lineSpacing() + 1) + 14);
}

} // namespace stateyard::fields

// Text boxes that edit a value of the document, and leave undo to the document.
#pragma once

#include "editor/fields/completion_popup.h"

#include <QLineEdit>
#include <QPlainTextEdit>

#include <functional>

namespace stateyard::fields {

QTextCharFormat wavyLine(Severity severity);

// Commits on Enter or on losing the focus. Escape takes the typing back.
class LineField final : public QLineEdit {
public:
    // `commit` returns false to refuse the text, which then stays in the box.
    explicit LineField(std::function<bool(const QString&)> commit);

    // Does not disturb typing that is under way.
    void showValue(const QString& text);
    // For a value that changes by itself: it holds still while it is selected, so that it can be typed over.
    void setLive() { live_ = true; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commitTyping();

    std::function<bool(const QString&)> commit_;
    QString value_;
    bool live_ = false;
};

// Grows with its text, and commits every keystroke.
class MultiLineField final : public QPlainTextEdit {
    Q_OBJECT

public:
    enum class Content : std::uint8_t { Prose, Expression, Statements };

    explicit MultiLineField(Content content);

    void showValue(const QString& text);
    void underline(const std::vector<Problem>& problems);
    void select(Span span);
    void suggestFrom(CompletionPopup::Source source);
    // In bytes. It has no length where there is only a cursor.
    Span selectedSpan() const;

signals:
    void edited(const QString& text);
    void entered();
    void fixRequested();
    void renameRequested();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QTextCursor cursorFor(Span span) const;
    void fitHeight();
    bool isRenameKey(const QKeyEvent& key) const;

    Content content_;
    bool showing_ = false;
    QString value_;
    std::unique_ptr<CompletionPopup> popup_;
};

} // namespace stateyard::fields

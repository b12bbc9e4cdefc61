// The popup under a text box, which shows an error, a quick fix and completions.
#pragma once

#include "core/assist/completion.h"
#include "core/model/problem.h"
#include "editor/widgets/widgets.h"

#include <functional>

class QListWidget;
class QPlainTextEdit;

namespace stateyard::fields {

// It never takes the focus. Down picks a choice, Tab takes the picked or the first, and Alt+Enter accepts the offer.
class CompletionPopup final : public QFrame {
public:
    // Given the text before the cursor.
    using Source = std::function<assist::Completions(std::string_view)>;

    CompletionPopup(QPlainTextEdit& box, Source source);
    ~CompletionPopup() override;

    void complete();
    // Empty text takes it away.
    void showMessage(const QString& text, Severity severity);
    void offer(const QString& text, std::function<void()> accept);
    void dismiss();
    void place();
    // Whether it used the key.
    bool handleKey(const QKeyEvent& key);

private:
    void insert(int row);
    void clearChoices();
    void acceptOffer();

    QPlainTextEdit& box_;
    Source source_;
    assist::Completions completions_;
    std::function<void()> accept_;
    QLabel* message_;
    QPushButton* offer_;
    QListWidget* list_;
};

} // namespace stateyard::fields

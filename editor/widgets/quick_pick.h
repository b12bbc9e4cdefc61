// A floating search box with a list of choices. Enter, Escape or a click elsewhere closes it.
#pragma once

#include <QFrame>

#include <functional>

class QLineEdit;
class QListWidget;

namespace stateyard::widgets {

class QuickPick final : public QFrame {
public:
    struct Choice {
        QString text;
        QString detail;
        std::function<void()> choose{}; // without it the row is only a hint
    };
    using Source = std::function<std::vector<Choice>(const QString& typed)>;

    // It deletes itself when it closes, and gives the focus to `owner`.
    QuickPick(QWidget& owner, const QString& prompt, const QString& text, Source source);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void choose(int row);
    void dismiss();

    QWidget& owner_;
    Source source_;
    std::vector<Choice> choices_;
    QLineEdit* line_;
    QListWidget* list_;
};

// Lower is better: the whole text, its start, a word's start, anywhere, then each word anywhere. Nothing if it does not
// match.
std::optional<int> matchRank(const QString& text, const QString& typed);
QuickPick::Source bestMatchesAmong(std::vector<QuickPick::Choice> all);

} // namespace stateyard::widgets

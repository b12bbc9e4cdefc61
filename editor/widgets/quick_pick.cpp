#include "editor/widgets/quick_pick.h"

#include "editor/widgets/detail_list.h"
#include "editor/widgets/widgets.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace stateyard::widgets {
namespace {

constexpr int listWidth = 560;
constexpr int maxRowsShown = 12;

} // namespace

QuickPick::QuickPick(QWidget& owner, const QString& prompt, const QString& text, Source source)
    : QFrame(owner.window()), owner_(owner), source_(std::move(source)), line_(new QLineEdit(text)),
      list_(makeDetailList("Choices")) {
    setRole(*this, "floating");
    setFocusProxy(line_);
    setFocusPolicy(Qt::ClickFocus);
    line_->setPlaceholderText(prompt);
    line_->setAccessibleName(prompt);

    line_->installEventFilter(this);
    setLayout(makeColumn({line_, list_}, defaultSpacing, {8, 8, 8, 8}));
    connect(line_, &QLineEdit::textEdited, this, &QuickPick::fill);
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& row) { choose(row.row()); });
    connect(&owner, &QObject::destroyed, this, [this] { delete this; });
    fill();
    show();
    line_->setFocus();
    line_->selectAll();
}

void QuickPick::fill() {
    choices_ = source_(line_->text().trimmed());
    list_->clear();
    for (const Choice& choice : choices_)
        addDetailRow(*list_, choice.text, choice.detail);
    list_->setCurrentRow(!choices_.empty() && choices_.front().choose ? 0 : -1);
    list_->setFixedHeight(std::clamp(list_->count(), 1, maxRowsShown) * detailRowHeight);
    layout()->activate();
    const int wide = std::min(listWidth, parentWidget()->width());
    setGeometry((parentWidget()->width() - wide) / 2, 90, wide, sizeHint().height());
}

void QuickPick::choose(int row) {
    if (row < 0 || !choices_[row].choose)
        return;
    const std::function<void()> chosen = choices_[row].choose;
    dismiss();
    chosen();
}

void QuickPick::dismiss() {
    line_->removeEventFilter(this);
    owner_.disconnect(this);
    if (line_->hasFocus())
        owner_.setFocus();
    hide();
    deleteLater();
}

bool QuickPick::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        dismiss();
    // Its rows describe the machine as it was when it opened, so no shortcut may change that.
    if (event->type() == QEvent::ShortcutOverride)
        event->accept();
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const int count = list_->count();
    if (key == Qt::Key_Escape)
        dismiss();
    else if (isEnterKey(key))
        choose(list_->currentRow());
    else if ((key == Qt::Key_Down || key == Qt::Key_Up) && count > 0)
        list_->setCurrentRow((list_->currentRow() + (key == Qt::Key_Down ? 1 : count - 1)) % count);
    else
        return false;
    return true;
}

std::optional<int> matchRank(const QString& text, const QString& typed) {
    const qsizetype at = text.indexOf(typed, 0, Qt::CaseInsensitive);
    if (at == 0)
        return text.size() == typed.size() ? 0 : 1;
    if (at > 0)
        return text.contains(" " + typed, Qt::CaseInsensitive) ? 2 : 3;
    const QStringList words = typed.split(' ');
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); })
               ? std::optional(4)
               : std::nullopt;
}

QuickPick::Source bestMatchesAmong(std::vector<QuickPick::Choice> all) {
    using Choices = std::vector<QuickPick::Choice>;
    return [all = std::move(all)](const QString& typed) {
        constexpr std::size_t maxListed = 100;
        std::vector<std::pair<int, std::size_t>> ranked;
        for (std::size_t position = 0; position < all.size(); ++position) {
            if (const auto rank = matchRank(all[position].text, typed))
                ranked.emplace_back(typed.isEmpty() ? 0 : *rank, position);
        }
        std::ranges::sort(ranked);
        Choices found;
        for (std::size_t position = 0; position < std::min(ranked.size(), maxListed); ++position)
            found.push_back(all[ranked[position].second]);
        if (ranked.size() > maxListed)
            found.push_back({QString("and %1 more").arg(ranked.size() - maxListed), {}});
        return found.empty() ? Choices{{"Nothing matches.", {}}} : found;
    };
}

} // namespace stateyard::widgets

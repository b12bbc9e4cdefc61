#include "editor/review/conflict_dialog.h"

#include "core/edit/assign_machine.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/review/review_list.h"
#include "editor/style/icons.h"

namespace stateyard::review {
namespace {

using compare::Decision;
using compare::Side;
using namespace widgets;

std::optional<Element> elementOn(Side side, const compare::Change& change) {
    return side == Side::Ours ? change.inNewer : change.inOlder;
}

compare::ChangeMarks marksOn(Side side, const compare::ConflictList& list) {
    compare::ChangeMarks marks;
    for (const compare::Conflict& conflict : list.conflicts()) {
        for (const compare::Change& change : conflict.changes) {
            if (const auto element = elementOn(side, change))
                marks[*element] = compare::ChangeKind::Changed;
        }
    }
    return marks;
}

} // namespace

ConflictDialog::ConflictDialog(QWidget& parent, document::Document& document, storage::DocumentFile& file,
                               compare::Unsettled unsettled)
    : QDialog(&parent), document_(document), file_(file), conflicts_(std::move(unsettled)),
      decisions_(conflicts_.conflicts().size()), list_(makeReviewList("Conflicts")),
      keepBoth_(makeButton("Keep both transitions", [this] { decide(Decision::Both); })),
      finish_(makeButton(
          "Finish the merge", [this] { accept(); }, "primary")) {
    setWindowTitle("Settle the conflicts of " + toQt(document.machine().name()));
    for (const compare::Conflict& conflict : conflicts_.conflicts())
        new QListWidgetItem(toQt(conflict.subject), list_);
    for (const std::string& remark : conflicts_.remarks())
        new QListWidgetItem(style::icon(Severity::Warning), toQt(remark), list_);
    list_->setFixedHeight(std::clamp(list_->count(), 2, 5) * 32 + 8);
    setLayout(makeColumn({title_,
                          list_,
                          {makeRow({{makeSide(Side::Ours), 1}, {makeSide(Side::Theirs), 1}}, 14), 1},
                          makeRow({makeButton("Previous", [this] { stepThrough(*list_, -1); }),
                                   makeButton("Next", [this] { stepThrough(*list_, 1); }), keepBoth_, fillSpace,
                                   makeButton("Cancel", [this] { reject(); }), finish_},
                                  8)},
                         10, {14, 12, 14, 12}));
    finish_->setDefault(true);
    sizeForReview(*this);
    connect(list_, &QListWidget::currentRowChanged, this, &ConflictDialog::showConflict);
    list_->setCurrentRow(0);
    list_->setFocus();
    showDecisions();
    showConflict();
}

QWidget* ConflictDialog::makeSide(Side side) {
    const bool isOurs = side == Side::Ours;
    const QString name = isOurs ? "Ours" : "Theirs";
    Column& column = columns_[indexOf(side)];
    column.value->setReadOnly(true);
    column.value->setAccessibleName(name);
    column.value->setFont(style::codeFont(12));
    column.value->setFixedHeight(76);
    column.take = makeButton(isOurs ? "Take ours" : "Take theirs",
                             [this, isOurs] { decide(isOurs ? Decision::Ours : Decision::Theirs); });
    QPushButton* takeRest = makeButton("For all that are left", [this, isOurs] {
        std::ranges::replace(decisions_, std::optional<Decision>(), isOurs ? Decision::Ours : Decision::Theirs);
        showDecisions();
    });
    takeRest->setAccessibleName(name + " for all that are left");
    if (decisions_.size() < 3)
        takeRest->hide();
    column.diagram = new DiagramPreview(name + " as a diagram");
    column.diagram->showMachine(conflicts_.machineOf(side), marksOn(side, conflicts_));
    return makeWidget(makeColumn({makeRow({makeLabel(name, "group"),
                                           {makeLineLabel(isOurs ? "what was here" : "what comes in", "quiet"), 1},
                                           column.take,
                                           takeRest},
                                          8),
                                  column.value,
                                  {column.diagram, 1}},
                                 6));
}

void ConflictDialog::decide(Decision decision) {
    decisions_[list_->currentRow()] = decision;
    showDecisions();
    if (const auto open = std::ranges::find(decisions_, std::optional<Decision>()); open != decisions_.end())
        list_->setCurrentRow(static_cast<int>(open - decisions_.begin()));
}

void ConflictDialog::showDecisions() {
    constexpr std::array<const char*, 3> words{"Ours: ", "Theirs: ", "Both: "};
    for (int row = 0; const std::optional<Decision>& decision : decisions_) {
        list_->item(row)->setIcon(decision ? style::icon("fine", &style::Theme::active)
                                           : iconOf(compare::ChangeKind::Changed));
        list_->item(row)->setText((decision ? words[indexOf(*decision)] : "") +
                                  toQt(conflicts_.conflicts()[row].subject));
        ++row;
    }
    const auto open = static_cast<std::size_t>(std::ranges::count(decisions_, std::optional<Decision>()));
    title_->setText(open > 0             ? toQt(counted(open, "conflict")) + " left to settle"
                    : decisions_.empty() ? "Both sides are merged. Read this, and then finish the merge."
                                         : "All conflicts are settled");
    finish_->setEnabled(open == 0);
}

void ConflictDialog::showConflict() {
    const auto row = static_cast<std::size_t>(list_->currentRow());
    const compare::Conflict* conflict = row < decisions_.size() ? &conflicts_.conflicts()[row] : nullptr;
    keepBoth_->setVisible(conflict != nullptr && conflict->canKeepBoth);
    for (const Side side : {Side::Ours, Side::Theirs}) {
        const Column& column = columns_[indexOf(side)];
        column.take->setEnabled(conflict != nullptr);
        column.value->setPlaceholderText(conflict != nullptr ? "Nothing" : "");
        column.value->setPlainText(conflict == nullptr ? QString()
                                                       : toQt(side == Side::Ours ? conflict->ours : conflict->theirs));
        column.diagram->pointAt(conflict != nullptr ? elementOn(side, conflict->changes.front()) : std::nullopt);
    }
}

void ConflictDialog::accept() {
    const Machine wanted = conflicts_.settled(
        file_.machineToSave(), support::mapTo<Decision>(decisions_, [](const auto& decision) { return *decision; }));
    document_.edit("Settle the conflicts", [&](edit::Draft& draft) { edit::assignMachine(draft, wanted); });
    file_.acceptIdentities();
    QDialog::accept();
}

} // namespace stateyard::review

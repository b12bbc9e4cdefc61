#include "editor/review/compare_dialog.h"

#include "core/edit/assign_machine.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/review/review_list.h"
#include "editor/style/theme.h"

#include <QSplitter>

namespace stateyard::review {
namespace {

using compare::ChangeKind;
using namespace widgets;

// A document places the states that have no place, so the old version needs that too.
Machine placed(Machine machine) {
    return document::Document(std::move(machine)).machine();
}

QWidget* makeLegend() {
    QHBoxLayout* row = makeRow({}, 4);
    for (const auto& [kind, word] :
         {std::pair(ChangeKind::Added, "Added"), {ChangeKind::Removed, "Removed"}, {ChangeKind::Changed, "Changed"}}) {
        row->addWidget(makeIconLabel(iconOf(kind)));
        row->addWidget(makeLabel(word, "quiet"));
        row->addSpacing(10);
    }
    return makeWidget(row);
}

} // namespace

CompareDialog::CompareDialog(QWidget& parent, document::Document& document, storage::DocumentFile& file, Machine older,
                             QString olderName)
    : QDialog(&parent), document_(document), file_(file), older_(placed(std::move(older))),
      olderName_(std::move(olderName)), firstUndoStep_(document.history().index()), list_(makeReviewList("Changes")),
      takeBack_(makeButton("Take back this change", [this] { takeBack(); })), undo_(makeButton("Undo", [this] {
          document_.history().undo();
          compareAgain();
      })) {
    setWindowTitle("Compare " + file.displayName());
    scenario_->setReadOnly(true);
    scenario_->setAccessibleName("The steps after which the two differ");
    scenario_->setFont(style::codeFont(12));
    scenario_->setMaximumHeight(110);
    QPushButton* close = makeButton(
        "Close", [this] { accept(); }, "primary");
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeWidget(makeColumn(
        {{list_, 1}, showsLayout_, makeLabel("Behaviour", "section"), behaviour_, scenario_}, 8, {0, 0, 10, 0})));
    splitter->addWidget(diagram_);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({380, 700});
    setLayout(makeColumn(
        {makeRow({{title_, 1}, makeLegend()}),
         {splitter, 1},
         makeRow({makeButton("Previous", [this] { stepThrough(*list_, -1); }),
                  makeButton("Next", [this] { stepThrough(*list_, 1); }), takeBack_, undo_, fillSpace, close},
                 8)},
        10, {14, 12, 14, 12}));
    close->setDefault(true);
    sizeForReview(*this);
    connect(list_, &QListWidget::currentRowChanged, this, &CompareDialog::showChange);
    connect(showsLayout_, &QCheckBox::toggled, this, &CompareDialog::fillList);
    compareAgain();
    list_->setFocus();
}

void CompareDialog::compareAgain() {
    comparison_ = std::make_shared<const compare::Comparison>(older_, file_.machineToSave());
    compare::CombinedDiagram combined = comparison_->combined();
    elements_ = std::move(combined.elements);
    diagram_->showMachine(std::move(combined.machine), std::move(combined.marks));
    fillList();
    undo_->setEnabled(document_.history().index() > firstUndoStep_);
    showBehaviour({.sentence = "Playing both versions…"});
    search_.start([this, comparison = comparison_](const std::stop_token& cancelled) {
        return [this, behaviour = compare::compareBehaviour(
                          *comparison, {.time = compare::usualTimeToCompare, .cancelled = cancelled})] {
            showBehaviour(behaviour);
        };
    });
}

// The changes of layout come last, so a row has the position of its change.
void CompareDialog::fillList() {
    const std::vector<compare::Change>& changes = comparison_->changes();
    const auto ofLayout =
        static_cast<std::size_t>(std::ranges::count(changes, ChangeKind::Layout, &compare::Change::kind));
    const bool hasBoth = ofLayout > 0 && ofLayout < changes.size();
    title_->setText(
        toQt(changes.empty() ? "No changes" : counted(changes.size() - (hasBoth ? ofLayout : 0), "change")) + " from " +
        olderName_);
    showsLayout_->setText("Also list " + toQt(counted(ofLayout, "change")) + " of layout");
    showsLayout_->setVisible(hasBoth);
    const int row = list_->currentRow();
    {
        const QSignalBlocker quiet(list_);
        list_->clear();
        for (const compare::Change& change : changes) {
            if (change.kind != ChangeKind::Layout || !hasBoth || showsLayout_->isChecked())
                new QListWidgetItem(iconOf(change.kind), toQt(change.sentence()), list_);
        }
        list_->setCurrentRow(std::min(std::max(row, 0), list_->count() - 1));
    }
    showChange();
}

void CompareDialog::showChange() {
    takeBack_->setEnabled(list_->currentRow() >= 0);
    diagram_->pointAt(list_->currentRow() >= 0 ? elements_[list_->currentRow()] : std::nullopt);
}

void CompareDialog::showBehaviour(const compare::Behaviour& behaviour) {
    behaviour_->setText(toQt(behaviour.sentence));
    scenario_->setPlainText(toQt(join(behaviour.scenario, "\n")));
    scenario_->setVisible(!behaviour.scenario.empty());
}

void CompareDialog::takeBack() {
    const Machine wanted = comparison_->without({&comparison_->changes()[list_->currentRow()], 1});
    document_.edit("Take back a change", [&](edit::Draft& draft) { edit::assignMachine(draft, wanted); });
    file_.acceptIdentities();
    compareAgain();
    list_->setFocus();
}

} // namespace stateyard::review

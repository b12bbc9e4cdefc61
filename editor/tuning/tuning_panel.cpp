#include "editor/tuning/tuning_panel.h"

#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/workspace/document_tab.h"

namespace stateyard::tuning {
namespace {

QString pathOfUsed(const workspace::DocumentTab& tab, const UsedFile& file) {
    return storage::pathIn(tab.document.folder(), file.path);
}

} // namespace

TuningPanel::TuningPanel(workspace::Tabs& tabs, const project::ProjectModel& project)
    : tabs_(tabs), model_(tabs, project), view_(new TuningView(model_)), machines_(widgets::makeComboBox()),
      message_(widgets::makeLabel({}, "quiet")),
      empty_(widgets::makeLabel("This machine has nothing to tune yet. Its constants, the first values of its numbers, "
                                "its timers and its weights are listed here.",
                                "quiet")),
      undo_(widgets::makeIconButton("undo", "Undo the tuning",
                                    [this] {
                                        if (model_.writer().canUndo())
                                            model_.writer().undo();
                                    })),
      redo_(widgets::makeIconButton("redo", "Redo the tuning",
                                    [this] {
                                        if (model_.writer().canRedo())
                                            model_.writer().redo();
                                    })),
      reset_(widgets::makeButton("Reset", [this] { model_.reset(view_->selectionModel()->selectedIndexes()); })),
      resetAll_(widgets::makeButton("Reset all", [this] { model_.reset(view_->allCells()); })),
      save_(widgets::makeButton("Save all", [this] { tabs_.saveAll(); })) {
    machines_->setAccessibleName("Machine to tune");
    machines_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    reset_->setAccessibleName("Reset the selected values");
    reset_->setToolTip("Give the selected cells the values that they had before the tuning");
    empty_->setAlignment(Qt::AlignCenter);
    message_->setContentsMargins(10, 0, 10, 2);
    message_->hide();
    QToolButton* copy = widgets::makeIconButton("copy", "Copy the table for a spreadsheet", [this] {
        view_->copy(view_->allCells());
        emit model_.messagePosted("The table was copied. Paste it into a spreadsheet, and later paste it back here.",
                                  false);
    });
    QToolButton* paste = widgets::makeIconButton("paste", "Paste from a spreadsheet", [this] { view_->paste(); });
    setLayout(widgets::makeColumn(
        {widgets::makeRow({machines_, undo_, redo_, copy, paste, widgets::fillSpace, reset_, resetAll_, save_}, 4,
                          {8, 0, 8, 0}),
         {view_, 1},
         {empty_, 1},
         message_},
        4));
    setFocusProxy(view_);

    const auto refreshLater = [this] { refreshSoon_.start(); };
    connect(&tabs, &workspace::Tabs::added, this, &TuningPanel::watch);
    connect(&tabs, &workspace::Tabs::machinesChanged, this, refreshLater);
    connect(&project, &project::ProjectModel::changed, this, refreshLater);
    connect(&tabs, &workspace::Tabs::currentChanged, this, [this] {
        chosen_.reset();
        message_->hide();
        refreshSoon_.start();
    });
    connect(machines_, &QComboBox::activated, this, [this](int position) {
        chosen_ = paths_[position];
        refresh();
    });
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TuningPanel::showButtons);
    connect(&model_, &TuningModel::messagePosted, this, [this](const QString& text, bool isError) {
        widgets::setRole(*message_, isError ? "error" : "quiet");
        message_->setText(text);
        message_->setVisible(!text.isEmpty());
    });
}

void TuningPanel::setOnShow(bool isOnShow) {
    isOnShow_ = isOnShow;
    refresh();
}

void TuningPanel::watch(workspace::DocumentTab& tab) {
    connect(&tab.document.history(), &QUndoStack::indexChanged, &refreshSoon_, [this] { refreshSoon_.start(); });
    connect(&tab.document, &document::Document::selectionChanged, this, &TuningPanel::followSelection);
    connect(&tab.file, &storage::DocumentFile::saved, this, [this, &tab] {
        model_.forgetOriginals(tab.file.path());
        refreshSoon_.start();
    });
}

// Selecting a use shows the machine that it uses.
void TuningPanel::followSelection() {
    const workspace::DocumentTab* tab = tabs_.current();
    const auto state = tab != nullptr ? tab->document.onlySelected<StateHandle>() : std::nullopt;
    if (!state || tab->document.machine().usedBy(*state) == nullptr)
        return;
    chosen_ = pathOfUsed(*tab, *tab->document.machine().fileUsedBy(*state));
    refreshSoon_.start();
}

void TuningPanel::offerMachines() {
    const workspace::DocumentTab& tab = *tabs_.current();
    QStringList names{toQt(tab.document.machine().name())};
    paths_ = QStringList{tab.file.sourcePath()};
    for (const UsedFile* file : tab.document.machine().allUsedFiles()) {
        if (file->machine) {
            names.push_back(toQt(file->machine->name()));
            paths_.push_back(pathOfUsed(tab, *file));
        }
    }
    if (!chosen_ && paths_.size() > 1 && edit::tunablesOf(tab.document.machine()).empty())
        chosen_ = paths_[1];
    machines_->clear();
    machines_->addItems(names);
    machines_->setCurrentIndex(static_cast<int>(std::max<qsizetype>(paths_.indexOf(chosen_.value_or("")), 0)));
    machines_->setVisible(paths_.size() > 1);
}

// Reading every machine of a project is too much work while nobody looks.
void TuningPanel::refresh() {
    if (!isOnShow_ || tabs_.current() == nullptr)
        return;
    offerMachines();
    model_.setSubject(paths_[machines_->currentIndex()]);
    view_->setVisible(model_.rowCount() > 0);
    empty_->setVisible(model_.rowCount() == 0);
    showButtons();
}

void TuningPanel::showButtons() {
    const auto anyTuned = [this](const QModelIndexList& cells) {
        return std::ranges::any_of(cells, [this](const QModelIndex& index) { return model_.isTuned(index); });
    };
    undo_->setEnabled(model_.writer().canUndo());
    redo_->setEnabled(model_.writer().canRedo());
    reset_->setEnabled(anyTuned(view_->selectionModel()->selectedIndexes()));
    resetAll_->setEnabled(anyTuned(view_->allCells()));
    save_->setEnabled(std::ranges::any_of(
        tabs_.all(), [](const workspace::DocumentTab* open) { return open->document.isModified(); }));
}

} // namespace stateyard::tuning

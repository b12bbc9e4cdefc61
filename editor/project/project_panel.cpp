#include "editor/project/project_panel.h"

#include "core/assist/search.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/style/icons.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"
#include "editor/workspace/scenario_commands.h"
#include "editor/workspace/use_dialogs.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTreeWidget>

namespace stateyard::project {
namespace {

using Entry = ProjectModel::Entry;
using Task = ProjectModel::Task;

QString shortNameOf(const std::string& path) {
    return toQt(path).chopped(simulate::machineEnding.size());
}

bool hasFailed(const std::optional<ProjectModel::Result>& result) {
    return result && !result->isGood;
}

QIcon iconOf(const Entry& entry) {
    if (std::ranges::count(entry.problems, Severity::Error, &ProjectModel::Remark::severity) > 0 ||
        hasFailed(entry.checked) || hasFailed(entry.tested))
        return style::icon(Severity::Error);
    if (!entry.problems.empty())
        return style::icon(Severity::Warning);
    return entry.checked || (entry.tested && entry.tested->counts) ? style::icon("fine", &style::Theme::active)
                                                                   : style::icon("machine", &style::Theme::accent);
}

} // namespace

class ProjectPanel::Tree final : public QTreeWidget {
public:
    std::map<const QTreeWidgetItem*, QString> paths;

protected:
    QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override {
        return workspace::mimeDataOfMachine(paths.at(items.front()));
    }
};

ProjectPanel::ProjectPanel(ProjectModel& model, workspace::Tabs& tabs)
    : model_(model), tabs_(tabs),
      check_(widgets::makeButton(
          "Check all", [&model] { model.task() == Task::Check ? model.cancel() : model.start(Task::Check); })),
      test_(widgets::makeButton("Test all",
                                [&model] { model.task() == Task::Test ? model.cancel() : model.start(Task::Test); })),
      summary_(widgets::makeLabel({}, "quiet")), tree_(new Tree) {
    tree_->setAccessibleName("Project");
    tree_->setHeaderHidden(true);
    tree_->setIndentation(14);
    // A long message can be scrolled into view.
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setMinimumSectionSize(220);
    tree_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree_->setHorizontalScrollMode(QTreeWidget::ScrollPerPixel);
    tree_->setDragDropMode(QTreeWidget::DragOnly);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QToolButton* find = widgets::makeIconButton("find", "Find in all machines", [this] { showFind(*tree_); });
    setLayout(widgets::makeColumn(
        {widgets::makeColumn({widgets::makeRow({{check_, 1}, {test_, 1}, find}, 4), summary_}, 4, {12, 4, 8, 0}),
         {tree_, 1}},
        4));
    // Later, since opening a machine fills the list anew.
    connect(tree_, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { QTimer::singleShot(0, this, openers_.at(item)); });
    connect(&model, &ProjectModel::changed, this, &ProjectPanel::fill);
}

workspace::DocumentTab* ProjectPanel::openAlone(const QString& path) {
    workspace::DocumentTab* tab = tabs_.show(path);
    if (tab != nullptr)
        tab->showAsUsedBy(nullptr, {});
    return tab;
}

void ProjectPanel::showFind(QWidget& owner) {
    std::vector<widgets::QuickPick::Choice> all;
    for (const Entry& entry : model_.entries()) {
        if (!entry.member.machine)
            continue;
        const Machine& machine = *entry.member.machine;
        for (const assist::SearchEntry& found : assist::searchEntriesOf(machine, StateNames(machine)))
            all.push_back({toQt(found.text), shortNameOf(entry.member.path) + ": " + toQt(found.where),
                           [this, path = model_.pathOf(entry.member.path), place = found.place] {
                               if (workspace::DocumentTab* tab = openAlone(path))
                                   tab->document.reveal(place);
                           }});
    }
    new widgets::QuickPick(owner, "Find in all machines", {}, widgets::bestMatchesAmong(std::move(all)));
}

void ProjectPanel::addRow(QTreeWidgetItem& parent, const QIcon& icon, const QString& text,
                          const std::function<void()>& open) {
    auto* row = new QTreeWidgetItem(&parent, {QString(text).replace('\n', ' ')});
    row->setIcon(0, icon);
    row->setToolTip(0, asToolTip(text));
    row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    openers_[row] = open;
}

void ProjectPanel::addRemarks(QTreeWidgetItem& parent, const QString& path,
                              const std::vector<ProjectModel::Remark>& remarks) {
    for (const ProjectModel::Remark& remark : remarks) {
        addRow(parent, style::icon(remark.severity), remark.text, [this, path, remark] {
            workspace::DocumentTab* tab = openAlone(path);
            if (tab != nullptr && remark.place)
                tab->document.reveal(*remark.place);
            else if (tab != nullptr && !remark.scenario.isEmpty())
                workspace::openScenario(*tab, remark.scenario);
        });
    }
}

void ProjectPanel::addEntry(const Entry& entry, bool wasExpanded) {
    const QString path = model_.pathOf(entry.member.path);
    addRow(*tree_->invisibleRootItem(), iconOf(entry), shortNameOf(entry.member.path),
           [this, path] { openAlone(path); });
    QTreeWidgetItem& row = *tree_->topLevelItem(tree_->topLevelItemCount() - 1);
    row.setFlags(row.flags() | Qt::ItemIsDragEnabled);
    row.setToolTip(
        0, asToolTip(toQt(entry.member.path) + "\nDouble-click to open it. Drag it onto the canvas to use it."));
    tree_->paths[&row] = path;
    addRemarks(row, path, entry.problems);
    for (const auto* result : {&entry.checked, &entry.tested}) {
        if (!*result)
            continue;
        addRow(row, (*result)->isGood ? style::icon("fine", &style::Theme::active) : style::icon(Severity::Error),
               (*result)->summary, [this, path, isCheck = result == &entry.checked] {
                   if (workspace::DocumentTab* tab = openAlone(path))
                       isCheck ? tab->checkRunner.check(false) : workspace::runScenarios(*tab);
               });
        addRemarks(row, path, (*result)->remarks);
    }
    for (const bool isUser : {false, true}) {
        for (const std::string& other : isUser ? entry.member.usedBy : entry.member.uses)
            addRow(row, style::icon(isUser ? "up" : "use", &style::Theme::quietText),
                   (isUser ? "used by " : "uses ") + shortNameOf(other),
                   [this, there = model_.pathOf(other)] { openAlone(there); });
    }
    const bool isTroubled = !entry.problems.empty() || hasFailed(entry.checked) || hasFailed(entry.tested);
    const bool isNews = isTroubled && troubled_.insert(entry.member.path).second;
    if (!isTroubled)
        troubled_.erase(entry.member.path);
    row.setExpanded(wasExpanded || isNews);
}

QString ProjectPanel::summary() const {
    const std::vector<Entry>& all = model_.entries();
    std::size_t problems = 0;
    for (const Entry& entry : all)
        problems += entry.problems.size();
    QString text =
        toQt(counted(all.size(), "machine") + (problems == 0 ? "" : ", " + counted(problems, "problem"))) + ".";
    for (const auto& [slot, words] :
         {std::pair(&Entry::checked, " Check: %1 of %2 proved."), std::pair(&Entry::tested, " Test: %1 of %2 pass.")}) {
        const auto done = std::ranges::count_if(
            all, [slot = slot](const Entry& entry) { return entry.*slot && (entry.*slot)->counts; });
        if (done > 0)
            text += QString(words).arg(done - std::ranges::count_if(all, hasFailed, slot)).arg(done);
    }
    return text;
}

void ProjectPanel::fill() {
    check_->setText(model_.task() == Task::Check ? "Cancel" : "Check all");
    test_->setText(model_.task() == Task::Test ? "Cancel" : "Test all");
    summary_->setText(summary());
    summary_->setToolTip(asToolTip(model_.folder()));
    std::set<QString> expanded;
    QString current;
    for (const auto& [row, path] : std::exchange(tree_->paths, {})) {
        if (row->isExpanded())
            expanded.insert(path);
        current = row == tree_->currentItem() ? path : current;
    }
    const int scrolled = tree_->verticalScrollBar()->value();
    tree_->clear();
    openers_.clear();
    for (const Entry& entry : model_.entries()) {
        addEntry(entry, expanded.contains(model_.pathOf(entry.member.path)));
        if (model_.pathOf(entry.member.path) == current)
            tree_->setCurrentItem(tree_->topLevelItem(tree_->topLevelItemCount() - 1));
    }
    tree_->doItemsLayout();
    tree_->verticalScrollBar()->setValue(scrolled);
}

} // namespace stateyard::project

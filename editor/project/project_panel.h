// Lists a project's machines, each with what it uses, its users and its problems. They can be dragged onto a canvas.
#pragma once

#include "editor/project/project_model.h"
#include "editor/widgets/widgets.h"

class QTreeWidgetItem;

namespace stateyard::project {

class ProjectPanel final : public QWidget {
public:
    ProjectPanel(ProjectModel& model, workspace::Tabs& tabs);

    // Over all the machines.
    void showFind(QWidget& owner);

private:
    class Tree;

    void fill();
    void addEntry(const ProjectModel::Entry& entry, bool wasExpanded);
    void addRow(QTreeWidgetItem& parent, const QIcon& icon, const QString& text, const std::function<void()>& open);
    void addRemarks(QTreeWidgetItem& parent, const QString& path, const std::vector<ProjectModel::Remark>& remarks);
    workspace::DocumentTab* openAlone(const QString& path);
    QString summary() const;

    ProjectModel& model_;
    workspace::Tabs& tabs_;
    QPushButton* check_;
    QPushButton* test_;
    QLabel* summary_;
    Tree* tree_;
    std::map<const QTreeWidgetItem*, std::function<void()>> openers_;
    std::set<std::string> troubled_; // the machines that had something wrong when they were last listed
};

} // namespace stateyard::project

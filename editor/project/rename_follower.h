// Carries a machine's new names, and a new name of its file, into the files that use it.
#pragma once

#include "editor/project/project_model.h"
#include "editor/widgets/notice_bar.h"

namespace stateyard::project {

// It goes with its tab.
class RenameFollower final : public QObject {
public:
    RenameFollower(workspace::DocumentTab& tab, workspace::Tabs& tabs, const ProjectModel& model);

private:
    std::vector<FileChange> pendingChanges() const;
    void follow();
    void review();

    workspace::DocumentTab& tab_;
    workspace::Tabs& tabs_;
    const ProjectModel& model_;
    Machine known_; // the version whose names its users have
    bool hasChanged_ = false;
    widgets::NoticeBar* notice_;
};

void renameFile(workspace::DocumentTab& tab, workspace::Tabs& tabs, const ProjectModel& model);

} // namespace stateyard::project

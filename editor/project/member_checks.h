// Finds the problems of one machine of a project, checks it, or runs its scenarios. Any thread may call these.
#pragma once

#include "editor/project/project_model.h"

namespace stateyard::project {

std::vector<ProjectModel::Remark> problemsOf(const Member& member);
ProjectModel::Result checkMember(const Member& member, const std::stop_token& cancelled);
ProjectModel::Result testMember(const Member& member, const QString& path, const std::stop_token& cancelled);

} // namespace stateyard::project

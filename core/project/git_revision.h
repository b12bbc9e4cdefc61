// Reads files as they were in a commit of the Git repository that holds them.
#pragma once

#include "core/format/used_files.h"

namespace stateyard::project {

// For paths from `folder`. `revision` is anything that Git takes for a commit, such as HEAD or a tag. Or it gives why
// there is no such commit.
Expected<format::FileReader, std::string> readerOfRevision(const std::filesystem::path& folder,
                                                           const std::string& revision);

} // namespace stateyard::project

// Reads the files that a machine uses: from disk, from the samples that are built in, or from where they are open.
#pragma once

#include "core/format/used_files.h"

#include <QString>

namespace stateyard::storage {

// What an open tab has for that file, if one does. The path is absolute.
using OpenCopies = std::function<std::optional<format::FileContents>(const QString& path)>;

// Its paths are from `folder`, or absolute.
format::FileReader readerOf(const QString& folder, const OpenCopies& openCopies = {});
QString pathIn(const QString& folder, const std::string& relative);
// How a file in `folder` names the one at `path`. Nothing if there is no way from one to the other.
std::optional<std::string> wayFrom(const QString& folder, const QString& path);

} // namespace stateyard::storage

// Finds and copies the files that belong to a machine: its stage's pictures and its scenarios.
#pragma once

#include "core/support/expected.h"
#include "editor/document/document.h"

namespace stateyard::storage {

// How the names of the scenarios that are for this machine alone begin.
QString scenarioPrefixOf(const QString& machinePath);
// The name of a file for what was typed, or why there can be none.
Expected<QString, std::string> fileNameFor(const QString& typed, std::string_view ending);

// The names of the scenario files that run on the machine. None for an empty path.
QStringList scenarioNamesBeside(const QString& machinePath);

// Those that are for this machine alone, each with its path once the machine is at `newPath`.
std::map<QString, QString> scenariosNamedFor(const QString& machinePath, const QString& newPath);

// How the stage names the file: from the document's folder, if it has one on disk.
std::string nameOfPicture(const document::Document& document, const QString& path);

// Before a save elsewhere: makes the paths of pictures and used machines lead from `folder` to the same files. Those
// that are built into the program stay as they are, to be copied.
void rebasePaths(document::Document& document, const QString& folder);
// After the first save of a built-in machine: copies its pictures, scenarios and used machines, and replaces no file.
// Gives the reason if it fails.
std::optional<QString> copyRelatedFiles(const Machine& machine, const QString& builtInPath, const QString& path);

inline bool isBuiltIn(const QString& path) {
    return path.startsWith(':');
}

} // namespace stateyard::storage

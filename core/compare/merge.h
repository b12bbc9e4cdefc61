// Merges two versions of a machine by their structure.
#pragma once

#include "core/compare/conflicts.h"
#include <filesystem>

namespace stateyard::compare {

struct Merged {
    Machine machine;                    // marked, if there are conflicts
    std::vector<std::string> conflicts; // a sentence for each
};

// For a file that both sides added, the base is a machine with no name and no states.
Merged merge(const Machine& base, const Machine& ours, const Machine& theirs);

// Whether Git has left its lines of <<<<<<< and >>>>>>> in the text.
bool hasConflictMarkers(std::string_view text);
// As a marked machine. Only the real conflicts are left if the markers show the base too, or if Git still has the three
// versions of `file`, and the text has not been edited.
Expected<Machine, json::ReadError> readWithConflictMarkers(std::string_view text,
                                                           const std::filesystem::path& file = {});

} // namespace stateyard::compare

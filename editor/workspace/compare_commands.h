// Compares a tab's machine with another version, and settles the conflicts of a merge.
#pragma once

#include "editor/workspace/document_tab.h"

namespace stateyard::workspace {

void compareWithSaved(DocumentTab& tab);
void compareWithCommit(DocumentTab& tab);
void compareWithFile(DocumentTab& tab);

// The document must have conflicts.
void settleConflicts(DocumentTab& tab);
// It shows for as long as the document has conflicts.
widgets::NoticeBar* makeConflictNotice(DocumentTab& tab);

} // namespace stateyard::workspace

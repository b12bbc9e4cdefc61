// Checks whether the saved games of an older version can still be finished.
#pragma once

#include "editor/workspace/document_tab.h"

namespace stateyard::workspace {

void checkSavesFromFile(DocumentTab& tab);
void checkSavesFromLastCommit(DocumentTab& tab);

} // namespace stateyard::workspace

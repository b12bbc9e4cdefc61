// Finds the one-click fixes for a problem.
#pragma once

#include "editor/document/document.h"

namespace stateyard::check_panel {

struct FixAction {
    QString title;
    std::function<void()> apply; // one undo step
};

// Its quick fix and silencing it, as far as it has those. They last until the machine's meaning changes.
std::vector<FixAction> fixesFor(document::Document& document, const Problem& problem);
// For the selection's problems, or with none of those, for all.
void showQuickFixes(document::Document& document, QWidget& owner);

// "Soft-lock"
QString titleOf(LintRule rule);

} // namespace stateyard::check_panel

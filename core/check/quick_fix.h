// The edits that answer a warning: its obvious remedies, the likeliest first, and silencing it.
#pragma once

#include "core/edit/edit.h"
#include "core/model/problem.h"

namespace stateyard::check {

struct QuickFix {
    std::string title;
    std::function<void(edit::Draft&)> apply;
};

// Both are for the machine as it is now.
std::vector<QuickFix> quickFixesFor(const Machine& machine, const Problem& problem);
void setSilenced(edit::Draft& draft, const Element& element, LintRule rule, bool silenced);

} // namespace stateyard::check

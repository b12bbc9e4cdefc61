// Commands that run, save, open and update a tab's scenarios.
#pragma once

#include "core/check/check.h"

#include <QString>

namespace stateyard::workspace {

class DocumentTab;

void runScenarios(DocumentTab& open);
// Asks for its name.
void saveRunAsScenario(DocumentTab& open);
// In place of any that the checker wrote before.
void saveCover(DocumentTab& open, const check::CoveringScenarios& fresh);
void openScenario(DocumentTab& open, const QString& name);
// Such as a tester has copied from a web page.
void replayCopiedScenario(DocumentTab& open);
// Saves the machine too, so that the files agree with each other.
void updateScenarios(DocumentTab& open);

} // namespace stateyard::workspace

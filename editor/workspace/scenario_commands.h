// Commands that run, save, open and update a workspace's scenarios.
#pragma once

#include <QString>

namespace stateyard {

class Workspace;
struct Cover;

void runScenarios(Workspace& open);
// Asks for its name.
void saveRunAsScenario(Workspace& open);
// In place of any that the checker wrote before.
void saveCover(Workspace& open, const Cover& fresh);
void openScenario(Workspace& open, const QString& name);
// Saves the machine too, so that the files agree with each other.
void updateScenarios(Workspace& open);

} // namespace stateyard

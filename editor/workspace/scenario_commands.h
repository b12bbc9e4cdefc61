// What joins a workspace's scenarios to its run: saving one, opening one, and updating them after a rename.
#pragma once

#include <QString>

namespace stateyard {

class Workspace;
struct Cover;

// Asks for its name.
void saveRunAsScenario(Workspace& open);
// In place of any that the checker wrote before.
void saveCover(Workspace& open, const Cover& fresh);
void openScenario(Workspace& open, const QString& name);
// Saves the machine too, so that the files agree with each other.
void updateScenarios(Workspace& open);

} // namespace stateyard

// What joins a workspace's scenarios to its run: saving one, opening one, and updating them after a rename.
#pragma once

#include <QString>

namespace stateyard {

class Workspace;

// Asks for its name.
void saveRunAsScenario(Workspace& open);
void openScenario(Workspace& open, const QString& name);
// Saves the machine too, so that the files agree with each other.
void updateScenarios(Workspace& open);

} // namespace stateyard

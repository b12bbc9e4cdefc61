// What joins a workspace's scenarios to its run: saving one, opening one, and updating them after a rename.
#pragma once

#include <QString>

#include <string>
#include <vector>

namespace stateyard {

class Workspace;

// Asks for its name.
void saveRunAsScenario(Workspace& open);
// In place of any that the checker wrote before.
void saveCover(Workspace& open, const std::vector<std::string>& scenarios);
void openScenario(Workspace& open, const QString& name);
// Saves the machine too, so that the files agree with each other.
void updateScenarios(Workspace& open);

} // namespace stateyard

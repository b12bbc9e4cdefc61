// The commands for uses that ask the user something, or touch other files.
#pragma once

#include "core/model/machine.h"
#include "core/support/expected.h"

#include <QStringList>

class QMimeData;

namespace stateyard::workspace {

class DocumentTab;

// For dragging the machine at that path onto a canvas.
QMimeData* mimeDataOfMachine(const QString& path);
void acceptDroppedMachines(DocumentTab& tab);

// Offers those paths, and any other file.
void chooseMachineToUse(DocumentTab& tab, const QStringList& paths, StateHandle parent, Point centre);
void chooseWire(DocumentTab& tab, StateHandle object);
void locateUsedFile(DocumentTab& tab, const std::string& written);
// From the selected states.
void makeMachineOfSelection(DocumentTab& tab);

// The name of a machine's file for what was typed, or why there can be none. Nothing has that name in `folder`.
Expected<QString, std::string> newMachineFileName(const QString& folder, const QString& typed);

} // namespace stateyard::workspace

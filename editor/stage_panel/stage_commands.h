// Edits of the stage that its panel, the inspector and the menus have in common. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace stateyard::stage_panel {

// In the middle of the stage, and selected. For a picture it asks which.
void addStageItem(document::Document& document, ItemKind kind, QWidget& parent);
// The selected ones, of which there must be some. The copies go in front of them.
void duplicateStageItems(document::Document& document);
void selectAllStageItems(document::Document& document);
// Towards the front, or with a negative number, the back.
void restackStageItem(document::Document& document, std::size_t item, int by);
// As references from the machine itself.
std::vector<std::string> usesWithAStage(const document::Document& document);
// Gives nothing if the user cancels.
std::optional<std::string> choosePicture(const document::Document& document, QWidget& parent);

} // namespace stateyard::stage_panel

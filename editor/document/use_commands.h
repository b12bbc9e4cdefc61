// The edits of uses and wires. Each is one undo step, and selects what it makes.
#pragma once

#include "core/edit/extract_machine.h"
#include "editor/document/document.h"

namespace stateyard::document {

// `file` is from the document's folder, and `centre` on the canvas.
void addUse(Document& document, StateHandle parent, Point centre, const std::string& file, const Machine& used);
void addWire(Document& document, const std::string& from, const std::string& to);
// Every port of every object, with no places.
std::vector<Port> allPorts(const Document& document);
void setExpanded(edit::Draft& draft, StateHandle use, bool isExpanded);
// Every use of the one file gets the other.
void replaceUsedFile(Document& document, const std::string& file, const std::string& replacement);

// For the selected states.
edit::MachineExtraction planExtraction(const Document& document, const std::string& name, const std::string& file);
// The file must hold this before `extractMachine` is called.
Machine extractedMachine(const Document& document, const edit::MachineExtraction& extraction);
void extractMachine(Document& document, const edit::MachineExtraction& extraction);
void pasteContents(Document& document, StateHandle use);

} // namespace stateyard::document

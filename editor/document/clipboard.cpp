#include "editor/document/clipboard.h"

#include "core/edit/copy_paste.h"
#include "core/edit/state_geometry.h"
#include "core/edit/structure.h"
#include "core/edit/use_references.h"
#include "core/format/machine_file.h"
#include "core/layout/layout.h"
#include "core/support/containers.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/document/pasted_diagram.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>

namespace stateyard::document {
namespace {

constexpr int gapFromOthers = 40;
constexpr const char* copiedFromFormat = "application/x-stateyard-folder";

// So that a use finds the same file from its new holder. A folder that is built into the program has no way to it.
void keepUsedFiles(Machine& clipping, const QString& from, const QString& to) {
    if (from.isEmpty() || to.isEmpty() || from == to || from.startsWith(':') || to.startsWith(':'))
        return;
    edit::makeEdit(clipping, [&](edit::Draft& draft) {
        edit::moveUsedFiles(draft, [&](const std::string& written) {
            return QDir(to).relativeFilePath(QDir(from).filePath(toQt(written))).toStdString();
        });
    });
}

Box boundsOf(const Machine& clipping) {
    const TextLayout textLayout(clipping);
    std::optional<Box> all;
    for (const StateHandle state : edit::fragmentStates(clipping))
        extend(all, edit::drawnBox(clipping, textLayout, state));
    for (const Annotation& annotation : edit::fragmentAnnotations(clipping))
        extend(all, annotation.box);
    return all.value_or(Box{});
}

// The shortest way down or to the right that leaves the box clear of the parent's children.
Point offsetToClear(const Document& document, StateHandle parent, const Box& box) {
    for (int distance = 0;; distance += 2 * gridStep) {
        for (const Point offset : {Point{0, distance}, Point{distance, 0}}) {
            if (isClear(document, parent, box.movedBy(offset).grownBy(gapFromOthers)))
                return offset;
        }
    }
}

bool placesAreStillFree(const Document& document, StateHandle parent, const Machine& clipping) {
    const TextLayout textLayout(clipping);
    return std::ranges::all_of(edit::fragmentStates(clipping), [&](StateHandle state) {
        return isClear(document, parent, edit::drawnBox(clipping, textLayout, state));
    });
}

void insert(Document& document, const QString& title, const Machine& clipping, StateHandle parent, Point offset,
            const std::optional<edit::CutConnections>& severed = std::nullopt) {
    if (const auto refusal = edit::whyNotPaste(document.machine(), clipping, parent))
        return document.showMessage(*refusal);
    // However tight the drawing was, what is put back has its room.
    const bool goesBack = severed && parent == severed->formerParent() && offset == Point() &&
                          placesAreStillFree(document, parent, clipping);
    if (!goesBack)
        offset = offset + offsetToClear(document, parent, boundsOf(clipping).movedBy(offset));
    Selection made;
    const auto changes = [&](edit::Draft& draft) {
        made = edit::paste(draft, clipping, parent, offset);
        if (!severed)
            return;
        std::vector<StateHandle> copies;
        for (const Element& copy : made) {
            if (const auto* state = std::get_if<StateHandle>(&copy))
                copies.push_back(*state);
        }
        severed->rejoin(draft, copies, document.pasteOrigins);
    };
    if (goesBack)
        document.editAsDrawn(title, changes);
    else
        document.edit(title, changes);
    // What the cut said is no longer so.
    if (severed)
        document.showMessage({});
    if (!made.empty())
        document.reveal({made.front()});
    document.select(std::move(made));
}

// If there is nothing to paste, it says why.
std::optional<Machine> readClipboard(Document& document) {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    if (auto machine = format::readMachine(text))
        return std::move(*machine);
    auto diagram = importPastedDiagram(text);
    if (!diagram || !*diagram) {
        document.showMessage(diagram ? format::describe("The pasted text", diagram->error())
                                     : "There are no states on the clipboard.");
        return std::nullopt;
    }
    emit document.diagramPasted((*diagram)->remarks);
    return std::move((*diagram)->machine);
}

Selection withFrameContents(const Document& document) {
    Selection all = document.selection();
    const edit::MovedParts parts = document.selectedParts();
    const auto add = [&](const Element& element) {
        if (!document.isSelected(element))
            all.push_back(element);
    };
    std::ranges::for_each(parts.states, add);
    std::ranges::for_each(parts.annotations, add);
    return all;
}

void duplicateTransitions(Document& document) {
    Selection made;
    document.edit("Duplicate", [&](edit::Draft& draft) {
        for (const Element& element : document.selection()) {
            const auto* original = std::get_if<TransitionHandle>(&element);
            if (original == nullptr)
                continue;
            Transition copy = draft.machine()[*original];
            copy.id.clear();
            edit::unpin(copy);
            made.emplace_back(draft.addTransition(copy.source, copy));
        }
    });
    document.select(std::move(made));
}

} // namespace

void copySelection(const Document& document) {
    auto* copied = new QMimeData;
    copied->setText(toQt(format::writeMachine(edit::clip(document.machine(), withFrameContents(document)))));
    copied->setData(copiedFromFormat, document.folder().toUtf8());
    QGuiApplication::clipboard()->setMimeData(copied);
}

void cutSelection(Document& document) {
    copySelection(document);
    document.select(withFrameContents(document));
    std::vector<StateHandle> states = document.machine().subtree();
    std::erase_if(states, [&](StateHandle state) { return !document.isSelected(state); });
    states = edit::outermost(document.machine(), states);
    document.lastCut.reset();
    if (!states.empty())
        document.lastCut.emplace(QGuiApplication::clipboard()->text(),
                                 edit::CutConnections(document.machine(), states));
    if (!states.empty() || !document.allSelected<AnnotationRef>().empty()) {
        // Transitions were copied only with their states, so no other may go.
        Selection copied(states.begin(), states.end());
        std::ranges::copy(document.allSelected<AnnotationRef>(), std::back_inserter(copied));
        document.select(std::move(copied));
    }
    deleteSelection(document);
}

void pasteClipboard(Document& document, StateHandle parent, std::optional<Point> centre, Point middleOfView) {
    std::optional<Machine> clipping = readClipboard(document);
    if (!clipping)
        return;
    keepUsedFiles(*clipping, QString::fromUtf8(QGuiApplication::clipboard()->mimeData()->data(copiedFromFormat)),
                  document.folder());
    if (edit::fragmentStates(*clipping).empty() && edit::fragmentAnnotations(*clipping).empty()) {
        const std::vector<StateHandle> selected = document.selectedStates();
        if (selected.size() == 1)
            insert(document, "Paste", *clipping, selected.front(), {});
        else
            document.showMessage("Select one state to paste the copied transitions into.");
        return;
    }
    std::optional<edit::CutConnections> severed;
    if (const auto cut = std::exchange(document.lastCut, std::nullopt);
        cut && cut->first == QGuiApplication::clipboard()->text() && cut->second.isStillCut(document.machine()))
        severed = cut->second;
    // Pasting straight after cutting puts them back.
    if (severed && !centre && document.selection().empty() && document.boxOf(severed->formerParent()))
        parent = severed->formerParent();
    // Copy and then paste, with the same parent still selected, means one more of it, not one inside it.
    const std::vector<StateHandle> copies = edit::fragmentStates(*clipping);
    const State& holder = document.machine()[parent];
    if (!severed && !centre && parent != document.top() && std::ranges::any_of(copies, [&](StateHandle copy) {
            return holder.name.starts_with((*clipping)[copy].name) &&
                   holder.children.size() == (*clipping)[copy].children.size();
        }))
        parent = holder.parent;
    layout::placeMissingStates(*clipping, TextLayout(*clipping));
    const Box bounds = boundsOf(*clipping);
    Point offset;
    if (centre) {
        offset = *centre - bounds.centre();
    } else if (parent != rootState && !edit::canvasBox(document.machine(), parent).contains(bounds)) {
        const int heading = document.textLayout().heading(parent, document.machine()[parent].view->w).h;
        offset = edit::originOf(document.machine(), parent) + Point{parentPadding, heading + parentPadding} -
                 bounds.corner();
    } else if (parent == rootState && distanceBetween(bounds.nearestTo(middleOfView), middleOfView) > 600) {
        offset = middleOfView - bounds.centre();
    }
    insert(document, "Paste", *clipping, parent, edit::snapped(offset), severed);
}

void duplicateSelection(Document& document) {
    const Machine& machine = document.machine();
    const std::vector<StateHandle> states = edit::outermost(machine, document.selectedStates());
    std::vector<StateHandle> parents =
        mapTo<StateHandle>(document.allSelected<AnnotationRef>(), &AnnotationRef::holder);
    for (const StateHandle state : states)
        parents.push_back(machine[state].parent);
    if (parents.empty())
        return duplicateTransitions(document);
    StateHandle parent = parents.front();
    for (const StateHandle other : parents)
        parent = machine.commonAncestor(parent, other);
    insert(document, "Duplicate", edit::clip(machine, withFrameContents(document)), parent, {});
}

} // namespace stateyard::document

// One open machine, with its undo history, selection, diagram and problems.
#pragma once

#include "core/compile/compiler.h"
#include "core/edit/annotations.h"
#include "core/edit/cut_connections.h"
#include "core/format/conversion.h"
#include "core/route/diagram.h"
#include "editor/base/debouncer.h"
#include "editor/document/wire_paths.h"

#include <QObject>
#include <QUndoStack>

namespace stateyard::document {

using Selection = std::vector<Element>;

// Edits in a row that have the same series are one undo step, as the keystrokes in one field are.
enum class EditSeries : int { None };

class Document final : public QObject {
    Q_OBJECT

public:
    using Changes = std::function<void(edit::Draft&)>;

    explicit Document(Machine machine);

    const Machine& machine() const { return machine_; }
    const TextLayout& textLayout() const { return *textLayout_; }
    const StateNames& names() const { return textLayout_->names(); }
    const route::Diagram& diagram() const { return *diagram_; }
    const WirePaths& wires() const { return wires_; }

    // A large machine is checked only once editing pauses, so until `checked` these can be out of date.
    const std::vector<Problem>& problems() const { return problems_; }
    // The program that the machine last compiled to. Null only if it has had errors all along.
    const std::shared_ptr<const Program>& lastGoodProgram() const { return lastGoodProgram_; }
    bool hasErrors() const { return !compilation_.program; }
    // Whoever shows the stage finds these, since they depend on its pictures and on the moment.
    void setStageProblems(std::vector<Problem> problems);
    // What exploring found. They are dropped when the machine's meaning changes.
    void setFindings(std::vector<Problem> findings);
    bool isSlowToCheck() const;
    // Always up to date.
    const compile::Compilation& compilation();
    // What would be wrong after the changes, which are not kept.
    std::vector<Problem> problemsAfter(const Changes& changes);

    // One undo step and one notification. States grow to fit what the edit puts in them.
    void edit(const QString& title, const Changes& changes, EditSeries series = EditSeries::None);
    // The same, but nothing grows.
    void editAsDrawn(const QString& title, const Changes& changes);
    EditSeries newSeries() { return static_cast<EditSeries>(++seriesMade_); }
    // An edit made on a copy of the machine as it is now, perhaps with the whole picture that results.
    void applyEdit(const QString& title, const edit::Edit& edit, const std::optional<route::SavedRoutes>& routing);
    void replaceMachine(const QString& title, Machine machine);
    // Shows changes during a gesture, in place of the last preview. The next edit, undo or save takes them back.
    void preview(const Changes& changes);
    void endPreview();
    bool isPreviewing() const { return !preview_.empty(); }
    QUndoStack& history() { return history_; }
    bool isModified() const { return !history_.isClean(); }

    const Selection& selection() const { return selection_; }
    template <typename Kind>
    std::vector<Kind> allSelected() const {
        std::vector<Kind> all;
        for (const Element& element : selection_) {
            if (const auto* one = std::get_if<Kind>(&element))
                all.push_back(*one);
        }
        return all;
    }
    std::vector<StateHandle> selectedStates() const;
    std::vector<std::size_t> selectedStageItems() const;
    // The selected states, notes and frames that are on show, with what the frames hold.
    edit::MovedParts selectedParts() const;
    // Nothing unless the selection is exactly one element, of that kind.
    template <typename Kind>
    std::optional<Kind> onlySelected() const {
        const auto* one = selection_.size() == 1 ? std::get_if<Kind>(selection_.data()) : nullptr;
        return one != nullptr ? std::optional(*one) : std::nullopt;
    }
    std::optional<std::size_t> selectedStageItem() const { return onlySelected<StageRef>().value_or(StageRef{}).item; }
    bool isSelected(const Element& element) const { return selected_.contains(element); }
    void select(Selection selection);
    // Selects the place and asks the views to show it.
    void reveal(const Place& place);

    // The same for a place that may be in a machine that this one uses, which is then opened.
    void revealInUse(const PlaceInUse& located);

    // The state that the canvas has drilled into, or the machine.
    StateHandle top() const { return diagram_->top(); }
    void drillInto(StateHandle state);
    // The box of a state, a note or a frame, or a transition's label or line. Nothing if it is not shown.
    std::optional<Box> boxOf(const Element& element) const;

    // Where the stage's pictures are looked for. Empty for a new machine.
    const QString& folder() const { return folder_; }
    void setFolder(const QString& folder);

    // Where an item of the stage is now, which only whoever shows the stage knows.
    std::function<Box(std::size_t)> boxOfStageItem;

    // Fills in a machine's used files. It is called after each edit of a use.
    std::function<void(Machine&)> readUsedFiles = [](Machine&) {};
    // Takes in the used files as they are now. That is no edit, and cannot be undone.
    void refreshUsedFiles(bool onlyDrawingChanged = false);

    // Tells the user without interrupting them. Empty text clears the last message.
    void showMessage(QAnyStringView text) { emit messagePosted(text.toString()); }
    // If the machine has errors, this says so, shows the first, and returns false.
    bool requireNoErrors();

    // The last cut, with the clipboard text that it made, until that is pasted.
    std::optional<std::pair<QString, edit::CutConnections>> lastCut;
    edit::PasteOrigins pasteOrigins;

signals:
    void changed(const stateyard::edit::Edit& edit);
    void checked();
    void selectionChanged();
    void topChanged();
    void folderChanged();
    void revealed(const stateyard::Place& place);
    void messagePosted(const QString& text);
    void usedFilesChanged();
    void diagramPasted(const std::vector<stateyard::format::ImportNote>& remarks);
    // From the selected state, as the T key does.
    void newTransitionRequested();
    void locateRequested(const std::string& usedFile);
    void insideRequested(const stateyard::PlaceInUse& located);

private:
    class UndoStep;

    edit::Edit revertPreview();
    void record(const QString& title, const edit::Edit& edit, const route::SavedRoutes* known, EditSeries series);
    void readUsedFilesAfter(const edit::Edit& edit);
    route::SavedRoutes redraw(const edit::Edit& edit, const route::SavedRoutes* known);
    void rebuildDiagram(StateHandle top);
    void notifyChanged(const edit::Edit& edit, Selection selection);
    void check();
    void compileNow();
    // False if the warnings are the same.
    bool lintAgain();
    void collectProblems();

    Machine machine_;
    std::optional<TextLayout> textLayout_;
    std::optional<route::Diagram> diagram_;
    WirePaths wires_;
    int drawingsMade_ = 0; // a Routing fits only the drawing that it came from
    StateHandle notifiedTop_ = rootState;
    compile::Compilation compilation_;
    std::shared_ptr<const Program> lastGoodProgram_;
    std::vector<Problem> warnings_; // about its structure
    std::vector<Problem> findings_;
    std::vector<Problem> stageProblems_;
    std::vector<Problem> problems_;
    QString folder_;
    Debouncer checkSoon_{300, [this] { check(); }};
    Debouncer lintSoon_{300, [this] {
                            if (lintAgain())
                                emit checked();
                        }};
    edit::Edit preview_;
    route::SavedRoutes beforePreview_;
    Selection selection_;
    std::set<Element> selected_;
    int seriesMade_ = 0;
    QUndoStack history_;
};

} // namespace stateyard::document

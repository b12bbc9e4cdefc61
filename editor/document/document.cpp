#include "editor/document/document.h"

#include "core/check/lint.h"
#include "core/edit/equivalence.h"
#include "core/edit/state_copier.h"
#include "core/edit/state_geometry.h"
#include "core/edit/state_references.h"
#include "core/layout/layout.h"

namespace stateyard::document {
namespace {

using edit::Edit;
using route::SavedRoutes;

// States and transitions together. So many compile in about a millisecond.
constexpr std::size_t maxToCheckAtOnce = 600;

} // namespace

class Document::UndoStep final : public QUndoCommand {
public:
    UndoStep(Document& document, const QString& title, Edit edit, SavedRoutes replaced, int drawing, EditSeries series)
        : QUndoCommand(title), document_(document), edit_(std::move(edit)), other_(std::move(replaced)),
          drawing_(drawing), series_(series), selectedBefore_(document.selection_) {}

    int id() const override { return series_ == EditSeries::None ? -1 : static_cast<int>(series_); }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& later = *static_cast<const UndoStep*>(command);
        edit_.append(later.edit_);
        other_.routes.insert(later.other_.routes.begin(), later.other_.routes.end());
        return true;
    }

    void undo() override {
        document_.endPreview();
        selectedAfter_ = document_.selection_;
        edit_.undo(document_.machine_);
        show(selectedBefore_);
    }

    void redo() override {
        // The stack calls this when the step is pushed, by which time the edit has been made.
        if (!selectedAfter_)
            return;
        document_.endPreview();
        edit_.redo(document_.machine_);
        show(*selectedAfter_);
    }

private:
    void show(const Selection& selection) {
        const int drawing = document_.drawingsMade_;
        document_.readUsedFilesAfter(edit_);
        other_ = document_.redraw(edit_, drawing_ == drawing ? &other_ : nullptr);
        drawing_ = drawing;
        document_.notifyChanged(edit_, selection);
    }

    Document& document_;
    Edit edit_;
    SavedRoutes other_; // the arrows on the other side of this step
    int drawing_;
    EditSeries series_;
    Selection selectedBefore_;
    std::optional<Selection> selectedAfter_;
};

Document::Document(Machine machine) : machine_(std::move(machine)) {
    textLayout_.emplace(machine_);
    layout::placeMissingStates(machine_, *textLayout_);
    diagram_.emplace(machine_, *textLayout_);
    wires_ = wirePathsOf(machine_, *textLayout_, *diagram_);
    compileNow();
}

bool Document::isSlowToCheck() const {
    return compilation_.sources.states.size() + compilation_.sources.transitions.size() > maxToCheckAtOnce;
}

void Document::check() {
    compileNow();
    emit checked();
}

void Document::compileNow() {
    checkSoon_.stop();
    compilation_ = compile::compile(machine_);
    warnings_ = check::lint(machine_, compilation_);
    if (compilation_.program)
        lastGoodProgram_ = compilation_.program;
    collectProblems();
}

// The stage can be the only user of a variable or a function, so it has a say in the warnings.
bool Document::lintAgain() {
    if (checkSoon_.isActive())
        return false;
    const std::vector<Problem> before = std::exchange(warnings_, check::lint(machine_, compilation_));
    collectProblems();
    return before != warnings_;
}

void Document::collectProblems() {
    problems_ = compilation_.problems;
    for (const std::vector<Problem>& more : {findings_, check::withoutDuplicates(warnings_, findings_), stageProblems_})
        problems_.insert(problems_.end(), more.begin(), more.end());
    std::erase_if(problems_, [this](const Problem& problem) {
        return !edit::exists(machine_, problem.place) || isSilenced(machine_, problem);
    });
}

void Document::setFindings(std::vector<Problem> findings) {
    findings_ = std::move(findings);
    collectProblems();
    emit checked();
}

void Document::setStageProblems(std::vector<Problem> problems) {
    if (std::exchange(stageProblems_, std::move(problems)) == stageProblems_)
        return;
    collectProblems();
    emit checked();
}

void Document::setFolder(const QString& folder) {
    if (std::exchange(folder_, folder) != folder)
        emit folderChanged();
}

void Document::refreshUsedFiles(bool onlyDrawingChanged) {
    if (machine_.usedFiles.empty())
        return;
    Machine fresh = machine_;
    readUsedFiles(fresh);
    const auto isSame = [](const UsedFile* a, const UsedFile* b) {
        return std::tie(a->path, a->text, a->error) == std::tie(b->path, b->text, b->error);
    };
    const bool keepsHandles = edit::haveSameHandles(machine_, fresh);
    if (keepsHandles && std::ranges::equal(machine_.allUsedFiles(), fresh.allUsedFiles(), isSame))
        return;
    endPreview();
    machine_.usedFiles = std::move(fresh.usedFiles);
    rebuildDiagram(top());
    Edit news;
    news.changesUsedFiles = !onlyDrawingChanged || !keepsHandles;
    notifyChanged(news, selection_);
    emit usedFilesChanged();
}

const compile::Compilation& Document::compilation() {
    if (checkSoon_.isActive())
        check();
    return compilation_;
}

bool Document::requireNoErrors() {
    if (compilation().program)
        return true;
    showMessage("The machine cannot run until you fix its errors.");
    reveal(Place(problems_.front().place));
    return false;
}

std::vector<Problem> Document::problemsAfter(const Changes& changes) {
    const Edit tried = edit::makeEdit(machine_, changes);
    std::vector<Problem> problems = compile::compile(machine_).problems;
    tried.undo(machine_);
    return problems;
}

void Document::readUsedFilesAfter(const Edit& edit) {
    if (edit.changesUses())
        readUsedFiles(machine_);
}

SavedRoutes Document::redraw(const Edit& edit, const SavedRoutes* known) {
    if (!machine_.states.has(top()) || edit.changesUses()) {
        rebuildDiagram(machine_.states.has(top()) && !machine_[top()].use ? top() : rootState);
        return {};
    }
    textLayout_->invalidate(edit);
    return known != nullptr ? diagram_->restore(edit, *known) : diagram_->follow(edit);
}

void Document::rebuildDiagram(StateHandle top) {
    textLayout_.emplace(machine_, top);
    diagram_.emplace(machine_, *textLayout_, top);
    ++drawingsMade_;
}

Edit Document::revertPreview() {
    if (!preview_.empty()) {
        preview_.undo(machine_);
        redraw(preview_, &beforePreview_);
    }
    return std::exchange(preview_, {});
}

void Document::record(const QString& title, const Edit& edit, const SavedRoutes* known, EditSeries series) {
    const int drawing = drawingsMade_;
    SavedRoutes replaced = redraw(edit, known);
    auto* step = new UndoStep(*this, title, edit, std::move(replaced), drawing, series);
    // First, so that those who hear from the history find no selection of what has gone.
    notifyChanged(edit, selection_);
    history_.push(step);
}

void Document::edit(const QString& title, const Changes& changes, EditSeries series) {
    const Edit previewed = revertPreview();
    Edit made = edit::makeEdit(machine_, changes);
    if (made.empty()) {
        notifyChanged(previewed, selection_);
        return;
    }
    readUsedFilesAfter(made);
    if (made.changesUses())
        textLayout_.emplace(machine_);
    // Apart, since only now is all code as it will be drawn, its references rewritten.
    textLayout_->invalidate(made);
    made.append(edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::growToFit(draft, *textLayout_, made); }));
    record(title, made, nullptr, series);
}

void Document::editAsDrawn(const QString& title, const Changes& changes) {
    endPreview();
    const Edit made = edit::makeEdit(machine_, changes);
    readUsedFilesAfter(made);
    record(title, made, nullptr, EditSeries::None);
}

void Document::applyEdit(const QString& title, const Edit& edit, const std::optional<SavedRoutes>& routing) {
    endPreview();
    edit.redo(machine_);
    readUsedFilesAfter(edit);
    if (!edit.empty())
        record(title, edit, routing ? &*routing : nullptr, EditSeries::None);
}

void Document::replaceMachine(const QString& title, Machine machine) {
    endPreview();
    layout::placeMissingStates(machine, TextLayout(machine));
    Edit made = edit::makeEdit(machine_, edit::clearMachine);
    made.append(edit::makeEdit(machine_, [&](edit::Draft& draft) { edit::copyMachine(draft, machine); }));
    readUsedFilesAfter(made);
    record(title, made, nullptr, EditSeries::None);
}

void Document::preview(const Changes& changes) {
    revertPreview();
    preview_ = edit::makeEdit(machine_, changes);
    textLayout_->invalidate(preview_);
    beforePreview_ = diagram_->preview(preview_);
    notifyChanged(preview_, selection_);
}

void Document::endPreview() {
    if (!preview_.empty())
        notifyChanged(revertPreview(), selection_);
}

void Document::notifyChanged(const Edit& edit, Selection selection) {
    wires_ = wirePathsOf(machine_, *textLayout_, *diagram_);
    std::erase_if(selection, [this](const Element& element) { return !edit::exists(machine_, {element}); });
    const bool selectionDiffers = selection != selection_;
    if (selectionDiffers) {
        selected_ = {selection.begin(), selection.end()};
        selection_ = std::move(selection);
    }
    bool problemsDiffer =
        std::erase_if(problems_, [this](const Problem& problem) { return !edit::exists(machine_, problem.place); }) > 0;
    if (edit.changesMeaning())
        findings_.clear();

    if (edit.changesMeaning() && isSlowToCheck()) {
        checkSoon_.start();
    } else if (edit.changesMeaning()) {
        compileNow();
        problemsDiffer = true;
    } else if (edit.stage && isSlowToCheck()) {
        lintSoon_.start();
    } else if (edit.stage) {
        problemsDiffer = lintAgain() || problemsDiffer;
    }

    emit changed(edit);
    if (std::exchange(notifiedTop_, top()) != top())
        emit topChanged();
    if (problemsDiffer)
        emit checked();
    if (selectionDiffers)
        emit selectionChanged();
}

std::vector<StateHandle> Document::selectedStates() const {
    std::vector<StateHandle> states = allSelected<StateHandle>();
    std::erase(states, rootState);
    return states;
}

std::vector<std::size_t> Document::selectedStageItems() const {
    std::vector<std::size_t> items;
    for (const StageRef& selected : allSelected<StageRef>()) {
        if (selected.item)
            items.push_back(*selected.item);
    }
    return items;
}

edit::MovedParts Document::selectedParts() const {
    edit::MovedParts parts{selectedStates(), allSelected<AnnotationRef>()};
    std::erase_if(parts.states, [this](StateHandle state) { return state == top() || !boxOf(state); });
    std::erase_if(parts.annotations, [this](AnnotationRef annotation) { return !boxOf(annotation); });
    return edit::partsToMove(machine_, *textLayout_, std::move(parts));
}

void Document::select(Selection selection) {
    if (selection == selection_)
        return;
    selected_ = {selection.begin(), selection.end()};
    selection_ = std::move(selection);
    emit selectionChanged();
}

void Document::reveal(const Place& place) {
    if (!edit::exists(machine_, place))
        return;
    const bool isAnnotation = std::holds_alternative<AnnotationRef>(place.element);
    if ((isOnDiagram(place.element) || isAnnotation) && !boxOf(place.element)) {
        StateHandle around = scopeOf(machine_, place.element);
        const auto* transition = std::get_if<TransitionHandle>(&place.element);
        const auto isWithin = [&](StateHandle target) { return machine_.isInside(target, around); };
        if (!isAnnotation &&
            (transition == nullptr || std::ranges::none_of(resolvedStates(machine_[*transition].targets), isWithin)))
            around = machine_[around].parent;
        while (around != rootState && !machine_[around].hidesChildren())
            around = machine_[around].parent;
        drillInto(around);
    }
    select({place.element});
    emit revealed(place);
}

void Document::revealInUse(const PlaceInUse& located) {
    if (located.uses.empty())
        reveal(located.place);
    else
        emit insideRequested(located);
}

void Document::drillInto(StateHandle state) {
    endPreview();
    if (state == top())
        return;
    rebuildDiagram(state);
    notifyChanged({}, selection_);
}

std::optional<Box> Document::boxOf(const Element& element) const {
    if (const auto* annotation = std::get_if<AnnotationRef>(&element)) {
        const route::StateFrame* holder = diagram_->frames().find(annotation->holder);
        return holder != nullptr && !holder->isCollapsed && edit::exists(machine_, {element})
                   ? std::optional(edit::canvasBox(machine_, *annotation))
                   : std::nullopt;
    }
    const auto* transition = std::get_if<TransitionHandle>(&element);
    if (transition != nullptr && diagram_->route(*transition) != nullptr)
        return diagram_->route(*transition)->label;
    if (transition != nullptr && wires_.contains(*transition)) {
        const QPoint middle = wires_.at(*transition).pointAtPercent(0.5).toPoint();
        return Box::around({middle.x(), middle.y()}, {gridStep, gridStep});
    }
    if (!isOnDiagram(element) || !edit::exists(machine_, {element}))
        return std::nullopt;
    const StateHandle state = scopeOf(machine_, element);
    const route::StateFrame* frame = diagram_->frames().find(state);
    if (frame == nullptr || transition == nullptr)
        return frame != nullptr ? std::optional(frame->box) : std::nullopt;
    for (const auto& [handle, row] : textLayout_->headingBlock(state, frame->box.w).rows) {
        if (handle == *transition && !frame->isCollapsed)
            return row.movedBy(frame->box.corner());
    }
    return std::nullopt;
}

} // namespace stateyard::document

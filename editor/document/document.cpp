#include "editor/document/document.h"

#include "core/edit/references.h"
#include "core/format/machine_file.h"
#include "core/layout/frames.h"
#include "core/layout/placement.h"

#include <QSaveFile>

namespace stateyard {

class Document::UndoStep final : public QUndoCommand {
public:
    UndoStep(Document& document, const QString& title, Edit edit, EditSeries series)
        : QUndoCommand(title), document_(document), edit_(std::move(edit)), series_(series),
          selectedBefore_(document.selection_) {}

    int id() const override { return series_ == EditSeries::None ? -1 : static_cast<int>(series_); }

    bool mergeWith(const QUndoCommand* later) override {
        edit_.append(static_cast<const UndoStep*>(later)->edit_);
        return true;
    }

    void undo() override {
        document_.endPreview();
        selectedAfter_ = document_.selection_;
        edit_.undo(document_.machine_);
        document_.publish(edit_, selectedBefore_);
    }

    void redo() override {
        // The stack calls this when the step is pushed, by which time the edit has been made.
        if (!selectedAfter_)
            return;
        document_.endPreview();
        edit_.redo(document_.machine_);
        document_.publish(edit_, *selectedAfter_);
    }

private:
    Document& document_;
    Edit edit_;
    EditSeries series_;
    Selection selectedBefore_;
    std::optional<Selection> selectedAfter_;
};

Document::Document(Machine machine, QString path) : machine_(std::move(machine)), path_(std::move(path)) {
    if (!path_.isEmpty())
        identities_.remember(machine_);
    typesetter_.emplace(machine_);
    placeMissingStates(machine_, *typesetter_);
    diagram_ = diagramBuilder_.build(machine_, *typesetter_);
    compilation_ = compile(machine_);
}

Edit Document::takeBackPreview() {
    if (!preview_.empty()) {
        preview_.undo(machine_);
        typesetter_.emplace(machine_);
    }
    return std::exchange(preview_, {});
}

void Document::edit(const QString& title, const Changes& changes, EditSeries series) {
    const Edit previewed = takeBackPreview();
    Edit made = makeEdit(machine_, changes);
    if (made.empty()) {
        publish(previewed, selection_);
        return;
    }
    // Apart, since only now is all code as it will be drawn, its references rewritten.
    made.append(makeEdit(machine_, [&](Draft& draft) { growToFit(draft, Typesetter(machine_), made); }));
    history_.push(new UndoStep(*this, title, made, series));
    publish(made, selection_);
}

void Document::preview(const Changes& changes) {
    takeBackPreview();
    preview_ = makeEdit(machine_, changes);
    publish(preview_, selection_);
}

void Document::endPreview() {
    if (!preview_.empty())
        publish(takeBackPreview(), selection_);
}

void Document::publish(const Edit& edit, Selection selection) {
    typesetter_.emplace(machine_);
    diagram_ = diagramBuilder_.build(machine_, *typesetter_);
    if (edit.changesMeaning())
        compilation_ = compile(machine_);
    std::erase_if(selection, [this](const Element& element) { return !exists(machine_, {element}); });
    const bool selectionDiffers = std::exchange(selection_, selection) != selection;
    emit changed(edit);
    if (selectionDiffers)
        emit selectionChanged();
}

std::vector<StateHandle> Document::selectedStates() const {
    std::vector<StateHandle> states;
    for (const Element& element : selection_) {
        if (const auto* state = std::get_if<StateHandle>(&element); state != nullptr && *state != rootState)
            states.push_back(*state);
    }
    return states;
}

bool Document::isSelected(const Element& element) const {
    return std::ranges::find(selection_, element) != selection_.end();
}

void Document::select(Selection selection) {
    if (selection == selection_)
        return;
    selection_ = std::move(selection);
    emit selectionChanged();
}

void Document::reveal(const Place& place) {
    if (!exists(machine_, place))
        return;
    select({place.element});
    emit revealed(place);
}

std::optional<QString> Document::save(const QString& path) {
    endPreview();
    const Machine written = identities_.pinned(machine_);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(writeMachine(written))) < 0 ||
        !file.commit())
        return file.errorString();
    identities_.remember(written);
    path_ = path;
    history_.setClean();
    emit saved();
    return std::nullopt;
}

} // namespace stateyard

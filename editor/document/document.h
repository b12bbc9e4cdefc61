// One open machine: its model, file, undo history and selection, and what follows from them.
#pragma once

#include "core/compile/compiler.h"
#include "core/edit/edit.h"
#include "core/edit/identity.h"
#include "core/layout/diagram.h"
#include "editor/document/typesetter.h"

#include <QObject>
#include <QUndoStack>

namespace stateyard {

using Selection = std::vector<Element>;

// Edits in a row that have the same series are one undo step, as the keystrokes in one field are.
enum class EditSeries : int { None };

class Document final : public QObject {
    Q_OBJECT

public:
    using Changes = std::function<void(Draft&)>;

    // `path` is empty for a machine that has no file yet.
    explicit Document(Machine machine, QString path = {});

    const Machine& machine() const { return machine_; }
    const Typesetter& typesetter() const { return *typesetter_; }
    const StateNames& names() const { return typesetter_->names(); }
    const Diagram& diagram() const { return diagram_; }
    const Compilation& compilation() const { return compilation_; }

    // One undo step and one notification. States grow to fit what the edit puts in them.
    void edit(const QString& title, const Changes& changes, EditSeries series = EditSeries::None);
    EditSeries newSeries() { return static_cast<EditSeries>(++seriesMade_); }
    // Shows changes during a gesture, in place of the last preview. The next edit, undo or save takes them back.
    void preview(const Changes& changes);
    void endPreview();
    QUndoStack& history() { return history_; }

    const Selection& selection() const { return selection_; }
    std::vector<StateHandle> selectedStates() const;
    bool isSelected(const Element& element) const;
    void select(Selection selection);
    // Selects the place and asks the views to show it.
    void reveal(const Place& place);

    const QString& path() const { return path_; }
    bool isModified() const { return !history_.isClean(); }
    // Replaces the file whole or not at all. Gives the reason if it fails.
    std::optional<QString> save(const QString& path);

signals:
    void changed(const stateyard::Edit& edit);
    void selectionChanged();
    void revealed(const stateyard::Place& place);
    void saved();

private:
    class UndoStep;

    Edit takeBackPreview();
    void publish(const Edit& edit, Selection selection);

    Machine machine_;
    QString path_;
    Identities identities_;
    std::optional<Typesetter> typesetter_;
    DiagramBuilder diagramBuilder_;
    Diagram diagram_;
    Compilation compilation_;
    Edit preview_;
    Selection selection_;
    int seriesMade_ = 0;
    QUndoStack history_;
};

} // namespace stateyard

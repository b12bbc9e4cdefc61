// Shows the two sides of a merge next to each other, and has the user take one for each conflict.
#pragma once

#include "core/compare/conflicts.h"
#include "editor/review/diagram_preview.h"
#include "editor/storage/document_file.h"
#include "editor/widgets/widgets.h"

#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>

namespace stateyard::review {

class ConflictDialog final : public QDialog {
public:
    // When it is accepted, the document has the settled machine, as one undo step.
    ConflictDialog(QWidget& parent, document::Document& document, storage::DocumentFile& file,
                   compare::Unsettled unsettled);

    void accept() override;

private:
    struct Column {
        QPlainTextEdit* value = new QPlainTextEdit;
        QPushButton* take = nullptr;
        DiagramPreview* diagram = nullptr;
    };

    QWidget* makeSide(compare::Side side);
    void decide(compare::Decision decision);
    void showDecisions();
    void showConflict();

    document::Document& document_;
    storage::DocumentFile& file_;
    compare::ConflictList conflicts_;
    std::vector<std::optional<compare::Decision>> decisions_;
    std::array<Column, 2> columns_; // by Side
    QLabel* title_ = widgets::makeLabel({}, "title");
    QListWidget* list_;
    QPushButton* keepBoth_;
    QPushButton* finish_;
};

} // namespace stateyard::review

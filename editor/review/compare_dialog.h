// Shows how an open machine differs from another version, and takes changes back one by one.
#pragma once

#include "core/compare/behaviour.h"
#include "editor/base/background_job.h"
#include "editor/review/diagram_preview.h"
#include "editor/storage/document_file.h"
#include "editor/widgets/widgets.h"

#include <QDialog>
#include <QListWidget>
#include <QPlainTextEdit>

namespace stateyard::review {

class CompareDialog final : public QDialog {
public:
    // `olderName` is what the title calls the old version, such as "the last commit".
    CompareDialog(QWidget& parent, document::Document& document, storage::DocumentFile& file, Machine older,
                  QString olderName);

private:
    void compareAgain();
    void fillList();
    void showChange();
    void showBehaviour(const compare::Behaviour& behaviour);
    void takeBack();

    document::Document& document_;
    storage::DocumentFile& file_;
    Machine older_;
    QString olderName_;
    int firstUndoStep_;
    std::shared_ptr<const compare::Comparison> comparison_;
    std::vector<std::optional<Element>> elements_; // by change
    QLabel* title_ = widgets::makeLabel({}, "title");
    QListWidget* list_;
    QCheckBox* showsLayout_ = widgets::makeCheckBox({});
    QLabel* behaviour_ = widgets::makeLabel({});
    QPlainTextEdit* scenario_ = new QPlainTextEdit;
    DiagramPreview* diagram_ = new DiagramPreview("Changes on the diagram");
    QPushButton* takeBack_;
    QPushButton* undo_;
    BackgroundJob search_;
};

} // namespace stateyard::review

// Asks in which format to export, showing what each would leave out of this machine.
#pragma once

#include "editor/render/picture_exporter.h"
#include "editor/widgets/widgets.h"

#include <QDialog>

class QListWidget;

namespace stateyard {

class ExportDialog final : public QDialog {
public:
    // Pictures are painted from the document, and the rest is written from the machine as it would be saved.
    ExportDialog(QWidget& parent, const Document& document, Machine toSave);

    Format format() const;
    Expected<Exported, std::string> exported() const;

private:
    QWidget* makePictureOptions();
    PictureOptions pictureOptions() const;
    void describeChoice();

    const Document& document_;
    Machine toSave_;
    QListWidget* formats_;
    QLabel* title_;
    QLabel* purpose_;
    QCheckBox* onlySelection_;
    QCheckBox* dark_;
    QComboBox* scale_;
    QWidget* pictureOptions_;
    QLabel* verdict_;
    QLabel* losses_;
    QPushButton* proceed_;
};

} // namespace stateyard

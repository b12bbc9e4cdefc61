// Asks in which format to export, showing what each would leave out of this machine.
#pragma once

#include "editor/render/picture_exporter.h"
#include "editor/widgets/widgets.h"

#include <QDialog>

class QListWidget;

namespace stateyard::workspace {

class ExportDialog final : public QDialog {
public:
    // Pictures are painted from the document, and the rest is written from the machine as it would be saved.
    ExportDialog(QWidget& parent, const document::Document& document, Machine toSave);

    exchange::Format format() const;
    Expected<format::Exported, std::string> exported() const;

private:
    QWidget* makePictureOptions();
    render::PictureOptions pictureOptions() const;
    void describeChoice();

    const document::Document& document_;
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

} // namespace stateyard::workspace

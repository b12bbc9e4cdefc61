// What shows while no machine is open: new, open, recent files, and a card for each sample.
#pragma once

#include "editor/files/document_file.h"

#include <QScrollArea>

class QHBoxLayout;

namespace stateyard {

class StartPage final : public QScrollArea {
    Q_OBJECT

public:
    StartPage();

signals:
    void newWanted();
    void openWanted();
    void attachWanted();
    void manualWanted();
    void fileWanted(const QString& path);
    void sampleWanted(const stateyard::OpenedFile& sample);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QHBoxLayout* recent_;
};

// Those built into the program, the simplest first.
std::vector<OpenedFile> readSamples();

} // namespace stateyard

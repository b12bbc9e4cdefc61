// The page shown while no machine is open: new, open, recent files, and a card for each sample.
#pragma once

#include "editor/storage/document_file.h"
#include "editor/widgets/widgets.h"

namespace stateyard::window {

class StartPage final : public QScrollArea {
    Q_OBJECT

public:
    StartPage();

signals:
    void newRequested();
    void openRequested();
    void folderRequested();
    void attachRequested();
    void manualRequested();
    void fileRequested(const QString& path);
    void sampleRequested(const stateyard::storage::OpenedFile& sample);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QHBoxLayout* recent_;
};

// Those built into the program, the simplest first.
std::vector<storage::OpenedFile> readSamples();

} // namespace stateyard::window

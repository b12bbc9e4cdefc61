// What shows while no machine is open: new, open, recent files, and a card for each sample.
#pragma once

#include "core/model/machine.h"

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
    void fileWanted(const QString& path);
    void sampleWanted(const stateyard::Machine& sample);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QHBoxLayout* recent_;
};

// Those built into the program, the simplest first.
std::vector<Machine> readSamples();

} // namespace stateyard

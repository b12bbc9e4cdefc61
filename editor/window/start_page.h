// What shows while no machine is open: new, open, and a card for each sample.
#pragma once

#include <QScrollArea>

namespace stateyard {

class StartPage final : public QScrollArea {
    Q_OBJECT

public:
    StartPage();

signals:
    void newWanted();
    void openWanted();
    // The path is one of the program's own resources.
    void sampleWanted(const QString& path);
};

} // namespace stateyard

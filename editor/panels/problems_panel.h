// Lists what the compiler has against the machine, after every edit. A click goes to the place.
#pragma once

#include "editor/document/document.h"

#include <QListWidget>

namespace stateyard {

class ProblemsPanel final : public QListWidget {
public:
    explicit ProblemsPanel(Document& document);

    QSize sizeHint() const override { return {400, 104}; }

private:
    void fill();
    void goTo(QListWidgetItem* item);

    Document& document_;
    std::vector<Place> places_; // by row
};

} // namespace stateyard

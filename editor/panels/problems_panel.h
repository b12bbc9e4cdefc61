// Lists what is wrong or suspect in the machine, after every edit. A click goes to the place, and the row under the
// pointer offers its fixes.
#pragma once

#include "editor/check_panel/check_runner.h"

#include <QListWidget>

namespace stateyard::panels {

class ProblemsPanel final : public QListWidget {
public:
    ProblemsPanel(document::Document& document, const check_panel::CheckRunner& checkRunner);

    QSize sizeHint() const override { return {400, 104}; }

protected:
    void leaveEvent(QEvent* event) override;
    void scrollContentsBy(int across, int down) override;

private:
    void fill();
    void goTo(QListWidgetItem* item);
    void showFixButtons(QListWidgetItem* item);

    document::Document& document_;
    const check_panel::CheckRunner& checkRunner_;
    std::vector<Problem> listed_; // by row
    QWidget* fixes_ = nullptr;
};

} // namespace stateyard::panels

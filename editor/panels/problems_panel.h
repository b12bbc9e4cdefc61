// Lists what is wrong or suspect in the machine, after every edit. A click goes to the place, and the row under the
// pointer offers its fixes.
#pragma once

#include "editor/check/check_runner.h"

#include <QListWidget>

namespace stateyard {

class ProblemsPanel final : public QListWidget {
public:
    ProblemsPanel(Document& document, const CheckRunner& checkRunner);

    QSize sizeHint() const override { return {400, 104}; }

protected:
    void leaveEvent(QEvent* event) override;
    void scrollContentsBy(int across, int down) override;

private:
    void fill();
    void goTo(QListWidgetItem* item);
    void showFixButtons(QListWidgetItem* item);

    Document& document_;
    const CheckRunner& checkRunner_;
    std::vector<Problem> listed_; // by row
    QWidget* fixes_ = nullptr;
};

} // namespace stateyard

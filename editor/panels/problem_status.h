// The status bar's count of problems, with the most pressing one and its fixes. It is seen in every layout.
#pragma once

#include "editor/document/document.h"
#include "editor/widgets/widgets.h"

#include <QPointer>

namespace stateyard::panels {

class ProblemStatus final : public QWidget {
public:
    explicit ProblemStatus(const std::function<void()>& showAll);

    // Null when no machine is open.
    void showProblemsOf(document::Document* document);

private:
    void applyFix(const QString& title);

    QStringList titles_; // of the fixes on show
    QPointer<document::Document> document_;
    std::optional<Problem> shown_;
    QPushButton* count_;
    QPushButton* message_;
    QHBoxLayout* fixes_;
};

} // namespace stateyard::panels

// A notice about an import, export or reload, which expands into a list of details.
#pragma once

#include "core/format/conversion.h"
#include "editor/widgets/widgets.h"

class QTextEdit;

namespace stateyard::widgets {

class NoticeBar;

class DetailsBar final : public QWidget {
public:
    // The name is the list's, as in "Import report".
    explicit DetailsBar(const QString& name);

    // The notice adds their number to the summary.
    void showSummary(const QString& summary, const std::vector<format::ImportNote>& remarks);
    void showErrors(const QString& summary, const std::vector<format::ImportNote>& reasons);
    bool hasReport() const { return hasReport_; }
    // Even after it was dismissed.
    void expand() { setExpanded(true); }

private:
    void showReport(const QString& summary, const char* role, const QString& rows);
    void setExpanded(bool expanded);

    NoticeBar* notice_;
    QPushButton* toggle_;
    QTextEdit* list_;
    bool hasReport_ = false;
};

} // namespace stateyard::widgets

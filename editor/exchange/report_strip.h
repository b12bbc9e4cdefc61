// What an import or an export had to say: a notice above the canvas, which unfolds into the list.
#pragma once

#include "core/format/conversion.h"

#include <QWidget>

class QPushButton;
class QTextEdit;

namespace stateyard {

class Notice;

class ReportStrip final : public QWidget {
public:
    // The name is the list's, as in "Import report".
    explicit ReportStrip(const QString& name);

    // The notice adds their number to the summary.
    void tell(const QString& summary, const std::vector<ImportNote>& remarks);
    void tellFailure(const QString& summary, const std::vector<ImportNote>& reasons);
    bool hasReport() const { return hasReport_; }
    // Even after it was dismissed.
    void unfold() { setUnfolded(true); }

private:
    void showReport(const QString& summary, const char* role, const QString& rows);
    void setUnfolded(bool unfolded);

    Notice* notice_;
    QPushButton* toggle_;
    QTextEdit* list_;
    bool hasReport_ = false;
};

} // namespace stateyard

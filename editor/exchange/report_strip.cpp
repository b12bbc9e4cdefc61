#include "editor/exchange/report_strip.h"

#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"
#include "editor/window/notice.h"

#include <QAbstractTextDocumentLayout>
#include <QTextEdit>

namespace stateyard {
namespace {

constexpr int tallestReport = 240;
// Setting more as rich text would hold up the window.
constexpr std::size_t mostRemarksListed = 500;

QString reportSection(const QString& heading, std::vector<ImportNote> remarks) {
    if (remarks.empty())
        return {};
    std::ranges::stable_sort(remarks, {}, &ImportNote::line);
    QString rows = "<tr><td colspan=2 style='font-weight:600'>" + heading + "</td></tr>";
    const auto addRow = [&rows](const QString& place, const QString& text) {
        rows += "<tr><td style='white-space:nowrap'>" + place + "</td><td width='100%' style='white-space:pre-wrap'>" +
                text.toHtmlEscaped() + "</td></tr>";
    };
    for (const ImportNote& remark : std::span(remarks).first(std::min(remarks.size(), mostRemarksListed)))
        addRow(remark.line == 0 ? "•" : QString("Line %1&nbsp;").arg(remark.line), toQt(remark.text));
    if (remarks.size() > mostRemarksListed)
        addRow({}, QString("And %1 more. stateyard export prints them all.").arg(remarks.size() - mostRemarksListed));
    return rows;
}

} // namespace

ReportStrip::ReportStrip(const QString& name)
    : notice_(new Notice), toggle_(notice_->addButton({}, [this] { setUnfolded(list_->isHidden()); })),
      list_(new QTextEdit) {
    notice_->addButton("Dismiss", [this] { hide(); });
    list_->setAccessibleName(name);
    list_->setReadOnly(true);
    list_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    list_->document()->setDocumentMargin(9);
    setRole(*list_, "report");
    connect(
        list_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, list_,
        [this](QSizeF size) { list_->setFixedHeight(std::min(static_cast<int>(size.height()) + 2, tallestReport)); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notice_);
    column->addWidget(list_);
    hide();
}

void ReportStrip::tell(const QString& summary, const std::vector<ImportNote>& remarks) {
    std::vector<ImportNote> foreign;
    std::vector<ImportNote> others;
    std::ranges::partition_copy(remarks, std::back_inserter(foreign), std::back_inserter(others),
                                &ImportNote::isAboutForeignCode);
    QStringList counts;
    if (!others.empty())
        counts << (others.size() == 1 ? "1 note" : QString("%1 notes").arg(others.size()));
    std::size_t pieces = 0;
    for (const ImportNote& remark : foreign)
        pieces += remark.count;
    if (pieces > 0)
        counts << (pieces == 1 ? "1 piece" : QString("%1 pieces").arg(pieces)) + " of foreign code";
    showReport(summary + (counts.isEmpty() ? QString(".") : ", with " + counts.join(" and ") + "."), "notice",
               reportSection("Notes", others) + reportSection("Foreign code", foreign));
}

void ReportStrip::tellFailure(const QString& summary, const std::vector<ImportNote>& reasons) {
    showReport(summary, "failure", reportSection("Why", reasons));
    unfold();
}

void ReportStrip::showReport(const QString& summary, const char* role, const QString& rows) {
    setRole(*notice_, role);
    notice_->say(summary);
    list_->setHtml("<table cellspacing=0 cellpadding=3>" + rows + "</table>");
    hasReport_ = !rows.isEmpty();
    toggle_->setVisible(hasReport_);
    setUnfolded(false);
}

void ReportStrip::setUnfolded(bool unfolded) {
    list_->setVisible(unfolded);
    toggle_->setText(unfolded ? "Hide the report" : "Show the report");
    toggle_->setAccessibleName(toggle_->text());
    show();
}

} // namespace stateyard

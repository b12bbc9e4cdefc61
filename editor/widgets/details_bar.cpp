#include "editor/widgets/details_bar.h"

#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/notice_bar.h"

#include <QAbstractTextDocumentLayout>
#include <QTextEdit>
#include <ranges>

namespace stateyard::widgets {
namespace {

using format::ImportNote;

constexpr int tallestReport = 240;
// Setting more as rich text would hold up the window.
constexpr std::size_t maxRemarksListed = 500;

QString reportSection(const QString& heading, std::vector<ImportNote> remarks) {
    if (remarks.empty())
        return {};
    std::ranges::stable_sort(remarks, {}, &ImportNote::line);
    QString rows = "<tr><td colspan=2 style='font-weight:600'>" + heading + "</td></tr>";
    const auto addRow = [&rows](const QString& place, const QString& text) {
        rows += "<tr><td style='white-space:nowrap'>" + place + "</td><td width='100%' style='white-space:pre-wrap'>" +
                text.toHtmlEscaped() + "</td></tr>";
    };
    for (const ImportNote& remark : std::views::take(remarks, maxRemarksListed))
        addRow(remark.line == 0 ? "•" : QString("Line %1&nbsp;").arg(remark.line), toQt(remark.text));
    if (remarks.size() > maxRemarksListed)
        addRow({}, QString("And %1 more. stateyard export prints them all.").arg(remarks.size() - maxRemarksListed));
    return rows;
}

} // namespace

DetailsBar::DetailsBar(const QString& name)
    : notice_(new NoticeBar), toggle_(notice_->addButton({}, [this] { setExpanded(list_->isHidden()); })),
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
    setLayout(makeColumn({notice_, list_}, 0));
    hide();
}

void DetailsBar::showSummary(const QString& summary, const std::vector<ImportNote>& remarks) {
    std::vector<ImportNote> foreign;
    std::vector<ImportNote> others;
    std::ranges::partition_copy(remarks, std::back_inserter(foreign), std::back_inserter(others),
                                &ImportNote::isAboutForeignCode);
    QStringList counts;
    if (!others.empty())
        counts << toQt(counted(others.size(), "note"));
    std::size_t pieces = 0;
    for (const ImportNote& remark : foreign)
        pieces += remark.count;
    if (pieces > 0)
        counts << toQt(counted(pieces, "piece")) + " of foreign code";
    showReport(summary + (counts.isEmpty() ? QString(".") : ", with " + counts.join(" and ") + "."), "notice",
               reportSection("Notes", others) + reportSection("Foreign code", foreign));
}

void DetailsBar::showErrors(const QString& summary, const std::vector<ImportNote>& reasons) {
    showReport(summary, "failure", reportSection("Why", reasons));
    expand();
}

void DetailsBar::showReport(const QString& summary, const char* role, const QString& rows) {
    setRole(*notice_, role);
    notice_->showText(summary);
    list_->setHtml("<table cellspacing=0 cellpadding=3>" + rows + "</table>");
    hasReport_ = !rows.isEmpty();
    toggle_->setVisible(hasReport_);
    setExpanded(false);
}

void DetailsBar::setExpanded(bool expanded) {
    list_->setVisible(expanded);
    toggle_->setText(expanded ? "Hide the report" : "Show the report");
    toggle_->setAccessibleName(toggle_->text());
    show();
}

} // namespace stateyard::widgets

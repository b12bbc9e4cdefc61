#include "editor/tuning/spreadsheet.h"

#include <QMimeData>
#include <QRegularExpression>

namespace stateyard::tuning {
namespace {

// A spreadsheet's mark for a cell that is text, whatever it looks like.
constexpr QChar textMark = u'\'';

bool needsTextMark(const QString& text) {
    static const QRegularExpression notPlainlyText(R"(^\P{L}|^(true|false)$|^\p{L}{3,9}[ ./-]?\d+([ ,./-]+\d+)?$)",
                                                   QRegularExpression::CaseInsensitiveOption);
    return text.contains(notPlainlyText);
}

QString asTabbedText(const SheetCell& cell) {
    static const QRegularExpression needsQuotes("[\t\r\n]");
    QString text = cell.isText && needsTextMark(cell.text) ? textMark + cell.text : cell.text;
    return text.contains(needsQuotes) ? '"' + text.replace('"', "\"\"") + '"' : text;
}

// Excel reads the style, and LibreOffice the attribute.
QString asHtml(const SheetCell& cell) {
    const QString format =
        cell.isText ? R"( style="mso-number-format:'\@'; white-space:pre-wrap" sdnum="1033;0;@")" : "";
    return "<td" + format + ">" +
           cell.text.toHtmlEscaped().replace('\n', R"(<br style="mso-data-placement:same-cell">)") + "</td>";
}

} // namespace

std::unique_ptr<QMimeData> clipboardDataOf(const std::vector<std::vector<SheetCell>>& rows) {
    QStringList lines;
    QString html =
        R"(<html><head><meta http-equiv="content-type" content="text/html; charset=utf-8"></head><body><table>)";
    for (const std::vector<SheetCell>& row : rows) {
        QStringList cells;
        html += "<tr>";
        for (const SheetCell& cell : row) {
            cells.push_back(asTabbedText(cell));
            html += asHtml(cell);
        }
        html += "</tr>";
        lines.push_back(cells.join('\t'));
    }
    auto data = std::make_unique<QMimeData>();
    data->setText(lines.join('\n'));
    data->setHtml(html + "</table></body></html>");
    return data;
}

std::vector<QStringList> rowsOfText(QString text) {
    // Spreadsheets put a cell in quotes if it has a tab, a line break or a quote. Any other quotes are its own.
    static const QRegularExpression cell(R"re((?:"((?=[^"]*(?:[\t\n]|""))(?:[^"]|"")*+)"|([^\t\n]*))(\t|\n|\z))re");
    // A regular expression matches nothing in a text that has half of a surrogate pair.
    text = QString::fromUtf8(text.toUtf8());
    text.replace("\r\n", "\n").replace('\r', '\n').remove(QChar(QChar::ByteOrderMark));
    if (text.endsWith('\n'))
        text.chop(1);
    std::vector<QStringList> rows(1);
    for (const QRegularExpressionMatch& match : cell.globalMatch(text)) {
        const QString content =
            match.capturedStart(1) >= 0 ? match.captured(1).replace("\"\"", "\"") : match.captured(2);
        rows.back().push_back(content.startsWith(textMark) && needsTextMark(content.mid(1)) ? content.mid(1) : content);
        if (match.capturedLength(3) == 0)
            break;
        if (match.captured(3) == "\n")
            rows.emplace_back();
    }
    return rows;
}

QString localNumber(const QString& number, const QLocale& locale) {
    return locale.decimalPoint() == "," ? QString(number).replace('.', ',') : number;
}

QString plainNumber(QString typed, const QLocale& locale) {
    static const QRegularExpression spaces(R"(\s)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression withCommas(R"(^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$)");
    static const QRegularExpression withPoints(R"(^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$)");
    typed.remove(spaces).replace(u'−', '-');
    const bool hasDecimalComma = locale.decimalPoint() == ",";
    if (typed.contains(hasDecimalComma ? withPoints : withCommas))
        typed.remove(hasDecimalComma ? '.' : ',');
    return typed.replace(',', '.');
}

} // namespace stateyard::tuning

// Cells as spreadsheets put them on the clipboard and take them from it.
#pragma once

#include <QLocale>
#include <QStringList>

#include <memory>
#include <vector>

class QMimeData;

namespace stateyard::tuning {

struct SheetCell {
    QString text;
    bool isText = true; // then no spreadsheet may take it for a formula, a number or a date
};

// As text with tabs between the cells, and as an HTML table.
std::unique_ptr<QMimeData> clipboardDataOf(const std::vector<std::vector<SheetCell>>& rows);
std::vector<QStringList> rowsOfText(QString text);

QString localNumber(const QString& number, const QLocale& locale);
// "1,5" and "1,500" as code would write them.
QString plainNumber(QString typed, const QLocale& locale);

} // namespace stateyard::tuning

// Copies cells of the Tuning table for a spreadsheet, and reads what one gives back.
#pragma once

#include "editor/tuning/spreadsheet.h"
#include "editor/tuning/tuning_model.h"

namespace stateyard::tuning {

// The whole table comes with the names of its rows and columns.
std::vector<std::vector<SheetCell>> sheetOf(const TuningModel& model, const QModelIndexList& cells);

// Rows that begin with their names go by those, and columns by their titles. Others go from the first selected cell on.
// If one cell does not fit, this gives the reason and no values.
Expected<TuningModel::Values, QString> valuesToPaste(const TuningModel& model, std::vector<QStringList> rows,
                                                     const QModelIndexList& selected);

} // namespace stateyard::tuning

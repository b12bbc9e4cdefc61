#include "app/cli/drawing.h"

#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "editor/document/typesetter.h"

#include <QGuiApplication>
#include <QLoggingCategory>

namespace stateyard {

Drawing::Drawing() {
    if (QCoreApplication::instance() != nullptr)
        return;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false");
    application_ = std::make_unique<QGuiApplication>(argumentCount_, arguments_.data());
}

Drawing::~Drawing() = default;

void Drawing::layOutAfresh(Machine& machine) const {
    layOut(machine, Typesetter(machine), std::array{rootState});
}

void Drawing::layOutImport(Machine& machine) const {
    layOutImported(machine, Typesetter(machine));
}

Expected<Exported, std::string> Drawing::paint(Machine machine, Format format, const ExportOptions&) const {
    return exportMachine(machine, format);
}

} // namespace stateyard

#include "app/cli/drawing.h"

#include "core/edit/placement.h"
#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "editor/render/picture_exporter.h"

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

void Drawing::layOutAll(Machine& machine) const {
    layOut(machine, TextLayout(machine), std::array{rootState});
}

void Drawing::layOutImport(Machine& machine) const {
    layOutImported(machine, TextLayout(machine));
}

Expected<Exported, std::string> Drawing::paint(Machine machine, Format format, const ExportOptions& options) const {
    PictureOptions picture{.dark = options.dark, .scale = options.scale.value_or(PictureOptions::defaultScale)};
    Document document(std::move(machine));
    for (const std::string& reference : options.only) {
        const auto state = document.names().find(reference, rootState);
        if (!state)
            return "--only: " + document.names().whyNotFound(reference);
        picture.only.emplace_back(*state);
        for (StateHandle outer = *state; !document.boxOf(*state);) {
            outer = document.machine()[outer].parent;
            document.edit({}, [&](Draft& draft) { setCollapsed(draft, document.textLayout(), outer, false); });
        }
    }
    return PictureExporter(document, picture).exportAs(format);
}

} // namespace stateyard

#include "app/cli/drawing.h"

#include "core/edit/placement.h"
#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "editor/exchange/picture.h"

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
    layOut(machine, Typesetter(machine), std::array{rootState});
}

void Drawing::layOutImport(Machine& machine) const {
    layOutImported(machine, Typesetter(machine));
}

Expected<Exported, std::string> Drawing::paint(Machine machine, Format format, const ExportOptions& options) const {
    PictureOptions picture{.dark = options.dark, .scale = options.scale.value_or(PictureOptions::usualScale)};
    Document document(std::move(machine));
    for (const std::string& reference : options.only) {
        const auto state = document.names().find(reference, rootState);
        if (!state)
            return "--only: " + document.names().whyNotFound(reference);
        picture.only.emplace_back(*state);
        for (StateHandle outer = *state; !document.boxOf(*state);) {
            outer = document.machine()[outer].parent;
            document.edit({}, [&](Draft& draft) { setCollapsed(draft, document.typesetter(), outer, false); });
        }
    }
    return Picture(document, picture).exportAs(format);
}

} // namespace stateyard

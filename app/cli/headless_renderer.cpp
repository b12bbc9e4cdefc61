#include "app/cli/headless_renderer.h"

#include "core/edit/state_geometry.h"
#include "core/layout/import_layout.h"
#include "core/layout/layout.h"
#include "editor/document/marked_states.h"
#include "editor/render/page_exporter.h"
#include "editor/render/picture_exporter.h"
#include "editor/style/theme.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QLoggingCategory>

namespace stateyard::cli {

HeadlessRenderer::HeadlessRenderer() {
    if (QCoreApplication::instance() != nullptr)
        return;
#ifdef Q_OS_WIN
    // It needs no display, and only this one knows the system's fonts, for the letters that ours lack.
    qputenv("QT_QPA_PLATFORM", "windows");
#else
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    QLoggingCategory::setFilterRules("default.warning=false");
    application_ = std::make_unique<QGuiApplication>(argumentCount_, arguments_.data());
    style::loadBundledFonts();
}

HeadlessRenderer::~HeadlessRenderer() = default;

void HeadlessRenderer::layOutAll(Machine& machine) const {
    layout::layOut(machine, document::TextLayout(machine), std::array{rootState});
}

void HeadlessRenderer::layOutImport(Machine& machine) const {
    layout::layOutImported(machine, document::TextLayout(machine));
}

Expected<format::Exported, std::string> HeadlessRenderer::paint(Machine machine, exchange::Format format,
                                                                const ExportOptions& options) const {
    render::PictureOptions picture{.dark = options.dark,
                                   .scale = options.scale.value_or(render::PictureOptions::defaultScale)};
    document::Document document(std::move(machine));
    if (format == exchange::Format::WebPage) {
        document.setFolder(QFileInfo(std::filesystem::path(options.input)).absolutePath());
        return render::exportWebPage(document, document.machine());
    }
    for (const std::string& reference : options.only) {
        const auto state = document.names().find(reference, rootState);
        if (!state)
            return "--only: " + document.names().whyNotFound(reference);
        picture.only.emplace_back(*state);
        for (StateHandle outer = *state; !document.boxOf(*state);) {
            outer = document.machine()[outer].parent;
            document.edit({},
                          [&](edit::Draft& draft) { edit::setCollapsed(draft, document.textLayout(), outer, false); });
        }
    }
    return render::PictureExporter(document, picture).exportAs(format);
}

Expected<format::Exported, std::string> HeadlessRenderer::paintChanges(const compare::Comparison& comparison,
                                                                       exchange::Format format, bool dark) const {
    compare::CombinedDiagram combined = comparison.combined();
    document::Document document(std::move(combined.machine));
    document::fitMarkedStates(document, combined.marks);
    return render::PictureExporter(document, {.dark = dark, .changes = std::move(combined.marks)}).exportAs(format);
}

} // namespace stateyard::cli

#include "editor/check_panel/heat_overlay.h"

#include "core/odds/odds_text.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::check_panel {

void addHeatOverlay(canvas::CanvasView& view, const document::Document& document, const CheckRunner& checkRunner) {
    const auto show = [&view, &document, &checkRunner] {
        const auto* answer = std::get_if<OddsAnswer>(&checkRunner.result());
        const auto chances = answer != nullptr ? answer->heatMap.chances : render::DiagramPainter::Heat();
        view.markHeat(chances);
        std::vector<canvas::Overlay::Heat> heat;
        for (const auto& [state, chance] : chances) {
            const auto box =
                state != document.top() && document.machine().states.has(state) ? document.boxOf(state) : std::nullopt;
            if (!box)
                continue;
            const QString text = chance > 0 && chance < 0.0001 ? "< 0.01 %" : toQt(odds::percentOf(chance, 2));
            heat.push_back({*box, chance, text});
        }
        if (heat != view.overlay().heat)
            view.editOverlay().heat = std::move(heat);
    };
    QObject::connect(&checkRunner, &CheckRunner::changed, &view, show);
    QObject::connect(&document, &document::Document::changed, &view, show);
    QObject::connect(&document, &document::Document::topChanged, &view, show);
}

} // namespace stateyard::check_panel

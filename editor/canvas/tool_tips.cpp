#include "editor/canvas/tool_tips.h"

#include "core/edit/label_syntax.h"
#include "editor/base/qt_conversions.h"
#include "editor/canvas/hit_test.h"

namespace stateyard::canvas {
namespace {

QStringList linesAbout(const document::Document& document, StateHandle handle) {
    const State& state = document.machine()[handle];
    QStringList lines{toQt(state.caption)};
    for (const auto& [keyword, code] : {std::pair("entry / ", state.entry),
                                        {"initial / ", state.initialAction},
                                        {"update / ", state.update},
                                        {"exit / ", state.exit}})
        lines.push_back(code.empty() ? QString() : keyword + toQt(code));
    if (state.use)
        lines += document::settingLines(*state.use);
    lines.push_back(toQt(state.note));
    lines.removeAll(QString());
    return lines.isEmpty() ? lines : QStringList(toQt(state.name)) + lines;
}

QStringList linesAbout(const document::Document& document, TransitionHandle handle) {
    const Transition& transition = document.machine()[handle];
    return {toQt(transition.caption),
            toQt(transition.isWire() ? transition.wireFrom() + " → " + *transition.wireTo
                                     : edit::labelText(document.names(), transition)),
            toQt(transition.note)};
}

} // namespace

QString toolTipAt(const document::Document& document, Point point) {
    const Hit hit = hitTest(document, point, 6);
    QStringList lines;
    if (hit.annotation)
        lines = {toQt(hit.annotation->in(document.machine()).text)};
    else if (hit.transition)
        lines = linesAbout(document, *hit.transition);
    else if (hit.zone == Hit::Zone::Heading)
        lines = linesAbout(document, hit.state);
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace stateyard::canvas

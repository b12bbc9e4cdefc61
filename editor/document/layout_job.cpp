#include "editor/document/layout_job.h"

#include "core/layout/layout.h"

namespace stateyard::document {

LayoutJob::LayoutJob(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, [this](const edit::Edit& edit) {
        if (!isRunning() || edit.empty())
            return;
        document_.showMessage("Layout was cancelled, because the machine changed.");
        cancel();
    });
    connect(&document, &Document::topChanged, this, &LayoutJob::cancel);
}

void LayoutJob::start(std::vector<StateHandle> states) {
    cancel();
    progress_ = 0;
    job_.start([this, machine = document_.machine(), states = std::move(states), top = document_.top()](
                   const std::stop_token& cancelled) mutable { return work(machine, states, top, cancelled); });
    emit runningChanged();
}

void LayoutJob::cancel() {
    if (!isRunning())
        return;
    job_.cancel();
    emit runningChanged();
}

BackgroundJob::Callback LayoutJob::work(Machine& machine, const std::vector<StateHandle>& states, StateHandle top,
                                        const std::stop_token& cancelled) {
    const auto stage = [&](double from, double to) {
        return [this, &cancelled, from, to](double done) {
            progress_ = from + done * (to - from);
            return !cancelled.stop_requested();
        };
    };
    constexpr double shareOfPlacing = 0.8;
    const TextLayout textLayout(machine, top);
    edit::Edit edit = layout::layOut(machine, textLayout, states, stage(0, shareOfPlacing));
    std::optional<route::SavedRoutes> routing;
    if (states == std::vector{top} && !cancelled.stop_requested())
        routing = route::Diagram(machine, textLayout, top, stage(shareOfPlacing, 1)).everything();
    return [this, edit = std::move(edit), routing = std::move(routing)] {
        emit runningChanged();
        document_.applyEdit("Lay out", edit, routing);
        if (routing)
            emit laidOutAll();
    };
}

} // namespace stateyard::document

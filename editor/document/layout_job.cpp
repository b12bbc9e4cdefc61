#include "editor/document/layout_job.h"

#include "core/layout/layout.h"

#include <QThread>

namespace stateyard {

LayoutJob::LayoutJob(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, [this] {
        if (isRunning())
            emit document_.remarked("Layout was cancelled, because the machine changed.");
        cancel();
    });
}

LayoutJob::~LayoutJob() {
    blockSignals(true);
    cancel();
}

void LayoutJob::start(std::vector<StateHandle> states) {
    cancel();
    cancelled_ = false;
    progress_ = 0;
    thread_.reset(QThread::create(&LayoutJob::work, this, document_.machine(), std::move(states), document_.top()));
    // With the thread as its receiver, the call is dropped if the thread has been cancelled and deleted by then.
    connect(thread_.get(), &QThread::finished, thread_.get(), [this] { finish(); });
    thread_->start();
    emit runningChanged();
}

void LayoutJob::cancel() {
    if (!isRunning())
        return;
    cancelled_ = true;
    thread_->wait();
    thread_.reset();
    emit runningChanged();
}

void LayoutJob::work(Machine machine, const std::vector<StateHandle>& states, StateHandle top) {
    const auto stage = [this](double from, double to) {
        return [this, from, to](double done) {
            progress_ = from + done * (to - from);
            return !cancelled_;
        };
    };
    constexpr double shareOfPlacing = 0.8;
    const Typesetter typesetter(machine, top);
    edit_ = layOut(machine, typesetter, states, stage(0, shareOfPlacing));
    routing_.reset();
    if (states == std::vector{top} && !cancelled_)
        routing_ = Diagram(machine, typesetter, top, stage(shareOfPlacing, 1)).everything();
}

void LayoutJob::finish() {
    thread_->wait();
    thread_.release()->deleteLater();
    emit runningChanged();
    document_.adopt("Lay out", edit_, routing_);
    if (routing_)
        emit laidOutAll();
}

} // namespace stateyard

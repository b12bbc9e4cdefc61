#include "editor/base/background_job.h"

namespace stateyard::inline base {

void BackgroundJob::start(std::function<Callback(const std::stop_token&)> work) {
    cancel();
    thread_ = std::jthread([this, work = std::move(work)](const std::stop_token& cancelled) {
        post([this, onDone = work(cancelled)] {
            cancel();
            onDone();
        });
    });
}

void BackgroundJob::cancel() {
    thread_ = {};
    ++generation_;
}

void BackgroundJob::post(Callback callback) {
    auto deliver = [this, generation = generation_, callback = std::move(callback)] {
        if (generation == generation_)
            callback();
    };
    QMetaObject::invokeMethod(&receiver_, std::move(deliver), Qt::QueuedConnection);
}

} // namespace stateyard::inline base

#include "editor/base/background_job.h"

namespace stateyard::inline base {

void BackgroundJob::start(std::function<Callback(const std::stop_token&)> work) {
    cancel();
    stop_ = {};
    thread_.reset(QThread::create([this, work = std::move(work), cancelled = stop_.get_token()] {
        post([this, onDone = work(cancelled)] {
            cancel();
            onDone();
        });
    }));
    // Deeply nested machines need it, and macOS gives a thread far less.
    thread_->setStackSize(8U << 20U);
    thread_->start();
}

void BackgroundJob::cancel() {
    stop_.request_stop();
    if (thread_)
        thread_->wait();
    thread_.reset();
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

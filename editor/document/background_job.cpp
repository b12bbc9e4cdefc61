#include "editor/document/background_job.h"

namespace stateyard {

void BackgroundJob::start(std::function<Sequel(const std::stop_token&)> work) {
    cancel();
    thread_ = std::jthread([this, work = std::move(work)](const std::stop_token& cancelled) {
        post([this, sequel = work(cancelled)] {
            cancel();
            sequel();
        });
    });
}

void BackgroundJob::cancel() {
    thread_ = {};
    ++round_;
}

void BackgroundJob::post(Sequel news) {
    auto deliver = [this, round = round_, news = std::move(news)] {
        if (round == round_)
            news();
    };
    QMetaObject::invokeMethod(&receiver_, std::move(deliver), Qt::QueuedConnection);
}

} // namespace stateyard

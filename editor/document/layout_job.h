// Runs automatic layout on a copy of the machine, off the UI thread. An edit cancels it.
#pragma once

#include "editor/base/background_job.h"
#include "editor/document/document.h"

#include <atomic>

namespace stateyard::document {

class LayoutJob final : public QObject {
    Q_OBJECT

public:
    explicit LayoutJob(Document& document);

    void start(std::vector<StateHandle> states);
    void cancel();
    bool isRunning() const { return job_.isRunning(); }
    double progress() const { return progress_; }

signals:
    void runningChanged();
    void laidOutAll();

private:
    BackgroundJob::Callback work(Machine& machine, const std::vector<StateHandle>& states, StateHandle top,
                                 const std::stop_token& cancelled);

    Document& document_;
    std::atomic<double> progress_ = 0;
    BackgroundJob job_;
};

} // namespace stateyard::document

// Automatic layout on a copy of the machine, in a thread of its own. Editing meanwhile cancels it.
#pragma once

#include "editor/document/document.h"

#include <atomic>

class QThread;

namespace stateyard {

class LayoutJob final : public QObject {
    Q_OBJECT

public:
    explicit LayoutJob(Document& document);
    ~LayoutJob() override;

    void start(std::vector<StateHandle> states);
    void cancel();
    bool isRunning() const { return thread_ != nullptr; }
    double progress() const { return progress_; }

signals:
    void runningChanged();
    void laidOutAll();

private:
    void work(Machine machine, const std::vector<StateHandle>& states, StateHandle top);
    void finish();

    Document& document_;
    std::unique_ptr<QThread> thread_;
    std::atomic<double> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    // The thread's, until it has finished.
    Edit edit_;
    std::optional<Routing> routing_;
};

} // namespace stateyard

// Runs one task at a time on its own thread, and hands the result back to the UI thread.
#pragma once

#include <QThread>

#include <functional>
#include <memory>
#include <stop_token>

namespace stateyard::inline base {

// Make it its owner's last member, so that the work has ended before what it uses is gone.
class BackgroundJob {
public:
    // To be run on the UI thread.
    using Callback = std::function<void()>;

    ~BackgroundJob() { cancel(); }

    // Cancels any work under way. The job is no longer running by the time of the callback.
    void start(std::function<Callback(const std::stop_token&)> work);
    // Waits for the work to stop, and nothing more is heard of it.
    void cancel();
    // Does not wait, and the callback still comes.
    void askToStop() { stop_.request_stop(); }
    bool isRunning() const { return thread_ != nullptr; }
    // For the work to call, with news on the way.
    void post(Callback callback);

private:
    QObject receiver_;
    int generation_ = 0; // changes only while there is no thread
    std::stop_source stop_;
    std::unique_ptr<QThread> thread_; // a std::thread cannot be given a stack size
};

} // namespace stateyard::inline base

// An event dispatcher whose timers follow a clock that the test advances.
#pragma once

#include <QAbstractEventDispatcher>
#include <QCoreApplication>
#include <QTimerEvent>

#include <chrono>

namespace stateyard::test {

class VirtualTime final : public QAbstractEventDispatcher {
public:
    // Timers due together fire in the order started, and what each posts is delivered before the next.
    void advance(std::chrono::milliseconds time) {
        const qint64 end = now_ + time.count();
        while (true) {
            const auto next = std::ranges::min_element(timers_, {}, &Pending::due);
            if (next == timers_.end() || next->due > end)
                break;
            const Pending fired = *next;
            timers_.erase(next);
            now_ = fired.due;
            QTimerEvent event(fired.id);
            QCoreApplication::sendEvent(fired.object, &event);
            settle();
        }
        now_ = end;
    }

    void settle() {
        while (std::exchange(hasPosted_, false))
            QCoreApplication::sendPostedEvents();
    }

    bool processEvents(QEventLoop::ProcessEventsFlags) override { return false; }
    void registerSocketNotifier(QSocketNotifier*) override {}
    void unregisterSocketNotifier(QSocketNotifier*) override {}
    void registerTimer(int id, qint64 interval, Qt::TimerType, QObject* object) override {
        timers_.push_back({id, now_ + interval, object});
    }
    bool unregisterTimer(int id) override {
        std::erase_if(timers_, [id](const Pending& timer) { return timer.id == id; });
        return true;
    }
    bool unregisterTimers(QObject* object) override {
        return std::erase_if(timers_, [object](const Pending& timer) { return timer.object == object; }) > 0;
    }
    QList<TimerInfo> registeredTimers(QObject*) const override { return {}; }
    int remainingTime(int) override { return -1; }
    void wakeUp() override { hasPosted_ = true; }
    void interrupt() override {}

private:
    struct Pending {
        int id;
        qint64 due;
        QObject* object;
    };

    std::vector<Pending> timers_;
    qint64 now_ = 0;
    bool hasPosted_ = false;
};

} // namespace stateyard::test

// A timer that calls a function once, when `start` has not been called again for a while.
#pragma once

#include <QTimer>
#include <functional>

namespace stateyard::inline base {

class Debouncer final : public QTimer {
public:
    Debouncer(int milliseconds, const std::function<void()>& callback) {
        setSingleShot(true);
        setInterval(milliseconds);
        callOnTimeout(this, callback);
    }
};

} // namespace stateyard::inline base

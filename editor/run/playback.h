// Runs a document's machine on the real runtime, and shows what it did one microstep at a time.
#pragma once

#include "core/simulate/simulation.h"
#include "editor/document/document.h"
#include "runtime/tracer.h"

#include <QElapsedTimer>
#include <QTimer>

namespace stateyard {

struct LogLine {
    enum class Kind : std::uint8_t { Input, Transition, Output, Failure };

    Kind kind = Kind::Output;
    std::string text;
    std::optional<Place> place{};
    std::chrono::nanoseconds time{};
};

class Playback final : public QObject, private Tracer {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Stopped, Running, Paused };

    explicit Playback(Document& document);

    Mode mode() const { return mode_; }
    // From Stopped these start the machine, and return false if it has errors.
    bool run();
    bool step();
    void pause();
    void reset();
    void stop();

    // Of the run that is under way.
    const std::shared_ptr<const Program>& program() const { return program_; }

    // `text` is how the log shows it.
    void apply(const Command& command, const std::string& text);

    // The rest describes the moment on show, which can be some microsteps behind the machine.
    const Instance* shown() const { return shown_ ? &*shown_ : nullptr; }
    std::vector<StateHandle> activeStates() const;
    std::vector<TransitionHandle> travelling() const;
    // How far along those transitions the marker is, from 0 to 1.
    double progress() const { return progress_.value_or(0); }
    std::size_t microstepsWaiting() const;
    std::chrono::nanoseconds elapsed() const {
        return simulation_ ? simulation_->elapsed() : std::chrono::nanoseconds();
    }

signals:
    void started();
    void modeChanged();
    void advanced();
    void logged(const stateyard::LogLine& line);

private:
    // A microstep, or with no transitions, whatever else happened before the machine came to rest.
    struct Frame {
        std::vector<TransitionHandle> taken;
        std::vector<LogLine> lines;
        std::optional<Instance> after;
    };

    void timePassed(const Instance& instance, std::chrono::nanoseconds time) override;
    void transitionTaken(const Instance& instance, TransitionId transition) override;
    void microstepEnded(const Instance& instance) override;

    bool start(Mode mode);
    void setMode(Mode mode);
    void note(LogLine line);
    void noteReport(const Report& report);
    void closeFrame(const Instance& instance);
    void cameToRest();
    void showFrame();
    void showStillFrames();
    void beginTravel();
    void tick();

    Document& document_;
    Mode mode_ = Mode::Stopped;
    std::shared_ptr<const Program> program_;
    SourceMap sources_;
    std::optional<Simulation> simulation_;
    Frame open_;
    std::deque<Frame> frames_;
    std::optional<Instance> shown_;
    std::optional<double> progress_;
    std::chrono::nanoseconds intoUpdate_{};
    bool failed_ = false;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace stateyard

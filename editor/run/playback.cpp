#include "editor/run/playback.h"

#include "core/edit/label_syntax.h"
#include "core/simulate/literals.h"

namespace stateyard {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::nanoseconds travelTime = 420ms;
constexpr std::chrono::nanoseconds oneFrame = 20ms;
// After a stall, such as an open dialog, the machine's clock does not leap.
constexpr std::chrono::nanoseconds longestTick = 100ms;
constexpr std::size_t longestBacklog = 200;

} // namespace

Playback::Playback(Document& document) : document_(document) {
    ticker_.setInterval(16ms);
    connect(&ticker_, &QTimer::timeout, this, &Playback::tick);
    connect(&document, &Document::changed, this, [this](const Edit& edit) {
        if (mode_ != Mode::Stopped && edit.changesMeaning()) {
            stop();
            emit document_.remarked("The run stopped, because the machine was changed.");
        }
    });
}

bool Playback::start(Mode mode) {
    const Compilation& compilation = document_.compilation();
    if (!compilation.program)
        return false;
    frames_.clear();
    progress_.reset();
    shown_.reset();
    program_ = compilation.program;
    sources_ = compilation.sources;
    simulation_.emplace(
        compilation.program, [this](const Report& report) { noteReport(report); }, static_cast<Tracer*>(this));
    shown_ = simulation_->instance();
    mode_ = mode;
    emit started();
    note({LogLine::Kind::Input, "start"});
    simulation_->start();
    cameToRest();
    sinceTick_.start();
    ticker_.start();
    emit modeChanged();
    return true;
}

bool Playback::run() {
    if (mode_ == Mode::Stopped)
        return start(Mode::Running);
    setMode(Mode::Running);
    return true;
}

bool Playback::step() {
    if (mode_ == Mode::Stopped)
        return start(Mode::Paused);
    pause();
    if (progress_)
        showFrame();
    showStillFrames();
    if (!frames_.empty()) {
        beginTravel();
    } else if (!simulation_->instance().finished()) {
        // Update code wants to be watched frame by frame; without any, only the next timer matters.
        std::chrono::nanoseconds wait = simulation_->instance().nextDeadline().value_or(oneFrame);
        if (simulation_->program().tables().hasUpdateCode)
            wait = std::min(wait, oneFrame);
        apply(command::Wait{wait}, "wait " + scenarioText(wait));
    }
    emit advanced();
    return true;
}

void Playback::pause() {
    if (mode_ == Mode::Running)
        setMode(Mode::Paused);
}

void Playback::reset() {
    if (mode_ != Mode::Stopped)
        start(mode_);
}

void Playback::stop() {
    ticker_.stop();
    frames_.clear();
    progress_.reset();
    shown_.reset();
    simulation_.reset();
    setMode(Mode::Stopped);
    emit advanced();
}

void Playback::setMode(Mode mode) {
    if (std::exchange(mode_, mode) != mode)
        emit modeChanged();
}

void Playback::apply(const Command& command, const std::string& text) {
    if (mode_ == Mode::Stopped)
        return;
    while (!frames_.empty())
        showFrame();
    emit logged({LogLine::Kind::Input, text, std::nullopt, elapsed()});
    if (simulation_->apply(command) == Outcome::Ignored && std::holds_alternative<command::Send>(command))
        note({LogLine::Kind::Output, simulation_->instance().finished() ? "ignored: the machine has finished"
                                                                        : "ignored: no transition takes it here"});
    cameToRest();
    if (!frames_.empty())
        beginTravel();
}

std::vector<StateHandle> Playback::activeStates() const {
    std::vector<StateHandle> active;
    if (!shown_)
        return active;
    const vm::Tables& tables = shown_->program().tables();
    for (const StateId leaf : shown_->activeLeaves()) {
        for (std::uint32_t state = indexOf(leaf); state != 0; state = tables.states[state].parent)
            active.push_back(sources_[StateId{state}]);
    }
    return active;
}

std::vector<TransitionHandle> Playback::travelling() const {
    return progress_ ? frames_.front().taken : std::vector<TransitionHandle>();
}

std::size_t Playback::microstepsWaiting() const {
    const auto moving = std::ranges::count_if(frames_, [](const Frame& frame) { return !frame.taken.empty(); });
    return static_cast<std::size_t>(moving) - (progress_ ? 1 : 0);
}

void Playback::timePassed(const Instance&, std::chrono::nanoseconds time) {
    intoUpdate_ += time;
}

void Playback::transitionTaken(const Instance&, TransitionId transition) {
    const Machine& machine = document_.machine();
    const TransitionHandle handle = sources_[transition];
    const Transition& taken = machine[handle];
    std::string text = machine[taken.source].name;
    if (!taken.targets.empty())
        text += " → " + referencesText(document_.names(), taken.targets, taken.source);
    if (const std::string label = labelText(document_.names(), taken); !label.empty())
        text += "   ·   " + label;
    open_.taken.push_back(handle);
    note({LogLine::Kind::Transition, text, Place{handle}});
}

void Playback::microstepEnded(const Instance& instance) {
    closeFrame(instance);
}

void Playback::note(LogLine line) {
    line.time = elapsed() + intoUpdate_;
    open_.lines.push_back(std::move(line));
}

void Playback::noteReport(const Report& report) {
    failed_ = failed_ || report.isFailure();
    LogLine line{report.isFailure() ? LogLine::Kind::Failure : LogLine::Kind::Output, report.text};
    if (report.site.part != CodePart::None)
        line.place = sources_.placeOf(report.site);
    note(std::move(line));
}

void Playback::closeFrame(const Instance& instance) {
    open_.after = instance;
    if (open_.taken.empty() && !frames_.empty() && frames_.back().taken.empty()) {
        std::ranges::move(open_.lines, std::back_inserter(frames_.back().lines));
        frames_.back().after = std::exchange(open_, {}).after;
    } else {
        frames_.push_back(std::exchange(open_, {}));
    }
    if (frames_.size() > longestBacklog)
        showFrame();
}

void Playback::cameToRest() {
    intoUpdate_ = {};
    closeFrame(simulation_->instance());
    // A failure stops the clock, or one in update code would repeat sixty times a second.
    if (std::exchange(failed_, false)) {
        while (!frames_.empty())
            showFrame();
        pause();
    }
    showStillFrames();
    emit advanced();
}

void Playback::showFrame() {
    Frame frame = std::move(frames_.front());
    frames_.pop_front();
    progress_.reset();
    shown_ = std::move(frame.after);
    for (const LogLine& line : frame.lines)
        emit logged(line);
}

void Playback::showStillFrames() {
    while (!frames_.empty() && frames_.front().taken.empty())
        showFrame();
}

void Playback::beginTravel() {
    progress_ = 0;
    emit advanced();
}

void Playback::tick() {
    const auto dt = std::min(std::chrono::nanoseconds(sinceTick_.nsecsElapsed()), longestTick);
    sinceTick_.restart();
    if (progress_) {
        // The further behind the picture is, the faster the marker goes.
        const double hurry = mode_ == Mode::Running ? 1 + static_cast<double>(microstepsWaiting()) / 2 : 1;
        *progress_ += hurry * std::chrono::duration<double>(dt) / travelTime;
        for (double done = *progress_; done >= 1 && !frames_.empty(); --done)
            showFrame();
        showStillFrames();
        emit advanced();
    }
    if (mode_ != Mode::Running)
        return;
    if (!simulation_->instance().finished()) {
        simulation_->apply(command::Wait{dt});
        cameToRest();
    }
    if (mode_ == Mode::Running && !progress_ && !frames_.empty())
        beginTravel();
}

} // namespace stateyard

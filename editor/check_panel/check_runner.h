// Runs the checker or the solver off the UI thread, keeps the result until an edit, and replays its paths.
#pragma once

#include "core/check/check.h"
#include "core/check/solve.h"
#include "editor/base/background_job.h"
#include "editor/run/playback.h"

#include <atomic>

namespace stateyard::check_panel {

class CheckRunner final : public QObject {
    Q_OBJECT

public:
    enum class SolveMode : std::uint8_t { One, All, FromNow };

    struct SolverResult {
        std::string destination;
        SolveMode asked = SolveMode::One;
        check::Solutions solutions;
    };
    // The machine has changed since the last result.
    struct Outdated {};
    using Result = std::variant<std::monostate, Outdated, check::Verdict, SolverResult>;

    CheckRunner(document::Document& document, run::Playback& playback);

    void check(bool wantsCover);
    void solve(StateHandle state, SolveMode ways);
    void cancel();
    void play(const explore::ScenarioLines& way);

    bool isRunning() const { return job_.isRunning(); }
    std::size_t explored() const { return explored_; }
    std::size_t found() const { return found_; }
    const Result& result() const { return result_; }

    explore::SearchControl limits;

signals:
    void started();
    void changed();
    void covered(const stateyard::check::CoveringScenarios& cover);

private:
    // `search` runs on the thread, and gives what is to be done with its result back here.
    void start(const std::function<BackgroundJob::Callback(const Machine&, const explore::SearchControl&)>& search);

    document::Document& document_;
    run::Playback& playback_;
    Result result_;
    simulate::RunInputs past_; // what the result's ways follow on from
    simulate::StepNumber pastSteps_ = 0;
    std::atomic<std::size_t> explored_ = 0;
    std::atomic<std::size_t> found_ = 0;
    BackgroundJob job_;
};

} // namespace stateyard::check_panel

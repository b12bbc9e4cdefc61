// Runs one search at a time off the UI thread, keeps the result until an edit, and replays its paths.
#pragma once

#include "core/check/check.h"
#include "core/check/solve.h"
#include "editor/base/background_job.h"
#include "editor/base/debouncer.h"
#include "editor/check_panel/odds_question.h"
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
    using Result = std::variant<std::monostate, Outdated, check::Verdict, SolverResult, OddsAnswer>;

    CheckRunner(document::Document& document, run::Playback& playback);

    void check(bool wantsCover);
    // `current` is the machine as it would be saved, since that decides what old saves find in it.
    void checkSaves(const Machine& old, const Machine& current);
    void solve(StateHandle state, SolveMode ways);
    // It is answered again after each edit, until it is dropped or another search begins.
    void ask(OddsQuestion question);
    void dropQuestion();
    // For a change that is no edit of this machine.
    void answerAgainSoon();
    void cancel();
    void play(const explore::ScenarioLines& way);

    bool isRunning() const { return job_.isRunning(); }
    std::size_t explored() const { return explored_; }
    std::size_t found() const { return found_; }
    const Result& result() const { return result_; }
    const std::optional<OddsQuestion>& question() const { return question_; }

    explore::SearchControl limits;
    // The use that the machine is shown in, as in "Dragon › Fight", and the machine with the values that it has there.
    std::function<std::pair<std::string, Machine>()> machineInUse;

signals:
    void started();
    void changed();
    void covered(const stateyard::check::CoveringScenarios& cover);

private:
    // It runs on the thread, and gives what is to be done with its result back here.
    using Search = std::function<BackgroundJob::Callback(const Machine&, const explore::SearchControl&)>;
    using Check = std::function<Expected<check::Verdict, Problem>(const Machine&, const explore::SearchControl&)>;

    void start(const Search& search);
    void startQuietly(const Search& search);
    void startCheck(const Check& check, bool wantsCover);
    void answerQuestion();

    document::Document& document_;
    run::Playback& playback_;
    Result result_;
    std::optional<OddsQuestion> question_;
    Debouncer answerSoon_{300, [this] { answerQuestion(); }};
    simulate::RunInputs past_; // what the result's ways follow on from
    simulate::StepNumber pastSteps_ = 0;
    std::atomic<std::size_t> explored_ = 0;
    std::atomic<std::size_t> found_ = 0;
    BackgroundJob job_;
};

} // namespace stateyard::check_panel

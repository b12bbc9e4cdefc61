#include "editor/check_panel/check_runner.h"

#include "core/check/stranded_saves.h"
#include "core/simulate/inspection.h"
#include "core/simulate/scenario_writer.h"
#include "editor/base/qt_conversions.h"

namespace stateyard::check_panel {
namespace {

constexpr std::size_t maxWaysListed = 30;

} // namespace

CheckRunner::CheckRunner(document::Document& document, run::Playback& playback)
    : document_(document), playback_(playback) {
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (!edit.changesMeaning())
            return;
        if (question_) {
            const Machine& machine = document_.machine();
            const bool canBeReached = machine.states.has(question_->state) && !machine[question_->state].isHistory();
            return canBeReached ? answerAgainSoon() : dropQuestion();
        }
        if (isRunning() || result_.index() > 1) {
            result_ = Outdated();
            cancel();
        }
    });
}

void CheckRunner::start(const Search& search) {
    question_.reset();
    startQuietly(search);
    emit started();
}

void CheckRunner::startQuietly(const Search& search) {
    job_.cancel();
    result_ = {};
    explored_ = found_ = 0;
    job_.start([this, search, machine = document_.machine(), control = limits](std::stop_token cancelled) mutable {
        control.cancelled = std::move(cancelled);
        control.progress = [this](std::size_t explored, std::size_t found) {
            explored_ = explored;
            found_ = found;
        };
        return [this, takeIn = search(machine, control)] {
            takeIn();
            emit changed();
        };
    });
    emit changed();
}

void CheckRunner::cancel() {
    if (isRunning())
        document_.showMessage("The search was cancelled.");
    job_.cancel();
    emit changed();
}

void CheckRunner::ask(OddsQuestion question) {
    if (!document_.requireNoErrors())
        return;
    question_ = std::move(question);
    answerQuestion();
    emit started();
}

void CheckRunner::answerQuestion() {
    if (!question_ || !document_.compilation().program)
        return emit changed();
    auto [use, tuned] = machineInUse();
    if (!use.empty() && !compile::compile(tuned).program)
        std::tie(use, tuned) = std::pair("", document_.machine());
    // The same question again may come with other limits.
    const auto* last = std::get_if<OddsAnswer>(&result_);
    const auto known = last != nullptr && last->question != *question_ ? std::optional(*last) : std::nullopt;
    startQuietly([this, question = *question_, known, use = use, tuned = tuned](const Machine&,
                                                                                const explore::SearchControl& control) {
        OddsAnswer answer = answerOf(tuned, question, known, control);
        answer.use = use;
        return [this, answer] { result_ = answer; };
    });
}

void CheckRunner::answerAgainSoon() {
    if (!question_)
        return;
    job_.cancel();
    result_ = Outdated();
    answerSoon_.start();
    emit changed();
}

void CheckRunner::dropQuestion() {
    job_.cancel();
    question_.reset();
    result_ = {};
    emit changed();
}

void CheckRunner::check(bool wantsCover) {
    startCheck(
        [wantsCover](const Machine& machine, const explore::SearchControl& control) {
            return check::check(machine, control, wantsCover);
        },
        wantsCover);
}

void CheckRunner::checkSaves(const Machine& old, const Machine& current) {
    startCheck(
        [old, current](const Machine&, const explore::SearchControl& control) {
            return check::checkWithSaves(old, current, control);
        },
        false);
}

void CheckRunner::startCheck(const Check& check, bool wantsCover) {
    if (!document_.requireNoErrors())
        return;
    past_ = {};
    pastSteps_ = 0;
    start([this, check, wantsCover](const Machine& machine, const explore::SearchControl& control) {
        return [this, wantsCover, verdict = check(machine, control)] {
            if (!verdict)
                return document_.showMessage("The machine could not be checked: " + toQt(verdict.error().message));
            result_ = *verdict;
            document_.setFindings(verdict->problems());
            if (wantsCover)
                emit covered(verdict->cover);
        };
    });
}

void CheckRunner::solve(StateHandle state, SolveMode ways) {
    if (!document_.requireNoErrors())
        return;
    check::SolveQuery query{state, ways == SolveMode::All, maxWaysListed};
    if (ways == SolveMode::FromNow &&
        (playback_.isBusy() || playback_.version()->program != document_.compilation().program))
        return document_.showMessage("The run is still being replayed.");
    past_ = {};
    pastSteps_ = 0;
    if (ways == SolveMode::FromNow) {
        playback_.goTo({playback_.recording()->now().step});
        past_ = playback_.script();
        pastSteps_ = playback_.recording()->now().step;
        const auto words = simulate::memoryOf(playback_.recording()->instance());
        query.from.assign(words.begin(), words.end());
    }
    start([this, query, ways, name = document_.machine()[state].name](const Machine& machine,
                                                                      const explore::SearchControl& control) {
        return [this, ways, name, solutions = stateyard::check::solve(machine, query, control)] {
            if (!solutions)
                return document_.showMessage("The search for a path failed: " + toQt(solutions.error()));
            result_ = SolverResult{name, ways, *solutions};
            if (!solutions->ways.empty() || solutions->passingThrough)
                play(solutions->ways.empty() ? *solutions->passingThrough : solutions->ways.front());
        };
    });
}

void CheckRunner::play(const explore::ScenarioLines& way) {
    std::string text;
    for (const std::string& line : way)
        text.append(line).append("\n");
    auto script = simulate::readScript(*document_.compilation().program, text);
    if (!script)
        return document_.showMessage(script.error().message);
    const auto* solved = std::get_if<SolverResult>(&result_);
    if (solved != nullptr && solved->asked == SolveMode::FromNow) {
        // What was read as coming before the start comes after the past here.
        script->steps.insert(script->steps.begin(), script->setup.begin(), script->setup.end());
        script->steps.insert(script->steps.begin(), past_.steps.begin(), past_.steps.end());
        script->setup = past_.setup;
    }
    playback_.play(*script, pastSteps_);
}

} // namespace stateyard::check_panel

#include "editor/check/searcher.h"

#include "core/simulate/scenario_writer.h"
#include "editor/style/qt_text.h"
#include "runtime/vm/access.h"

namespace stateyard {
namespace {

constexpr std::size_t mostWaysListed = 30;

} // namespace

Searcher::Searcher(Document& document, Playback& playback) : document_(document), playback_(playback) {
    connect(&document, &Document::changed, this, [this](const Edit& edit) {
        const bool hasResult = std::holds_alternative<Verdict>(result_) || std::holds_alternative<Directions>(result_);
        if (!edit.changesMeaning() || (!isRunning() && !hasResult))
            return;
        result_ = Outdated();
        cancel();
    });
}

bool Searcher::isFitToSearch() {
    if (!document_.compilation().program)
        playback_.explainErrors();
    return !document_.hasErrors();
}

void Searcher::start(const std::function<BackgroundJob::Sequel(const Machine&, const SearchControl&)>& search) {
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
    emit started();
    emit changed();
}

void Searcher::cancel() {
    if (isRunning())
        emit document_.remarked("The search was cancelled.");
    job_.cancel();
    emit changed();
}

void Searcher::check(bool wantsCover) {
    if (!isFitToSearch())
        return;
    past_ = {};
    pastSteps_ = 0;
    start([this, wantsCover](const Machine& machine, const SearchControl& control) {
        return [this, wantsCover, verdict = stateyard::check(machine, control, wantsCover)] {
            if (!verdict) {
                emit document_.remarked("It could not be checked: " + toQt(verdict.error().message));
                return;
            }
            result_ = *verdict;
            document_.setFindings(verdict->problems());
            if (wantsCover)
                emit covered(verdict->cover);
        };
    });
}

void Searcher::solve(StateHandle state, Ways ways) {
    if (!isFitToSearch())
        return;
    SolveQuery query{state, ways == Ways::All, mostWaysListed};
    if (ways == Ways::FromNow &&
        (playback_.isBusy() || playback_.version()->program != document_.compilation().program)) {
        emit document_.remarked("The run is still being replayed.");
        return;
    }
    past_ = {};
    pastSteps_ = 0;
    if (ways == Ways::FromNow) {
        playback_.goTo({playback_.recording()->now().step});
        past_ = playback_.script();
        pastSteps_ = playback_.recording()->now().step;
        const auto words = vm::wordsOf(playback_.recording()->instance());
        query.from.assign(words.begin(), words.end());
    }
    start([this, query, ways, name = document_.machine()[state].name](const Machine& machine,
                                                                      const SearchControl& control) {
        return [this, ways, name, solutions = stateyard::solve(machine, query, control)] {
            if (!solutions) {
                emit document_.remarked("It could not be solved: " + toQt(solutions.error()));
                return;
            }
            result_ = Directions{name, ways, *solutions};
            if (!solutions->ways.empty() || solutions->passingThrough)
                play(solutions->ways.empty() ? *solutions->passingThrough : solutions->ways.front());
        };
    });
}

void Searcher::play(const ScenarioLines& way) {
    std::string text;
    for (const std::string& line : way)
        text.append(line).append("\n");
    auto script = readScript(*document_.compilation().program, text);
    if (!script) {
        emit document_.remarked(toQt(script.error().message));
        return;
    }
    const auto* directions = std::get_if<Directions>(&result_);
    if (directions != nullptr && directions->asked == Ways::FromNow) {
        // What was read as coming before the start comes after the past here.
        script->steps.insert(script->steps.begin(), script->setup.begin(), script->setup.end());
        script->steps.insert(script->steps.begin(), past_.steps.begin(), past_.steps.end());
        script->setup = past_.setup;
    }
    playback_.play(*script, pastSteps_);
}

} // namespace stateyard

#include "editor/run/scenario_folder.h"

#include "core/check/cover_files.h"
#include "core/simulate/coverage.h"
#include "core/simulate/inspection.h"
#include "core/simulate/renames.h"
#include "core/simulate/scenario_writer.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"

#include <QDir>

namespace stateyard::run {
namespace {

ScenarioFolder::Covered coveredBy(const simulate::Coverage& coverage, const compile::Compilation& compilation) {
    const compile::SourceMap& sources = compilation.sources;
    ScenarioFolder::Covered covered{{sources.transitions.begin(), sources.transitions.end()}};
    for (std::uint32_t state = 1; state < sources.states.size(); ++state) {
        if (!simulate::isHistoryState(*compilation.program, StateId{state}))
            covered.reached.insert(sources.states[state]);
    }
    // A use is not covered while any of its inside is missed.
    const auto miss = [&](const Element& element) {
        const Element shown = sources.inSource(Place{element}).element;
        covered.reached.erase(shown);
        covered.missed.insert(shown);
    };
    for (const StateId state : coverage.statesMissed())
        miss(sources[state]);
    for (const TransitionId transition : coverage.transitionsMissed())
        miss(sources[transition]);
    std::erase_if(covered.reached, [&](const Element& element) { return sources.isPasted(element); });
    covered.states = {coverage.stateCount() - coverage.statesMissed().size(), coverage.stateCount()};
    covered.transitions = {coverage.transitionCount() - coverage.transitionsMissed().size(),
                           coverage.transitionCount()};
    return covered;
}

} // namespace

ScenarioFolder::ScenarioFolder(document::Document& document, const storage::DocumentFile& file)
    : document_(document), file_(file) {
    connect(&watcher_, &storage::PathWatcher::changed, this, &ScenarioFolder::follow);
    connect(&file, &storage::DocumentFile::saved, this, &ScenarioFolder::follow);
    connect(&file, &storage::DocumentFile::moved, this, &ScenarioFolder::follow);
    connect(&document, &document::Document::changed, this, [this](const edit::Edit& edit) {
        if (edit.changesMeaning())
            followSoon_.start();
    });
    reread();
}

void ScenarioFolder::reread() {
    scenarios_.clear();
    const QDir folder(document_.folder());
    QStringList paths{folder.path()};
    for (const QString& name : storage::scenarioNamesBeside(file_.sourcePath())) {
        scenarios_.push_back({name, storage::readFileBytes(folder.filePath(name))});
        paths.push_back(folder.filePath(name));
    }
    watcher_.watchOnly(file_.path().isEmpty() ? QStringList() : paths);
    findRenames();
    if (keepsRunning_)
        startWorker();
    emit changed();
}

void ScenarioFolder::follow() {
    if (document_.isPreviewing())
        followSoon_.start();
    else
        reread();
}

void ScenarioFolder::runAll() {
    keepsRunning_ = true;
    reread();
}

void ScenarioFolder::cancel() {
    keepsRunning_ = false;
    job_.cancel();
    coverage_.reset();
    emit changed();
}

void ScenarioFolder::startWorker() {
    job_.cancel();
    const compile::Compilation& compilation = document_.compilation();
    if (!compilation.program) {
        coverage_.reset();
        return;
    }
    job_.start([this, all = scenarios_, compilation](const std::stop_token& cancelled) mutable {
        simulate::Coverage coverage(compilation);
        for (Scenario& one : all)
            one.result = one.text ? simulate::runScenario(compilation.program, *one.text, &coverage, cancelled)
                                  : simulate::ScenarioResult{simulate::ScenarioResult::Verdict::Unreadable, 0,
                                                             one.text.error().message};
        return [this, all, covered = coveredBy(coverage, compilation)] {
            scenarios_ = all;
            coverage_ = covered;
            emit changed();
        };
    });
}

QString ScenarioFolder::prefix() const {
    return storage::scenarioPrefixOf(file_.sourcePath());
}

bool ScenarioFolder::outdatedAreShared() const {
    return QDir(document_.folder()).entryList({"*" + toQt(simulate::machineEnding)}, QDir::Files).size() > 1 &&
           std::ranges::any_of(renamed_, [this](const auto& entry) { return !entry.first.startsWith(prefix()); });
}

void ScenarioFolder::findRenames() {
    renamed_.clear();
    const compile::Compilation& compilation = document_.compilation();
    if (compilation.program && !scenarios_.empty() && (!latest_ || latest_->program != compilation.program))
        latest_ = std::make_shared<const MachineVersion>(document_.machine(), compilation);
    std::map<std::shared_ptr<const MachineVersion>, simulate::Renames> since;
    for (const Scenario& one : scenarios_) {
        if (!one.text || !latest_)
            continue;
        std::shared_ptr<const MachineVersion>& baseline = baseline_.try_emplace(one.name, latest_).first->second;
        const simulate::Renames& renames =
            since.try_emplace(baseline, baseline->machine, *baseline->program, document_.machine()).first->second;
        if (const std::string text = renames.inScenario(*one.text); text != *one.text)
            renamed_[one.name] = check::withChecksumKept(*one.text, text);
        // While a name is gone, the machine that had it is kept: it may come back, and be renamed then.
        else if (simulate::readScript(*latest_->program, *one.text))
            baseline = latest_;
    }
}

std::optional<QString> ScenarioFolder::applyRenames() {
    reread();
    for (const auto& [name, text] : renamed_) {
        if (const auto failure = storage::writeFileAtomically(QDir(document_.folder()).filePath(name), text))
            return name + ": " + *failure;
    }
    forgetRenames();
    return std::nullopt;
}

void ScenarioFolder::forgetRenames() {
    baseline_.clear();
    reread();
}

} // namespace stateyard::run

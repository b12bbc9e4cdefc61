#include "editor/tuning/tuning_writer.h"

#include "core/edit/numbers_in_code.h"
#include "core/support/containers.h"
#include "editor/workspace/document_tab.h"

#include <ranges>

namespace stateyard::tuning {
namespace {

std::map<std::string, edit::Tunable> tunablesByName(const Machine& machine) {
    std::set<std::string> variables;
    std::ranges::transform(machine.declarations.variables, std::inserter(variables, variables.end()), &Variable::name);
    std::map<std::string, edit::Tunable> byName;
    for (const edit::Tunable& tunable : edit::tunablesOf(machine, variables))
        byName.emplace(tunable.name, tunable);
    return byName;
}

// The last in each piece of code first, so that the places of the others stay right.
using Assignments = std::vector<std::pair<edit::Tunable, Literal>>;
void sortLastFirst(Assignments& assignments) {
    std::ranges::stable_sort(assignments, std::greater(), [](const auto& one) { return one.first.place.span.offset; });
}

} // namespace

void TuningWriter::beginStep() {
    isStepNew_ = true;
}

bool TuningWriter::isAtTop(const Step& step, int offset) {
    return std::ranges::all_of(step, [offset](const FileEdit& one) {
        const QUndoCommand* top = one.document != nullptr
                                      ? one.document->history().command(one.document->history().index() - 1 + offset)
                                      : nullptr;
        return top != nullptr && top->id() == static_cast<int>(one.series);
    });
}

void TuningWriter::edit(document::Document& document, const document::Document::Changes& changes) {
    const auto known = isStepNew_ || done_.empty() ? Step() : done_.back();
    const auto earlier = std::ranges::find(known, &document, [](const FileEdit& one) { return one.document.data(); });
    const document::EditSeries series = earlier != known.end() ? earlier->series : document.newSeries();
    document.edit("Tune", changes, series);
    if (earlier != known.end() || !isAtTop({{&document, series}}, 0))
        return;
    if (std::exchange(isStepNew_, false) || done_.empty())
        done_.emplace_back();
    done_.back().push_back({&document, series});
    undone_.clear();
}

void TuningWriter::writeOwnValues(document::Document& subject, const std::vector<CellChange>& changes) {
    const auto tunables = tunablesByName(subject.machine());
    Assignments own;
    for (const CellChange& change : changes) {
        if (!change.column.isUse() && tunables.contains(change.row))
            own.emplace_back(tunables.at(change.row), change.value);
    }
    sortLastFirst(own);
    if (!own.empty())
        edit(subject, [&](edit::Draft& draft) {
            for (const auto& [tunable, value] : own)
                edit::setTunable(draft, tunable, value);
        });
}

void TuningWriter::makeConstants(document::Document& subject, std::vector<CellChange>& changes) {
    const auto tunables = tunablesByName(subject.machine());
    Assignments wanted;
    for (const CellChange& change : changes) {
        const auto row = tunables.find(change.row);
        if (change.column.isUse() && row != tunables.end() && !row->second.isVariable() &&
            row->second.value != change.value &&
            std::ranges::none_of(wanted, [&](const auto& one) { return one.first.name == change.row; }))
            wanted.emplace_back(row->second, change.value);
    }
    if (wanted.empty())
        return;
    sortLastFirst(wanted);
    std::map<std::string, std::string> names;
    edit(subject, [&](edit::Draft& draft) {
        for (const auto& [tunable, value] : wanted)
            names[tunable.name] = edit::makeConstant(draft, tunable);
    });
    for (CellChange& change : changes)
        change.row = valueAt(names, change.row).value_or(change.row);
}

std::optional<QString> TuningWriter::write(const QString& subject, std::vector<CellChange>& changes) {
    std::map<QString, workspace::DocumentTab*> files{{subject, nullptr}};
    for (const CellChange& change : changes)
        files[change.column.file] = nullptr;
    for (auto& [path, tab] : files) {
        const auto opened = tabAt(tabs_, path) != nullptr ? tabAt(tabs_, path) : tabs_.openBehind(path);
        if (!opened)
            return opened.error();
        tab = *opened;
    }
    document::Document& used = files.at(subject)->document;
    writeOwnValues(used, changes);
    makeConstants(used, changes);
    const auto tunables = tunablesByName(used.machine());
    for (const auto& [path, tab] : files) {
        if (&tab->document == &used)
            continue;
        edit(tab->document, [&, &file = path](edit::Draft& draft) {
            for (const CellChange& change : changes) {
                const auto row = tunables.find(change.row);
                const auto use =
                    change.column.file == file ? findUse(draft.machine(), change.column.use) : std::nullopt;
                if (use && row != tunables.end() && row->second.isVariable() &&
                    edit::valueInUse(draft.machine(), *use, used.machine(), row->second).tunable.value != change.value)
                    edit::setInUse(draft, *use, used.machine(), row->second, change.value);
            }
        });
    }
    files.at(subject)->refreshUsedFiles();
    return std::nullopt;
}

void TuningWriter::undo() {
    for (const FileEdit& one : std::views::reverse(done_.back()))
        one.document->history().undo();
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    tabs_.current()->refreshUsedFiles();
}

void TuningWriter::redo() {
    for (const FileEdit& one : undone_.back())
        one.document->history().redo();
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    tabs_.current()->refreshUsedFiles();
}

} // namespace stateyard::tuning

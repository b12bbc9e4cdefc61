#include "editor/actions/scenario_commands.h"

#include "core/check/cover_files.h"
#include "core/simulate/scenario_writer.h"
#include "editor/actions/quick_list.h"
#include "editor/style/qt_text.h"
#include "editor/window/dialogs.h"
#include "editor/window/workspace.h"

#include <QDir>
#include <QRegularExpression>

namespace stateyard {
namespace {

void writeScenarioFile(Workspace& open, const QString& name, const std::string& text) {
    if (const auto failure = writeWhole(QDir(open.document.folder()).filePath(name), text)) {
        showFailure(open.page, name + " could not be saved.", *failure);
        return;
    }
    emit open.document.remarked("Saved " + name);
    emit open.scenariosWanted();
    open.scenarios.runAll();
}

} // namespace

void saveRunAsScenario(Workspace& open) {
    if (open.playback.recording() == nullptr || open.playback.isBusy()) {
        emit open.document.remarked("Press Run and play the machine first. What you do is what is saved.");
        return;
    }
    if (open.playback.isInWorld()) {
        emit open.document.remarked(
            "A scenario tests one machine without its world. Choose Run > Run alone, and play that.");
        return;
    }
    open.playback.pause();
    const std::string text = writeScenario(open.playback.version()->program, open.playback.script());
    // Scenarios live beside the machine's file.
    if (open.file.path().isEmpty() && !open.save())
        return;
    const auto choices = [&open, text](const QString& typed) -> std::vector<QuickList::Choice> {
        QString stem = typed.simplified().replace(' ', '-');
        if (stem.endsWith(toQt(scenarioEnding)))
            stem.chop(scenarioEnding.size());
        if (stem.isEmpty())
            return {{"It keeps the inputs up to this moment, and expects what they led to.", {}}};
        if (stem.contains(QRegularExpression(R"(^\.|[/\\:*?"<>|])")))
            return {{R"(A file's name cannot begin with a dot, or hold any of / \ : * ? " < > |)", {}}};
        const QString prefix = open.scenarios.prefix();
        const QString name = (stem.startsWith(prefix) ? stem : prefix + stem) + toQt(scenarioEnding);
        const bool exists = QDir(open.document.folder()).exists(name);
        const auto save = [&open, name, text, exists] {
            if (!exists || askToProceed(open.page, name + " already exists. Replace it?"))
                writeScenarioFile(open, name, text);
        };
        return {{(exists ? "Replace " : "Save as ") + name, "beside the machine", save}};
    };
    new QuickList(open.view, "A name for the scenario", {}, choices);
}

void saveCover(Workspace& open, const Cover& fresh) {
    if (fresh.scenarios.empty()) {
        emit open.document.remarked("No transition can be taken, so there is nothing to cover.");
        return;
    }
    if (open.file.path().isEmpty() && !open.save())
        return;
    const std::filesystem::path machine = QFileInfo(open.file.path()).filesystemAbsoluteFilePath();
    const auto cover = writeCover(machine, fresh);
    if (!cover) {
        showFailure(open.page, QFileInfo(cover.error().file).fileName() + " could not be saved.",
                    toQt(cover.error().error.message()));
        return;
    }
    QString remark = cover->written.size() == 1 ? "Saved " + QFileInfo(cover->written.front()).fileName()
                                                : QString("Saved %1 scenarios").arg(cover->written.size());
    if (!cover->kept.empty())
        remark += QString(". Kept %1 that had been edited.").arg(cover->kept.size());
    emit open.document.remarked(remark);
    emit open.scenariosWanted();
    open.scenarios.runAll();
}

void openScenario(Workspace& open, const QString& name) {
    if (!open.settle())
        return;
    const std::shared_ptr<const Program> program = open.document.compilation().program;
    const auto text = bytesOf(QDir(open.document.folder()).filePath(name));
    if (!program)
        open.playback.explainErrors();
    else if (!text)
        emit open.document.remarked(name + ": " + toQt(text.error().message));
    else if (const auto script = readScript(*program, *text))
        open.playback.open(*script);
    else
        emit open.document.remarked(
            QString("%1, line %2: %3").arg(name, QString::number(script.error().line), toQt(script.error().message)));
}

void updateScenarios(Workspace& open) {
    if (!open.save())
        return;
    if (const auto failure = open.scenarios.carryRenames())
        showFailure(open.page, "Not every scenario could be updated.", *failure);
    else
        emit open.document.remarked("The scenarios were updated, and the machine saved.");
}

} // namespace stateyard

#include "editor/workspace/scenario_commands.h"

#include "core/check/cover_files.h"
#include "core/simulate/scenario_writer.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/dialogs.h"
#include "editor/widgets/quick_pick.h"
#include "editor/workspace/document_tab.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace stateyard::workspace {
namespace {

void writeScenarioFile(DocumentTab& open, const QString& name, const std::string& text) {
    if (const auto failure = storage::writeFileAtomically(QDir(open.document.folder()).filePath(name), text))
        return widgets::showError(open.page, name + " could not be saved.", *failure);
    open.document.showMessage("Saved " + name);
    runScenarios(open);
}

void replay(DocumentTab& open, const QString& name, const std::string& text) {
    if (!open.commitInput() || !open.document.requireNoErrors())
        return;
    if (const auto script = simulate::readScript(*open.document.lastGoodProgram(), text))
        open.playback.open(*script);
    else
        open.document.showMessage(
            QString("%1, line %2: %3").arg(name, QString::number(script.error().line), toQt(script.error().message)));
}

} // namespace

void runScenarios(DocumentTab& open) {
    emit open.scenariosRequested();
    open.scenarios.runAll();
}

void saveRunAsScenario(DocumentTab& open) {
    if (open.playback.recording() == nullptr || open.playback.isBusy())
        return open.document.showMessage("Press Run and play the machine first. The scenario saves what you do.");
    if (open.playback.isInWorld())
        return open.document.showMessage(
            "A scenario tests one machine without its world. Choose Run > Run alone first.");
    open.playback.pause();
    const std::string text = simulate::writeScenario(open.playback.version()->program, open.playback.script());
    // Scenarios live beside the machine's file.
    if (open.file.path().isEmpty() && !open.save())
        return;
    const auto choices = [&open, text](const QString& typed) -> std::vector<widgets::QuickPick::Choice> {
        if (typed.trimmed().isEmpty())
            return {{"The scenario keeps the inputs so far, and checks that they give the same result.", {}}};
        const auto file = storage::fileNameFor(typed, simulate::scenarioEnding);
        if (!file)
            return {{toQt(file.error()), {}}};
        const QString prefix = open.scenarios.prefix();
        const QString name = file->startsWith(prefix) ? *file : prefix + *file;
        const bool exists = QDir(open.document.folder()).exists(name);
        const auto save = [&open, name, text, exists] {
            if (!exists || widgets::confirm(open.page, name + " already exists. Replace it?"))
                writeScenarioFile(open, name, text);
        };
        return {{(exists ? "Replace " : "Save as ") + name, "beside the machine", save}};
    };
    new widgets::QuickPick(open.view, "A name for the scenario", {}, choices);
}

void saveCover(DocumentTab& open, const check::CoveringScenarios& fresh) {
    if (fresh.scenarios.empty())
        return open.document.showMessage("The check took no transition, so no covering scenario was written.");
    if (open.file.path().isEmpty() && !open.save())
        return;
    const std::filesystem::path machine = QFileInfo(open.file.path()).filesystemAbsoluteFilePath();
    const auto cover = check::writeCover(machine, fresh);
    if (!cover)
        return widgets::showError(open.page, QFileInfo(cover.error().file).fileName() + " could not be saved.",
                                  toQt(cover.error().error.message()));
    QString message = cover->written.size() == 1 ? "Saved " + QFileInfo(cover->written.front()).fileName()
                                                 : QString("Saved %1 scenarios").arg(cover->written.size());
    if (!cover->kept.empty())
        message += QString(". Kept %1 that had been edited").arg(cover->kept.size());
    if (cover->missed > 0)
        message += ". The search did not reach " + toQt(counted(cover->missed, "transition"));
    open.document.showMessage(message);
    runScenarios(open);
}

void openScenario(DocumentTab& open, const QString& name) {
    if (const auto text = storage::readFileBytes(QDir(open.document.folder()).filePath(name)))
        replay(open, name, *text);
    else
        open.document.showMessage(name + ": " + toQt(text.error().message));
}

void replayCopiedScenario(DocumentTab& open) {
    const QString text = QGuiApplication::clipboard()->text();
    if (text.trimmed().isEmpty())
        return open.document.showMessage("There is no text to replay. Copy a scenario first.");
    replay(open, "The copied text", text.toStdString());
}

void updateScenarios(DocumentTab& open) {
    if (!open.save())
        return;
    if (const auto failure = open.scenarios.applyRenames())
        widgets::showError(open.page, "Not every scenario could be updated.", *failure);
    else
        open.document.showMessage("The scenarios were updated, and the machine saved.");
}

} // namespace stateyard::workspace

#include "editor/workspace/old_save_commands.h"

#include "core/exchange/exchange.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/dialogs.h"

#include <QFileInfo>

namespace stateyard::workspace {
namespace {

void checkSaves(DocumentTab& tab, const QFileInfo& file, const Expected<format::Imported, json::ReadError>& old) {
    const std::string name = file.fileName().toStdString();
    if (!old)
        return widgets::showError(tab.page, "The old version could not be read.",
                                  toQt(format::describe(name, old.error())));
    if (const compile::Compilation compilation = compile::compile(old->machine); !compilation.program)
        return widgets::showError(tab.page, "The old version has an error, so it has no saved games.",
                                  toQt(compile::describe(name, old->machine, compilation.problems, {}).front()));
    tab.checkRunner.checkSaves(old->machine, tab.file.machineToSave());
}

} // namespace

void checkSavesFromFile(DocumentTab& tab) {
    const QString path = widgets::askForMachine(tab.page, "Choose the old version", QFileInfo(tab.file.path()).path());
    if (const QFileInfo file(path); !path.isEmpty())
        checkSaves(tab, file, exchange::importMachineFile(file.filesystemFilePath()));
}

void checkSavesFromLastCommit(DocumentTab& tab) {
    const QFileInfo file(tab.file.path());
    checkSaves(tab, file, exchange::importFromRevision(file.filesystemFilePath(), "HEAD"));
}

} // namespace stateyard::workspace

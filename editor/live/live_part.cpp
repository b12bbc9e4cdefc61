#include "editor/live/live_part.h"

#include "core/edit/equivalence.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/live/live_tab.h"

#include <QFileInfo>

namespace stateyard::live {

LivePart::LivePart(workspace::DocumentTab& tab, GameLink& link)
    : QObject(&tab.page), tab_(tab), link_(link), notice_(new widgets::NoticeBar),
      apply_(notice_->addButton("Apply", [this] { apply(); })),
      report_(new widgets::DetailsBar("Reload report of its users")) {
    apply_->setToolTip("Give this version to every machine in the game that uses it, without saving it");
    widgets::keepSizeWhenHidden(*apply_);
    tab.addBar(notice_);
    tab.addBar(report_);
    connect(&link, &GameLink::machineChanged, this, &LivePart::compare);
    connect(&link, &GameLink::reloaded, this, &LivePart::report);
    connect(&tab.document, &document::Document::checked, this, &LivePart::compare);
    connect(&tab.file, &storage::DocumentFile::moved, this, &LivePart::compare);
    connect(&tab.file, &storage::DocumentFile::saved, this, [this] {
        compare();
        if (differs_)
            apply();
    });
    compare();
}

// A game often runs copies of the files, so the names of the file and of its machine are enough.
const UsedFile* LivePart::ownFileIn(const GameMachine& machine) const {
    const QFileInfo own(tab_.file.sourcePath());
    for (const UsedFile* file :
         own.filePath().isEmpty() ? std::vector<const UsedFile*>() : machine.machine.allUsedFiles()) {
        const QFileInfo remote(storage::pathIn(QFileInfo(machine.path).path(), file->path));
        if ((!machine.path.isEmpty() && own.exists() && own == remote) ||
            (own.fileName() == remote.fileName() && file->machine->name() == tab_.document.machine().name()))
            return file;
    }
    return nullptr;
}

void LivePart::compare() {
    const auto ownBehaviour = [](Machine machine) {
        machine.usedFiles.clear();
        return edit::behaviourOf(std::move(machine));
    };
    std::set<link::MachineNumber> users;
    std::optional<std::string> own;
    differs_ = false;
    for (const auto& [number, machine] : link_.machines()) {
        if (const UsedFile* file = ownFileIn(machine)) {
            users.insert(number);
            if (!own)
                own = ownBehaviour(tab_.document.machine());
            differs_ = differs_ || ownBehaviour(*file->machine) != *own;
        }
    }
    apply_->setVisible(differs_);
    const QString count =
        users.size() == 1 ? "One machine in the game uses" : QString("%1 machines in the game use").arg(users.size());
    notice_->showText(users.empty() ? QString()
                                    : count + (differs_ ? " this one as it was before your edits." : " this one."));
    if (std::exchange(users_, users) != users)
        emit bindingsChanged();
}

void LivePart::apply() {
    if (!tab_.commitInput())
        return;
    compare();
    report_->hide();
    for (const link::MachineNumber number : users_) {
        const GameMachine& user = link_.machines().at(number);
        const std::string& path = ownFileIn(user)->path;
        std::map<std::string, std::string> texts{{path, tab_.file.contents()}};
        // It may have begun to use a file that the game does not have.
        for (const UsedFile* file : tab_.document.machine().allUsedFiles()) {
            const std::string there = format::pathOfUsed(path, file->path);
            if (file->machine && std::ranges::count(user.machine.allUsedFiles(), there, &UsedFile::path) == 0)
                texts[there] = file->text;
        }
        awaited_.insert(number);
        link_.sendReload(number, user.text, user.machine, texts);
    }
}

void LivePart::report(const link::Reloaded& reloaded) {
    if (!awaited_.extract(reloaded.machine))
        return;
    const std::vector<format::ImportNote> remarks = remarksOn(reloaded);
    if (!reloaded.isAccepted)
        report_->showErrors("A machine in the game refused this version, and keeps running its own.", remarks);
    else if (!remarks.empty())
        report_->showSummary("The game accepted this version", remarks);
}

} // namespace stateyard::live

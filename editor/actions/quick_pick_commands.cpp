#include "editor/actions/quick_pick_commands.h"

#include "core/assist/search.h"
#include "core/edit/symbols.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/quick_pick.h"

#include <QMenu>
#include <QMenuBar>

namespace stateyard::actions {
namespace {

using Choices = std::vector<widgets::QuickPick::Choice>;

void addCommands(Choices& all, const QWidget& menu, const QString& menuName) {
    for (QAction* action : menu.actions()) {
        const QString text = action->text().replace("&&", "\n").remove('&').replace('\n', '&');
        if (action->menu() != nullptr)
            addCommands(all, *action->menu(), text);
        else if (action->isEnabled() && !action->isSeparator())
            all.push_back(
                {text, action->shortcut().isEmpty() ? menuName : action->shortcut().toString(QKeySequence::NativeText),
                 [action] { action->trigger(); }});
    }
}

} // namespace

void showFind(document::Document& document, QWidget& owner) {
    Choices all;
    for (const assist::SearchEntry& found : assist::searchEntriesOf(document.machine(), document.names()))
        all.push_back(
            {toQt(found.text), toQt(found.where), [&document, place = found.place] { document.reveal(place); }});
    new widgets::QuickPick(owner, "Find a state, label, name, code or note", {},
                           widgets::bestMatchesAmong(std::move(all)));
}

void showCommands(const QMenuBar& menus, QWidget& owner) {
    Choices all;
    addCommands(all, menus, {});
    new widgets::QuickPick(owner, "Type a command", {}, widgets::bestMatchesAmong(std::move(all)));
}

void showRenameEvent(document::Document& document, QWidget& owner) {
    const edit::Symbol event{Section::Events,
                             edit::eventsOf(document.machine()[*document.onlySelected<TransitionHandle>()]).front()};
    const auto source = [&document, event, used = edit::symbolsUsed(document.machine())](const QString& typed) {
        const std::string name = typed.toStdString();
        const bool merges = name != event.name && used.contains({Section::Events, name});
        if (const auto refusal = merges ? edit::whyNotName(document.machine(), event, name)
                                        : edit::whyNotRename(document.machine(), event, name))
            return Choices{{toQt(*refusal), {}}};
        return Choices{
            {(merges ? "Merge " + toQt(event.name) + " into " : "Rename " + toQt(event.name) + " to ") + typed,
             "everywhere", [&document, event, name] {
                 document.edit("Rename event", [&](edit::Draft& draft) { edit::renameEverywhere(draft, event, name); });
             }}};
    };
    new widgets::QuickPick(owner, "The event's new name", toQt(event.name), source);
}

} // namespace stateyard::actions

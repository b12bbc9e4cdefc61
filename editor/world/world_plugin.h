// How a game plugs into the editor: it says which machines are its own, builds its world and draws it.
// The editor does the rest: running, stepping, breakpoints, going back, and following edits.
#pragma once

#include "core/json/json.h"
#include "core/model/machine.h"
#include "core/simulate/world.h"

#include <QWidget>

namespace stateyard::world {

using ReadFile = std::function<Expected<std::string, json::ReadError>(const QString& name)>;

// The game's files as the user has them now, unsaved edits included.
struct WorldFiles {
    std::vector<std::shared_ptr<const Program>> programs; // by role
    ReadFile read;                                        // for any other file of the game
};
using CollectFiles = std::function<Expected<WorldFiles, std::string>()>;

class WorldView : public QWidget {
    Q_OBJECT

public:
    // With the view's present settings, and not yet started. Or why there can be none.
    virtual Expected<std::shared_ptr<simulate::World>, std::string> makeWorld(const WorldFiles& files) = 0;
    // One of its own worlds or null, whenever that has changed.
    virtual void showWorld(const simulate::WatchedUnit& watchedUnit) = 0;

signals:
    void settingsChanged();
    void unitPicked(stateyard::simulate::UnitId unit);
};

class WorldPlugin {
public:
    virtual ~WorldPlugin() = default;

    // A file name for each role that a machine can have.
    virtual QStringList machineFiles() const = 0;
    // Where a file is taken from that does not lie beside the open machine.
    virtual QString defaultFolder() const = 0;
    virtual std::optional<std::size_t> roleOf(const Machine& machine) const = 0;
    virtual WorldView* makeView(CollectFiles collectFiles) const = 0;
};

using WorldPlugins = std::vector<std::shared_ptr<const WorldPlugin>>;

} // namespace stateyard::world

// Keeps a machine's breakpoints, watches and plots among the user's own settings, under the path of its file.
#pragma once

#include "editor/run/playback.h"
#include "editor/storage/document_file.h"

namespace stateyard::run {

class DebugSettingsStore final : public QObject {
public:
    // Puts back what was stored for the file.
    DebugSettingsStore(const storage::DocumentFile& file, Playback& playback);

private:
    // The path of each use on the way, then that of the state. A transition is told by its label and its position.
    struct Address {
        QStringList paths;
        QString label{};
        int position = -1;
    };

    QString groupName() const;
    std::optional<Address> addressOf(const Breakpoint& breakpoint) const;
    std::optional<Breakpoint> find(const Address& address) const;
    void load();
    void store();

    const storage::DocumentFile& file_;
    Playback& playback_;
    // As they were when it was last saved, since a rename may yet be discarded.
    std::map<Breakpoint, std::optional<Address>> addresses_;
};

} // namespace stateyard::run

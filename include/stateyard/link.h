// Lets the editor watch and change the machines of this game while it runs. Link Stateyard::link, and leave both out of
// the game that you ship.
#pragma once

#include "stateyard/instance.h"

namespace stateyard {

class Link {
public:
    // Listens for an editor of the same user on this computer, which lists the game under this name.
    explicit Link(std::string_view game);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link();

    // Why no editor can attach, or nothing. The other calls work either way.
    const std::string& problem() const;

    // The name follows the instance when it is moved, and goes when it is destroyed. A copy has none. False if
    // another link has its host.
    bool add(std::string_view name, Instance& instance);
    void remove(const Instance& instance);

    // Call it between frames, while no thread is using an instance. All that the link does happens here, and it never
    // waits. False while the editor has paused the game: leave out this frame's updates.
    bool poll();

private:
    struct Inside;

    std::unique_ptr<Inside> inside_;
};

} // namespace stateyard

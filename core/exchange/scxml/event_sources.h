// The events that can lead to a piece of code, and so must have the fields that it reads. The compiler has the last
// word.
#pragma once

#include "core/model/problem.h"

#include <set>

namespace stateyard::exchange::scxml {

class EventSources {
public:
    explicit EventSources(const Machine& machine);

    // An event that only code names.
    void add(const std::string& event) { known_.insert(event); }
    std::set<std::string> of(const Place& place) const;

private:
    std::vector<TransitionHandle> entering(StateHandle state) const;
    bool isEnteredWithParent(StateHandle state) const;

    const Machine& machine_;
    std::vector<std::vector<TransitionHandle>> incoming_;
    std::set<std::string> known_;
};

} // namespace stateyard::exchange::scxml

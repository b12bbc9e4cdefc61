// What an instance is in the middle of: a Step, or a sleep in a CrowdBlock.
#pragma once

namespace stateyard::vm {

struct Activity {
    bool isSleeping;
};

} // namespace stateyard::vm

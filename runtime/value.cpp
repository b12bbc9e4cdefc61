#include "stateyard/value.h"

#include "runtime/vm/value_text.h"

namespace stateyard {

std::string toText(Value value) {
    vm::NumberText digits;
    return std::string(vm::spell(value, digits));
}

} // namespace stateyard

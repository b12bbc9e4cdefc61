#include "stateyard/host_call.h"

#include "runtime/vm/storage.h"

namespace stateyard {

std::size_t HostCall::argumentCount() const {
    return function_.parameters.size();
}

Value HostCall::argument(std::size_t position) const {
    return vm::toValue(tables_, function_.parameters[position].type, arguments_[position]);
}

void HostCall::giveResult(Value value) {
    if (function_.result && vm::storeIfPlain(*function_.result, result_, value.kind(), value.asFloat()))
        fault_.reset();
    else if (function_.result)
        fault_ = vm::storeValue(tables_, *function_.result, result_, value);
}

} // namespace stateyard

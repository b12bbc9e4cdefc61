// Text of fixed sizes, for tests of layout that need no fonts.
#pragma once

#include "core/model/text_metrics.h"

namespace stateyard::test {

class FixedMetrics final : public Metrics {
public:
    Size heading(StateHandle, int) const override { return {80, 36}; }
    int widthTaken(StateHandle, int) const override { return 80; }
    Size collapsed(StateHandle) const override { return {140, 60}; }
    Size label(TransitionHandle) const override { return {50, 22}; }
};

} // namespace stateyard::test

// A box for one value of a running machine: a list for a bool or an enum, else a line to type in.
#pragma once

#include "core/model/declarations.h"
#include "core/simulate/inspection.h"
#include "editor/fields/text_fields.h"
#include "editor/widgets/widgets.h"

#include <functional>

namespace stateyard::run_panels {

class ValueInput final : public QWidget {
public:
    ValueInput(simulate::ValueSlot slot, std::function<void(const Literal&)> chosen);

    const Literal& value() const { return value_; }
    void showValue(const Literal& value);
    void showIfItFits(const Literal& value);
    void makeReadOnly();
    // Takes in what is being typed. False, with the reason shown, if that is refused.
    bool commitInput();

private:
    bool choose(const QString& text);

    simulate::ValueSlot slot_;
    std::function<void(const Literal&)> chosen_;
    Literal value_;
    QComboBox* list_ = nullptr;
    fields::LineField* line_ = nullptr;
};

} // namespace stateyard::run_panels

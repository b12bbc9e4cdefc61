// The part of the Check panel that tells how likely a state is.
#pragma once

#include "editor/check_panel/check_runner.h"
#include "editor/check_panel/sweep_chart.h"
#include "editor/check_panel/sweep_form.h"

namespace stateyard::check_panel {

class OddsView final : public QWidget {
public:
    OddsView(const document::Document& document, CheckRunner& checkRunner);

private:
    void follow();
    void showAnswer(const OddsAnswer& answer);
    void change(const std::function<void(OddsQuestion&)>& edit);

    const document::Document& document_;
    CheckRunner& checkRunner_;
    QLabel* title_;
    QLabel* chance_;
    QLabel* details_;
    QComboBox* player_;
    QCheckBox* heatMap_;
    QLabel* heatNote_;
    SweepForm* sweep_;
    SweepChart* chart_;
};

} // namespace stateyard::check_panel

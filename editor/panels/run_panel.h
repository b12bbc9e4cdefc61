// Stands in for the game while a machine runs: sends it events, shows and sets its variables, answers its calls.
#pragma once

#include "editor/run/playback.h"

#include <QScrollArea>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace stateyard {

class ValueInput;

class RunPanel final : public QScrollArea {
public:
    explicit RunPanel(Playback& playback);

private:
    void beginAfresh();
    void build();
    void addEvent(std::uint32_t event);
    void addValueButtons(std::uint32_t event, const std::vector<std::string>& values);
    void addInputs();
    void addInputRow(const std::string& name, ValueInput* input);
    QPushButton* eventButton(std::uint32_t event, const QString& text,
                             const std::function<std::vector<Literal>()>& fields);
    void refresh();
    QString statusText() const;

    Playback& playback_;
    std::shared_ptr<const Program> program_;
    QVBoxLayout* column_ = nullptr;
    QLabel* status_ = nullptr;
    std::vector<std::pair<std::uint32_t, QPushButton*>> eventButtons_;
    std::vector<ValueInput*> variables_;
};

} // namespace stateyard

#include "editor/panels/run_panel.h"

#include "core/simulate/literals.h"
#include "editor/panels/value_input.h"
#include "editor/style/qt_text.h"
#include "editor/style/widgets.h"

#include <QGridLayout>

namespace stateyard {
namespace {

constexpr std::size_t mostValueButtons = 24;
constexpr std::size_t mostEventButtons = 300;

bool hears(std::span<const vm::Listener> listeners, std::uint32_t event) {
    return std::ranges::any_of(listeners, [event](const vm::Listener& listener) {
        return event - listener.events.first < listener.events.count;
    });
}

} // namespace

RunPanel::RunPanel(Playback& playback) : playback_(playback) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(&playback, &Playback::started, this, &RunPanel::build);
    connect(&playback, &Playback::advanced, this, &RunPanel::refresh);
    connect(&playback, &Playback::modeChanged, this, &RunPanel::refresh);
    refresh();
}

void RunPanel::beginAfresh() {
    auto* content = new QWidget;
    column_ = makeColumn(*content, 6);
    if (widget() != nullptr) {
        for (QObject* field : widget()->findChildren<QWidget*>())
            field->blockSignals(true);
        // One of its own buttons may be what has ended the run.
        QWidget* old = takeWidget();
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(content);
    eventButtons_.clear();
    variables_.clear();
    column_->addWidget(status_ = makeLabel({}, "quiet"));
}

void RunPanel::build() {
    beginAfresh();
    program_ = playback_.program();
    column_->addWidget(makeLabel("Send an event", "section"));
    const vm::Tables& tables = program_->tables();
    for (std::uint32_t event = vm::unknownEvent + 1;
         event < tables.events.size() && eventButtons_.size() < mostEventButtons; ++event) {
        if (!tables.events[event].name.starts_with(doneEventPrefix) && hears(tables.listeners, event))
            addEvent(event);
    }
    if (eventButtons_.empty())
        column_->addWidget(makeLabel("No transition waits for a named event.", "quiet"));
    addInputs();
}

QPushButton* RunPanel::eventButton(std::uint32_t event, const QString& text,
                                   const std::function<std::vector<Literal>()>& fields) {
    QPushButton* button = makeButton(text, [this, event, fields] {
        const vm::Event& declared = program_->tables().events[event];
        const command::Send send{declared.name, fields()};
        std::string line = "send " + scenarioText(declared.name);
        for (std::size_t position = 0; position < send.fields.size(); ++position)
            line += " " + declared.fields[position].name + "=" + scenarioText(valueOf(send.fields[position]));
        playback_.apply(send, line);
    });
    eventButtons_.emplace_back(event, button);
    return button;
}

void RunPanel::addEvent(std::uint32_t event) {
    const vm::Tables& tables = program_->tables();
    const vm::Event& declared = tables.events[event];
    const auto values =
        declared.fields.size() == 1 ? valuesOf(tables, declared.fields.front()) : std::vector<std::string>();
    if (!values.empty() && values.size() <= mostValueButtons) {
        addValueButtons(event, values);
        return;
    }
    std::vector<ValueInput*> inputs;
    inputs.reserve(declared.fields.size());
    for (const vm::Cell& field : declared.fields)
        inputs.push_back(new ValueInput(tables, field));
    column_->addWidget(eventButton(event, toQt(declared.name), [inputs] {
        std::vector<Literal> fields(inputs.size());
        std::ranges::transform(inputs, fields.begin(), &ValueInput::value);
        return fields;
    }));
    for (std::size_t position = 0; position < inputs.size(); ++position)
        addInputRow(declared.fields[position].name, inputs[position]);
    column_->addSpacing(inputs.empty() ? 0 : 6);
}

// An event with one field of few values gets a button for each.
void RunPanel::addValueButtons(std::uint32_t event, const std::vector<std::string>& values) {
    const vm::Tables& tables = program_->tables();
    const vm::Event& declared = tables.events[event];
    column_->addWidget(makeLabel(toQt(declared.name + " (" + declared.fields.front().name + ")"), "caption"));
    const std::size_t longest = std::ranges::max(values, {}, &std::string::size).size();
    const int columns = longest <= 3 ? 4 : (longest <= 11 ? 2 : 1);
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    for (int position = 0; position < std::ssize(values); ++position) {
        const Literal value = *parseLiteral(tables, declared.fields.front(), values[position]);
        grid->addWidget(eventButton(event, toQt(values[position]), [value] { return std::vector{value}; }),
                        position / columns, position % columns);
    }
    column_->addLayout(grid);
    column_->addSpacing(6);
}

void RunPanel::addInputs() {
    const vm::Tables& tables = program_->tables();
    if (!tables.variables.empty())
        column_->addWidget(makeLabel("Variables", "section"));
    for (const vm::Cell& cell : tables.variables) {
        const VariableId variable{static_cast<std::uint32_t>(variables_.size())};
        variables_.push_back(new ValueInput(tables, cell, [this, variable, &cell](const Literal& value) {
            playback_.apply(command::Set{variable, value}, "set " + cell.name + "=" + scenarioText(valueOf(value)));
        }));
        addInputRow(cell.name, variables_.back());
    }
    if (std::ranges::any_of(tables.functions, [](const vm::Function& function) { return function.result.has_value(); }))
        column_->addWidget(makeLabel("What the game answers", "section"));
    for (std::uint32_t function = 0; function < tables.functions.size(); ++function) {
        const std::optional<vm::Cell>& result = tables.functions[function].result;
        if (!result)
            continue;
        addInputRow(result->name + "()",
                    new ValueInput(tables, *result, [this, function, name = result->name](const Literal& value) {
                        playback_.apply(command::Returns{FunctionId{function}, {value}},
                                        "returns " + name + " " + scenarioText(valueOf(value)));
                    }));
    }
}

void RunPanel::addInputRow(const std::string& name, ValueInput* input) {
    auto* row = new QHBoxLayout;
    QLabel* label = makeLabel(toQt(name));
    label->setToolTip(asToolTip(label->text()));
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(label, 1);
    row->addWidget(input, 1);
    column_->addLayout(row);
}

QString RunPanel::statusText() const {
    const Instance& shown = *playback_.shown();
    QStringList leaves;
    for (const StateId leaf : shown.activeLeaves())
        leaves.push_back(toQt(program_->name(leaf)));
    QString text = playback_.mode() == Playback::Mode::Paused ? "Paused" : "Running";
    text = (shown.finished() ? "Finished" : text) +
           QString(" at %1 s").arg(std::chrono::duration<double>(playback_.elapsed()).count(), 0, 'f', 1);
    if (const std::size_t waiting = playback_.microstepsWaiting();
        waiting > 0 && playback_.mode() == Playback::Mode::Paused)
        text += QString(", %1 to step").arg(waiting);
    return text + "\nIn " + leaves.mid(0, 12).join(", ") + (leaves.size() > 12 ? ", …" : "");
}

void RunPanel::refresh() {
    const Instance* shown = playback_.shown();
    if (shown == nullptr) {
        beginAfresh();
        status_->setText("Press Run to send the machine events and watch its variables.");
        return;
    }
    status_->setText(statusText());
    const vm::Tables& tables = program_->tables();
    std::vector<vm::Listener> listening;
    for (std::uint32_t state = 0; state < tables.states.size() && !shown->finished(); ++state) {
        if (shown->isActive(StateId{state}))
            std::ranges::copy(tables.states[state].listeners.of(tables.listeners), std::back_inserter(listening));
    }
    for (const auto& [event, button] : eventButtons_)
        setRole(*button, hears(listening, event) ? "heard" : "unheard");
    for (std::uint32_t variable = 0; variable < variables_.size(); ++variable)
        variables_[variable]->showValue(literalOf(shown->get(VariableId{variable})));
}

} // namespace stateyard

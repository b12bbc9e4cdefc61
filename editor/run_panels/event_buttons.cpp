// A button for each event, with boxes for its fields. Those that would do something now are highlighted.
#include "core/simulate/inspection.h"
#include "core/simulate/literals.h"
#include "core/simulate/pending_triggers.h"
#include "editor/base/qt_conversions.h"
#include "editor/run/log_text.h"
#include "editor/run_panels/run_panel.h"
#include "editor/run_panels/value_input.h"
#include "editor/widgets/widgets.h"

#include <QGridLayout>

namespace stateyard::run_panels {
namespace {

constexpr std::size_t maxValueButtons = 24;
constexpr std::size_t maxEvents = 300;

int columnsFor(std::size_t longestText) {
    if (longestText <= 3)
        return 8;
    return longestText <= 15 ? 2 : 1;
}

class EventButtons final : public QWidget {
public:
    EventButtons(run::Playback& playback, LastFieldValues& typed)
        : playback_(playback), typed_(typed), program_(playback.version()->program),
          column_(widgets::makeSection(*this, "Send an event")) {
        std::vector<EventId> events = simulate::sendableEvents(*program_);
        std::erase_if(events, [this](EventId event) { return !isOffered(event); });
        const std::size_t leftOut = events.size() - std::min(events.size(), maxEvents);
        events.resize(events.size() - leftOut);
        const std::set<EventId> own = eventsOfTheMachine();
        const auto firstOwn =
            std::ranges::stable_partition(events, [&](EventId one) { return !own.contains(one); }).begin();
        if (firstOwn == events.begin())
            column_->addWidget(widgets::makeLabel("No transition waits for an event from the game.", "quiet"));
        addButtons({events.begin(), firstOwn});
        if (leftOut > 0)
            column_->addWidget(
                widgets::makeLabel(QString("For the other %1, click a transition's label.").arg(leftOut), "quiet"));
        if (firstOwn != events.end()) {
            auto* folded = new QWidget;
            column_->addWidget(widgets::makeFoldButton("Events that the machine sends itself", *folded));
            column_->addWidget(folded);
            column_ = widgets::makeSection(*folded, {});
            addButtons({firstOwn, events.end()});
        }
        connect(&playback, &run::Playback::advanced, this, &EventButtons::followRun);
    }

private:
    using Fields = std::function<std::vector<Literal>()>;

    struct Entry {
        EventId event;
        Fields fields;
        QPushButton* button;
    };

    // Among objects, what they say to each other would bury what the player can do.
    bool isOffered(EventId event) const {
        const run::MachineVersion& version = *playback_.version();
        if (!version.machine.usedFiles.empty() && simulate::isInternal(*program_, event))
            return false;
        const auto use = playback_.shownUse();
        return !use || std::ranges::any_of(simulate::statesListeningFor(*program_, event),
                                           [&](StateId state) { return version.isWithin(state, use); });
    }

    // Those that are declared as internal, or that its code raises or sends without declaring them.
    std::set<EventId> eventsOfTheMachine() const {
        const run::MachineVersion& version = *playback_.version();
        std::set<EventId> own;
        for (const auto& [place, event] : version.ownEvents)
            own.insert(event);
        for (const Event& declared : version.whole.declarations.events) {
            if (declared.internal)
                own.insert(program_->nearestEvent(declared.name));
            else
                own.erase(program_->nearestEvent(declared.name));
        }
        return own;
    }

    void addButtons(std::span<const EventId> events) {
        std::vector<QPushButton*> plain;
        for (const EventId event : events) {
            if (simulate::fieldSlots(*program_, event).empty())
                plain.push_back(addButton(event, program_->name(event), [] { return std::vector<Literal>(); }));
        }
        addGrid(plain);
        for (const EventId event : events) {
            if (!simulate::fieldSlots(*program_, event).empty())
                addWithFields(event);
        }
    }

    QPushButton* addButton(EventId event, const std::string& text, const Fields& fields,
                           const std::vector<ValueInput*>& inputs = {}) {
        QPushButton* button = widgets::makeButton(toQt(text), [this, event, fields, inputs] {
            if (std::ranges::all_of(inputs, &ValueInput::commitInput))
                playback_.apply(simulate::command::Send{program_->name(event), fields()});
        });
        entries_.push_back({event, fields, button});
        return button;
    }

    void addGrid(const std::vector<QPushButton*>& buttons) {
        std::size_t longest = 0;
        for (const QPushButton* button : buttons)
            longest = std::max<std::size_t>(longest, button->accessibleName().size());
        auto* grid = new QGridLayout;
        grid->setSpacing(4);
        const int columns = std::min<int>(columnsFor(longest), static_cast<int>(buttons.size()));
        for (int position = 0; position < std::ssize(buttons); ++position) {
            grid->addWidget(buttons[position], position / columns, position % columns);
            grid->setColumnStretch(position % columns, 1);
        }
        column_->addLayout(grid);
    }

    // An event with one field of few values gets a button for each.
    void addWithFields(EventId event) {
        const std::vector<simulate::ValueSlot> fields = simulate::fieldSlots(*program_, event);
        const std::vector<std::string> values =
            fields.size() == 1 ? fields.front().choices() : std::vector<std::string>();
        if (values.empty() || values.size() > maxValueButtons)
            return addForm(event, fields);
        column_->addWidget(
            widgets::makeLabel(toQt(program_->name(event) + " (" + fields.front().name() + ")"), "caption"));
        std::vector<QPushButton*> buttons;
        for (const std::string& text : values) {
            const Literal value = *fields.front().parse(text);
            buttons.push_back(addButton(event, text, [value] { return std::vector{value}; }));
        }
        addGrid(buttons);
    }

    void addForm(EventId event, const std::vector<simulate::ValueSlot>& fields) {
        std::vector<ValueInput*> inputs;
        inputs.reserve(fields.size());
        for (const simulate::ValueSlot& field : fields) {
            const std::pair key(program_->name(event), field.name());
            inputs.push_back(new ValueInput(field, [this, key](const Literal& value) {
                typed_[key] = value;
                updatePreviews();
            }));
            if (typed_.contains(key))
                inputs.back()->showIfItFits(typed_.at(key));
        }
        column_->addSpacing(4);
        column_->addWidget(addButton(
            event, program_->name(event),
            [inputs] {
                std::vector<Literal> values(inputs.size());
                std::ranges::transform(inputs, values.begin(), &ValueInput::value);
                return values;
            },
            inputs));
        for (std::size_t position = 0; position < inputs.size(); ++position)
            column_->addLayout(widgets::makeNamedRow(toQt(fields[position].name()), inputs[position]));
    }

    void followRun() {
        const simulate::Recording& recording = *playback_.recording();
        const auto words = simulate::memoryOf(recording.instance());
        if (std::ranges::equal(words, shownFor_) &&
            std::exchange(edition_, recording.revision()) == recording.revision() && playback_.isPlaying())
            return;
        shownFor_.assign(words.begin(), words.end());
        updatePreviews();
    }

    void updatePreviews() {
        const run::MachineVersion* version = playback_.version();
        if (version == nullptr || version->program != program_)
            return;
        for (const Entry& entry : entries_) {
            const simulate::command::Send send{program_->name(entry.event), entry.fields()};
            const simulate::DryRunResult rehearsal = simulate::dryRun(playback_.simulation(), send);
            const std::string tip =
                rehearsal.taken.empty()
                    ? "This event would do nothing: " +
                          run::whyIgnored(*version, send.event,
                                          {playback_.recording()->instance().isFinished(), rehearsal.falseGuards})
                    : run::describeTransition(*version, rehearsal.taken.front());
            widgets::setRole(*entry.button, rehearsal.taken.empty() ? "ignored" : "handled");
            entry.button->setToolTip(asToolTip(toQt(tip)));
        }
    }

    run::Playback& playback_;
    LastFieldValues& typed_;
    std::shared_ptr<const Program> program_;
    QVBoxLayout* column_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> shownFor_;
    std::uint64_t edition_ = 0;
};

} // namespace

QWidget* makeEventButtons(run::Playback& playback, LastFieldValues& typed) {
    return new EventButtons(playback, typed);
}

} // namespace stateyard::run_panels

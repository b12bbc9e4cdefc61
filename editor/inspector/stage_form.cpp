// The inspector's fields for the stage, or for one of its items.
#include "core/edit/symbols.h"
#include "core/simulate/literals.h"
#include "core/support/text.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/edit_commands.h"
#include "editor/inspector/form.h"
#include "editor/stage_panel/stage_commands.h"
#include "editor/widgets/widgets.h"

#include <QColorDialog>
#include <QPointer>

namespace stateyard::inspector {
namespace {

Property<Stage> stageProperty() {
    return {[](const Machine& machine) { return machine.stage; },
            [](edit::Draft& draft, const Stage& stage) { draft.stage() = stage; }};
}

Property<std::string> aspectOf(const Property<StageItem>& item, ItemProperty aspect) {
    return item.as<std::string>([aspect](const StageItem& whole) { return whole[aspect]; },
                                [aspect](StageItem& whole, const std::string& text) { whole[aspect] = text; });
}

// Blank stands for the usual value.
template <typename Number>
void addOptionalNumber(Form& form, const QString& caption, const Property<std::optional<Number>>& number, Number least,
                       Number most, const QString& usual) {
    Property<std::string> text = number.template as<std::string>(
        [](const std::optional<Number>& value) { return value ? toText(*value) : ""; },
        [](std::optional<Number>& value, const std::string& typed) { value = simulate::parseNumber(typed); });
    text.check = [least, most](const std::string& typed) -> std::optional<std::string> {
        const auto value = simulate::parseNumber(typed);
        if (typed.empty() || (value && *value >= least && *value <= most && static_cast<Number>(*value) == *value))
            return std::nullopt;
        return (std::is_integral_v<Number> ? "Type a whole number from " : "Type a number from ") + toText(least) +
               " to " + toText(most) + ".";
    };
    form.addLine(caption, text, usual);
}

QWidget* makeColourPicker(Form& form, const Property<std::string>& colour) {
    document::Document& document = form.document();
    return widgets::makeIconButton("palette", "Pick a colour", [&document, colour, window = QPointer<QWidget>(&form)] {
        const QColor picked = QColorDialog::getColor(QColor(toQt(colour.get(document.machine()))), window->window());
        if (picked.isValid())
            document.edit("Edit colour", [&](edit::Draft& draft) { colour.set(draft, picked.name().toStdString()); });
    });
}

void fillWholeStage(Form& form) {
    const Property<Stage> stage = stageProperty();
    form.addHeading("stage", "Stage");
    form.addUnknownKeys(stage.member(&Stage::extra));
    form.addRow([&] {
        form.addInteger("Width", stage.member(&Stage::size).member(&Size::w), 1, Stage::largestSide);
        form.addInteger("Height", stage.member(&Stage::size).member(&Size::h), 1, Stage::largestSide);
    });
    Property<std::string> colour =
        stage.as<std::string>([](const Stage& whole) { return whole.colour ? colourText(*whole.colour) : ""; },
                              [](Stage& whole, const std::string& text) { whole.colour = parseColour(text); });
    colour.check = [](const std::string& text) {
        return text.empty() || parseColour(text) ? std::nullopt
                                                 : std::optional<std::string>("Write a colour like #e5484d.");
    };
    form.addRow([&] {
        form.addLine("Background", colour, "#ffffff");
        form.addWidget(makeColourPicker(form, colour));
    });
}

std::vector<Field> fieldsOf(const Machine& machine, const std::string& event) {
    const auto declared = std::ranges::find(machine.declarations.events, event, &Event::name);
    return declared != machine.declarations.events.end() ? declared->fields : std::vector<Field>();
}

Literal asFieldValue(const TypeName& type, const std::string& text) {
    if (type.kind == TypeKind::Bool)
        return text == "true";
    const auto number = type.isNumber() ? simulate::parseNumber(text) : std::nullopt;
    return number ? Literal(*number) : Literal(text);
}

// The fields start with their first values, and those of the event before go.
void setEvent(StageItem& item, const Machine& machine, const std::string& event) {
    if (std::exchange(item.event, event) == event)
        return;
    item.fields.clear();
    for (const Field& field : fieldsOf(machine, event)) {
        const Form::Options choices = valueOptions(machine, field.type);
        const std::string zero = field.type.isNumber() ? toText(std::max(0.0, field.min.value_or(0))) : "";
        item.fields.emplace_back(field.name, asFieldValue(field.type, choices.empty() ? zero : choices.front().second));
    }
}

void addEventField(Form& form, const Property<StageItem>& item, const Field& field) {
    const auto read = [name = field.name](const StageItem& whole) {
        const auto given = std::ranges::find(whole.fields, name, &std::pair<std::string, Literal>::first);
        return given != whole.fields.end() ? toText(valueOf(given->second)) : "";
    };
    const auto write = [field](StageItem& whole, const std::string& text) {
        auto given = std::ranges::find(whole.fields, field.name, &std::pair<std::string, Literal>::first);
        if (given == whole.fields.end())
            given = whole.fields.emplace(given, field.name, Literal());
        given->second = asFieldValue(field.type, text);
    };
    const Machine& machine = form.document().machine();
    const QString caption = "With " + toQt(field.name);
    if (valueOptions(machine, field.type).empty())
        form.addLine(caption, item.as<std::string>(read, write));
    else
        form.addOptions(caption, item.as<std::string>(read, write),
                        [&machine, field] { return valueOptions(machine, field.type); });
}

void addSending(Form& form, const Property<StageItem>& item) {
    const Machine& machine = form.document().machine();
    const auto fieldsNow = [item](const Machine& now) { return fieldsOf(now, item.get(now).event); };
    form.dependsOn(fieldsNow);
    const auto event =
        item.as<std::string>([](const StageItem& whole) { return whole.event; },
                             [&machine](StageItem& whole, const std::string& name) { setEvent(whole, machine, name); });
    const auto events = [&machine] {
        std::set<edit::Symbol> symbols = edit::symbolsUsed(machine);
        for (const Event& declared : machine.declarations.events)
            symbols.insert({Section::Events, declared.name});
        Form::Options options{{"Nothing", ""}};
        for (const edit::Symbol& symbol : symbols) {
            if (symbol.section == Section::Events)
                options.emplace_back(toQt(symbol.name), symbol.name);
        }
        return options;
    };
    form.addRow([&] {
        form.addOptions("A click sends", event, events);
        form.addLine("Or the key", item.member(&StageItem::key), "such as Space");
    });
    for (const Field& field : fieldsNow(machine))
        addEventField(form, item, field);
}

void addPlacement(Form& form, const Property<StageItem>& item, const QString& usualSize) {
    const auto add = [&](const QString& caption, ItemProperty aspect, const QString& hint) {
        form.addFormula(caption, aspect, aspectOf(item, aspect), hint);
    };
    add("Visible", ItemProperty::Visible, "always, or a condition: In('Open')");
    form.addRow([&] {
        add("X", ItemProperty::X, "0");
        add("Y", ItemProperty::Y, "0");
    });
    form.addRow([&] {
        add("Width", ItemProperty::W, usualSize);
        add("Height", ItemProperty::H, usualSize);
    });
}

void addAppearance(Form& form, const Property<StageItem>& item, ItemKind kind) {
    const auto add = [&](const QString& caption, ItemProperty aspect, const QString& hint) {
        form.addFormula(caption, aspect, aspectOf(item, aspect), hint);
    };
    add("Text", ItemProperty::Text, "text, or an expression: ='Coins: ' + coins");
    addPlacement(form, item, "default");
    form.addRow([&] {
        add("Rotation", ItemProperty::Rotation, "0 degrees");
        add("Opacity", ItemProperty::Opacity, "1");
    });
    form.addRow([&] {
        add(kind == ItemKind::Picture ? "Tint" : "Colour", ItemProperty::Colour, "#e5484d, or an expression");
        form.addWidget(makeColourPicker(form, aspectOf(item, ItemProperty::Colour)));
    });
    form.addRow([&] {
        addOptionalNumber(form, "Text size", item.member(&StageItem::fontSize), 1, StageItem::largestFontSize,
                          QString::number(StageItem::defaultFontSize));
        if (kind == ItemKind::Rectangle || kind == ItemKind::Button)
            addOptionalNumber(form, "Corner radius", item.member(&StageItem::radius), 0, Stage::largestSide, "default");
    });
    form.addRow([&] {
        addOptionalNumber(form, "Animation time", item.member(&StageItem::duration), 0.0, StageItem::longestDuration,
                          QString::number(StageItem::defaultDuration) + " s");
        addOptionalNumber(form, "Animation delay", item.member(&StageItem::delay), 0.0, StageItem::longestDuration,
                          "0 s");
    });
}

void addUsedStage(Form& form, const Property<StageItem>& item) {
    form.addOptions("The stage of", item.member(&StageItem::state), [&document = form.document()] {
        Form::Options options;
        for (const std::string& state : stage_panel::usesWithAStage(document))
            options.emplace_back(toQt(state), state);
        return options;
    });
    addPlacement(form, item, "its own");
    form.addFormula("Opacity", ItemProperty::Opacity, aspectOf(item, ItemProperty::Opacity), "1");
}

void addPictureChoice(Form& form, const Property<std::string>& picture) {
    document::Document& document = form.document();
    form.addRow([&] {
        form.addLine("Picture", picture, "an SVG or PNG file");
        form.addWidget(widgets::makeIconButton(
            "open", "Choose the picture", [&document, picture, window = QPointer<QWidget>(&form)] {
                if (const auto chosen = stage_panel::choosePicture(document, *window->window()))
                    document.edit("Edit picture", [&](edit::Draft& draft) { picture.set(draft, *chosen); });
            }));
    });
}

} // namespace

void fillStageForm(Form& form, StageRef shown) {
    if (!shown.item) {
        fillWholeStage(form);
        return;
    }
    document::Document& document = form.document();
    const std::size_t position = *shown.item;
    const Property<StageItem> item{
        [position](const Machine& machine) { return machine.stage.items[position]; },
        [position](edit::Draft& draft, const StageItem& value) { draft.stage().items[position] = value; }};
    const ItemKind kind = item.get(document.machine()).kind;
    form.dependsOn(item.member(&StageItem::kind).get);
    const QString kindName = toQt(itemKindNames[indexOf(kind)]);
    form.addHeading(kindName, kind == ItemKind::Machine ? "Stage of a use" : capitalised(kindName));
    form.addUnknownKeys(item.member(&StageItem::extra));
    form.addRow([&] {
        form.addLine("Name", item.member(&StageItem::name));
        form.addWidget(widgets::makeIconButton(
            "up", "Bring forward", [&document, position] { stage_panel::restackStageItem(document, position, 1); }));
        form.addWidget(widgets::makeIconButton(
            "down", "Send backward", [&document, position] { stage_panel::restackStageItem(document, position, -1); }));
        form.addWidget(widgets::makeIconButton("copy", "Duplicate item",
                                               [&document] { stage_panel::duplicateStageItems(document); }));
        form.addWidget(
            widgets::makeIconButton("delete", "Delete item", [&document] { document::deleteSelection(document); }));
    });
    if (kind == ItemKind::Machine)
        return addUsedStage(form, item);
    if (kind == ItemKind::Picture)
        addPictureChoice(form, item.member(&StageItem::picture));
    addSending(form, item);
    addAppearance(form, item, kind);
}

} // namespace stateyard::inspector

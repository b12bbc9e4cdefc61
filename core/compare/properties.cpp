#include "core/compare/properties.h"

#include "core/edit/label_syntax.h"
#include "core/format/keys.h"
#include "core/json/json.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace stateyard::compare {
namespace {

using Role = Property::Role;

std::string textOf(const std::string& text) {
    return text;
}
std::string textOf(bool flag) {
    return flag ? "yes" : "no";
}
std::string textOf(int number) {
    return std::to_string(number);
}
std::string textOf(double number) {
    return json::jsonLiteral(number);
}
std::string textOf(const Literal& value) {
    return json::jsonLiteral(value);
}
std::string textOf(const TypeName& type) {
    return type.text();
}
std::string textOf(Colour colour) {
    return colourText(colour);
}
std::string textOf(Point point) {
    return fmt::format("({}, {})", point.x, point.y);
}
std::string textOf(Size size) {
    return fmt::format("{} × {}", size.w, size.h);
}
std::string textOf(const Box& box) {
    return textOf(box.size()) + " at " + textOf(box.corner());
}
std::string textOf(LintRule rule) {
    return std::string(nameOf(rule));
}
std::string textOf(StateKind kind) {
    return kind == StateKind::Plain ? "plain" : std::string(format::stateKindNames[indexOf(kind)]);
}
std::string textOf(ItemKind kind) {
    return std::string(itemKindNames[indexOf(kind)]);
}
std::string textOf(const Foreign& foreign) {
    return foreign.shown();
}
std::string textOf(const ExtraKey& extra) {
    return extra.key + ": " + extra.json;
}
std::string textOf(const InitialItem& item) {
    return (item.key ? *item.key + ": " : "") + textOf(item.value);
}
std::string textOf(const std::pair<std::string, Literal>& field) {
    return field.first + " = " + textOf(field.second);
}
std::string textOf(const SharedVariable& shared) {
    return shared.inner + " is " + shared.outer;
}
std::string textOf(const Field& field);
std::string textOf(const Setting& setting);
std::string textOf(const Use& use);

template <typename Value>
std::string textOf(const std::optional<Value>& value) {
    return value ? textOf(*value) : "";
}

template <std::ranges::range List>
std::string textOf(const List& list) {
    return join(list, ", ", [](const auto& item) { return textOf(item); });
}

std::string textOf(const Field& field) {
    return field.name + ": " + field.type.text() +
           (field.min || field.max ? " " + textOf(field.min) + ".." + textOf(field.max) : "");
}

std::string textOf(const Setting& setting) {
    return setting.name + " = " + (setting.value ? textOf(setting.value) : "[" + textOf(setting.items) + "]");
}

std::string textOf(const Use& use) {
    return use.file + (use.isObject ? " as an object" : "") +
           (use.settings.empty() ? "" : ", with " + textOf(use.settings)) +
           (use.shared.empty() ? "" : ", where " + textOf(use.shared));
}

// `valueIn` gives a reference to the value in an owner, or a tuple of references.
template <typename Owner, typename Value, typename ValueIn, typename Text>
Property makeProperty(std::string_view title, Role role, ValueIn valueIn, Text text) {
    const auto in = [valueIn](auto& content) -> decltype(auto) {
        return std::invoke(valueIn, std::get<Owner>(content));
    };
    return {title,
            role,
            [in](const Content& one, const Content& other) { return in(one) == in(other); },
            [in](Content& to, const Content& from) { in(to) = in(from); },
            [in](Content& ours, const Content* base, const Content& theirs, Preference& preference) {
                if (in(ours) != in(theirs))
                    in(ours) = base != nullptr ? mergeValue<Value>(in(*base), in(ours), in(theirs), preference)
                                               : Value(preference.choose<Value>(in(ours), in(theirs)));
            },
            [text](const StateNames& names, const Element& element, const Content& content) {
                return text(names, element, std::get<Owner>(content));
            }};
}

template <typename Owner, typename Value>
Property member(std::string_view title, Value Owner::*field, Role role = Role::Meaning) {
    return makeProperty<Owner, Value>(
        title, role, field,
        [field](const StateNames&, const Element&, const Owner& owner) { return textOf(owner.*field); });
}

constexpr std::string_view ownKeys = "the extra keys";
constexpr std::string_view silenced = "the silenced warnings";

std::vector<Property> ofState() {
    const auto starts = [](const StateNames& names, const Element& element, const State& state) {
        const StateHandle handle = std::get<StateHandle>(element);
        const std::vector<StateHandle> usual = names.machine().startsOf(handle);
        return edit::referencesText(
            names, state.initial.empty() ? std::vector<StateRef>(usual.begin(), usual.end()) : state.initial, handle);
    };
    return {member("the kind", &State::kind),
            member("the used machine", &State::use),
            makeProperty<State, std::vector<StateRef>>("the initial state", Role::Meaning, &State::initial, starts),
            member("the entry code", &State::entry),
            member("the initial action", &State::initialAction),
            member("the update code", &State::update),
            member("the exit code", &State::exit),
            member("the caption", &State::caption),
            member("the note", &State::note),
            member("the setting 'stays reachable'", &State::staysReachable),
            member("the setting 'ending'", &State::isEnding),
            member(silenced, &State::silenced),
            member("the foreign parts", &State::foreign),
            member(ownKeys, &State::extra),
            member("the id", &State::id, Role::Id),
            member("the place", &State::view, Role::Layout),
            member("the colour", &State::colour, Role::Layout),
            member("the setting 'collapsed'", &State::collapsed, Role::Layout),
            member("the setting 'expanded'", &State::expanded, Role::Layout),
            member("the extra keys of the view", &State::viewExtra, Role::Layout)};
}

std::vector<Property> ofTransition() {
    const auto trigger = [](const StateNames& names, const Element&, const Transition& one) {
        return edit::triggerText(names, one);
    };
    const auto targets = [](const StateNames& names, const Element&, const Transition& one) {
        return edit::targetsText(names, one);
    };
    return {makeProperty<Transition, Trigger>(triggerTitle, Role::Meaning, &Transition::trigger, trigger),
            member("the guard", &Transition::guard),
            member("the weight", &Transition::weight),
            member("the action", &Transition::action),
            makeProperty<Transition, std::tuple<std::vector<StateRef>, std::string>>(
                "the target", Role::Meaning, [](auto& one) { return std::tie(one.targets, one.inside); }, targets),
            member("the end", &Transition::wireTo),
            member("the setting 'internal'", &Transition::internal),
            member("the caption", &Transition::caption),
            member("the note", &Transition::note),
            member(silenced, &Transition::silenced),
            member("the foreign parts", &Transition::foreign),
            member(ownKeys, &Transition::extra),
            member("the id", &Transition::id, Role::Id),
            member("the label's place", &Transition::label, Role::Layout),
            member("the bends", &Transition::bends, Role::Layout),
            member("the extra keys of the view", &Transition::viewExtra, Role::Layout)};
}

std::vector<Property> ofVariable() {
    return {member("the type", &Variable::type),
            member("the initial value", &Variable::initial),
            member("the initial items", &Variable::initialItems),
            member("the min", &Variable::min),
            member("the max", &Variable::max),
            member("the capacity", &Variable::capacity),
            member("the setting 'clamp'", &Variable::clamp),
            member("the setting 'input'", &Variable::input),
            member("the setting 'const'", &Variable::isConstant),
            member("the note", &Variable::note),
            member(silenced, &Variable::silenced),
            member(ownKeys, &Variable::extra),
            member("the id", &Variable::id, Role::Id)};
}

std::vector<Property> ofStageItem() {
    constexpr std::array<std::string_view, allAspects.size()> titles{"the x",          "the y",        "the width",
                                                                     "the height",     "the rotation", "the opacity",
                                                                     "the visibility", "the colour",   "the text"};
    std::vector<Property> all{member("the name", &StageItem::name),
                              member("the kind", &StageItem::kind),
                              member("the picture", &StageItem::picture),
                              member("the state", &StageItem::state),
                              member("the font size", &StageItem::fontSize),
                              member("the radius", &StageItem::radius),
                              member("the duration", &StageItem::duration),
                              member("the delay", &StageItem::delay),
                              member("the event", &StageItem::event),
                              member("the fields", &StageItem::fields),
                              member("the key", &StageItem::key),
                              member(ownKeys, &StageItem::extra)};
    for (const ItemProperty aspect : allAspects)
        all.push_back(makeProperty<StageItem, std::string>(
            titles[indexOf(aspect)], Role::Meaning, [aspect](auto& item) -> auto& { return item[aspect]; },
            [aspect](const StateNames&, const Element&, const StageItem& item) { return item[aspect]; }));
    return all;
}

} // namespace

std::span<const Property> propertiesOf(PartKind kind) {
    static const std::array<std::vector<Property>, std::variant_size_v<Content>> all{{
        ofState(),
        ofTransition(),
        {member("the values", &Enumeration::values)},
        ofVariable(),
        {member("the fields", &Event::fields), member("the setting 'internal'", &Event::internal),
         member("the note", &Event::note), member(silenced, &Event::silenced), member(ownKeys, &Event::extra)},
        {member("the parameters", &Function::parameters), member("the result", &Function::returns),
         member("the body", &Function::body), member("the note", &Function::note),
         member(silenced, &Function::silenced), member(ownKeys, &Function::extra)},
        {member("the condition", &Invariant::code)},
        {member("the text", &Annotation::text), member(ownKeys, &Annotation::extra),
         member("the place", &Annotation::box, Role::Layout), member("the colour", &Annotation::colour, Role::Layout)},
        ofStageItem(),
        {member("the size", &Stage::size), member("the colour", &Stage::colour), member(ownKeys, &Stage::extra)},
        {member("the value 'raised'", &Capacities::raised), member("the value 'sent'", &Capacities::sent),
         member("the value 'delayed'", &Capacities::delayed), member("the value 'string'", &Capacities::stringBytes),
         member(ownKeys, &Capacities::extra)},
    }};
    return all[indexOf(kind)];
}

} // namespace stateyard::compare

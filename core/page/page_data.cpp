#include "core/page/page_data.h"

#include "core/explore/event_senders.h"
#include "core/simulate/scenario_writer.h"
#include "core/stage/compiled_stage.h"
#include "core/stage/placed_stage.h"
#include "core/support/text.h"
#include "runtime/vm/private_access.h"

#include <nlohmann/json.hpp>

namespace stateyard::page {
namespace {

using Data = nlohmann::ordered_json;

template <typename Value>
Data orNull(const std::optional<Value>& value) {
    return value ? Data(*value) : Data();
}

Data colourData(std::optional<Colour> colour) {
    return colour ? Data(colourText(*colour)) : Data();
}

class PageDescriber {
public:
    PageDescriber(const Machine& machine, const compile::Compilation& compiled, const PictureReader& readPicture)
        : machine_(machine), compiled_(compiled), program_(*compiled.program), tables_(vm::tablesOf(program_)),
          context_(machine), readPicture_(readPicture) {
        compile::analyse(context_);
    }

    PageData describe(const DiagramPicture& diagram) {
        const Data whole{
            {"name", machine_.name()},
            {"note", machine_[rootState].note},
            {"usesTime", tables_.layout.timerListCapacity > 0 || tables_.hasUpdateCode},
            {"usesRandom", tables_.layout.random != vm::none},
            {"events", events()},
            {"variables", variables()},
            {"states", states(diagram)},
            {"diagram",
             {{"w", diagram.size.w}, {"h", diagram.size.h}, {"light", diagram.lightSvg}, {"dark", diagram.darkSvg}}},
            {"stage", stageData()},
            {"pictures", pictures_}};
        result_.json = whole.dump(-1, ' ', false, Data::error_handler_t::replace);
        if (!tables_.functions.empty())
            result_.losses.emplace_back("the game's functions do nothing and give zero, as in the editor");
        return std::move(result_);
    }

private:
    Data cellData(const vm::Cell& cell) const {
        const bool isEnum = cell.type.kind == TypeKind::Enum;
        return {{"name", cell.name},
                {"kind", cell.isCollection()
                             ? "collection"
                             : std::array{"bool", "int", "float", "string", "enum"}[indexOf(cell.type.kind)]},
                {"min", cell.min},
                {"max", cell.type.kind == TypeKind::String ? tables_.layout.stringBytes : cell.max},
                {"choices", isEnum ? Data(tables_.enumerations[cell.type.enumeration].values) : Data::array()}};
    }

    // Those that the player can send, and that some transition listens for.
    Data events() const {
        const std::vector<explore::Sender> senders = explore::sendersOf(context_);
        Data all = Data::array();
        for (std::uint32_t event = 1; event < tables_.events.size(); ++event) {
            const bool isHeard =
                std::ranges::any_of(tables_.listeners, [event](const auto& one) { return one.matches(event); });
            if (!isHeard || context_.isOnlyFamilyName[event] ||
                (senders[event] != explore::Sender::Game && senders[event] != explore::Sender::Unclear))
                continue;
            Data fields = Data::array();
            for (const vm::Cell& field : tables_.events[event].fields)
                fields.push_back(cellData(field));
            all.push_back({{"name", tables_.events[event].name}, {"fields", fields}});
        }
        return all;
    }

    Data variables() const {
        Data all = Data::array();
        for (std::size_t variable = 0; variable < tables_.variables.size(); ++variable) {
            if (tables_.variables[variable].isConstant)
                continue;
            all.push_back(cellData(tables_.variables[variable]));
            all.back()["isInput"] = context_.machine.declarations.variables[variable].input;
        }
        return all;
    }

    Data states(const DiagramPicture& diagram) const {
        Data all = Data::array();
        for (std::uint32_t state = 1; state < tables_.states.size(); ++state) {
            const StateHandle handle = compiled_.sources.states[state];
            const auto box = diagram.boxes.find(handle);
            if (box != diagram.boxes.end() && !compiled_.sources.isPasted(handle))
                all.push_back({{"path", program_.path(StateId{state})},
                               {"x", box->second.x},
                               {"y", box->second.y},
                               {"w", box->second.w},
                               {"h", box->second.h}});
        }
        return all;
    }

    Data sendData(const std::optional<simulate::command::Send>& send) const {
        if (!send)
            return {};
        const std::vector<vm::Cell>& declared = tables_.events[indexOf(program_.nearestEvent(send->event))].fields;
        Data fields = Data::object();
        for (std::size_t at = 0; at < send->fields.size(); ++at)
            std::visit([&](const auto& value) { fields[declared[at].name] = value; }, send->fields[at]);
        return {{"event", send->event}, {"fields", fields}, {"line", simulate::scenarioLine(program_, *send)}};
    }

    // Each is in the page once, however many items show it.
    Data pictureNumber(const StageItem& item) {
        if (item.kind != ItemKind::Picture)
            return {};
        const auto [known, isNew] = pictureNumbers_.try_emplace(item.picture);
        if (const auto picture = isNew ? readPicture_(item.picture) : std::nullopt) {
            known->second = pictures_.size();
            pictures_.push_back({{"url", picture->dataUrl}, {"w", picture->size.w}, {"h", picture->size.h}});
        } else if (isNew) {
            result_.losses.push_back("the picture " + quote(item.picture) +
                                     " is left out, because it is missing or cannot be read");
        }
        return orNull(known->second);
    }

    Data itemData(const StageItem& item, const stage::ItemAppearance& look) {
        return {{"kind", itemKindNames[indexOf(item.kind)]},
                {"name", item.name},
                {"picture", pictureNumber(item)},
                {"scale", item.scale},
                {"fontSize", item.fontSize.value_or(StageItem::defaultFontSize)},
                {"radius", orNull(item.radius)},
                {"duration", item.duration.value_or(StageItem::defaultDuration)},
                {"delay", item.delay.value_or(0)},
                {"key", item.key},
                {"look",
                 {{"x", look.x},
                  {"y", look.y},
                  {"w", orNull(look.w)},
                  {"h", orNull(look.h)},
                  {"rotation", look.rotation},
                  {"opacity", look.opacity},
                  {"visible", look.visible},
                  {"color", colourData(look.colour)},
                  {"text", look.text}}},
                {"formulas", Data::object()}};
    }

    Data stageData() {
        const stage::PlacedStage placed(machine_);
        if (placed.stage.items.empty())
            return {};
        const stage::CompiledStage compiled(placed.stage, program_, placed.aliases);
        for (const Problem& problem : compiled.problems())
            result_.losses.push_back("a part of the stage is left out: " + placed.inOwnTerms(problem).message);
        std::vector<Data> items;
        for (std::size_t item = 0; item < placed.stage.items.size(); ++item) {
            items.push_back(itemData(placed.stage.items[item], compiled.fixedAppearances()[item]));
            items.back()["send"] = sendData(compiled.sendOf(item));
        }
        for (const stage::CompiledStage::Binding& binding : compiled.bindings()) {
            items[binding.item]["formulas"][std::string(nameOf(binding.aspect))] = result_.formulas.size();
            result_.formulas.push_back(binding.formula.tree());
        }
        Data shown = Data::array();
        for (const std::size_t item : placed.backToFront) {
            if (placed.stage.items[item].kind != ItemKind::Machine)
                shown.push_back(std::move(items[item]));
        }
        return {{"w", placed.stage.size.w},
                {"h", placed.stage.size.h},
                {"color", colourData(placed.stage.colour)},
                {"items", shown}};
    }

    const Machine& machine_;
    const compile::Compilation& compiled_;
    const Program& program_;
    const vm::Tables& tables_;
    compile::Context context_;
    const PictureReader& readPicture_;
    std::map<std::string, std::optional<std::size_t>> pictureNumbers_;
    Data pictures_ = Data::array();
    PageData result_;
};

} // namespace

PageData describeForPage(const Machine& machine, const compile::Compilation& compiled, const DiagramPicture& diagram,
                         const PictureReader& readPicture) {
    return PageDescriber(machine, compiled, readPicture).describe(diagram);
}

} // namespace stateyard::page

#include "core/format/stage_reader.h"

#include <fmt/core.h>

namespace stateyard::format {
namespace {

std::optional<double> readSeconds(const ObjectReader& item, std::string_view key) {
    const auto seconds = item.number(key);
    if (seconds && (*seconds < 0 || *seconds > StageItem::longestDuration))
        item.fail(*item.find(key),
                  fmt::format(R"("{}" must be from 0 to {} seconds)", key, StageItem::longestDuration));
    return seconds;
}

StageItem readItem(ObjectReader object) {
    StageItem item{.name = object.find("name") != nullptr ? object.name("stage item") : ""};
    object.require("kind");
    item.kind = static_cast<ItemKind>(object.oneOf("kind", itemKindNames).value_or(0));
    item.picture = object.text("picture");
    item.state = object.text("state");
    for (const ItemProperty aspect : allAspects) {
        if (object.literal(nameOf(aspect)))
            item[aspect] = object.find(nameOf(aspect))->text;
    }
    item.fontSize = object.whole("fontSize", 1, StageItem::largestFontSize);
    item.radius = object.whole("radius", 0, Stage::largestSide);
    item.duration = readSeconds(object, "duration");
    item.delay = readSeconds(object, "delay");
    item.event = object.text("send");
    if (const json::Json* json = object.find("fields")) {
        const ObjectReader fields = object.inner(*json, "the fields of " + object.what());
        for (const json::Json& member : json->items)
            item.fields.emplace_back(member.key, fields.literal(member.key).value_or(false));
    }
    item.key = object.text("key");
    item.extra = object.extraKeys(ObjectKind::StageItem);
    return item;
}

} // namespace

Stage readStage(const ObjectReader& object) {
    Stage stage{.colour = object.colour("color"), .extra = object.extraKeys(ObjectKind::Stage)};
    stage.size = {object.whole("w", 1, Stage::largestSide).value_or(stage.size.w),
                  object.whole("h", 1, Stage::largestSide).value_or(stage.size.h)};
    for (const json::Json& json : object.list("items"))
        stage.items.push_back(readItem(object.inner(json, fmt::format("stage item {}", stage.items.size() + 1))));
    return stage;
}

} // namespace stateyard::format

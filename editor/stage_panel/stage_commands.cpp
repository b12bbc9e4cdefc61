#include "editor/stage_panel/stage_commands.h"

#include "core/stage/compiled_stage.h"
#include "editor/base/qt_conversions.h"
#include "editor/document/picture_paths.h"
#include "editor/stage_panel/image_cache.h"
#include "editor/stage_panel/stage_scene.h"
#include "editor/storage/related_files.h"
#include "editor/widgets/dialogs.h"

#include <QFileInfo>

namespace stateyard::stage_panel {
namespace {

std::string freeItemName(const Stage& stage, const std::string& wish) {
    std::string name = wish;
    for (int number = 2; std::ranges::count(stage.items, name, &StageItem::name) > 0; ++number)
        name = wish + " " + std::to_string(number);
    return name;
}

// The selected one, or else the first that is not on the stage yet.
std::optional<std::string> useToPlace(const document::Document& document) {
    const std::vector<std::string> all = usesWithAStage(document);
    const auto rank = [&](const std::string& reference) {
        return std::pair(!document.isSelected(*document.names().find(reference, rootState)),
                         std::ranges::count(document.machine().stage.items, reference, &StageItem::state));
    };
    return all.empty() ? std::nullopt : std::optional(std::ranges::min(all, {}, rank));
}

} // namespace

std::optional<std::string> choosePicture(const document::Document& document, QWidget& parent) {
    const QString path =
        widgets::askForPicture(parent, storage::isBuiltIn(document.folder()) ? QString() : document.folder());
    return path.isEmpty() ? std::nullopt : std::optional(storage::nameOfPicture(document, path));
}

std::vector<std::string> usesWithAStage(const document::Document& document) {
    std::vector<std::string> references;
    for (const StateHandle state : document.machine().subtree()) {
        if (const Machine* used = document.machine().usedBy(state); used != nullptr && !used->stage.items.empty())
            references.push_back(document.names().spell(state, rootState));
    }
    return references;
}

void addStageItem(document::Document& document, ItemKind kind, QWidget& parent) {
    const Stage& stage = document.machine().stage;
    const QString name = capitalised(toQt(itemKindNames[indexOf(kind)]));
    StageItem item{.name = name.toStdString(), .kind = kind};
    QSize size = defaultSize(kind).toSize();
    if (kind == ItemKind::Picture) {
        const auto picture = choosePicture(document, parent);
        if (!picture)
            return;
        item.picture = *picture;
        item.name = QFileInfo(toQt(*picture)).completeBaseName().toStdString();
        size = ImageCache().naturalSize(pathOfPicture(document, *picture)).toSize();
        size.scale(size.boundedTo({stage.size.w, stage.size.h}), Qt::KeepAspectRatio);
    } else if (kind == ItemKind::Machine) {
        const auto use = useToPlace(document);
        if (!use)
            return document.showMessage("No state here uses a machine that has a stage.");
        item.name = item.state = *use;
        const Size own = document.machine().usedBy(*document.names().find(*use, rootState))->stage.size;
        size = QSize(own.w, own.h);
        size.scale(size.boundedTo(QSize(stage.size.w, stage.size.h) / 2).expandedTo({1, 1}), Qt::KeepAspectRatio);
    } else if (kind == ItemKind::Text || kind == ItemKind::Button) {
        item[ItemProperty::Text] = item.name;
    }
    Point corner{(stage.size.w - size.width()) / 2, (stage.size.h - size.height()) / 2};
    // A new item must not hide the last one exactly.
    const auto isThere = [&](const StageItem& other) {
        return other[ItemProperty::X] == std::to_string(corner.x) && other[ItemProperty::Y] == std::to_string(corner.y);
    };
    while (std::ranges::any_of(stage.items, isThere))
        corner = corner + Point{12, 12};
    stage::moveItem(item, corner);
    item[ItemProperty::W] = std::to_string(size.width());
    item[ItemProperty::H] = std::to_string(size.height());
    item.name = freeItemName(stage, item.name);
    document.edit("Add to stage", [&](edit::Draft& draft) { draft.stage().items.push_back(item); });
    document.reveal({StageRef{stage.items.size() - 1}});
}

void duplicateStageItems(document::Document& document) {
    std::vector<std::size_t> originals = document.selectedStageItems();
    std::ranges::sort(originals);
    document::Selection copies;
    document.edit("Duplicate", [&](edit::Draft& draft) {
        std::vector<StageItem>& items = draft.stage().items;
        for (const std::size_t original : originals) {
            StageItem copy = items[original];
            copy.name = copy.name.empty() ? "" : freeItemName(draft.stage(), copy.name);
            stage::moveItem(copy, {12, 12});
            const std::size_t position = originals.back() + 1 + copies.size();
            items.insert(items.begin() + static_cast<std::ptrdiff_t>(position), std::move(copy));
            copies.emplace_back(StageRef{position});
        }
    });
    document.reveal({copies.front()});
    document.select(std::move(copies));
}

void selectAllStageItems(document::Document& document) {
    document::Selection all;
    for (std::size_t item = 0; item < document.machine().stage.items.size(); ++item)
        all.emplace_back(StageRef{item});
    document.select(std::move(all));
}

void restackStageItem(document::Document& document, std::size_t item, int by) {
    const auto from = static_cast<std::ptrdiff_t>(item);
    const std::ptrdiff_t to = std::clamp<std::ptrdiff_t>(from + by, 0, std::ssize(document.machine().stage.items) - 1);
    document.edit("Restack", [&](edit::Draft& draft) {
        std::vector<StageItem>& items = draft.stage().items;
        StageItem moved = std::move(items[item]);
        items.erase(items.begin() + from);
        items.insert(items.begin() + to, std::move(moved));
    });
    document.select({StageRef{to}});
}

} // namespace stateyard::stage_panel

#include "editor/stage/stage_commands.h"

#include "core/stage/compiled_stage.h"
#include "editor/base/qt_conversions.h"
#include "editor/files/related_files.h"
#include "editor/stage/image_cache.h"
#include "editor/stage/stage_scene.h"
#include "editor/widgets/dialogs.h"

#include <QFileInfo>

namespace stateyard {
namespace {

std::string freeItemName(const Stage& stage, const std::string& wish) {
    std::string name = wish;
    for (int number = 2; std::ranges::count(stage.items, name, &StageItem::name) > 0; ++number)
        name = wish + " " + std::to_string(number);
    return name;
}

void insertItem(Document& document, const QString& title, std::size_t position, StageItem item) {
    item.name = freeItemName(document.machine().stage, item.name);
    document.edit(title, [&](Draft& draft) {
        std::vector<StageItem>& items = draft.stage().items;
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(position), item);
    });
    document.reveal({StageRef{position}});
}

} // namespace

std::optional<std::string> choosePicture(const Document& document, QWidget& parent) {
    const QString path = askForPicture(parent, isBuiltIn(document.folder()) ? QString() : document.folder());
    return path.isEmpty() ? std::nullopt : std::optional(nameOfPicture(document, path));
}

void addStageItem(Document& document, ItemKind kind, QWidget& parent) {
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
    } else if (kind == ItemKind::Text || kind == ItemKind::Button) {
        item[Aspect::Text] = item.name;
    }
    Point corner{(stage.size.w - size.width()) / 2, (stage.size.h - size.height()) / 2};
    // A new item must not hide the last one exactly.
    const auto isThere = [&](const StageItem& other) {
        return other[Aspect::X] == std::to_string(corner.x) && other[Aspect::Y] == std::to_string(corner.y);
    };
    while (std::ranges::any_of(stage.items, isThere))
        corner = corner + Point{12, 12};
    moveItem(item, corner);
    item[Aspect::W] = std::to_string(size.width());
    item[Aspect::H] = std::to_string(size.height());
    insertItem(document, "Add to stage", stage.items.size(), item);
}

void duplicateStageItem(Document& document, std::size_t item) {
    StageItem copy = document.machine().stage.items[item];
    moveItem(copy, {12, 12});
    insertItem(document, "Duplicate", item + 1, copy);
}

void restackStageItem(Document& document, std::size_t item, int by) {
    const auto from = static_cast<std::ptrdiff_t>(item);
    const std::ptrdiff_t to = std::clamp<std::ptrdiff_t>(from + by, 0, std::ssize(document.machine().stage.items) - 1);
    document.edit("Restack", [&](Draft& draft) {
        std::vector<StageItem>& items = draft.stage().items;
        StageItem moved = std::move(items[item]);
        items.erase(items.begin() + from);
        items.insert(items.begin() + to, std::move(moved));
    });
    document.select({StageRef{to}});
}

void moveItem(StageItem& item, Point by) {
    item[Aspect::X] = shifted(item[Aspect::X], by.x);
    item[Aspect::Y] = shifted(item[Aspect::Y], by.y);
}

} // namespace stateyard

#include "core/edit/used_stage.h"

#include "core/compose/code_renamer.h"
#include "core/format/used_files.h"
#include "core/language/parser.h"
#include "core/support/containers.h"
#include "core/support/text.h"

#include <cmath>

namespace stateyard::edit {
namespace {

using compose::ScopeId;

std::optional<double> constantIn(const std::string& code) {
    const auto tree = language::parseExpression(code);
    return tree ? language::constantOf(*tree) : std::nullopt;
}

std::string bracketed(const std::string& code) {
    return constantIn(code) ? code : "(" + code + (code.find("//") == std::string::npos ? ")" : "\n)");
}

// `offset + value * scale`, where a blank is zero.
std::string placed(const std::string& offset, const std::string& value, double scale) {
    const auto plainOffset = offset.empty() ? 0 : constantIn(offset);
    const auto plainValue = value.empty() ? 0 : constantIn(value);
    if (plainOffset && plainValue)
        return toText(*plainOffset + *plainValue * scale);
    const std::string scaled =
        plainValue ? toText(*plainValue * scale) : bracketed(value) + (scale == 1 ? "" : " * " + toText(scale));
    return offset.empty() ? scaled : bracketed(offset) + " + " + scaled;
}

std::string both(const std::string& first, std::string_view mark, const std::string& second) {
    return first.empty() || second.empty() ? first + second : bracketed(first).append(mark) + bracketed(second);
}

std::optional<ScopeId> scopeShownBy(const compose::Expansion& expansion, ScopeId holder, const StageItem& item) {
    const auto state = expansion.findState(holder, item.state, rootState);
    const auto scope =
        std::ranges::find(expansion.scopes.begin() + 1, expansion.scopes.end(), state, &compose::Scope::state);
    return scope != expansion.scopes.end() ? std::optional(static_cast<ScopeId>(scope - expansion.scopes.begin()))
                                           : std::nullopt;
}

class StagePlacer {
public:
    StagePlacer(const compose::Expansion& expansion, const Speller& spell)
        : expansion_(expansion), renamer_(expansion), spell_(spell) {}

    StageItem renamed(ScopeId id, std::size_t position) const {
        const compose::Scope& scope = expansion_[id];
        StageItem item = scope.machine->stage.items[position];
        for (const ItemProperty aspect : allAspects) {
            if (!item.isExpression(aspect))
                continue;
            const compose::CodeSegment code =
                renamer_.rename(id, {StageRef{position}, CodePart::Stage, {}, aspect}, item[aspect]);
            item[aspect] = textOf(code, [&](std::size_t at) {
                const language::Token& token = code.tokens[at];
                return token.kind == language::TokenKind::Name ? spell_(token.text) : token.text;
            });
        }
        if (scope.file != nullptr && !item.picture.empty())
            item.picture = format::pathOfUsed(scope.file->path, item.picture);
        if (!item.event.empty())
            item.event = expansion_.eventName(id, item.event);
        return item;
    }

    std::optional<std::vector<StageItem>> itemsOf(ScopeId holder, std::size_t position) const {
        const StageItem frame = renamed(holder, position);
        const auto id = scopeShownBy(expansion_, holder, frame);
        if (!id)
            return std::nullopt;
        const Stage& stage = expansion_[*id].machine->stage;
        const double fit = std::min(constantIn(codeOf(frame, ItemProperty::W)).value_or(HUGE_VAL) / stage.size.w,
                                    constantIn(codeOf(frame, ItemProperty::H)).value_or(HUGE_VAL) / stage.size.h);
        std::vector<StageItem> items;
        if (stage.colour) {
            StageItem& back = items.emplace_back(StageItem{.name = "Background"});
            back[ItemProperty::W] = std::to_string(stage.size.w);
            back[ItemProperty::H] = std::to_string(stage.size.h);
            back[ItemProperty::Colour] = colourText(*stage.colour);
        }
        for (std::size_t inner = 0; inner < stage.items.size(); ++inner) {
            auto further = stage.items[inner].kind == ItemKind::Machine ? itemsOf(*id, inner) : std::nullopt;
            std::ranges::move(further ? std::move(*further) : std::vector{renamed(*id, inner)},
                              std::back_inserter(items));
        }
        for (StageItem& item : items)
            place(item, frame, std::isfinite(fit) ? std::clamp(fit, 0.0, 100.0) : 1);
        return items;
    }

private:
    static std::string codeOf(const StageItem& item, ItemProperty aspect) {
        return std::string(trimmed(item.expression(aspect)));
    }

    static void place(StageItem& item, const StageItem& frame, double scale) {
        using enum ItemProperty;
        for (const ItemProperty aspect : {X, Y})
            item[aspect] = placed(codeOf(frame, aspect), codeOf(item, aspect), scale);
        for (const ItemProperty aspect : {W, H})
            item[aspect] = codeOf(item, aspect).empty() ? "" : placed("", codeOf(item, aspect), scale);
        item[Visible] = both(codeOf(frame, Visible), " && ", codeOf(item, Visible));
        item[Opacity] = both(codeOf(frame, Opacity), " * ", codeOf(item, Opacity));
        item.name = (frame.name.empty() ? frame.state : frame.name) + " " + item.name;
        item.scale *= scale;
        if (scale == 1)
            return;
        item.fontSize =
            std::clamp(static_cast<int>(std::lround(item.fontSize.value_or(StageItem::defaultFontSize) * scale)), 1,
                       StageItem::largestFontSize);
        if (item.radius)
            item.radius = std::min(static_cast<int>(std::lround(*item.radius * scale)), Stage::largestSide);
    }

    const compose::Expansion& expansion_;
    compose::CodeRenamer renamer_;
    const Speller& spell_;
};

} // namespace

std::optional<std::vector<StageItem>> itemsOfUsedStage(const compose::Expansion& expansion, std::size_t item,
                                                       const Speller& spell) {
    return StagePlacer(expansion, spell).itemsOf(compose::outermostScope, item);
}

Size sizeOfUsedStage(const compose::Expansion& expansion, std::size_t item) {
    return expansion[*scopeShownBy(expansion, compose::outermostScope, expansion.source.stage.items[item])]
        .machine->stage.size;
}

StageItem withWholeNames(const compose::Expansion& expansion, std::size_t item, const Speller& spell) {
    return StagePlacer(expansion, spell).renamed(compose::outermostScope, item);
}

} // namespace stateyard::edit

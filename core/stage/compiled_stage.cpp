#include "core/stage/compiled_stage.h"

#include "core/language/parser.h"
#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/support/text.h"

namespace stateyard::stage {
namespace {

// Painters cannot be given any number at all.
constexpr double farthest = 100'000;

TypeKind typeOf(ItemProperty aspect) {
    if (aspect == ItemProperty::Visible)
        return TypeKind::Bool;
    return aspect == ItemProperty::Colour || aspect == ItemProperty::Text ? TypeKind::String : TypeKind::Float;
}

Problem warningAt(std::size_t item, ItemProperty aspect, std::string message, Span span = {}) {
    return {Severity::Warning, {StageRef{item}, CodePart::Stage, span, aspect}, std::move(message)};
}

// Gives the reason if the value will not do.
std::optional<std::string> give(ItemAppearance& look, ItemProperty aspect, const Literal& value) {
    const double number = valueOf(value).asFloat();
    switch (aspect) {
    case ItemProperty::X: look.x = std::clamp(number, -farthest, farthest); break;
    case ItemProperty::Y: look.y = std::clamp(number, -farthest, farthest); break;
    case ItemProperty::W: look.w = std::clamp(number, 0.0, farthest); break;
    case ItemProperty::H: look.h = std::clamp(number, 0.0, farthest); break;
    case ItemProperty::Rotation: look.rotation = std::clamp(number, -1e12, 1e12); break;
    case ItemProperty::Opacity: look.opacity = std::clamp(number, 0.0, 1.0); break;
    case ItemProperty::Visible: look.visible = number != 0; break;
    case ItemProperty::Text: look.text = std::get<std::string>(value); break;
    case ItemProperty::Colour:
        look.colour = parseColour(trimmed(std::get<std::string>(value)));
        if (!look.colour)
            return quote(std::get<std::string>(value)) + " is not a colour; write one like #e5484d";
    }
    return std::nullopt;
}

std::string withOffset(std::string_view base, double offset) {
    if (offset == 0)
        return std::string(base);
    return std::string(base) + (offset < 0 ? " - " : " + ") + toText(std::abs(offset));
}

} // namespace

CompiledStage::CompiledStage(const Stage& stage, const Program& program, compile::CompiledExpression::Aliases aliases)
    : aliases_(std::move(aliases)), fixed_(stage.items.size()) {
    for (std::size_t position = 0; position < stage.items.size(); ++position) {
        for (const ItemProperty aspect : allAspects)
            compileAspect(program, stage.items[position], position, aspect);
        sends_.push_back(compileSend(program, stage.items[position], position));
    }
}

void CompiledStage::compileAspect(const Program& program, const StageItem& item, std::size_t position,
                                  ItemProperty aspect) {
    if (trimmed(item[aspect]).empty())
        return;
    const auto number = typeOf(aspect) == TypeKind::Float ? simulate::parseNumber(item[aspect]) : std::nullopt;
    if (number || !item.isExpression(aspect)) {
        if (const auto refusal = give(fixed_[position], aspect, number ? Literal(*number) : Literal(item[aspect])))
            problems_.push_back(warningAt(position, aspect, *refusal));
        return;
    }
    auto formula = compile::CompiledExpression::compile(program, item.expression(aspect), typeOf(aspect),
                                                        quote(nameOf(aspect)), aliases_);
    if (formula) {
        bindings_.push_back({position, aspect, std::move(*formula)});
        return;
    }
    const std::string hint =
        aspect == ItemProperty::Colour ? "; a colour is written like #e5484d, and in an expression '#e5484d'" : "";
    problems_.push_back(warningAt(position, aspect, formula.error().text + hint, formula.error().span));
}

std::optional<simulate::command::Send> CompiledStage::compileSend(const Program& program, const StageItem& item,
                                                                  std::size_t position) {
    const auto warn = [&](const std::string& message) {
        problems_.push_back({Severity::Warning, {StageRef{position}}, message});
    };
    if (item.event.empty()) {
        if (!item.key.empty())
            warn("it has a key, but no event to send");
        return std::nullopt;
    }
    std::string text = "send " + simulate::scenarioText(item.event);
    for (const auto& [name, value] : item.fields)
        text.append(" ")
            .append(simulate::scenarioText(name))
            .append("=")
            .append(simulate::scenarioText(valueOf(value)));
    const auto line = simulate::ScenarioReader(program).read(text);
    if (!line) {
        warn(line.error());
        return std::nullopt;
    }
    std::ranges::for_each(line->notes, warn);
    return std::get<simulate::command::Send>(*line->command);
}

std::vector<ItemAppearance> CompiledStage::appearancesAt(const Instance& instance,
                                                         std::vector<Problem>& problems) const {
    std::vector<ItemAppearance> looks = fixed_;
    for (const Binding& binding : bindings_) {
        const auto value = binding.formula.evaluate(instance);
        if (const auto failure = value ? give(looks[binding.item], binding.aspect, *value) : value.error().cause)
            problems.push_back(warningAt(binding.item, binding.aspect, *failure));
    }
    return looks;
}

std::string shifted(const std::string& expression, int by, double usual) {
    const std::string_view code = trimmed(std::string_view(expression).substr(expression.starts_with('=') ? 1 : 0));
    if (by == 0)
        return expression;
    if (const auto number = code.empty() ? usual : simulate::parseNumber(code))
        return toText(*number + by);
    const auto tree = language::parseExpression(code);
    if (!tree)
        return expression;
    const bool isSum = tree->kind == language::ExprKind::Add || tree->kind == language::ExprKind::Subtract;
    if (const auto last = isSum ? simulate::parseNumber(code.substr(tree->span.offset)) : std::nullopt)
        return withOffset(trimmed(code.substr(0, tree->span.offset)), *last + by);
    if (tree->kind == language::ExprKind::Conditional)
        return withOffset(std::string("(").append(code).append(")"), by);
    return withOffset(code, by);
}

void moveItem(StageItem& item, Point by) {
    item[ItemProperty::X] = shifted(item[ItemProperty::X], by.x);
    item[ItemProperty::Y] = shifted(item[ItemProperty::Y], by.y);
}

} // namespace stateyard::stage

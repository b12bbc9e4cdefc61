#include "core/stage/compiled_stage.h"

#include "core/language/parser.h"
#include "core/simulate/literals.h"
#include "core/simulate/scenario.h"
#include "core/support/text.h"

namespace stateyard {
namespace {

// Painters cannot be given any number at all.
constexpr double farthest = 100'000;

TypeKind typeOf(Aspect aspect) {
    if (aspect == Aspect::Visible)
        return TypeKind::Bool;
    return aspect == Aspect::Colour || aspect == Aspect::Text ? TypeKind::String : TypeKind::Float;
}

Problem warningAt(std::size_t item, Aspect aspect, std::string message, Span span = {}) {
    return {Severity::Warning, {StageRef{item}, CodePart::Stage, span, aspect}, std::move(message)};
}

// Gives the reason if the value will not do.
std::optional<std::string> give(ItemAppearance& look, Aspect aspect, const Literal& value) {
    const double number = valueOf(value).asFloat();
    switch (aspect) {
    case Aspect::X: look.x = std::clamp(number, -farthest, farthest); break;
    case Aspect::Y: look.y = std::clamp(number, -farthest, farthest); break;
    case Aspect::W: look.w = std::clamp(number, 0.0, farthest); break;
    case Aspect::H: look.h = std::clamp(number, 0.0, farthest); break;
    case Aspect::Rotation: look.rotation = std::clamp(number, -1e12, 1e12); break;
    case Aspect::Opacity: look.opacity = std::clamp(number, 0.0, 1.0); break;
    case Aspect::Visible: look.visible = number != 0; break;
    case Aspect::Text: look.text = std::get<std::string>(value); break;
    case Aspect::Colour:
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

CompiledStage::CompiledStage(const Stage& stage, const Program& program) : fixed_(stage.items.size()) {
    for (std::size_t position = 0; position < stage.items.size(); ++position) {
        for (const Aspect aspect : allAspects)
            compileAspect(program, stage.items[position], position, aspect);
        sends_.push_back(compileSend(program, stage.items[position], position));
    }
}

void CompiledStage::compileAspect(const Program& program, const StageItem& item, std::size_t position, Aspect aspect) {
    if (trimmed(item[aspect]).empty())
        return;
    const auto number = typeOf(aspect) == TypeKind::Float ? parseNumber(item[aspect]) : std::nullopt;
    if (number || !item.isExpression(aspect)) {
        if (const auto refusal = give(fixed_[position], aspect, number ? Literal(*number) : Literal(item[aspect])))
            problems_.push_back(warningAt(position, aspect, *refusal));
        return;
    }
    auto formula = Formula::compile(program, item.expression(aspect), typeOf(aspect), quote(nameOf(aspect)));
    if (formula) {
        bindings_.push_back({position, aspect, std::move(*formula)});
        return;
    }
    const std::string hint =
        aspect == Aspect::Colour ? "; a colour is written like #e5484d, and in an expression '#e5484d'" : "";
    problems_.push_back(warningAt(position, aspect, formula.error().text + hint, formula.error().span));
}

std::optional<command::Send> CompiledStage::compileSend(const Program& program, const StageItem& item,
                                                        std::size_t position) {
    const auto warn = [&](const std::string& message) {
        problems_.push_back({Severity::Warning, {StageRef{position}}, message});
    };
    if (item.event.empty()) {
        if (!item.key.empty())
            warn("it has a key, but no event to send");
        return std::nullopt;
    }
    std::string text = "send " + scenarioText(item.event);
    for (const auto& [name, value] : item.fields)
        text.append(" ").append(scenarioText(name)).append("=").append(scenarioText(valueOf(value)));
    const auto line = ScenarioReader(program).read(text);
    if (!line) {
        warn(line.error());
        return std::nullopt;
    }
    std::ranges::for_each(line->notes, warn);
    return std::get<command::Send>(*line->command);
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
    if (const auto number = code.empty() ? usual : parseNumber(code))
        return toText(*number + by);
    const auto tree = parseExpression(code);
    if (!tree)
        return expression;
    const bool isSum = tree->kind == ExprKind::Add || tree->kind == ExprKind::Subtract;
    if (const auto last = isSum ? parseNumber(code.substr(tree->span.offset)) : std::nullopt)
        return withOffset(trimmed(code.substr(0, tree->span.offset)), *last + by);
    if (tree->kind == ExprKind::Conditional)
        return withOffset(std::string("(").append(code).append(")"), by);
    return withOffset(code, by);
}

} // namespace stateyard

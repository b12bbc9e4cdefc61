#include "core/explore/probes.h"

#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace stateyard::explore {
namespace {

constexpr ValueType floatType{TypeKind::Float};
constexpr ValueType boolType{TypeKind::Bool};

class ProbeInserter {
public:
    ProbeInserter(Build& build, const Relevance& relevance, InstrumentedMachine& instrumented)
        : build_(build), relevance_(relevance), tables_(build.tables), instrumented_(instrumented) {}

    ParsedCode probed(const ParsedCode& code) {
        place_ = code.place;
        if (const auto* expression = std::get_if<Expr>(&code.tree)) {
            Expr whole = code.place.part == CodePart::Delay ? timed(probed(*expression)) : probed(*expression);
            // The probe gives false, so the expression is still what counts.
            for (Expr& probe : probesOfRisksIn(*expression, nullptr, true))
                whole = {.kind = ExprKind::Conditional,
                         .operands = {std::move(probe), {.type = whole.type}, whole},
                         .type = whole.type};
            return {code.place, std::move(whole)};
        }
        const auto& original = std::get<Block>(code.tree);
        Block block = probed(original, true);
        if (code.place.part == CodePart::Update &&
            std::ranges::any_of(original, [&](const Statement& one) { return relevance_.matters(one); }))
            block.insert(block.begin(), {.value = call({Probe::Kind::Update}, {})});
        return {code.place, std::move(block)};
    }

private:
    Expr call(Probe probe, std::optional<ValueType> result, std::vector<Expr> arguments = {}) {
        const auto [entry, isNew] =
            functions_.try_emplace({probe.kind, probe.subject}, static_cast<std::uint32_t>(tables_.functions.size()));
        if (isNew) {
            vm::Function& function = tables_.functions.emplace_back();
            for (const Expr& argument : arguments)
                function.parameters.push_back({.name = {}, .type = argument.type});
            if (result)
                function.result = {.name = {}, .type = *result};
            instrumented_.probes.push_back(probe);
        }
        return {.kind = ExprKind::HostCall,
                .operands = std::move(arguments),
                .type = result.value_or(ValueType()),
                .symbol = entry->second};
    }

    Expr timed(Expr delay) { return call({Probe::Kind::Delay}, floatType, {std::move(delay)}); }

    Expr probed(const Expr& original) {
        Expr copy{original.kind,  original.span, original.text,  original.number, {},
                  original.depth, original.type, original.symbol};
        for (const Expr& operand : original.operands)
            copy.operands.push_back(probed(operand));
        const bool matters = relevance_.matters(original);
        if (copy.kind == ExprKind::Send && copy.operands.size() > 1)
            copy.operands[1] = timed(std::move(copy.operands[1]));
        if (copy.kind == ExprKind::Foreign)
            return call({Probe::Kind::Foreign}, boolType);
        if (copy.kind == ExprKind::Dt && matters)
            return call({Probe::Kind::Dt}, floatType, {copy});
        if (copy.kind == ExprKind::Variable && matters && !instrumented_.inputs[copy.symbol].values.empty() &&
            std::ranges::count(instrumented_.writtenInputs, VariableId{copy.symbol}) == 0)
            return call({Probe::Kind::Input, copy.symbol}, copy.type);
        if (copy.kind == ExprKind::HostCall && !matters && tables_.functions[copy.symbol].result)
            return idleCall(std::move(copy));
        if ((copy.kind == ExprKind::Random || copy.kind == ExprKind::RandomInt) && !matters)
            return call({Probe::Kind::IdleRandom, copy.kind == ExprKind::RandomInt ? 1U : 0U}, copy.type,
                        copy.operands);
        return copy;
    }

    Expr idleCall(Expr original) {
        const ValueType type = tables_.functions[original.symbol].result->type;
        return call({Probe::Kind::IdleResult, original.symbol}, type, std::move(original.operands));
    }

    // Under a condition that does not matter, the explorer may take another branch than a real run does. So the risks
    // of both branches are told ahead of it.
    Block probed(const Block& original, bool isFollowedTruly) {
        Block block;
        for (const Statement& statement : original) {
            const bool isTrue = isFollowedTruly && relevance_.matters(statement.value);
            const auto reportRisks = [&](const Statement& one) {
                const Expr* target = one.kind == StatementKind::Assign ? &one.target : nullptr;
                for (Expr& probe : probesOfRisksIn(one.value, target, relevance_.failureMatters(one)))
                    block.push_back({.value = std::move(probe)});
            };
            if (isFollowedTruly)
                reportRisks(statement);
            if (isFollowedTruly && !isTrue) {
                forEachStatement(statement.then, reportRisks);
                forEachStatement(statement.otherwise, reportRisks);
            }
            block.push_back({statement.kind, statement.target, probed(statement.value), probed(statement.then, isTrue),
                             probed(statement.otherwise, isTrue)});
        }
        return block;
    }

    std::vector<Expr> probesOfRisksIn(const Expr& whole, const Expr* target, bool failureMatters) {
        std::set<std::uint32_t> found;
        const auto visit = [&](const Expr& part) {
            const bool isText = part.kind == ExprKind::HostCall && part.type.kind == TypeKind::String;
            if (!isText && !relevance_.mayOverflow(part))
                return;
            Risk risk;
            if (!relevance_.matters(part))
                risk = {isText ? textLimitation(part) : overflowLimitation(target), failureMatters};
            const auto [entry, isNew] = risks_.try_emplace(risk, static_cast<std::uint32_t>(risks_.size()));
            if (isNew)
                instrumented_.risks.push_back(risk);
            found.insert(entry->second);
        };
        forEachExpr(whole, visit);
        std::vector<Expr> probes;
        probes.reserve(found.size());
        for (const std::uint32_t risk : found)
            probes.push_back(call({Probe::Kind::Risk, risk}, boolType));
        return probes;
    }

    std::string textLimitation(const Expr& hostCall) const {
        return fmt::format("{}() may return text that is longer than the machine's \"string\" capacity, which is a "
                           "run-time error. An enum would bound it.",
                           tables_.functions[hostCall.symbol].name);
    }

    std::string overflowLimitation(const Expr* target) const {
        if (target != nullptr)
            return "The value for " + quote(target->text) +
                   " may overflow within ten million steps. Give it a min, a max and \"clamp\", and give limits to "
                   "the numbers that it is made from.";
        return "A number may overflow within ten million steps in " +
               describe(build_.machine, build_.names, {place_.element}) +
               ". Give limits to the numbers that it is made from.";
    }

    const Build& build_;
    const Relevance& relevance_;
    vm::Tables& tables_;
    InstrumentedMachine& instrumented_;
    Place place_;
    std::map<Risk, std::uint32_t> risks_;
    std::map<std::pair<Probe::Kind, std::uint32_t>, std::uint32_t> functions_;
};

} // namespace

void addProbes(Build& build, const Relevance& relevance, InstrumentedMachine& instrumented) {
    ProbeInserter prober(build, relevance, instrumented);
    std::vector<ParsedCode> code;
    code.reserve(build.code.size());
    for (const ParsedCode& original : build.code)
        code.push_back(prober.probed(original));
    build.code = std::move(code);
}

} // namespace stateyard::explore

#include "editor/check_panel/quick_fixes.h"

#include "core/assist/declaration_guess.h"
#include "core/check/quick_fix.h"
#include "core/edit/state_references.h"
#include "core/edit/symbols.h"
#include "editor/base/qt_conversions.h"
#include "editor/widgets/quick_pick.h"

#include <ranges>

namespace stateyard::check_panel {
namespace {

std::optional<assist::GuessedDeclaration> declarationFor(const Machine& machine, const Problem& problem) {
    const Place& place = problem.place;
    const auto* transition = std::get_if<TransitionHandle>(&place.element);
    if (problem.rule || problem.severity != Severity::Error || place.part == CodePart::None ||
        !edit::exists(machine, place))
        return std::nullopt;
    return assist::guessDeclaration(machine, codeAt(machine, place), place.part,
                                    transition != nullptr ? edit::eventsOf(machine[*transition])
                                                          : std::vector<std::string>());
}

} // namespace

std::vector<FixAction> fixesFor(document::Document& document, const Problem& problem) {
    std::vector<FixAction> fixes;
    const auto offer = [&](const QString& title, const QString& undoTitle, const document::Document::Changes& changes) {
        fixes.push_back({title, [&document, problem, undoTitle, changes] {
                             // A large machine's problems can be older than its last edit.
                             document.compilation();
                             if (std::ranges::count(document.problems(), problem) > 0)
                                 document.edit(undoTitle, changes);
                         }});
    };
    if (const auto* use = std::get_if<StateHandle>(&problem.place.element);
        use != nullptr && problem.inUse && document.machine().usedBy(*use) != nullptr)
        fixes.push_back({"Go inside", [&document, use = *use] { document.revealInUse({{use}}); }});
    for (const check::QuickFix& fix : check::quickFixesFor(document.machine(), problem))
        offer(toQt(fix.title), "Quick fix", fix.apply);
    if (const auto guess = declarationFor(document.machine(), problem))
        offer(toQt(assist::describeGuess(*guess)), "Declare",
              [guess](edit::Draft& draft) { assist::declare(draft, *guess); });
    if (problem.rule && canBeSilenced(*problem.rule))
        offer("Silence", "Silence",
              [problem](edit::Draft& draft) { check::setSilenced(draft, problem.place.element, *problem.rule, true); });
    return fixes;
}

void showQuickFixes(document::Document& document, QWidget& owner) {
    constexpr std::size_t maxListed = 40;
    std::vector<Problem> problems = document.problems();
    const auto isSelected = [&](const Problem& problem) { return document.isSelected(problem.place.element); };
    if (std::ranges::any_of(problems, isSelected))
        std::erase_if(problems, std::not_fn(isSelected));
    std::vector<widgets::QuickPick::Choice> choices;
    for (const Problem& problem : std::views::take(problems, maxListed)) {
        for (const FixAction& fix : fixesFor(document, problem))
            choices.push_back({fix.title,
                               (problem.rule ? titleOf(*problem.rule) : "Error") + ": " +
                                   toQt(describe(document.machine(), document.names(), problem.place)),
                               fix.apply});
    }
    if (choices.empty())
        document.showMessage("No quick fix is available here.");
    else
        new widgets::QuickPick(owner, "Choose a fix", {}, widgets::bestMatchesAmong(std::move(choices)));
}

QString titleOf(LintRule rule) {
    constexpr std::array<const char*, lintRuleNames.size()> titles{
        "No way in", "No way out",    "Shadowed transition", "Eventless cycle", "No fallback",        "Unhandled event",
        "Unused",    "Foreign code",  "Unreachable state",   "Dead transition", "Possible soft-lock", "Dead end",
        "Soft-lock", "Stranded save", "Broken invariant",    "Run-time error",  "Endless loop"};
    return titles[indexOf(rule)];
}

} // namespace stateyard::check_panel

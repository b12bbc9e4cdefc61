#include "editor/actions/workspace_actions.h"

#include "core/assist/priority.h"
#include "core/edit/structure.h"
#include "editor/actions/search_commands.h"
#include "editor/check/quick_fixes.h"
#include "editor/document/arrange_commands.h"
#include "editor/document/clipboard.h"
#include "editor/document/edit_commands.h"
#include "editor/stage/stage_commands.h"
#include "editor/style/icons.h"
#include "editor/tools/insert_commands.h"
#include "editor/tools/keyboard_selection.h"
#include "editor/widgets/report_bar.h"
#include "editor/workspace/export_commands.h"
#include "editor/workspace/scenario_commands.h"
#include "editor/workspace/workspace.h"

namespace stateyard {
namespace {

using enum ActionId;

constexpr double zoomStep = 1.25;

// What is selected, worked out once for all the conditions.
struct ActionContext {
    explicit ActionContext(Workspace& open)
        : document(open.document), machine(document.machine()), selection(document.selection()),
          states(outermost(machine, document.selectedStates())), transition(document.onlySelectedTransition()),
          state(selection.size() == 1 && states.size() == 1 ? &machine[states.front()] : nullptr),
          isRunning(open.playback.mode() != Playback::Mode::Stopped), hasWorld(open.playback.hasWorld()),
          isDriven(open.playback.isInWorld() || open.playback.isLive()),
          hasImportReport(open.importReport->hasReport()) {}

    Document& document;
    const Machine& machine;
    const Selection& selection;
    std::vector<StateHandle> states;
    std::optional<TransitionHandle> transition;
    const State* state; // if it alone is selected
    bool isRunning;
    bool hasWorld;
    bool isDriven; // by a world or a game
    bool hasImportReport;
};

using Condition = bool (*)(const ActionContext&);

bool always(const ActionContext&) {
    return true;
}

bool anyState(const ActionContext& now) {
    return !now.states.empty();
}

bool severalStates(const ActionContext& now) {
    return now.states.size() > 1;
}

bool oneOnCanvas(const ActionContext& now) {
    return now.selection.size() == 1 && isOnDiagram(now.selection.front());
}

bool anyStateOrTransition(const ActionContext& now) {
    return anyState(now) || (!now.selection.empty() && std::holds_alternative<TransitionHandle>(now.selection.front()));
}

bool oneParent(const ActionContext& now) {
    return now.state != nullptr && !now.state->children.empty();
}

bool oneDestination(const ActionContext& now) {
    return now.state != nullptr && !now.state->isHistory();
}

bool hasCompetitors(const ActionContext& now) {
    return now.transition && rivalsOf(now.machine, *now.transition).size() > 1;
}

bool isRunning(const ActionContext& now) {
    return now.isRunning;
}

struct ActionHandler {
    ActionId id;
    Condition when;
    std::function<void(Workspace&)> run;
    // Most must see what the user has typed so far, and must not meet a drag half done.
    bool commitsInput = true;
};
using ActionHandlers = std::vector<ActionHandler>;

// With the context menu open on open space, that is where things go. Otherwise a selected parent takes them in, and
// any other state gets them beside it: else adding three states would nest each in the last.
StateHandle destinationOf(const Workspace& open) {
    const Document& document = open.document;
    if (const auto point = open.input.menuPoint())
        return stateAt(document, *point);
    const std::vector<StateHandle> selected = document.selectedStates();
    if (selected.empty())
        return document.top();
    const State& state = document.machine()[selected.front()];
    const bool takesThem = selected.size() == 1 && (!state.children.empty() || state.kind == StateKind::Parallel);
    return (takesThem && !state.collapsed) || selected.front() == document.top() ? selected.front() : state.parent;
}

void insertState(Workspace& open, StateKind kind) {
    const StateHandle parent = destinationOf(open);
    if (const auto point = open.input.menuPoint())
        insertStateAt(open.input.context(), parent, *point, kind);
    else if (kind != StateKind::Plain && parent != rootState && open.document.isSelected(parent))
        insertStateInside(open.input.context(), parent, kind);
    else
        insertStateBeside(open.input.context(), kind);
}

void addEditing(ActionHandlers& all) {
    const auto paste = [](Workspace& open) {
        pasteClipboard(open.document, destinationOf(open), open.input.menuPoint(), open.view.visibleArea().centre());
    };
    const auto duplicate = [](Workspace& open) {
        if (const auto item = open.document.selectedStageItem())
            duplicateStageItem(open.document, *item);
        else
            duplicateSelection(open.document);
    };
    const auto selectAll = [](Workspace& open) {
        const std::vector<StateHandle> states = open.document.machine().subtree(open.document.top());
        open.document.select({states.begin() + 1, states.end()});
    };
    all.insert(
        all.end(),
        {
            {Undo, [](const ActionContext& now) { return now.document.history().canUndo(); },
             [](Workspace& open) { open.document.history().undo(); }, false},
            {Redo, [](const ActionContext& now) { return now.document.history().canRedo(); },
             [](Workspace& open) { open.document.history().redo(); }, false},
            {Cut, anyStateOrTransition, [](Workspace& open) { cutSelection(open.document); }},
            {Copy, anyStateOrTransition, [](Workspace& open) { copySelection(open.document); }},
            {Paste, always, paste},
            {Duplicate,
             [](const ActionContext& now) { return anyStateOrTransition(now) || now.document.selectedStageItem(); },
             duplicate},
            {Delete,
             [](const ActionContext& now) {
                 return !now.selection.empty() && now.selection != Selection{rootState} &&
                        now.selection != Selection{StageRef{}};
             },
             [](Workspace& open) { deleteSelection(open.document); }},
            {SelectAll, always, selectAll},
            {SelectParent, anyStateOrTransition, [](Workspace& open) { selectParent(open.document); }},
            {Find, always, [](Workspace& open) { showFind(open.document, open.view); }},
            {Rename, oneOnCanvas, [](Workspace& open) { open.input.typeOnSelection(); }},
            {RenameEvent,
             [](const ActionContext& now) { return now.transition && eventOf(now.machine[*now.transition]); },
             [](Workspace& open) { showRenameEvent(open.document, open.view); }},
            {EditNote, [](const ActionContext& now) { return now.selection.empty() || oneOnCanvas(now); },
             [](Workspace& open) { open.inspect("Note"); }},
            {EditProperties, always, [](Workspace& open) { open.inspect({}); }},
            {BackToCanvas, always, [](Workspace& open) { open.view.setFocus(); }},
            {MakeInitial,
             [](const ActionContext& now) {
                 return now.state != nullptr && now.machine[now.state->parent].kind != StateKind::Parallel;
             },
             [](Workspace& open) { makeInitial(open.document, open.document.selectedStates().front()); }},
            {RaisePriority, hasCompetitors,
             [](Workspace& open) { shiftPriority(open.document, *open.document.onlySelectedTransition(), -1); }},
            {LowerPriority, hasCompetitors,
             [](Workspace& open) { shiftPriority(open.document, *open.document.onlySelectedTransition(), 1); }},
        });
}

void addAdding(ActionHandlers& all) {
    for (const auto& entry : {std::pair(AddState, StateKind::Plain),
                              {AddParallel, StateKind::Parallel},
                              {AddFinal, StateKind::Final},
                              {AddChoice, StateKind::Choice},
                              {AddHistory, StateKind::History},
                              {AddDeepHistory, StateKind::DeepHistory}})
        all.push_back({entry.first, always, [kind = entry.second](Workspace& open) { insertState(open, kind); }});
    for (const auto& entry : {std::pair(AddVariable, Section::Variables),
                              {AddEnum, Section::Enums},
                              {AddEvent, Section::Events},
                              {AddFunction, Section::Functions},
                              {AddInvariant, Section::Invariants}})
        all.push_back({entry.first, always,
                       [section = entry.second](Workspace& open) { addDeclaration(open.document, section); }});
    for (const auto& entry : {std::pair(AddPicture, ItemKind::Picture),
                              {AddRectangle, ItemKind::Rectangle},
                              {AddEllipse, ItemKind::Ellipse},
                              {AddText, ItemKind::Text},
                              {AddButton, ItemKind::Button}})
        all.push_back({entry.first, always,
                       [kind = entry.second](Workspace& open) { addStageItem(open.document, kind, open.page); }});
    all.insert(
        all.end(),
        {
            {AddChild, [](const ActionContext& now) { return now.state != nullptr && now.state->canHoldStates(); },
             [](Workspace& open) {
                 insertStateInside(open.input.context(), open.document.selectedStates().front(), StateKind::Plain);
             }},
            {AddTransition, oneOnCanvas, [](Workspace& open) { insertTransition(open.input.context()); }},
            {AddTargetless, oneOnCanvas, [](Workspace& open) { insertTargetlessTransition(open.input.context()); }},
        });
}

void addArranging(ActionHandlers& all) {
    const auto groupAndName = [](Workspace& open) {
        const EditSeries series = open.document.newSeries();
        if (const auto made = groupSelection(open.document, series))
            open.input.context().inPlaceEditor.edit({*made}, series);
    };
    const Condition anyPinned = [](const ActionContext& now) {
        return std::ranges::any_of(now.selection, [&](const Element& element) {
            const auto* transition = std::get_if<TransitionHandle>(&element);
            return transition != nullptr && now.machine[*transition].isPinned();
        });
    };
    all.insert(
        all.end(),
        {
            {LayOutAll, [](const ActionContext& now) { return !now.machine[now.document.top()].children.empty(); },
             [](Workspace& open) { open.layout.start({open.document.top()}); }},
            {LayOutSelection, anyState, [](Workspace& open) { open.layout.start(open.document.selectedStates()); }},
            {Straighten, anyPinned, [](Workspace& open) { straightenSelection(open.document); }},
            {Group, anyState, groupAndName},
            {Ungroup, oneParent, [](Workspace& open) { ungroupSelection(open.document); }},
            {DistributeAcross, severalStates, [](Workspace& open) { distributeSelection(open.document, 0); }},
            {DistributeDown, severalStates, [](Workspace& open) { distributeSelection(open.document, 1); }},
            {NoColour, anyState, [](Workspace& open) { colourSelection(open.document, std::nullopt); }},
        });
    int position = 0;
    for (const ActionId id : {AlignLeft, AlignCentre, AlignRight, AlignTop, AlignMiddle, AlignBottom}) {
        all.push_back({id, severalStates, [position](Workspace& open) {
                           alignSelection(open.document, position / 3, static_cast<Anchor>(position % 3));
                       }});
        ++position;
    }
}

void addViewing(ActionHandlers& all) {
    const Condition anyParent = [](const ActionContext& now) {
        return std::ranges::any_of(now.states, [&](StateHandle state) {
            return state != now.document.top() && !now.machine[state].children.empty();
        });
    };
    const auto drillIn = [](Workspace& open) {
        open.document.drillInto(open.document.selectedStates().front());
        open.document.select({});
    };
    const auto drillOut = [](Workspace& open) {
        const StateHandle left = open.document.top();
        open.document.drillInto(open.document.machine()[left].parent);
        open.document.select({left});
    };
    all.insert(all.end(),
               {
                   {ZoomIn, always, [](Workspace& open) { open.view.zoomBy(zoomStep); }, false},
                   {ZoomOut, always, [](Workspace& open) { open.view.zoomBy(1 / zoomStep); }, false},
                   {ActualSize, always, [](Workspace& open) { open.view.zoomBy(1 / open.view.zoom()); }, false},
                   {Fit, always, [](Workspace& open) { open.view.fit(); }, false},
                   {Collapse, anyParent,
                    [](Workspace& open) { toggleCollapsed(open.document, open.document.selectedStates()); }},
                   {DrillIn, oneParent, drillIn},
                   {DrillOut, [](const ActionContext& now) { return now.document.top() != rootState; }, drillOut},
               });
}

void addRunning(ActionHandlers& all) {
    const auto runOrPause = [](Workspace& open) {
        const bool starts = open.playback.mode() == Playback::Mode::Stopped;
        if (open.playback.isPlaying())
            open.playback.pause();
        else if (open.playback.run() && starts)
            emit open.runPanelWanted();
    };
    const auto toggleBreakpoints = [](Workspace& open) {
        Selection breakpoints = open.document.selection();
        std::erase_if(breakpoints, [](const Element& element) { return !isOnDiagram(element); });
        open.playback.debugSettings().toggle(breakpoints);
    };
    const auto runScenarios = [](Workspace& open) {
        emit open.scenariosWanted();
        open.scenarios.runAll();
    };
    all.insert(
        all.end(),
        {
            {Run, always, runOrPause},
            {RunAlone, [](const ActionContext& now) { return now.hasWorld; },
             [](Workspace& open) { open.playback.runAlone(); }},
            {Step, always, [](Workspace& open) { open.playback.step(StepSize::Event); }},
            {Microstep, always, [](Workspace& open) { open.playback.step(StepSize::Microstep); }},
            {StepBack, isRunning, [](Workspace& open) { open.playback.stepBack(StepSize::Event); }},
            {MicrostepBack, isRunning, [](Workspace& open) { open.playback.stepBack(StepSize::Microstep); }},
            {ToStart, isRunning, [](Workspace& open) { open.playback.goTo({}); }},
            {ToEnd, isRunning, [](Workspace& open) { open.playback.goTo(open.playback.recording()->end()); }},
            {Replay, isRunning, [](Workspace& open) { open.playback.replay(); }},
            {NextTimer, isRunning, [](Workspace& open) { open.playback.skipToTimer(); }},
            {Breakpoint, anyStateOrTransition, toggleBreakpoints},
            {ClearBreakpoints, always, [](Workspace& open) { open.playback.debugSettings().clearBreakpoints(); }},
            {SaveScenario, isRunning, saveRunAsScenario},
            {RunScenarios, always, runScenarios},
            {Reset, isRunning, [](Workspace& open) { open.playback.reset(); }},
            {Stop, isRunning, [](Workspace& open) { open.playback.stop(); }, false},
        });
}

void addChecking(ActionHandlers& all) {
    using SolveMode = CheckRunner::SolveMode;
    const auto solve = [](SolveMode ways) {
        return [ways](Workspace& open) { open.checkRunner.solve(open.document.selectedStates().front(), ways); };
    };
    const Condition anyProblem = [](const ActionContext& now) {
        return std::ranges::any_of(now.document.problems(), [&](const Problem& problem) {
            return (problem.concern ? canBeSilenced(*problem.concern) : problem.place.part != CodePart::None) &&
                   (now.selection.empty() || now.document.isSelected(problem.place.element));
        });
    };
    all.insert(
        all.end(),
        {
            {Check, always, [](Workspace& open) { open.checkRunner.check(false); }},
            {ShowQuickFixes, anyProblem, [](Workspace& open) { showQuickFixes(open.document, open.view); }},
            {PathHere, oneDestination, solve(SolveMode::One)},
            {AllPathsHere, oneDestination, solve(SolveMode::All)},
            {Hint, [](const ActionContext& now) { return oneDestination(now) && now.isRunning && !now.isDriven; },
             solve(SolveMode::FromNow)},
            {WriteCover, always, [](Workspace& open) { open.checkRunner.check(true); }},
        });
}

void addExchanging(ActionHandlers& all) {
    all.insert(all.end(), {
                              {Export, always, exportWithDialog},
                              {CopyPicture, always, copyAsPicture},
                              {ImportReport, [](const ActionContext& now) { return now.hasImportReport; },
                               [](Workspace& open) { open.importReport->expand(); }},
                          });
}

const ActionHandlers& allHandlers() {
    static const ActionHandlers handlers = [] {
        ActionHandlers all;
        for (const auto add : {addEditing, addAdding, addArranging, addViewing, addRunning, addChecking, addExchanging})
            add(all);
        return all;
    }();
    return handlers;
}

} // namespace

void connectActions(const Actions& actions, const std::function<Workspace*()>& current) {
    const auto bind = [&current](QAction& action, const ActionHandler& handler) {
        QObject::connect(&action, &QAction::triggered, [current, handler] {
            Workspace& open = *current();
            // Settling can make an edit, after which the action may no longer apply.
            if ((!handler.commitsInput || open.commitInput()) && handler.when(ActionContext(open)))
                handler.run(open);
        });
    };
    for (const ActionHandler& handler : allHandlers())
        bind(actions[handler.id], handler);
    for (std::size_t position = 0; position < stateColours.size(); ++position) {
        bind(*actions.colours()[position], {NoColour, anyState, [position](Workspace& open) {
                                                colourSelection(open.document, stateColours[position].colour);
                                            }});
    }
}

void enableActions(const Actions& actions, Workspace* workspace) {
    const std::optional<ActionContext> now =
        workspace != nullptr ? std::optional<ActionContext>(*workspace) : std::nullopt;
    for (const ActionHandler& handler : allHandlers())
        actions[handler.id].setEnabled(now && handler.when(*now));
    for (QAction* colour : actions.colours())
        colour->setEnabled(actions[NoColour].isEnabled());

    QAction& run = actions[Run];
    const bool isPlaying = workspace != nullptr && workspace->playback.isPlaying();
    if (const QString word = isPlaying ? "Pause" : "Run"; run.iconText() != word) {
        run.setText("&" + word);
        run.setIconText(word);
        run.setIcon(icon(word.toLower()));
        run.setToolTip(word + "  (" + run.shortcut().toString(QKeySequence::NativeText) + ")");
    }
    actions[Undo].setText(("&Undo " + (now ? now->document.history().undoText().toLower() : QString())).trimmed());
    actions[Redo].setText(("&Redo " + (now ? now->document.history().redoText().toLower() : QString())).trimmed());
}

} // namespace stateyard

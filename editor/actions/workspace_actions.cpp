#include "editor/actions/workspace_actions.h"

#include "core/assist/priority.h"
#include "core/edit/structure.h"
#include "editor/actions/finding.h"
#include "editor/actions/scenario_commands.h"
#include "editor/check/remedies.h"
#include "editor/document/arranging.h"
#include "editor/document/clipboard.h"
#include "editor/document/editing.h"
#include "editor/exchange/export_commands.h"
#include "editor/exchange/report_strip.h"
#include "editor/stage/stage_editing.h"
#include "editor/style/icons.h"
#include "editor/tools/inserting.h"
#include "editor/tools/navigation.h"
#include "editor/window/workspace.h"

namespace stateyard {
namespace {

using enum ActionId;

constexpr double zoomStep = 1.25;

// What is selected, worked out once for all the conditions.
struct Situation {
    explicit Situation(Workspace& open)
        : document(open.document), machine(document.machine()), selection(document.selection()),
          states(outermost(machine, document.selectedStates())), transition(document.onlySelectedTransition()),
          state(selection.size() == 1 && states.size() == 1 ? &machine[states.front()] : nullptr),
          isRunning(open.playback.mode() != Playback::Mode::Stopped), hasWorld(open.playback.hasSurroundings()),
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

using Condition = bool (*)(const Situation&);

bool always(const Situation&) {
    return true;
}

bool anyState(const Situation& now) {
    return !now.states.empty();
}

bool severalStates(const Situation& now) {
    return now.states.size() > 1;
}

bool oneOnCanvas(const Situation& now) {
    return now.selection.size() == 1 && isOnDiagram(now.selection.front());
}

bool anyStateOrTransition(const Situation& now) {
    return anyState(now) || (!now.selection.empty() && std::holds_alternative<TransitionHandle>(now.selection.front()));
}

bool oneParent(const Situation& now) {
    return now.state != nullptr && !now.state->children.empty();
}

bool oneDestination(const Situation& now) {
    return now.state != nullptr && !now.state->isHistory();
}

bool hasRivals(const Situation& now) {
    return now.transition && competingTransitions(now.machine, *now.transition).size() > 1;
}

bool isRunning(const Situation& now) {
    return now.isRunning;
}

struct Behaviour {
    ActionId id;
    Condition when;
    std::function<void(Workspace&)> run;
    // Most must see what the user has typed so far, and must not meet a drag half done.
    bool settles = true;
};
using Behaviours = std::vector<Behaviour>;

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
        insertStateAt(open.input.bench(), parent, *point, kind);
    else if (kind != StateKind::Plain && parent != rootState && open.document.isSelected(parent))
        insertStateInside(open.input.bench(), parent, kind);
    else
        insertStateBeside(open.input.bench(), kind);
}

void addEditing(Behaviours& all) {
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
            {Undo, [](const Situation& now) { return now.document.history().canUndo(); },
             [](Workspace& open) { open.document.history().undo(); }, false},
            {Redo, [](const Situation& now) { return now.document.history().canRedo(); },
             [](Workspace& open) { open.document.history().redo(); }, false},
            {Cut, anyStateOrTransition, [](Workspace& open) { cutSelection(open.document); }},
            {Copy, anyStateOrTransition, [](Workspace& open) { copySelection(open.document); }},
            {Paste, always, paste},
            {Duplicate,
             [](const Situation& now) { return anyStateOrTransition(now) || now.document.selectedStageItem(); },
             duplicate},
            {Delete,
             [](const Situation& now) {
                 return !now.selection.empty() && now.selection != Selection{rootState} &&
                        now.selection != Selection{StageRef{}};
             },
             [](Workspace& open) { deleteSelection(open.document); }},
            {SelectAll, always, selectAll},
            {SelectParent, anyStateOrTransition, [](Workspace& open) { selectParent(open.document); }},
            {Find, always, [](Workspace& open) { showFind(open.document, open.view); }},
            {Rename, oneOnCanvas, [](Workspace& open) { open.input.typeOnSelection(); }},
            {RenameEvent, [](const Situation& now) { return now.transition && eventOf(now.machine[*now.transition]); },
             [](Workspace& open) { showRenameEvent(open.document, open.view); }},
            {EditNote, [](const Situation& now) { return now.selection.empty() || oneOnCanvas(now); },
             [](Workspace& open) { open.inspect("Note"); }},
            {EditProperties, always, [](Workspace& open) { open.inspect({}); }},
            {BackToCanvas, always, [](Workspace& open) { open.view.setFocus(); }},
            {MakeInitial,
             [](const Situation& now) {
                 return now.state != nullptr && now.machine[now.state->parent].kind != StateKind::Parallel;
             },
             [](Workspace& open) { makeInitial(open.document, open.document.selectedStates().front()); }},
            {TrySooner, hasRivals,
             [](Workspace& open) { shiftPriority(open.document, *open.document.onlySelectedTransition(), -1); }},
            {TryLater, hasRivals,
             [](Workspace& open) { shiftPriority(open.document, *open.document.onlySelectedTransition(), 1); }},
        });
}

void addAdding(Behaviours& all) {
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
    all.insert(all.end(),
               {
                   {AddChild, [](const Situation& now) { return now.state != nullptr && now.state->canHoldStates(); },
                    [](Workspace& open) {
                        insertStateInside(open.input.bench(), open.document.selectedStates().front(), StateKind::Plain);
                    }},
                   {AddTransition, oneOnCanvas, [](Workspace& open) { insertTransition(open.input.bench()); }},
                   {AddReaction, oneOnCanvas, [](Workspace& open) { insertReaction(open.input.bench()); }},
               });
}

void addArranging(Behaviours& all) {
    const auto groupAndName = [](Workspace& open) {
        const EditSeries series = open.document.newSeries();
        if (const auto made = groupSelection(open.document, series))
            open.input.bench().typing.edit({*made}, series);
    };
    const Condition anyPinned = [](const Situation& now) {
        return std::ranges::any_of(now.selection, [&](const Element& element) {
            const auto* transition = std::get_if<TransitionHandle>(&element);
            return transition != nullptr && now.machine[*transition].isPinned();
        });
    };
    all.insert(
        all.end(),
        {
            {LayOutAll, [](const Situation& now) { return !now.machine[now.document.top()].children.empty(); },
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

void addViewing(Behaviours& all) {
    const Condition anyParent = [](const Situation& now) {
        return std::ranges::any_of(now.states, [&](StateHandle state) {
            return state != now.document.top() && !now.machine[state].children.empty();
        });
    };
    const auto drillIn = [](Workspace& open) {
        open.document.showInside(open.document.selectedStates().front());
        open.document.select({});
    };
    const auto drillOut = [](Workspace& open) {
        const StateHandle left = open.document.top();
        open.document.showInside(open.document.machine()[left].parent);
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
                   {DrillOut, [](const Situation& now) { return now.document.top() != rootState; }, drillOut},
               });
}

void addRunning(Behaviours& all) {
    using Stride = Playback::Stride;
    const auto runOrPause = [](Workspace& open) {
        const bool starts = open.playback.mode() == Playback::Mode::Stopped;
        if (open.playback.isPlaying())
            open.playback.pause();
        else if (open.playback.run() && starts)
            emit open.runPanelWanted();
    };
    const auto toggleBreakpoints = [](Workspace& open) {
        Selection spots = open.document.selection();
        std::erase_if(spots, [](const Element& element) { return !isOnDiagram(element); });
        open.playback.watches().toggle(spots);
    };
    const auto runScenarios = [](Workspace& open) {
        emit open.scenariosWanted();
        open.scenarios.runAll();
    };
    all.insert(all.end(),
               {
                   {Run, always, runOrPause},
                   {RunAlone, [](const Situation& now) { return now.hasWorld; },
                    [](Workspace& open) { open.playback.runAlone(); }},
                   {Step, always, [](Workspace& open) { open.playback.step(Stride::Event); }},
                   {Microstep, always, [](Workspace& open) { open.playback.step(Stride::Microstep); }},
                   {StepBack, isRunning, [](Workspace& open) { open.playback.stepBack(Stride::Event); }},
                   {MicrostepBack, isRunning, [](Workspace& open) { open.playback.stepBack(Stride::Microstep); }},
                   {ToStart, isRunning, [](Workspace& open) { open.playback.goTo({}); }},
                   {ToEnd, isRunning, [](Workspace& open) { open.playback.goTo(open.playback.recording()->end()); }},
                   {Replay, isRunning, [](Workspace& open) { open.playback.replay(); }},
                   {NextTimer, isRunning, [](Workspace& open) { open.playback.skipToTimer(); }},
                   {Breakpoint, anyStateOrTransition, toggleBreakpoints},
                   {ClearBreakpoints, always, [](Workspace& open) { open.playback.watches().clearBreakpoints(); }},
                   {SaveScenario, isRunning, saveRunAsScenario},
                   {RunScenarios, always, runScenarios},
                   {Reset, isRunning, [](Workspace& open) { open.playback.reset(); }},
                   {Stop, isRunning, [](Workspace& open) { open.playback.stop(); }, false},
               });
}

void addChecking(Behaviours& all) {
    using Ways = Searcher::Ways;
    const auto solve = [](Ways ways) {
        return [ways](Workspace& open) { open.searcher.solve(open.document.selectedStates().front(), ways); };
    };
    const Condition anyProblem = [](const Situation& now) {
        return std::ranges::any_of(now.document.problems(), [&](const Problem& problem) {
            return (problem.rule ? canBeSilenced(*problem.rule) : problem.place.part != CodePart::None) &&
                   (now.selection.empty() || now.document.isSelected(problem.place.element));
        });
    };
    all.insert(all.end(),
               {
                   {Check, always, [](Workspace& open) { open.searcher.check(false); }},
                   {FixQuickly, anyProblem, [](Workspace& open) { showRemedies(open.document, open.view); }},
                   {WayHere, oneDestination, solve(Ways::One)},
                   {AllWaysHere, oneDestination, solve(Ways::All)},
                   {Hint, [](const Situation& now) { return oneDestination(now) && now.isRunning && !now.isDriven; },
                    solve(Ways::FromNow)},
                   {WriteCover, always, [](Workspace& open) { open.searcher.check(true); }},
               });
}

void addExchanging(Behaviours& all) {
    all.insert(all.end(), {
                              {Export, always, exportWithDialog},
                              {CopyPicture, always, copyAsPicture},
                              {ImportReport, [](const Situation& now) { return now.hasImportReport; },
                               [](Workspace& open) { open.importReport->unfold(); }},
                          });
}

const Behaviours& allBehaviours() {
    static const Behaviours behaviours = [] {
        Behaviours all;
        for (const auto add : {addEditing, addAdding, addArranging, addViewing, addRunning, addChecking, addExchanging})
            add(all);
        return all;
    }();
    return behaviours;
}

} // namespace

void connectActions(const Actions& actions, const std::function<Workspace*()>& current) {
    const auto bind = [&current](QAction& action, const Behaviour& behaviour) {
        QObject::connect(&action, &QAction::triggered, [current, behaviour] {
            Workspace& open = *current();
            // Settling can make an edit, after which the action may no longer apply.
            if ((!behaviour.settles || open.settle()) && behaviour.when(Situation(open)))
                behaviour.run(open);
        });
    };
    for (const Behaviour& behaviour : allBehaviours())
        bind(actions[behaviour.id], behaviour);
    for (std::size_t position = 0; position < stateColours.size(); ++position) {
        bind(*actions.colours()[position], {NoColour, anyState, [position](Workspace& open) {
                                                colourSelection(open.document, stateColours[position].colour);
                                            }});
    }
}

void enableActions(const Actions& actions, Workspace* workspace) {
    const std::optional<Situation> now = workspace != nullptr ? std::optional<Situation>(*workspace) : std::nullopt;
    for (const Behaviour& behaviour : allBehaviours())
        actions[behaviour.id].setEnabled(now && behaviour.when(*now));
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

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Stateyard;
using static Program;

sealed class RunnerChecks : IMachineListener
{
    readonly List<string> heard = new List<string>(16);
    readonly MachineRunner runner;
    int left;

    RunnerChecks(object[] hosts = null, params InitialValue[] values)
    {
        runner = new MachineRunner(new Machines.Sentry.Adapter_(), this, hosts ?? new object[] { this, new Eyes() }, values);
    }

    public static void Run()
    {
        EventsComeInOrderAndFunctionsReachTheirHosts();
        AllMissingMethodsAreListedAtOnce();
        InitialValuesReplaceTheMachines();
        ASaveIsRestoredWithoutEntryCode();
        AFrameAllocatesNothing();
    }

    public void OnEnter(string state) => heard.Add(state);
    public void OnExit(string state) => heard.Add("exit");
    public void OnRestore(string state) => heard.Add("restored " + state);
    public void OnFault(string message) => heard.Add(message);
    public void OnLog(StringBuilder line) => heard.Add(line.ToString());
    public void PlaySound(string name) => heard.Add(name);

    public void OnEmit(string name)
    {
        heard.Add(name);
        left = runner.EmittedField("left").Int;
    }

    static void EventsComeInOrderAndFunctionsReachTheirHosts()
    {
        var game = new RunnerChecks();
        game.runner.Start();
        Expect(game.runner.Send("hit", 4), Outcome.Taken);
        Expect(game.runner.Send("hit", 4), Outcome.Ignored);
        game.runner.Update(1);
        Expect(string.Join(" ", game.heard), "Calm exit hurt growl Angry exit Calm");
        Expect(game.left, 7);
        Expect(game.runner.Send("hit", 99), Outcome.Faulted);
        Expect(game.heard.Any(line => line.Contains("health")), true);
        Expect(game.runner.Set("armour", 3) || game.runner.Set("health", "much") || game.runner.Set("held", "sword"), false);
    }

    static void AllMissingMethodsAreListedAtOnce()
    {
        var game = new RunnerChecks(Array.Empty<object>());
        Expect(game.runner.Start(), Outcome.Faulted);
        Expect(game.heard.Single().Split(":\n")[1], "public void PlaySound(string name)\npublic float DistanceTo(float x)");
    }

    static void InitialValuesReplaceTheMachines()
    {
        var declared = InitialValue.AllOf(new Machines.Sentry.Adapter_()).Select(one => one.Declared);
        Expect(string.Join(" ", declared.Select(one => $"{one.identity}{one.key}={one.number}")), "armour=1 health=10 seconds=0 held=0 bagkey=0 baggem=0 luck=0");
        MachineRunner runner = new RunnerChecks(null, new InitialValue { identity = "armour", number = 3 }, new InitialValue { identity = "held", text = "gem" },
            new InitialValue { identity = "bag", key = "gem", number = 1 }, new InitialValue { identity = "deleted" }).runner;
        runner.Start();
        Expect($"{runner.Get("armour")} {runner.Get("held")} {runner.Get("bag", "key")} {runner.Get("bag", "gem")}", "3 gem false true");
    }

    static void ASaveIsRestoredWithoutEntryCode()
    {
        RunnerChecks first = new RunnerChecks(), second = new RunnerChecks();
        first.runner.Start();
        first.runner.Send("hit", 4);
        Expect(second.runner.Restore(first.runner.Machine.Save()[1..], new List<string>()) == "", false);
        Expect(second.runner.Restore(first.runner.Machine.Save(), new List<string>()), "");
        Expect((second.heard.Single(), second.runner.Get("health").Int), ("restored Angry", 7));
    }

    // With a link, as in a development build to which no editor is attached.
    static void AFrameAllocatesNothing()
    {
        var game = new RunnerChecks();
        using var link = new LiveLink("Test");
        link.Add("Sentry", game.runner.Machine);
        game.runner.Start();
        long before = 0;
        int angry = 0;
        for (int frame = -100; frame < 300; ++frame)
        {
            if (frame == 0)
                before = GC.GetAllocatedBytesForCurrentThread();
            game.heard.Clear();
            game.runner.Set("health", 50);
            game.runner.Set("bag", "gem", game.runner.Get("luck").Int % 2 == 0);
            game.runner.Send("hit", 4);
            game.runner.Update(0.5);
            angry += game.runner.IsActive("Angry") ? 1 : 0;
            link.Poll();
            System.Threading.Thread.Sleep(1); // so that the link looks for an editor several times
        }
        Expect((GC.GetAllocatedBytesForCurrentThread() - before, angry), (0L, 200));
    }

    sealed class Eyes
    {
        readonly float range = 3;

        float DistanceTo(float x) => x * range;
    }
}

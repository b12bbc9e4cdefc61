// Calls the generator as the importer does, in the current folder.
using System.IO;
using Stateyard.Editor;
using static Program;

sealed class GeneratorChecks
{
    const string Holder = "Assets/town-guard.machine.json", Part = "Assets/part.machine.json", Copy = "Assets/zed.machine.json";
    const string Moved = "Assets/foe.machine.json", Code = "Assets/town-guard.machine.cs";
    readonly string program;

    public GeneratorChecks(string program) => this.program = program;

    public void Run()
    {
        Directory.CreateDirectory("Assets");
        File.WriteAllText(Holder, Machine("Guard", "{'name': 'A', 'use': 'part.machine.json'}"));
        Expect(Changed(Holder, "none").Errors[0].Contains("the program 'none' could not be run"), true);
        Expect(Changed(Holder).Errors[0].StartsWith(Holder + ":1: ", System.StringComparison.Ordinal), true);

        File.WriteAllText(Part, Machine("Part", "{'name': 'First'}"));
        Expect(string.Join(" ", Changed(Part).Written), $"Assets/part.machine.cs Assets/PartMachine.cs {Code} Assets/TownGuardMachine.cs");
        Expect(File.ReadAllText("Assets/TownGuardMachine.cs").Contains("public Machines.Guard Instance"), true);
        Expect(Changed(Part).Written.Count, 0);

        File.WriteAllText(Part, Machine("Part", "{'name': 'Second'}"));
        Expect(string.Join(" ", Changed(Part).Written), "Assets/part.machine.cs " + Code);
        File.WriteAllText(Part, Machine("Part", "{'name': 'Third', 'entry': 'helth = 1'}"));
        Expect(Changed(Part).Errors[0].Contains("'helth'"), true);
        Expect(File.ReadAllText(Code).Contains("A/Second"), true);

        File.WriteAllText(Copy, Machine("Guard", "{'name': 'A'}"));
        Expect(string.Join(" ", Changed(Copy).Errors), $"{Copy}: error: {Holder} has the same machine name. Rename one of them.");
        File.WriteAllText(Copy, Machine("Zed", "{'name': 'A'}"));
        File.WriteAllText("Assets/ZedMachine.cs", "mine");
        Expect(Changed(Copy).Errors[0].Contains("holds other code"), true);
        Expect(File.ReadAllText("Assets/ZedMachine.cs"), "mine");

        File.WriteAllText(Part, Machine("Part", "{'name': 'Second'}"));
        File.Move(Holder, Moved);
        Expect(Changed(Moved).Errors[0].Contains(Code + " and Assets/TownGuardMachine.cs are left"), true);
        File.Delete(Code);
        Expect(Changed(Code).Written.Contains("Assets/FoeMachine.cs"), true);
    }

    static string Machine(string name, string state) => $"{{'stateyard': 1, 'name': '{name}', 'states': [{state}]}}".Replace('\'', '"');

    CodeGenerator Changed(string path, string otherProgram = null)
    {
        var generator = new CodeGenerator(otherProgram ?? program, "Library/Stateyard");
        generator.Update(System.Array.FindAll(new[] { Part, Holder, Copy, Moved, Code, "Assets/part.machine.cs" }, File.Exists), new[] { path });
        return generator;
    }
}

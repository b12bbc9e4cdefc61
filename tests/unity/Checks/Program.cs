// Prints what is not as expected, and "passed" at the end. Its argument is the path of `stateyard`.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    public static void Expect<T>(T given, T wanted, [CallerMemberName] string check = "", [CallerLineNumber] int line = 0)
    {
        if (!Equals(given, wanted))
            Console.WriteLine($"{check}, line {line}: expected {wanted}, but got {given}");
    }

    static void Main(string[] arguments)
    {
        RunnerChecks.Run();
        new GeneratorChecks(arguments[0]).Run();
        Console.WriteLine("passed");
    }
}

// Three guards in generated C#.
using System;
using System.Threading;
using Machines;

sealed class Game : Guard.IHost
{
    int count;

    public void Say(string line) => Console.WriteLine(line);
    public int CountUp() => ++count;
    public void OnFault(Guard.Fault fault) => Console.Error.WriteLine(Guard.Describe(fault));

    static void Main()
    {
        var game = new Game();
        var guards = new[] { new Guard(game), new Guard(game), new Guard(game) };
        var link = new Stateyard.LiveLink("Test");
        for (int at = 0; at < guards.Length; ++at)
        {
            guards[at].Start();
            link.Add("Guard " + (at + 1), guards[at]);
        }
        for (bool played = false; ; Thread.Sleep(10))
        {
            bool plays = link.Poll();
            if (played != plays)
                Console.WriteLine(plays ? "plays" : "paused");
            played = plays;
            for (int at = 0; plays && at < guards.Length; ++at)
            {
                guards[at].SetSeconds(guards[at].GetSeconds() + 0.01);
                guards[at].Update(0.01);
            }
        }
    }
}

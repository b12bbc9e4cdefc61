// The sentry as generated C#. In Unity, this class would be a MonoBehaviour.
using System;
using Machines;

class Npc : Sentry.IHost {
    public void Say(string line) => Console.WriteLine(line);
    public void OnFault(Sentry.Fault fault) => Console.Error.WriteLine(Sentry.Describe(fault));

    static void Main() {
        var sentry = new Sentry(new Npc());
        sentry.Start();
        sentry.SendSee();
        sentry.SendHit(30);
        while (sentry.IsActive(Sentry.State.Chase))
            sentry.Update(1.0 / 60);
        Console.WriteLine("Health: " + sentry.GetHealth());
    }
}

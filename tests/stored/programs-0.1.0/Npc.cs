// The sentry in a C# game, through the C API.
using System;
using System.Runtime.InteropServices;
using static Stateyard;

static class Npc
{
    // In a field, so that the garbage collector leaves it alone for as long as the host may call it.
    static readonly Function say = Say;

    static void Say(IntPtr user, IntPtr sentry, IntPtr arguments, int count) =>
        Console.WriteLine(Marshal.PtrToStringUTF8(Marshal.PtrToStructure<Value>(arguments).Text));

    static int Main()
    {
        stateyard_program_load_file("npc.machine.json", out IntPtr program);
        stateyard_host_create(program, out IntPtr host);
        stateyard_host_bind(host, "say", say, IntPtr.Zero);
        if (stateyard_instance_create(host, IntPtr.Zero, out IntPtr sentry) < 0)
        {
            IntPtr reason = host != IntPtr.Zero ? stateyard_host_problems(host) : stateyard_program_messages(program);
            Console.Error.Write(Marshal.PtrToStringUTF8(reason));
            return 1;
        }
        stateyard_instance_start(sentry);
        stateyard_instance_send_named(sentry, "see", null, 0);

        int hit = stateyard_program_find(program, Kind.Event, "hit");
        int chase = stateyard_program_find(program, Kind.State, "Chase");
        int health = stateyard_program_find(program, Kind.Variable, "health");
        stateyard_instance_send(sentry, hit, new[] { new Value { Type = TypeKind.Int, Integer = 30 } }, 1);
        while (stateyard_instance_is_active(sentry, chase) == 1)
            stateyard_instance_update(sentry, 1.0 / 60);
        stateyard_instance_get(sentry, health, out Value value);
        Console.WriteLine($"Health: {value.Integer}");

        stateyard_instance_destroy(sentry);
        stateyard_host_destroy(host);
        stateyard_program_destroy(program);
        return 0;
    }
}

// Ten thousand sentries in a C# game, with two calls into the library in each frame.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Stateyard;

static class NpcCrowd
{
    static readonly Function say = (user, sentry, arguments, count) => { };

    static int Main()
    {
        stateyard_program_load_file("npc.machine.json", out IntPtr program);
        stateyard_host_create(program, out IntPtr host);
        stateyard_host_bind(host, "say", say, IntPtr.Zero);
        if (host == IntPtr.Zero)
        {
            Console.Error.Write(Marshal.PtrToStringUTF8(stateyard_program_messages(program)));
            return 1;
        }
        int health = stateyard_program_find(program, Kind.Variable, "health");
        int[] healths = Enumerable.Repeat(100, 10000).ToArray();
        healths[3] = 0;

        stateyard_crowd_create(host, 1, out IntPtr crowd);
        for (int count = 0; count < healths.Length; ++count)
            stateyard_instance_start(stateyard_crowd_member(crowd, stateyard_crowd_add(crowd, IntPtr.Zero)));
        for (int frame = 0; frame < 60; ++frame)
        {
            stateyard_crowd_set_ints(crowd, health, 0, healths, healths.Length);
            stateyard_crowd_update(crowd, AllParts, 1.0 / 60);
        }

        int fallen = stateyard_program_find(program, Kind.State, "Fallen");
        Console.WriteLine($"Fallen: {stateyard_instance_is_active(stateyard_crowd_member(crowd, 3), fallen)}");
        stateyard_crowd_destroy(crowd);
        stateyard_host_destroy(host);
        stateyard_program_destroy(program);
        return 0;
    }
}

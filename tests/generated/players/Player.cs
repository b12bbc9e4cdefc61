// Carries out the commands of ../runtime_player.h. The tests add a class for each machine, from MachinePlayer.cs.in.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

enum Verb { Renew, Seed, Start, Send, SendById, Update, Set, Answer, Restore, Keep, RollBack, Show }

sealed class AnyValue {
    public int key, whole;
    public double real;
    public byte[] bytes;
    public string text = "";
    public bool flag() => whole % 2 != 0;
    public int choice() => whole & 127;
}

sealed class Command {
    public Verb verb;
    public bool isFromCallback;
    public AnyValue value;
    public AnyValue[] fields;
}

abstract class Player {
    public static readonly StreamWriter output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
    static readonly Queue<string> words = new Queue<string>(Console.In.ReadToEnd().Split());
    static long NextNumber() => long.Parse(words.Dequeue());

    static AnyValue NextValue() {
        var value = new AnyValue { key = (int)NextNumber(), whole = (int)NextNumber() };
        value.real = BitConverter.Int64BitsToDouble(NextNumber());
        string hex = words.Dequeue();
        value.bytes = new byte[hex.Length / 2];
        for (int at = 0; at < value.bytes.Length; ++at)
            value.bytes[at] = Convert.ToByte(hex.Substring(1 + 2 * at, 2), 16);
        value.text = Encoding.UTF8.GetString(value.bytes);
        return value;
    }

    static Command NextCommand() {
        var command = new Command { verb = (Verb)NextNumber(), isFromCallback = NextNumber() == 1, value = NextValue() };
        command.fields = new AnyValue[NextNumber()];
        for (int at = 0; at < command.fields.Length; ++at)
            command.fields[at] = NextValue();
        return command;
    }

    protected bool isQuiet;
    Queue<Command> waiting;
    AnyValue given;
    int answerWhole, calls;
    long excused;

    // Once for the trace, and again in silence, so that all garbage outside saving and restoring is the machine's.
    public void PlayScript() {
        var commands = new Command[NextNumber()];
        for (int at = 0; at < commands.Length; ++at)
            commands[at] = NextCommand();
        PlayAll(commands);
        isQuiet = true;
        long garbage = PlayAll(commands);
        output.Write($"allocated {(garbage > excused ? 1 : 0)} stepping, {(excused > 0 ? 1 : 0)} saving\n");
    }

    long PlayAll(Command[] commands) {
        waiting = new Queue<Command>(commands.Length);
        given = new AnyValue();
        excused = answerWhole = calls = 0;
        Begin();
        long before = GC.GetAllocatedBytesForCurrentThread();
        foreach (Command command in commands) {
            if (command.isFromCallback)
                waiting.Enqueue(command);
            else
                Perform(command);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    void Perform(Command command) {
        if (command.verb == Verb.Answer) {
            given.real = command.value.real;
            given.text = command.value.text;
            answerWhole = command.value.whole;
        } else if (command.verb == Verb.Renew || command.verb == Verb.Restore || command.verb == Verb.Show) {
            long before = GC.GetAllocatedBytesForCurrentThread() - excused;
            PerformExcused(command);
            excused = GC.GetAllocatedBytesForCurrentThread() - before;
        } else {
            int result = Step(command);
            if (!isQuiet && command.verb != Verb.Seed)
                output.Write($"gave {result}\n");
        }
    }

    protected abstract void Begin();
    protected abstract int Step(Command command);
    protected abstract void PerformExcused(Command command);

    protected void Meddle() {
        if (waiting.Count > 0)
            Perform(waiting.Dequeue());
    }

    public void OnLog(StringBuilder line) {
        if (!isQuiet)
            output.Write($"log {line}\n");
        Meddle();
    }

    protected void called(int function) {
        if (!isQuiet)
            output.Write($"call {function}");
        Meddle();
    }

    protected AnyValue answer() {
        Print("\n");
        given.whole = answerWhole ^ (++calls % 2);
        return given;
    }

    protected void Print(string text) {
        if (!isQuiet)
            output.Write(text);
    }

    protected void show(string text) {
        Print(" ");
        Print(text);
    }

    protected void show(bool flag) => show(flag ? "true" : "false");
    protected void show(int number) => show(isQuiet ? "" : number.ToString());
    protected void show(double number) => show(isQuiet ? "" : BitConverter.DoubleToInt64Bits(number).ToString());
}

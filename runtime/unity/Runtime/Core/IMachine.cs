// What code that was generated with --adapter implements. Nothing in this folder needs Unity.
using System.Collections.Generic;
using System.Text;

namespace Stateyard
{
    /// <summary>Ignored: no transition was taken. Queued: the call came from a callback, in the middle of another call.</summary>
    public enum Outcome { Ignored, Taken, Queued, Faulted }

    public interface IGeneratedMachine
    {
        IMachine Adapter { get; }
    }

    /// <summary>An instance of any machine. States and variables are given by their positions in Info.</summary>
    public interface IMachine
    {
        MachineInfo Info { get; }
        IMachineListener Listener { get; set; }
        IInputObserver Observer { get; set; }
        bool IsStarted { get; }
        bool IsFinished { get; }

        void Bind(HostBinder binder);
        void Seed(ulong number);
        Outcome Start();
        Outcome Send(string name, Value[] fields, int count);
        Outcome Update(double seconds);
        bool IsActive(int state);
        int DeepestIn(int lane);
        /// <summary>The key is ignored unless the variable is a collection.</summary>
        Value Get(int variable, int key);
        bool Set(int variable, int key, Value value);
        int LengthOf(int variable);
        bool Clear(int variable);
        /// <summary>Of the event that was emitted last.</summary>
        Value? EmittedField(string name);
        byte[] Save();
        /// <summary>Gives why the save is refused, or an empty string.</summary>
        string Restore(byte[] bytes, List<string> changes);
    }

    public interface IMachineListener
    {
        void OnEnter(string state);
        void OnExit(string state);
        void OnRestore(string state);
        void OnEmit(string name);
        void OnFault(string message);
        void OnLog(StringBuilder line);
    }

    /// <summary>Hears all that goes into an instance. An input is nested if it comes while a call is under way.</summary>
    public interface IInputObserver
    {
        void OnUpdate(long nanoseconds, bool isNested);
        void OnEvent(string name, string[] fieldNames, Value[] fields, bool isNested);
        void OnWrite(int variable, bool isNested);
        void OnResult(string functionName, Value result);
    }
}

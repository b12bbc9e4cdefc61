// The component that runs a machine. The importer derives a class from it for each machine file.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using UnityEngine;
using UnityEngine.Events;

namespace Stateyard
{
    public enum UpdateMode { Update, FixedUpdate, Manual }

    public abstract class MachineComponent : MonoBehaviour, IMachineListener
    {
        [Tooltip("The object whose scripts have the machine's functions as methods. By default it is this one.")]
        public GameObject host;
        [Tooltip("When time passes for the machine. With Manual, call Runner.Update yourself.")]
        public UpdateMode updateMode;
        [Tooltip("Starts the machine in Start. Otherwise call Runner.Start yourself.")]
        public bool autostart = true;
        [Tooltip("With -1, each instance draws other random numbers.")]
        public long randomSeed = -1;
        [HideInInspector]
        public List<InitialValue> values = new List<InitialValue>();

        [Tooltip("A state was entered, after its entry code. The state is given as its path.")]
        public UnityEvent<string> entered = new UnityEvent<string>();
        [Tooltip("A state is being left, after its exit code.")]
        public UnityEvent<string> exited = new UnityEvent<string>();
        [Tooltip("The machine's code called emit(). Runner.EmittedField gives the event's fields.")]
        public UnityEvent<string> emitted = new UnityEvent<string>();
        [Tooltip("A run-time error. It is shown in the Console too.")]
        public UnityEvent<string> faulted = new UnityEvent<string>();
        [Tooltip("After a restore, which runs no entry code: for each active state, parents first.")]
        public UnityEvent<string> restored = new UnityEvent<string>();

        // Unity would otherwise try to keep it through a reload of the scripts.
        [NonSerialized]
        MachineRunner runner;

        /// <summary>Send, Get, Set and IsActive are here. Seed and Save are in its Machine.</summary>
        public MachineRunner Runner => runner ?? CreateRunner();

        /// <summary>A new instance that has not started.</summary>
        public abstract IMachine CreateMachine();

        protected virtual void Start()
        {
            if (autostart)
                Runner.Start();
        }

        protected virtual void Update()
        {
            if (updateMode == UpdateMode.Update && CanUpdate())
                runner.Update(Time.deltaTime);
        }

        protected virtual void FixedUpdate()
        {
            if (updateMode == UpdateMode.FixedUpdate && CanUpdate())
                runner.Update(Time.fixedDeltaTime);
        }

        protected virtual void OnDestroy()
        {
            if (runner != null)
                LinkDriver.Remove(runner.Machine);
        }

        bool CanUpdate() => runner != null && runner.Machine.IsStarted && !LinkDriver.IsPaused;

        MachineRunner CreateRunner()
        {
            // A script that is missing gives null.
            var scripts = (host != null ? host : gameObject).GetComponents<MonoBehaviour>().Where(script => script != null);
            runner = new MachineRunner(CreateMachine(), this, scripts, values);
            runner.Machine.Seed(unchecked((ulong)(randomSeed == -1 ? Guid.NewGuid().GetHashCode() : randomSeed)));
            LinkDriver.Add(name, runner.Machine);
            return runner;
        }

        void IMachineListener.OnEnter(string state) => entered.Invoke(state);
        void IMachineListener.OnExit(string state) => exited.Invoke(state);
        void IMachineListener.OnRestore(string state) => restored.Invoke(state);
        void IMachineListener.OnEmit(string name) => emitted.Invoke(name);
        void IMachineListener.OnLog(StringBuilder line) => Debug.Log(line.ToString(), this);

        void IMachineListener.OnFault(string message)
        {
            Debug.LogError(message, this);
            faulted.Invoke(message);
        }
    }
}

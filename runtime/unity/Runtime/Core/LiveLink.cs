// Lets Stateyard's editor watch and drive the machines of this game while it runs.
using System;

namespace Stateyard
{
#if DEBUG
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.IO;
    using System.Net.Sockets;

    /// <summary>Where DEBUG is not defined, as in a release build, it does nothing and opens no port.</summary>
    public sealed class LiveLink : IDisposable
    {
        readonly LinkServer server = new LinkServer();
        readonly Dictionary<IMachine, LinkedInstance> instances = new Dictionary<IMachine, LinkedInstance>();
        readonly Stopwatch clock = Stopwatch.StartNew();
        LinkSession session;
        long nextAccept;
        int lastNumber;
        bool isPolling;

        /// <summary>Listens for an editor of the same user on this computer, which lists the game under this name.</summary>
        public LiveLink(string game)
        {
            try
            {
                server.Open(game);
            }
            catch (Exception error) when (error is IOException || error is SocketException || error is UnauthorizedAccessException)
            {
                Problem = error.Message;
                server.Dispose();
            }
        }

        /// <summary>Why no editor can attach, or null.</summary>
        public string Problem { get; private set; }

        public void Add(string name, IGeneratedMachine instance) => Add(name, instance.Adapter);
        public void Remove(IGeneratedMachine instance) => Remove(instance.Adapter);
        public void Remove(IMachine instance) => instances.Remove(instance);

        public void Add(string name, IMachine instance)
        {
            if (instance.Info.Source != null)
                instances[instance] = new LinkedInstance { Number = ++lastNumber, Name = name, Machine = instance };
        }

        /// <summary>Call it between frames. False while the editor has paused the game: leave out this frame's updates.</summary>
        public bool Poll()
        {
            // An event from the editor can lead to any code of the game.
            if (Problem != null || isPolling)
                return true;
            isPolling = true;
            try
            {
                if (clock.ElapsedMilliseconds >= nextAccept)
                    Accept();
                if (session != null && !session.IsOpen)
                    EndSession();
                return session == null || session.Poll();
            }
            finally
            {
                isPolling = false;
            }
        }

        public void Dispose()
        {
            Problem = "the link is closed";
            EndSession();
            server.Dispose();
        }

        void Accept()
        {
            nextAccept = clock.ElapsedMilliseconds + 100;
            LinkChannel editor = server.Accept(session != null && session.IsAlive);
            if (editor == null)
                return;
            EndSession();
            session = new LinkSession(editor, instances.Values);
        }

        void EndSession()
        {
            session?.Dispose();
            session = null;
        }
    }
#else
#pragma warning disable CA1822 // they are called as in a debug build
    public sealed class LiveLink : IDisposable
    {
        public LiveLink(string game) { }
        public string Problem { get; } = "the live link is off in a release build";
        public void Add(string name, IGeneratedMachine instance) { }
        public void Add(string name, IMachine instance) { }
        public void Remove(IGeneratedMachine instance) { }
        public void Remove(IMachine instance) { }
        public bool Poll() => true;
        public void Dispose() { }
    }
#endif
}

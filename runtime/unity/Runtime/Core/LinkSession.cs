// The game's side of the connection to one editor.
#if DEBUG
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Stateyard
{
    sealed class LinkedInstance
    {
        public int Number;
        public string Name;
        public IMachine Machine;

        public int[] Lanes() => Enumerable.Range(0, Machine.Info.LaneCount).Select(Machine.DeepestIn).ToArray();
    }

    sealed class LinkSession : IDisposable
    {
        enum Request { Greeting, Pause, PlayFrame, Watch, Send, Set, Reload, UsedFiles }
        enum Report { Machine = 2, Instances, Removed, Trace, Reloaded, Heartbeat, UsedFiles }

        const int MostBytes = 65 << 20, MostMessagesAFrame = 64;
        readonly LinkChannel channel;
        readonly ICollection<LinkedInstance> instances;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly List<MachineInfo> described = new List<MachineInfo>(); // by their number, less one
        readonly Dictionary<MachineInfo, int[]> sentRows = new Dictionary<MachineInfo, int[]>();
        int newestNamed, framesOwed;
        long lastReceived, lastTrace, nextTable, nextHeartbeat;
        bool wantsPause;
        LinkedInstance watched;
        byte[] lastSave = Array.Empty<byte>();
        int[] lastLanes = Array.Empty<int>();

        public LinkSession(LinkChannel channel, ICollection<LinkedInstance> instances)
        {
            this.channel = channel;
            this.instances = instances;
        }

        public bool IsOpen => channel.IsOpen;
        /// <summary>An editor that has hung must neither pause the game nor keep other editors out.</summary>
        public bool IsAlive => IsOpen && clock.ElapsedMilliseconds - lastReceived < 3000;

        public void Dispose()
        {
            Watch(null);
            channel.Dispose();
        }

        /// <summary>False if this frame is to be left out.</summary>
        public bool Poll()
        {
            channel.Flush();
            // Nothing is added to what a slow editor has yet to take.
            if (!channel.IsBehind)
            {
                ReceiveAll();
                SendUpdates(clock.ElapsedMilliseconds);
                channel.Flush();
            }
            if (!wantsPause || !IsAlive)
                return true;
            bool isOwed = framesOwed > 0;
            framesOwed -= isOwed ? 1 : 0;
            return isOwed;
        }

        void ReceiveAll()
        {
            byte[] message;
            for (int count = 0; count < MostMessagesAFrame && (message = channel.Receive(MostBytes)) != null; ++count)
            {
                lastReceived = clock.ElapsedMilliseconds;
                Action action;
                try
                {
                    var reader = new LinkReader(message);
                    action = Read((Request)reader.ReadByte(), reader);
                    reader.ExpectEnd();
                }
                catch (IOException)
                {
                    action = channel.Dispose;
                }
                action();
            }
        }

        // Gives what is to be done, once all of the message has proved valid.
        Action Read(Request kind, LinkReader reader)
        {
            LinkReader.Expect(kind > Request.Greeting && kind <= Request.UsedFiles);
            int number = kind == Request.PlayFrame ? 0 : kind == Request.Pause ? reader.ReadByte() : reader.ReadInt32();
            LinkedInstance instance = instances.FirstOrDefault(one => one.Number == number);
            switch (kind)
            {
                case Request.Pause:
                    return () => framesOwed = (wantsPause = number != 0) ? framesOwed : 0;
                case Request.PlayFrame:
                    return () => framesOwed += wantsPause ? 1 : 0;
                case Request.Watch:
                    return () => Watch(instance);
                case Request.Send:
                    string name = reader.Text();
                    Value[] fields = reader.NamedValues().Select(field => field.Value).ToArray();
                    return () => instance?.Machine.Send(name, fields, fields.Length);
                case Request.Set:
                    return ReadSet(reader, instance?.Machine);
                case Request.Reload:
                    reader.Text();
                    return () => RefuseReload(number);
                default:
                    for (long text = 0; text < 2L * number; ++text)
                        reader.Text();
                    return () => { };
            }
        }

        static Action ReadSet(LinkReader reader, IMachine machine)
        {
            string name = reader.Text();
            int kind = reader.ReadByte();
            CollectionKind collection = kind < (int)CollectionKind.Set ? CollectionKind.None : (CollectionKind)kind;
            var items = collection == CollectionKind.None ? new List<KeyValuePair<string, Value>> { new KeyValuePair<string, Value>("", reader.Single(kind)) } : reader.NamedValues();
            int variable = machine == null ? -1 : Array.FindIndex(machine.Info.Variables, one => one.Name == name && one.Collection == collection);
            return () =>
            {
                bool isTaken = variable >= 0 && (collection == CollectionKind.None || collection == CollectionKind.Table || machine.Clear(variable));
                for (int at = 0; isTaken && at < items.Count; ++at)
                {
                    string[] keys = machine.Info.Variables[variable].Keys;
                    isTaken = collection == CollectionKind.Set
                        ? machine.Set(variable, Array.IndexOf(keys, items[at].Value.Text), true)
                        : machine.Set(variable, collection == CollectionKind.Table ? Array.IndexOf(keys, items[at].Key) : at, items[at].Value);
                }
            };
        }

        void Watch(LinkedInstance instance)
        {
            if (watched != null)
                watched.Machine.Observer = null;
            watched = instance;
            lastSave = Array.Empty<byte>();
            SendTrace();
        }

        void RefuseReload(int machine)
        {
            var reply = new LinkWriter((int)Report.Reloaded);
            reply.Write(machine);
            reply.Write(false);
            reply.Write(1);
            reply.Text("generated C# cannot change while it runs; start the game again");
            reply.Write(0);
            reply.Write(0);
            channel.Send(reply);
        }

        void SendUpdates(long now)
        {
            if (now >= nextTable)
            {
                nextTable = now + 250;
                foreach (MachineInfo machine in instances.Select(one => one.Machine.Info).Except(described).ToList())
                    Describe(machine);
                described.ForEach(SendTable);
                newestNamed = instances.Select(one => one.Number).Append(newestNamed).Max();
            }
            bool hasChanges = watched?.Machine.Observer is LinkRecorder recorder && (recorder.HasEvent || !watched.Lanes().SequenceEqual(lastLanes));
            if (wantsPause || now - lastTrace >= (hasChanges ? 40 : 100))
            {
                lastTrace = now;
                SendTrace();
            }
            if (now >= nextHeartbeat)
            {
                nextHeartbeat = now + 1000;
                channel.Send(new LinkWriter((int)Report.Heartbeat));
            }
        }

        void Describe(MachineInfo machine)
        {
            described.Add(machine);
            MachineSource source = machine.Source;
            var used = new LinkWriter((int)Report.UsedFiles);
            used.Write(source.UsedPaths.Length);
            for (int file = 0; file < source.UsedPaths.Length; ++file)
            {
                used.Text(source.UsedPaths[file]);
                used.Text(source.UsedTexts[file]);
            }
            if (source.UsedPaths.Length > 0)
                channel.Send(used);
            var description = new LinkWriter((int)Report.Machine);
            description.Write(described.Count);
            description.Text(machine.Name);
            description.Text(File.Exists(source.Path) ? Path.GetFullPath(source.Path) : source.Path);
            description.Text(source.Text);
            channel.Send(description);
        }

        void SendTable(MachineInfo machine)
        {
            var own = instances.Where(one => one.Machine.Info == machine).OrderBy(one => one.Number).ToList();
            int[] rows = own.SelectMany(one => one.Lanes().Prepend(one.Number)).ToArray();
            if (sentRows.TryGetValue(machine, out int[] sent) && sent.SequenceEqual(rows))
                return;
            sentRows[machine] = rows;
            var table = new LinkWriter((int)Report.Instances);
            table.Write(described.IndexOf(machine) + 1);
            own.RemoveAll(one => one.Number <= newestNamed);
            table.Write(own.Count);
            foreach (LinkedInstance newcomer in own)
            {
                table.Write(newcomer.Number);
                table.Text(newcomer.Name);
            }
            table.Write(machine.LaneCount);
            table.Write(rows.Length * sizeof(int));
            Array.ForEach(rows, table.Write);
            channel.Send(table);
        }

        void SendTrace()
        {
            if (watched == null || !watched.Machine.IsStarted)
                return;
            List<byte[]> inputs = (watched.Machine.Observer as LinkRecorder)?.Inputs ?? new List<byte[]>();
            watched.Machine.Observer = new LinkRecorder(watched.Machine);
            lastLanes = watched.Lanes();
            byte[] save = watched.Machine.Save();
            if (inputs.Count == 0 && save.SequenceEqual(lastSave))
                return;
            var trace = new LinkWriter((int)Report.Trace);
            trace.Write(watched.Number);
            trace.Write(inputs.Count);
            inputs.ForEach(trace.Write);
            trace.Sized(lastSave = save);
            channel.Send(trace);
        }
    }
}
#endif

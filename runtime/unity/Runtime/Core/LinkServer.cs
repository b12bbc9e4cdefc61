// Listens on the loopback interface, and accepts only an editor that knows the token in the game's file.
#if DEBUG
using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text;

namespace Stateyard
{
    sealed class LinkServer : IDisposable
    {
        const int Version = 1, MostGreetingBytes = 1024, MostCallers = 16;
        readonly Socket listener = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        readonly List<LinkChannel> callers = new List<LinkChannel>();
        readonly string editorsToken = NewToken(), gamesToken = NewToken();
        string file;

        public void Open(string game)
        {
            string folder = GamesFolder();
            // The folder is closed to others before there is anything in it to open.
            Directory.CreateDirectory(folder);
            KeepFromOthers(folder, "700");
            listener.Bind(new IPEndPoint(IPAddress.Loopback, 0));
            listener.Listen(MostCallers);
            int port = ((IPEndPoint)listener.LocalEndPoint).Port;
            file = Path.Combine(folder, port + ".game");
            File.WriteAllText(file, $"{port}\n{editorsToken}\n{gamesToken}\n{game}");
            KeepFromOthers(file, "600");
        }

        public void Dispose()
        {
            callers.ForEach(caller => caller.Dispose());
            listener.Dispose();
            if (file != null && File.Exists(file))
                File.Delete(file);
        }

        /// <summary>An editor that has passed the handshake, or null. While another is attached, it is refused instead.</summary>
        public LinkChannel Accept(bool isTaken)
        {
            for (int count = 0; count < MostCallers && listener.Poll(0, SelectMode.SelectRead); ++count)
                callers.Add(new LinkChannel(listener.Accept()));
            for (int position = callers.Count - 1; position >= 0; --position)
            {
                LinkChannel caller = callers[position];
                byte[] greeting = caller.Receive(MostGreetingBytes);
                // Silent callers are dropped in favour of later ones.
                if (greeting == null && caller.IsOpen && callers.Count - position <= MostCallers)
                    continue;
                callers.RemoveAt(position);
                if (greeting != null && Greet(caller, greeting, isTaken))
                    return caller;
                caller.Dispose();
            }
            return null;
        }

        bool Greet(LinkChannel caller, byte[] greeting, bool isTaken)
        {
            if (greeting.Length < 9 || greeting[0] != 0 || BitConverter.ToInt32(greeting, 5) != greeting.Length - 9)
                return false;
            int version = BitConverter.ToInt32(greeting, 1);
            string refusal = isTaken ? "another editor is attached" : null;
            if (!IsEditorsToken(Encoding.ASCII.GetString(greeting, 9, greeting.Length - 9)))
                refusal = "the token is wrong";
            else if (version != Version)
                refusal = $"the game uses version {Version} of the link, and the editor {version}";
            var reply = new LinkWriter(refusal == null ? 0 : 1);
            if (refusal == null)
                reply.Write(Version);
            reply.Text(refusal ?? gamesToken);
            caller.Send(reply);
            caller.Flush();
            return refusal == null;
        }

        // In a time that does not tell how much of it was right.
        bool IsEditorsToken(string given)
        {
            int differences = given.Length ^ editorsToken.Length;
            for (int at = 0; at < Math.Min(given.Length, editorsToken.Length); ++at)
                differences |= given[at] ^ editorsToken[at];
            return differences == 0;
        }

        static string NewToken()
        {
            var bytes = new byte[16];
            using (var generator = RandomNumberGenerator.Create())
                generator.GetBytes(bytes);
            return BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();
        }

        static string GamesFolder()
        {
            foreach (string variable in new[] { "STATEYARD_LINK_HOME", "LOCALAPPDATA", "HOME" })
            {
                string value = Environment.GetEnvironmentVariable(variable);
                if (!string.IsNullOrEmpty(value))
                    return Path.Combine(value, variable == "HOME" ? ".cache" : "", "stateyard-games");
            }
            throw new IOException("there is no folder for the game's file: set HOME or STATEYARD_LINK_HOME");
        }

        // On Windows, the folder has the permissions of the user's profile.
        static void KeepFromOthers(string path, string mode)
        {
            if (Path.DirectorySeparatorChar == '/' && ChangeMode(Encoding.UTF8.GetBytes(path + "\0"), Convert.ToInt32(mode, 8)) != 0)
                throw new IOException($"{path} cannot be closed to other users");
        }

        [DllImport("libc", EntryPoint = "chmod")]
        static extern int ChangeMode(byte[] path, int mode);
    }
}
#endif

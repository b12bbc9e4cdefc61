// Messages over a TCP connection, each after its length. Nothing here waits for the other side.
#if DEBUG
using System;
using System.Collections.Generic;
using System.Net.Sockets;

namespace Stateyard
{
    sealed class LinkChannel : IDisposable
    {
        readonly Socket socket;
        readonly List<byte> outgoing = new List<byte>();
        readonly byte[] length = new byte[4];
        byte[] message; // null until its length has come
        int received;

        public LinkChannel(Socket socket)
        {
            this.socket = socket;
            socket.Blocking = false;
            socket.NoDelay = true;
        }

        public bool IsOpen { get; private set; } = true;
        /// <summary>Whether the other side has yet to make room for something that was sent.</summary>
        public bool IsBehind => outgoing.Count > 0;

        public void Dispose()
        {
            IsOpen = false;
            socket.Dispose();
        }

        public void Send(LinkWriter writer)
        {
            byte[] bytes = writer.ToArray();
            outgoing.AddRange(BitConverter.GetBytes(bytes.Length));
            outgoing.AddRange(bytes);
        }

        public void Flush()
        {
            if (!IsOpen || !IsBehind)
                return;
            int count = socket.Send(outgoing.ToArray(), 0, outgoing.Count, SocketFlags.None, out SocketError error);
            outgoing.RemoveRange(0, Math.Max(count, 0));
            if (error != SocketError.Success && error != SocketError.WouldBlock)
                Dispose();
        }

        /// <summary>The next whole message, or null. One that is empty, or claims more than the limit, closes the channel.</summary>
        public byte[] Receive(int mostBytes)
        {
            while (IsOpen && socket.Poll(0, SelectMode.SelectRead))
            {
                byte[] target = message ?? length;
                int count = socket.Receive(target, received, target.Length - received, SocketFlags.None, out SocketError _);
                received += count;
                if (count <= 0)
                    Dispose();
                if (received < target.Length)
                    continue;
                received = 0;
                if (message != null)
                {
                    message = null;
                    return target;
                }
                int size = BitConverter.ToInt32(length, 0);
                if (size <= 0 || size > mostBytes)
                    Dispose();
                else
                    message = new byte[size];
            }
            return null;
        }
    }
}
#endif

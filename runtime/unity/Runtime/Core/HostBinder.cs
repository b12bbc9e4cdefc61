// Finds a machine's functions among the methods of some objects.
using System;
using System.Collections.Generic;
using System.Reflection;

namespace Stateyard
{
    public sealed class HostBinder
    {
        const BindingFlags OwnMethods = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        readonly IEnumerable<object> hosts;

        public HostBinder(IEnumerable<object> hosts)
        {
            this.hosts = hosts;
        }

        /// <summary>The methods that no host has, each as it is to be written.</summary>
        public List<string> Missing { get; } = new List<string>();

        /// <summary>The first method of this name whose types fit, or null. Calling it needs no reflection.</summary>
        public TDelegate Find<TDelegate>(string name) where TDelegate : class
        {
            foreach (object host in hosts)
            {
                for (Type type = host.GetType(); type != null && !IsEngines(type); type = type.BaseType)
                {
                    foreach (MethodInfo method in type.GetMethods(OwnMethods))
                    {
                        if (method.Name == name && !method.IsGenericMethod && Delegate.CreateDelegate(typeof(TDelegate), host, method, false) is TDelegate found)
                            return found;
                    }
                }
            }
            return null;
        }

        // Otherwise a function called play would be bound to an AudioSource that happens to be on the same object.
        static bool IsEngines(Type type) =>
            type == typeof(object) || type.Namespace == "Stateyard" || (type.Namespace ?? "").StartsWith("UnityEngine", StringComparison.Ordinal);
    }
}

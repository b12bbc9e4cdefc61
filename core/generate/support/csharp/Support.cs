// What every generated C# machine needs besides its own logic: queues, timers, random numbers, the log and saving.
// Each file holds a copy, with the name of its machine in place of this one.

// A guard may say what is always so, and a machine may leave a field at its default.
#pragma warning disable 162, 219, 414, 429, 649, 1718

// Stateyard for C99, and for any language that can call C. Link Stateyard::c. Later releases only add to this file.
//
// - A function that returns a number gives zero or more for success, and a STATEYARD_ERROR_ otherwise. One that returns
//   a pointer gives NULL for any error.
// - Text is UTF-8 and ends with a zero. What you pass in is read during the call only. What you get is the library's:
//   never free it.
// - Destroy instances and crowds, then their host, then its program. Destroying NULL does nothing. A destroyed handle
//   is the one mistake that the library cannot notice.
// - Threads may share a program, and a host that is set up. An instance is for one thread at a time.
// - A callback gets the `user` pointer that was given with it. It must return, and not throw or jump out.
#ifndef STATEYARD_C_H
#define STATEYARD_C_H

#include <stdint.h> // NOLINT(modernize-deprecated-headers)

#if !defined(STATEYARD_C_BUILDING)
#define STATEYARD_API
#elif defined(_WIN32)
#define STATEYARD_API __declspec(dllexport)
#else
#define STATEYARD_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg)

typedef struct stateyard_program stateyard_program;   // a compiled machine
typedef struct stateyard_host stateyard_host;         // the game's functions and callbacks for one program
typedef struct stateyard_instance stateyard_instance; // one running copy: a door, a guard, a quest
typedef struct stateyard_crowd stateyard_crowd;       // many instances that are updated in one call

// Expect codes that are not listed here from later releases.
enum {
    STATEYARD_OK = 0,
    STATEYARD_ERROR_FAULT = -1,         // see stateyard_host_on_fault; a machine's own fault does not stop its step
    STATEYARD_ERROR_HANDLE = -2,        // a handle is NULL, or of another kind
    STATEYARD_ERROR_ARGUMENT = -3,      // a pointer is NULL, a count is negative, or a kind or type does not apply
    STATEYARD_ERROR_ID = -4,            // an id or a position is out of range
    STATEYARD_ERROR_NAME = -5,          // nothing has this name, or several states do
    STATEYARD_ERROR_NOT_LOADED = -6,    // see stateyard_program_messages
    STATEYARD_ERROR_UNBOUND = -7,       // see stateyard_host_problems
    STATEYARD_ERROR_IN_USE = -8,        // a program has hosts, a host has instances, or a crowd owns the instance
    STATEYARD_ERROR_IN_CALLBACK = -9,   // a callback of this instance is running
    STATEYARD_ERROR_NO_CALL = -10,      // no bound function of this instance is running
    STATEYARD_ERROR_SMALL_BUFFER = -11, // nothing was written
    STATEYARD_ERROR_REFUSED = -12,      // see stateyard_instance_message, or stateyard_host_message
};

// A sentence for any error code. It lasts for ever, as does the release's number, such as "0.2.0".
STATEYARD_API const char* stateyard_error_text(int32_t error);
STATEYARD_API const char* stateyard_version(void);

// Values

enum {
    STATEYARD_TYPE_NONE = 0, // the result of a function that has none
    STATEYARD_TYPE_BOOL = 1,
    STATEYARD_TYPE_INT = 2,
    STATEYARD_TYPE_FLOAT = 3,
    STATEYARD_TYPE_STRING = 4,
    STATEYARD_TYPE_ENUM = 5,
};

// A machine also accepts an int for a float, and an int (the position) or a string (the name) for an enum.
// An enum that you give goes by its `text`, and by `integer` only if that is NULL.
typedef struct stateyard_value {
    int32_t type;
    int32_t integer;  // a bool, an int, or the position of an enum's value
    double real;      // a float
    const char* text; // a string, or the name of an enum's value
} stateyard_value;

// Programs

// These give a program to destroy even with STATEYARD_ERROR_NOT_LOADED: all that it has then is its messages.
// `json` need not end with a zero. `name` stands for it in messages, and may be NULL.
STATEYARD_API int32_t stateyard_program_load(const char* json, int64_t size, const char* name,
                                             stateyard_program** program);
STATEYARD_API int32_t stateyard_program_load_file(const char* path, stateyard_program** program);
// For a machine that uses others, where the files are in a pack. The resolver gives the text of the file at `path` and
// sets `size`, or gives NULL if there is none. The text is copied at once. `path` begins with the folder in `name`.
typedef const char* (*stateyard_resolver)(void* user, const char* path, int64_t* size);
STATEYARD_API int32_t stateyard_program_load_with(const char* json, int64_t size, const char* name,
                                                  stateyard_resolver resolver, void* user, stateyard_program** program);
// A line for each file that it uses, with its path from the folder of the machine's own file.
STATEYARD_API const char* stateyard_program_used_files(const stateyard_program* program);
STATEYARD_API int32_t stateyard_program_destroy(stateyard_program* program);

// Errors, then warnings, each ending with a new line. This text and all names last as long as the program.
STATEYARD_API const char* stateyard_program_messages(const stateyard_program* program);

// The parts of each kind have ids from 0 up, which hold for this program and, but for enums, for its reloads.
enum {
    STATEYARD_KIND_STATE = 1,    // in document order; 0 is the machine itself, and has its name
    STATEYARD_KIND_EVENT = 2,    // its members are its fields; 0 stands for every event that the machine does not name
    STATEYARD_KIND_VARIABLE = 3, // it has a type
    STATEYARD_KIND_FUNCTION = 4, // its members are its parameters, and its type is that of its result
    STATEYARD_KIND_ENUM = 5,     // its members are its values
};

// Gives an id. A state goes by its path, or by an end of its path (its name, say) that no other state has.
STATEYARD_API int32_t stateyard_program_find(const stateyard_program* program, int32_t kind, const char* name);
STATEYARD_API int32_t stateyard_program_count(const stateyard_program* program, int32_t kind);
STATEYARD_API const char* stateyard_program_name(const stateyard_program* program, int32_t kind, int32_t id);
// STATEYARD_ERROR_ID for the machine itself.
STATEYARD_API int32_t stateyard_program_parent(const stateyard_program* program, int32_t state);
// `enum_id` may be NULL. It gets the id of the enum, or -1 for any other type.
STATEYARD_API int32_t stateyard_program_type(const stateyard_program* program, int32_t kind, int32_t id,
                                             int32_t* enum_id);

enum {
    STATEYARD_COLLECTION_NONE = 0,
    STATEYARD_COLLECTION_SET = 1,
    STATEYARD_COLLECTION_TABLE = 2,
    STATEYARD_COLLECTION_LIST = 3,
};

// Gives which of those a variable is. Its type is then that of its items. `key_enum` gets the id of the enum of a set
// or a table, or else -1. `capacity` gets the most items that it can have. Either may be NULL.
STATEYARD_API int32_t stateyard_program_collection(const stateyard_program* program, int32_t variable,
                                                   int32_t* key_enum, int32_t* capacity);
STATEYARD_API int32_t stateyard_program_member_count(const stateyard_program* program, int32_t kind, int32_t id);
STATEYARD_API const char* stateyard_program_member_name(const stateyard_program* program, int32_t kind, int32_t id,
                                                        int32_t position);
STATEYARD_API int32_t stateyard_program_member_type(const stateyard_program* program, int32_t kind, int32_t id,
                                                    int32_t position, int32_t* enum_id);

// Hosts. One cannot be changed while it has instances. A callback replaces the one before it, and NULL removes that.
// The values and text that a callback gets last until it returns.

STATEYARD_API int32_t stateyard_host_create(stateyard_program* program, stateyard_host** host);
STATEYARD_API int32_t stateyard_host_destroy(stateyard_host* host);

// A function with a result gives it to stateyard_instance_give_result.
typedef void (*stateyard_function)(void* user, stateyard_instance* instance, const stateyard_value* arguments,
                                   int32_t count);
STATEYARD_API int32_t stateyard_host_bind(stateyard_host* host, const char* function, stateyard_function callback,
                                          void* user);
// A line for each function that is not bound. It lasts until this is called again or the host is destroyed.
STATEYARD_API const char* stateyard_host_problems(stateyard_host* host);

// These run after the state's own code, and get the state's id. `dt` is in seconds.
typedef void (*stateyard_state_callback)(void* user, stateyard_instance* instance, int32_t state);
typedef void (*stateyard_update_callback)(void* user, stateyard_instance* instance, int32_t state, double dt);
STATEYARD_API int32_t stateyard_host_on_enter(stateyard_host* host, const char* state,
                                              stateyard_state_callback callback, void* user);
STATEYARD_API int32_t stateyard_host_on_update(stateyard_host* host, const char* state,
                                               stateyard_update_callback callback, void* user);
STATEYARD_API int32_t stateyard_host_on_exit(stateyard_host* host, const char* state, stateyard_state_callback callback,
                                             void* user);

// After a restore or a rollback, which run no entry code: called for each active state, parents first.
STATEYARD_API int32_t stateyard_host_on_restored(stateyard_host* host, stateyard_state_callback callback, void* user);

// `instance` has emitted the event with that name and id. Its fields are in the order declared.
typedef void (*stateyard_emit_callback)(void* user, stateyard_instance* instance, const char* name, int32_t event,
                                        const stateyard_value* fields, int32_t count);
STATEYARD_API int32_t stateyard_host_on_emit(stateyard_host* host, stateyard_emit_callback callback, void* user);

typedef void (*stateyard_log_callback)(void* user, stateyard_instance* instance, const char* line);
STATEYARD_API int32_t stateyard_host_on_log(stateyard_host* host, stateyard_log_callback callback, void* user);

// `whole` is 1 for randomInt(low, high), and 0 for random() or a weighted choice. Write `outcome` and return 1, or
// return 0 to leave it to the instance's generator.
typedef int32_t (*stateyard_random_callback)(void* user, stateyard_instance* instance, int32_t whole, int32_t low,
                                             int32_t high, double* outcome);
STATEYARD_API int32_t stateyard_host_on_random(stateyard_host* host, stateyard_random_callback callback, void* user);

// Expect kinds that are not listed here from later releases.
enum {
    STATEYARD_FAULT_OVERFLOW = 1,
    STATEYARD_FAULT_DIVISION_BY_ZERO = 2,
    STATEYARD_FAULT_NO_REAL_POWER = 3,
    STATEYARD_FAULT_EMPTY_RANDOM_RANGE = 4,
    STATEYARD_FAULT_OUT_OF_RANGE = 5,
    STATEYARD_FAULT_STRING_TOO_LONG = 6,
    STATEYARD_FAULT_PERIOD_NOT_POSITIVE = 7,
    STATEYARD_FAULT_MISSING_FIELD = 8,
    STATEYARD_FAULT_RAISED_QUEUE_FULL = 9,
    STATEYARD_FAULT_SENT_QUEUE_FULL = 10,
    STATEYARD_FAULT_TOO_MANY_DELAYED_EVENTS = 11,
    STATEYARD_FAULT_ENDLESS_LOOP = 12,
    STATEYARD_FAULT_BAD_INDEX = 13,
    STATEYARD_FAULT_LIST_FULL = 14,
    STATEYARD_FAULT_LIST_EMPTY = 15,
    STATEYARD_FAULT_NEGATIVE_WEIGHT = 16,
    // From here up are the game's mistakes, not the machine's.
    STATEYARD_FAULT_WRONG_VALUE = 128,
    STATEYARD_FAULT_TOO_MANY_FIELDS = 129,
    STATEYARD_FAULT_NEGATIVE_TIME = 130,
    STATEYARD_FAULT_NOT_STARTED = 131,
    STATEYARD_FAULT_CONSTANT_WRITTEN = 135,
    STATEYARD_FAULT_COLLECTION_MISMATCH = 136,
};

// A fault is a run-time error of the machine, or a value or call that it cannot take. `message` names the place and the
// cause. Without a callback it goes to standard error.
typedef void (*stateyard_fault_callback)(void* user, stateyard_instance* instance, int32_t fault, const char* message);
STATEYARD_API int32_t stateyard_host_on_fault(stateyard_host* host, stateyard_fault_callback callback, void* user);

// Instances

// Every function must be bound first. `owner` is the game's own, for callbacks to find their object by.
STATEYARD_API int32_t stateyard_instance_create(stateyard_host* host, void* owner, stateyard_instance** instance);
STATEYARD_API int32_t stateyard_instance_destroy(stateyard_instance* instance);
STATEYARD_API void* stateyard_instance_owner(const stateyard_instance* instance);
STATEYARD_API int32_t stateyard_instance_set_owner(stateyard_instance* instance, void* owner);
// The last fault, or what the last restore or failed roll back had to say. It lasts until the next of these.
STATEYARD_API const char* stateyard_instance_message(const stateyard_instance* instance);

// The seed is 0 until this is called.
STATEYARD_API int32_t stateyard_instance_seed(stateyard_instance* instance, uint64_t seed);

// What starting, sending and updating give. Each returns with the machine at rest.
enum {
    STATEYARD_IGNORED = 0, // no transition was taken
    STATEYARD_TAKEN = 1,
    STATEYARD_QUEUED = 2, // the call came from one of the instance's callbacks, and runs when the present step is done
};

STATEYARD_API int32_t stateyard_instance_start(stateyard_instance* instance);
// Fields go in the order declared. Those left out are false, zero or the first value.
STATEYARD_API int32_t stateyard_instance_send(stateyard_instance* instance, int32_t event,
                                              const stateyard_value* fields, int32_t count);
// Takes any name: `hit.ice` counts as `hit` in a machine that knows only that.
STATEYARD_API int32_t stateyard_instance_send_named(stateyard_instance* instance, const char* event,
                                                    const stateyard_value* fields, int32_t count);
STATEYARD_API int32_t stateyard_instance_update(stateyard_instance* instance, double seconds);
STATEYARD_API int32_t stateyard_instance_update_nanoseconds(stateyard_instance* instance, int64_t nanoseconds);

// From a bound function; without it the machine gets false, zero or the first value. A result of the wrong type is a
// fault of the step that asked for it.
STATEYARD_API int32_t stateyard_instance_give_result(stateyard_instance* instance, const stateyard_value* result);

// The value's text lasts until this is next called on the instance.
STATEYARD_API int32_t stateyard_instance_get(stateyard_instance* instance, int32_t variable, stateyard_value* value);
// Does not step the machine. A constant can be set only before the start.
STATEYARD_API int32_t stateyard_instance_set(stateyard_instance* instance, int32_t variable,
                                             const stateyard_value* value);

// Sets, tables and lists. A key is a value of the enum or, for a list, an index. A set has a bool for each key. To set
// the index after a list's last item adds an item. Text lasts as that of stateyard_instance_get does.
STATEYARD_API int32_t stateyard_instance_get_at(stateyard_instance* instance, int32_t variable,
                                                const stateyard_value* key, stateyard_value* value);
STATEYARD_API int32_t stateyard_instance_set_at(stateyard_instance* instance, int32_t variable,
                                                const stateyard_value* key, const stateyard_value* value);
// The items of a set are its members, and those of a table are its values. Both are in the enum's order.
STATEYARD_API int32_t stateyard_instance_item_count(const stateyard_instance* instance, int32_t variable);
STATEYARD_API int32_t stateyard_instance_item(stateyard_instance* instance, int32_t variable, int32_t position,
                                              stateyard_value* value);
// Replaces every item, or none.
STATEYARD_API int32_t stateyard_instance_set_items(stateyard_instance* instance, int32_t variable,
                                                   const stateyard_value* items, int32_t count);

// These give 1 for yes and 0 for no, so compare with 1: an error is not zero either.
STATEYARD_API int32_t stateyard_instance_is_started(const stateyard_instance* instance);
STATEYARD_API int32_t stateyard_instance_is_finished(const stateyard_instance* instance);
STATEYARD_API int32_t stateyard_instance_is_active(const stateyard_instance* instance, int32_t state);
// Whether a timer or a delayed event is waiting and, if so, how long until the first falls due.
STATEYARD_API int32_t stateyard_instance_next_deadline(const stateyard_instance* instance, int64_t* nanoseconds);

// This, a snapshot and a save fill your buffer and give the number of items. With NULL they only give that number.
STATEYARD_API int32_t stateyard_instance_active_leaves(const stateyard_instance* instance, int32_t* states,
                                                       int32_t capacity);

// Snapshots and saved games: not from a callback of the instance. Bytes that are refused leave it as it was.

// For rollback: fast, the same size every time, and only for this very machine on this kind of processor.
STATEYARD_API int64_t stateyard_instance_snapshot(const stateyard_instance* instance, void* bytes, int64_t capacity);
STATEYARD_API int32_t stateyard_instance_roll_back(stateyard_instance* instance, const void* bytes, int64_t size);

// For any platform, and for later versions of the machine. Restoring takes the place of starting. It gives the number
// of things that no longer fit the machine, and stateyard_instance_message has a line for each.
STATEYARD_API int64_t stateyard_instance_save(const stateyard_instance* instance, void* bytes, int64_t capacity);
STATEYARD_API int32_t stateyard_instance_restore(stateyard_instance* instance, const void* bytes, int64_t size);

// Crowds. Members with nothing to do sleep, and cost no time. One call serves them all, which matters most in a
// language for which each call into C is slow.

// The members are shared out among `parts`, which threads can update at the same time. Give 1 if you use one thread.
STATEYARD_API int32_t stateyard_crowd_create(stateyard_host* host, int32_t parts, stateyard_crowd** crowd);
// It destroys the members too.
STATEYARD_API int32_t stateyard_crowd_destroy(stateyard_crowd* crowd);

// Gives the index of a new member, which gets no updates until it is started.
STATEYARD_API int32_t stateyard_crowd_add(stateyard_crowd* crowd, void* owner);
// Makes a member as new again, for another object of the game.
STATEYARD_API int32_t stateyard_crowd_reset(stateyard_crowd* crowd, int32_t index, void* owner);
STATEYARD_API int32_t stateyard_crowd_size(const stateyard_crowd* crowd);
STATEYARD_API int32_t stateyard_crowd_awake_count(const stateyard_crowd* crowd);
// It lasts as long as the crowd. Use it as any other instance, but do not destroy it.
STATEYARD_API stateyard_instance* stateyard_crowd_member(stateyard_crowd* crowd, int32_t index);

// These write one variable in `count` members, from the index `first` on. A bool is one byte.
STATEYARD_API int32_t stateyard_crowd_set_bools(stateyard_crowd* crowd, int32_t variable, int32_t first,
                                                const uint8_t* values, int32_t count);
STATEYARD_API int32_t stateyard_crowd_set_ints(stateyard_crowd* crowd, int32_t variable, int32_t first,
                                               const int32_t* values, int32_t count);
STATEYARD_API int32_t stateyard_crowd_set_floats(stateyard_crowd* crowd, int32_t variable, int32_t first,
                                                 const float* values, int32_t count);
STATEYARD_API int32_t stateyard_crowd_set_doubles(stateyard_crowd* crowd, int32_t variable, int32_t first,
                                                  const double* values, int32_t count);

// These update every member that is running. They give STATEYARD_ERROR_FAULT if any member does, or else
// STATEYARD_TAKEN if any does. `part` is from 0 up, or STATEYARD_ALL_PARTS.
enum { STATEYARD_ALL_PARTS = -1 };
STATEYARD_API int32_t stateyard_crowd_update(stateyard_crowd* crowd, int32_t part, double seconds);
STATEYARD_API int32_t stateyard_crowd_update_nanoseconds(stateyard_crowd* crowd, int32_t part, int64_t nanoseconds);

// Hot reload

// Gives the host a new version of its machine, while no other thread is using the host or its instances. Instances made
// from then on run that, and the others once they catch up. One with errors, or with a function that the host lacks, is
// refused. Functions and callbacks stay bound.
STATEYARD_API int32_t stateyard_host_reload(stateyard_host* host, const char* json, int64_t size, const char* name);
STATEYARD_API int32_t stateyard_host_reload_with(stateyard_host* host, const char* json, int64_t size, const char* name,
                                                 stateyard_resolver resolver, void* user);
STATEYARD_API int32_t stateyard_host_reload_file(stateyard_host* host, const char* path);
// The errors and warnings of the last reload. They last until the next.
STATEYARD_API const char* stateyard_host_message(const stateyard_host* host);
// The latest version, in which to find what is new. One that came of a reload goes with the host. New parts get the
// next ids; those of parts that are gone give STATEYARD_ERROR_ID, except that an event can still be sent.
STATEYARD_API const stateyard_program* stateyard_host_program(stateyard_host* host);
// Gives what stateyard_instance_restore does.
STATEYARD_API int32_t stateyard_instance_catch_up(stateyard_instance* instance);

// NOLINTEND(modernize-use-using, modernize-redundant-void-arg)
#ifdef __cplusplus
}
#endif

#endif

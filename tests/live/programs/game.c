// A game with the link on, for the tests. It prints what its machines say, and when it is paused or plays again.
// Usage: live-game MACHINE COUNT
#include <stateyard/stateyard_c_link.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print(const char* line) {
    puts(line);
    fflush(stdout);
}

static void say(void* user, stateyard_instance* instance, const stateyard_value* arguments, int32_t count) {
    (void)user, (void)instance, (void)count;
    print(arguments[0].text);
}

// Never the same twice, so that a replay cannot be right by chance.
static void countUp(void* counter, stateyard_instance* instance, const stateyard_value* arguments, int32_t count) {
    (void)arguments, (void)count;
    const stateyard_value result = {.type = STATEYARD_TYPE_INT, .integer = ++*(int32_t*)counter};
    stateyard_instance_give_result(instance, &result);
}

int main(int count, char** arguments) {
    stateyard_program* program = NULL;
    stateyard_host* host = NULL;
    stateyard_link* link = NULL;
    if (count != 3 || stateyard_program_load_file(arguments[1], &program) < 0)
        return 1;
    int32_t counter = 0;
    stateyard_host_create(program, &host);
    stateyard_host_bind(host, "say", say, NULL);
    stateyard_host_bind(host, "countUp", countUp, &counter);
    stateyard_link_create("Test game", &link);

    const long guardCount = strtol(arguments[2], NULL, 10);
    stateyard_instance** guards = (stateyard_instance**)calloc(guardCount, sizeof(stateyard_instance*));
    for (long guard = 0; guard < guardCount; ++guard) {
        char name[32];
        snprintf(name, sizeof name, "Guard %ld", guard + 1);
        stateyard_instance_create(host, NULL, &guards[guard]);
        stateyard_instance_seed(guards[guard], guard + 100);
        stateyard_instance_start(guards[guard]);
        stateyard_link_add(link, name, guards[guard]);
    }

    for (int32_t played = 0;; usleep(5000)) {
        const int32_t plays = stateyard_link_poll(link);
        if (plays != played)
            print(plays == 1 ? "plays" : "paused");
        played = plays;
        for (long guard = 0; plays == 1 && guard < guardCount; ++guard)
            stateyard_instance_update(guards[guard], 0.01);
    }
}

// The sentry in a C game.
#include <stateyard/stateyard_c.h>

#include <stdio.h>

static void say(void* user, stateyard_instance* sentry, const stateyard_value* arguments, int32_t count) {
    (void)sentry;
    (void)count;
    fprintf(user, "%s\n", arguments[0].text);
}

int main(void) {
    stateyard_program* program;
    stateyard_host* host;
    stateyard_instance* sentry;
    stateyard_program_load_file("npc.machine.json", &program);
    stateyard_host_create(program, &host);
    stateyard_host_bind(host, "say", say, stdout);
    // This fails too if the machine did not load, or if a function is unbound.
    if (stateyard_instance_create(host, NULL, &sentry) < 0) {
        fputs(host ? stateyard_host_problems(host) : stateyard_program_messages(program), stderr);
        return 1;
    }
    stateyard_instance_start(sentry);
    stateyard_instance_send_named(sentry, "see", NULL, 0);

    const int32_t hit = stateyard_program_find(program, STATEYARD_KIND_EVENT, "hit");
    const int32_t chase = stateyard_program_find(program, STATEYARD_KIND_STATE, "Chase");
    const int32_t health = stateyard_program_find(program, STATEYARD_KIND_VARIABLE, "health");
    stateyard_value value = {.type = STATEYARD_TYPE_INT, .integer = 30};
    stateyard_instance_send(sentry, hit, &value, 1);
    while (stateyard_instance_is_active(sentry, chase) == 1)
        stateyard_instance_update(sentry, 1.0 / 60);
    stateyard_instance_get(sentry, health, &value);
    printf("Health: %d\n", (int)value.integer);

    stateyard_instance_destroy(sentry);
    stateyard_host_destroy(host);
    stateyard_program_destroy(program);
    return 0;
}

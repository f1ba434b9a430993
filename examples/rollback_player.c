// Two players blast one terrain over loopback. Each makes its own edits at once and hears of the
// other's late and out of order, so it rolls back and replays. The host lets a third player join
// half way, with a delta. All end by printing the same checksum.
//
//     rollback_player LEVEL host [late]     prints its port; with `late`, waits for that third
//     rollback_player LEVEL PORT
//
// A message is a line: a tick, and the edit of that tick as a log has it.
#define _POSIX_C_SOURCE 200809L // NOLINT: the C library asks for this name

#include <groundwork/groundwork.h>

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TICKS = 40, // the host has the even ones
    DELAY = 8,  // how many pass before a player sends its edits
    JOINING_TICK = 24,
    LONGEST_LINE = 200,
};

typedef struct game {
    gw_terrain *terrain;
    gw_edit_log *edits[TICKS];          // those that are known
    gw_terrain_snapshot *before[TICKS]; // the terrain before each of those
    int rollbacks;
} game;

typedef struct peer {
    FILE *in, *out;
} peer;

static gw_error error;

static void *checked(void *result)
{
    if (!result) {
        fprintf(stderr, "%s\n", error.status == GW_OK ? "the connection failed" : error.text);
        exit(1);
    }
    return result;
}

// A game would hand each report to its physics adapter and its renderer.
static void learn(game *play, const char *line)
{
    char *text;
    long tick = strtol(line, &text, 10);
    gw_edit_log *log =
        checked(gw_read_edit_log((gw_bytes){text, strlen(text)}, NULL, NULL, &error));
    if (tick < 0 || tick >= TICKS || play->edits[tick] || log->count != 1) {
        gw_free(log);
        return;
    }
    for (long later = tick + 1; later < TICKS; later++) {
        if (play->edits[later]) {
            gw_free(checked(gw_restore_terrain(play->terrain, play->before[later], &error)));
            play->rollbacks++;
            break;
        }
    }
    play->edits[tick] = log;
    for (; tick < TICKS; tick++) {
        if (play->edits[tick]) {
            gw_free(play->before[tick]);
            play->before[tick] = checked(gw_snapshot_terrain(play->terrain, &error));
            gw_free(checked(gw_replay_edit(play->terrain, play->edits[tick]->edits[0], &error)));
        }
    }
}

// Carves and fills overlap, so their order matters.
static void invent_edit(int tick, gw_bounds bounds, char line[LONGEST_LINE])
{
    double at[] = {bounds.max.x * (0.2 + 0.015 * tick), bounds.max.y * (0.7 + 0.03 * (tick % 5))};
    gw_edit edit = {tick % 3 ? GW_EDIT_CARVE_BODIES : GW_EDIT_FILL, 2, at, 1, 40, "", "", 0};
    gw_bytes *text = checked(gw_write_edit_log(&edit, 1, NULL, &error));
    snprintf(line, LONGEST_LINE, "%d %s", tick, (const char *)text->data);
    gw_free(text);
}

static peer peer_of(int connection)
{
    return (peer){checked(fdopen(connection, "r")), checked(fdopen(dup(connection), "w"))};
}

static void send_line(peer to, const char *line)
{
    if (to.out) {
        fputs(line, to.out);
        fflush(to.out);
    }
}

// All the ticks before JOINING_TICK are known, so no rollback will go behind this state.
static void welcome(game *play, peer latecomer)
{
    gw_terrain_snapshot *now = checked(gw_snapshot_terrain(play->terrain, &error));
    gw_bytes *delta = checked(gw_write_terrain_delta(play->terrain, play->before[0], now, &error));
    fprintf(latecomer.out, "%zu\n", delta->size);
    fwrite(delta->data, 1, delta->size, latecomer.out);
    gw_free(delta);
    gw_free(now);
}

// Returns a socket that listens, if the port is 0, or else one that is connected to it.
static int open_socket(uint16_t port)
{
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr *name = (struct sockaddr *)&address;
    socklen_t size = sizeof address;
    int made = socket(AF_INET, SOCK_STREAM, 0);
    if (port != 0) {
        return connect(made, name, size) == 0 ? made : -1;
    }
    if (bind(made, name, size) != 0 || listen(made, 2) != 0 ||
        getsockname(made, name, &size) != 0) {
        return -1;
    }
    printf("port %d\n", ntohs(address.sin_port));
    fflush(stdout);
    return made;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: rollback_player LEVEL host [late], or rollback_player LEVEL PORT\n", stderr);
        return 2;
    }
    gw_level *level = checked(gw_load_level(argv[1], NULL, &error));
    game play = {.terrain = checked(gw_make_terrain(level, NULL, &error))};
    bool is_host = strcmp(argv[2], "host") == 0;
    int made = open_socket((uint16_t)strtol(argv[2], NULL, 10));
    peer other = peer_of(is_host ? accept(made, NULL, NULL) : made);
    peer latecomer = {0};
    for (int first = 0; first < TICKS; first += DELAY) {
        if (first == JOINING_TICK && argc > 3) {
            puts("waiting for a latecomer");
            fflush(stdout);
            latecomer = peer_of(accept(made, NULL, NULL));
            welcome(&play, latecomer);
        }
        char lines[DELAY / 2][LONGEST_LINE];
        for (int i = 0; i < DELAY / 2; i++) {
            invent_edit(first + 2 * i + !is_host, level->bounds, lines[i]);
            learn(&play, lines[i]);
        }
        for (int i = DELAY / 2 - 1; i >= 0; i--) {
            send_line(other, lines[i]);
            send_line(latecomer, lines[i]);
        }
        for (int i = 0; i < DELAY / 2; i++) {
            learn(&play, checked(fgets(lines[i], LONGEST_LINE, other.in)));
            send_line(latecomer, lines[i]);
        }
    }
    printf("checksum %016" PRIx64 " after %d rollbacks\n", gw_terrain_checksum(play.terrain),
           play.rollbacks);
    for (int tick = 0; tick < TICKS; tick++) {
        gw_free(play.edits[tick]);
        gw_free(play.before[tick]);
    }
    gw_free(play.terrain);
    gw_free(level);
    return 0;
}

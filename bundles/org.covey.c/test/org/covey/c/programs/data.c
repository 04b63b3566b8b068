/* Structs, bit-fields, tables, initialisers and the block functions. */
#include <stdint.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct { int16_t x, y; } Point;
typedef struct {
    unsigned ready : 1, mode : 3, : 2;
    int offset : 5;
    _Bool on : 1;
    Point corners[2];
    struct { char tag[4]; double gain; };
} Block;

static const Point route[] = {{1, 2}, {3}, [4] = {.y = 9}, 7, 8};
static const uint8_t map[][3] = {1, 2, 3, {4}, 5};
static Block blocks[3] = {[1] = {1, 7, -3, .tag = "ab", .gain = 0.5}, [2].corners[1].y = 6};
static const char *const names[] = {"idle", "run" "ning", "\x41\102\tc"};
static int16_t history[12];
static uint64_t hash;
static void mix(uint64_t value) { hash = hash * 1000003 + value; }

static Point add(Point p, Point q)
{
    p.x += q.x;
    p.y += q.y;
    return p;
}

static int counter(void)
{
    static int calls = 5;
    return calls++;
}

static int pair(int first, int second) { return first * 100 + second; }

unsigned long long step(int a, int b, double x)
{
    Block *block = &blocks[(unsigned) a % COUNT(blocks)];
    Point here = route[(unsigned) b % COUNT(route)];
    Point sum = add(add(here, (Point){a, 1}), add(here, here));
    int local[10] = {a, [7] = b, counter()};
    char text[8] = "hey";
    Block saved = *block;

    block->mode += a; block->offset = b; block->on = b; block->ready ^= 1;
    mix(block->mode - 8 < 0); mix(block->offset); mix(block->on); mix(block->offset = 20);
    block->corners[b & 1] = a & 2 ? sum : here;
    block->gain += x;
    mix(saved.corners[1].y + saved.tag[1] + saved.ready + (saved.gain > 0));
    mix(sum.x + here.y + add(sum, here).y + local[b & 7] + local[8] + text[a & 7]);
    mix(map[(unsigned) a % COUNT(map)][b & 1] + sizeof(Block) + sizeof route + sizeof "abc");
    mix(strlen(names[(unsigned) a % 3])); mix(strcmp(names[b & 1], "idle") == 0); mix(names[2][a & 3]);
    mix(pair(counter(), counter()));

    memmove(history + 1, history, sizeof history - sizeof *history);
    history[0] = a;
    memmove(&history[2], &history[3], (b & 3) * sizeof(int16_t));
    if (b == 5) memset(history, 0xA5, sizeof history);
    if (b == 6) memset((void *) block, 0, sizeof *block);
    if (b == 7) memcpy(&blocks[0], &saved, sizeof(Block));
    mix(memcmp(text, "hez", a & 3) < 0);
    for (unsigned i = 0; i < COUNT(history); i++)
        mix(history[i]);
    return hash;
}

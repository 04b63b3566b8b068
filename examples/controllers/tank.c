/* Keeps a tank between two levels with one pump, and notices a pump that runs dry. Called each second. */
#include <stdbool.h>

#define LOW_CM 40
#define HIGH_CM 160
#define OVERFLOW_CM 190
#define PATIENCE 20

typedef struct {
    bool pump;
    bool alarm;
} Commands;

static int level_at_check;
static int seconds;

void control(int level, bool acknowledge, Commands *out)
{
    if (out->alarm) {
        out->alarm = !acknowledge;
        return;
    }
    if (level >= OVERFLOW_CM) {
        out->pump = false;
        out->alarm = true;
    } else if (out->pump && level >= HIGH_CM) {
        out->pump = false;
    } else if (!out->pump && level <= LOW_CM) {
        out->pump = true;
        level_at_check = level;
        seconds = 0;
    } else if (out->pump && ++seconds == PATIENCE) {
        if (level <= level_at_check) {
            out->pump = false;
            out->alarm = true;
        }
        level_at_check = level;
        seconds = 0;
    }
}

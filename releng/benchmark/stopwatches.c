/* Times the two stopwatches on the same events, in turns. Each is compiled in a file of its own.
 * Prints the least nanoseconds a step for each, and whether they always showed the same. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "stopwatch.h"

enum { ROWS = 1000, PASSES = 5000, ROUNDS = 16 };

/* Of examples/stopwatch.c, which has no header. */
typedef enum { KEY_RUN_STOP, KEY_SPLIT } watch_key_t;
typedef struct {
    uint16_t mm;
    uint8_t ss;
    uint8_t hundredths;
} lcd_time_t;
extern lcd_time_t lcd;
void watch_init(void);
void watch_key(watch_key_t key);
void watch_timer_10ms(void);

static struct {
    bool start, lap, tick;
} rows[ROWS];

static unsigned long written(void)
{
    unsigned long shown = 0;
    watch_init();
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < ROWS; i++) {
            if (rows[i].start) {
                watch_key(KEY_RUN_STOP);
            }
            if (rows[i].lap) {
                watch_key(KEY_SPLIT);
            }
            if (rows[i].tick) {
                watch_timer_10ms();
            }
            shown += lcd.mm + lcd.ss + lcd.hundredths;
        }
    }
    return shown;
}

static unsigned long generated(void)
{
    static stopwatch_instance watch;
    unsigned long shown = 0;
    stopwatch_init(&watch);
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < ROWS; i++) {
            watch.START = rows[i].start;
            watch.LAP = rows[i].lap;
            watch.TIC = rows[i].tick;
            stopwatch_step(&watch);
            shown += watch.shown_min + watch.shown_sec + watch.shown_cent;
        }
    }
    return shown;
}

static unsigned long timed(unsigned long (*run)(void), double *least)
{
    clock_t before = clock();
    unsigned long shown = run();
    double nanoseconds = 1e9 * (clock() - before) / CLOCKS_PER_SEC / PASSES / ROWS;
    *least = nanoseconds < *least ? nanoseconds : *least;
    return shown;
}

int main(int count, char **words)
{
    double least_written = 1e30, least_generated = 1e30;
    bool agree = true;
    if (count != 3) {
        return 2;
    }
    for (int i = 0; i < ROWS; i++) {
        rows[i].start = rand() % 1000 < atoi(words[1]);
        rows[i].lap = rand() % 1000 < atoi(words[1]);
        rows[i].tick = rand() % 1000 < atoi(words[2]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        agree &= timed(written, &least_written) == timed(generated, &least_generated);
    }
    printf("%f %f %d\n", least_written, least_generated, agree);
    return 0;
}

/* Runs stopwatch.c over standard input and output, for `covey run --against`. */
#include <stdio.h>

#include "stopwatch.c"

int main(void)
{
    char header[80];
    int start, lap, tic;

    /* The header names the inputs in the chart's order: START,LAP,TIC. */
    if (!fgets(header, sizeof header, stdin)) {
        return 1;
    }
    puts("shown_min,shown_sec,shown_cent");
    watch_init();
    while (scanf("%d,%d,%d", &start, &lap, &tic) == 3) {
        if (start) {
            watch_key(KEY_RUN_STOP);
        }
        if (lap) {
            watch_key(KEY_SPLIT);
        }
        if (tic) {
            watch_timer_10ms();
        }
        printf("%d,%d,%d\n", lcd.mm, lcd.ss, lcd.hundredths);
    }
    return 0;
}

/* Waters three beds by the clock, called once a second. Returns the open valve, 0 for none,
 * or 9 to ask for service. */
#include <stdint.h>

#define BEDS 3
#define SERVICE 9

static uint8_t second, minute, hour, weekday;
static uint8_t bed;
static uint16_t watered;
static uint8_t dry_days;
static uint8_t rained;
static uint8_t pressed_for, manual_runs;

static void tick(void)
{
    if (++second < 60)
        return;
    second = 0;
    if (++minute < 60)
        return;
    minute = 0;
    if (++hour < 24)
        return;
    hour = 0;
    weekday = (weekday + 1) % 7;
    if (rained)
        dry_days = 0;
    else if (dry_days < 100)
        dry_days++;
    rained = 0;
}

/* A press counts when it is released after three to five seconds. */
static int manual_start(int button)
{
    int held = pressed_for;
    if (button) {
        if (pressed_for < 255)
            pressed_for++;
        return 0;
    }
    pressed_for = 0;
    return held >= 3 && held <= 5;
}

int irrigate(int moisture, int rain, int button)
{
    tick();
    if (rain)
        rained = 1;
    if (minute > 59)
        return SERVICE;
    if (manual_runs >= 50)
        return SERVICE;

    int manual = manual_start(button);
    if (bed == 0) {
        if (manual) {
            manual_runs++;
            bed = 1;
        } else if (hour == 5 && minute == 30 && second == 0 && !rained) {
            if (weekday == 6 && dry_days >= 6)
                bed = 1;
            else if (weekday % 2 == 1 && moisture >= 180 && moisture < 200)
                bed = BEDS;
        }
        return bed;
    }
    if (rain && moisture > 950) {
        bed = 0;
        watered = 0;
    } else if (++watered == 600) {
        watered = 0;
        bed = bed == BEDS ? 0 : bed + 1;
    }
    return bed;
}

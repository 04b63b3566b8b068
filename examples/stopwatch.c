/* Stopwatch firmware, with the behaviour of stopwatch.covey.
 *
 * The keypad driver calls watch_key() for each press, and a timer calls watch_timer_10ms().
 * The display driver reads `lcd`. */
#include <stdbool.h>
#include <stdint.h>

#define TICKS_PER_SECOND 100u
#define TICKS_PER_MINUTE (60u * TICKS_PER_SECOND)

typedef enum { KEY_RUN_STOP, KEY_SPLIT } watch_key_t;

typedef struct {
    uint16_t mm;
    uint8_t ss;
    uint8_t hundredths;
} lcd_time_t;

lcd_time_t lcd;

static uint32_t elapsed;
static bool counting;
static bool split_held; /* the display is frozen on a split time */

static void lcd_refresh(void)
{
    lcd.mm = (uint16_t) (elapsed / TICKS_PER_MINUTE);
    lcd.ss = (uint8_t) (elapsed % TICKS_PER_MINUTE / TICKS_PER_SECOND);
    lcd.hundredths = (uint8_t) (elapsed % TICKS_PER_SECOND);
}

void watch_init(void)
{
    elapsed = 0;
    counting = false;
    split_held = false;
    lcd_refresh();
}

void watch_key(watch_key_t key)
{
    if (key == KEY_RUN_STOP) {
        counting = !counting;
    } else if (counting || split_held) {
        split_held = !split_held;
    } else {
        elapsed = 0;
        lcd_refresh();
    }
}

void watch_timer_10ms(void)
{
    if (!counting) {
        return;
    }
    elapsed++;
    if (!split_held) {
        lcd_refresh();
    }
}

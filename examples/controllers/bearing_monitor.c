/* Watches a bearing's vibration through three filters, at 1 kHz. Returns the condition. */
#include <stdint.h>

enum Condition { LEARNING, HEALTHY, WORN, RESONANT, TRIPPED, SENSOR_STUCK };

#define WINDOW 16

static int16_t history[3];
static int32_t window[WINDOW];
static uint8_t oldest;
static int32_t window_sum;
static int32_t baseline;
static int32_t last_sign;
static uint16_t half_period;
static uint16_t beats;
static uint16_t unchanged;
static uint16_t learned;
static enum Condition condition = LEARNING;

/* The median of the last three samples removes single spikes. */
static int32_t despiked(int16_t sample)
{
    int32_t a = history[1], b = history[2];
    history[0] = (int16_t) a;
    history[1] = (int16_t) b;
    history[2] = sample;
    if ((a <= b && b <= sample) || (sample <= b && b <= a))
        return b;
    if ((b <= a && a <= sample) || (sample <= a && a <= b))
        return a;
    return sample;
}

/* The mean size of the last 16 samples. */
static int32_t level_of(int32_t sample)
{
    int32_t size = sample < 0 ? -sample : sample;
    window_sum += size - window[oldest];
    window[oldest] = size;
    oldest = (oldest + 1) % WINDOW;
    return window_sum / WINDOW;
}

/* Counts strong swings of about 50 Hz, the housing's resonance. */
static void count_beats(int32_t sample)
{
    int32_t sign = sample > 600 ? 1 : sample < -600 ? -1 : last_sign;
    if (half_period < 1000)
        half_period++;
    if (sign != last_sign) {
        beats = half_period >= 9 && half_period <= 11 ? beats + 1 : 0;
        half_period = 0;
        last_sign = sign;
    }
}

int monitor(int sample, int reset)
{
    unchanged = sample == history[2] && sample != 0 ? unchanged + 1 : 0;
    int32_t clean = despiked((int16_t) sample);
    if (clean > 2047)
        clean = 2047;
    int32_t level = level_of(clean);
    count_beats(clean);

    if (unchanged >= 5000)
        condition = SENSOR_STUCK;
    switch (condition) {
    case LEARNING:
        baseline += (level * 256 - baseline) / 128;
        if (++learned == 2000)
            condition = baseline > 40 * 256 && baseline < 60 * 256 ? HEALTHY : TRIPPED;
        break;
    case HEALTHY:
        if (level * 256 > 3 * baseline)
            condition = WORN;
        break;
    case WORN:
        if (beats >= 40)
            condition = RESONANT;
        else if (level > 1900)
            condition = TRIPPED;
        else if (level * 256 < 2 * baseline)
            condition = HEALTHY;
        break;
    case RESONANT:
        if (level < 10 && reset)
            condition = HEALTHY;
        break;
    default:
        if (reset) {
            learned = 0;
            condition = LEARNING;
        }
    }
    return condition;
}

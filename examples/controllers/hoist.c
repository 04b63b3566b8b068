/* A crane trolley with a swinging load as its plant, called every 20 ms. Returns the phase. */
#include <math.h>

enum Phase { TRAVELLING, SETTLING, LOWERING, DELIVERED, SWAY_ALARM, END_STOP };

#define PERIOD 0.02
#define TARGET 37.5

static double position, speed;
static double angle, turn_rate;
static double rope = 4.0;
static int steady;
static enum Phase phase = TRAVELLING;

static double limited(double value, double limit)
{
    if (value > limit)
        return limit;
    if (value < -limit)
        return -limit;
    return value;
}

int move(double joystick, int lower)
{
    double wanted = phase <= SETTLING ? 2.0 * joystick : 0.0;
    double push = limited(1.5 * (wanted - speed), 0.8);
    speed += PERIOD * push;
    position += PERIOD * speed;
    turn_rate -= PERIOD * ((9.81 * angle + push) / rope + 0.08 * turn_rate);
    angle += PERIOD * turn_rate;

    if (push > 1.0)
        return SWAY_ALARM;
    if (position < -1.0 || position > 60.0)
        phase = END_STOP;
    else if (fabs(angle) > 0.35)
        phase = SWAY_ALARM;

    int over_target = fabs(position - TARGET) < 0.25;
    if (phase == TRAVELLING) {
        if (over_target && fabs(speed) < 0.1)
            phase = SETTLING;
    } else if (phase == SETTLING) {
        steady = fabs(angle) < 0.01 ? steady + 1 : 0;
        if (!over_target)
            phase = TRAVELLING;
        else if (steady >= 250 && lower)
            phase = LOWERING;
    } else if (phase == LOWERING && lower) {
        rope += PERIOD * 0.3;
        if (rope >= 11.0)
            phase = DELIVERED;
    }
    return phase;
}

/* Filters, tables and loops. */
#include <math.h>

static const double AT[5] = {0, 10, 40, 70, 100};
static const double GAIN[5] = {1, 2, 4, 5, 5.5};
static double smooth, energy;
static float single;
static int coarse, last[4], oldest;

static double gain(double x)
{
    int i = 0;
    while (i < 3 && x >= AT[i + 1])
        i++;
    return GAIN[i] + (GAIN[i + 1] - GAIN[i]) * (x - AT[i]) / (AT[i + 1] - AT[i]);
}

int step(int up, int amount)
{
    smooth += 0.01 * (amount - smooth);
    if (smooth > 150.0)
        return 1; // dead: smooth is within
    single = 0.9f * single + 0.1f * amount;
    if (single < -1.0f)
        return 2; // dead
    coarse += (amount * 16 - coarse) / 8;
    if (coarse > 20000)
        return 3; // dead
    energy += gain(amount);
    if (!(energy >= 0) && !(energy < 0))
        return 4; // dead
    if (fabs(sin(smooth)) > 1.5)
        return 5; // dead
    last[oldest] = amount;
    oldest = (oldest + 1) % 4;
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += last[i];
    if (sum / 4 > 100)
        return 6; // dead
    double half = amount * 0.5;
    if (half > 20.0 && amount < 40)
        return 7; // dead
    return smooth > 90.0 && up;
}

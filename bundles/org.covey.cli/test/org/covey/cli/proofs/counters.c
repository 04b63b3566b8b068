/* Counters that saturate, wrap, or move in strides. */
static int level, slot, height = 500, retries, locked;
static unsigned char wraps;

int step(int up, int amount)
{
    if (up && level < 1000)
        level++;
    else if (!up && level > 0)
        level--;
    if (level > 1000)
        return 1; // dead: level is within 0..1000
    if (++slot == 300)
        slot = 0;
    if (slot >= 300)
        return 2; // dead
    if (amount > 90 && height <= 2000)
        height += 25;
    else if (amount < 10 && height >= 50)
        height -= 50;
    if (height == 1010)
        return 3; // dead: height % 25 == 0
    if (!locked && amount == 42 && ++retries == 70)
        locked = 1;
    if (retries > 70)
        return 4; // dead
    wraps += 2;
    if (wraps == 0)
        return 5;
    if (wraps == 7)
        return 6; // dead
    return 0;
}

/* Flags and bits that exclude each other, some only after a long wait. */
static int ticks, ready, north, east, gear;
static unsigned ring = 1, first, second, third;

int step(int up, int amount)
{
    if (!ready) {
        ready = ++ticks == 2000;
        return 0;
    }
    if (amount == 1 && !east)
        north = 1;
    else if (amount == 2 && !north)
        east = 1;
    else if (amount == 3)
        north = east = 0;
    if (north && east)
        return 1; // dead
    if (gear == 1)
        return 4; // dead: gear is 0, or gear is 2
    if (amount == 9)
        gear = 2 - gear;
    if (up)
        ring = ring << 1 | ring >> 31;
    if (ring == 6)
        return 2; // dead
    third = second;
    second = first;
    first = (unsigned) amount * 77u & 0xF0F0u;
    if (third & 0x0100u)
        return 3; // dead
    return ring == 1u << 31;
}

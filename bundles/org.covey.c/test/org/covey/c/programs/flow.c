/* Switches, loops and gotos, with a main and printing that get in no one's way. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define NOTE(v) do { mix(v); if (0) printf("%d\n", (int) (v)); } while (0)
#define RUNG(n) else if (a == n) mix(n);

static unsigned long long hash;
static void mix(unsigned long long value) { hash = hash * 1000003 + value; }

void unused(void) { free(malloc(sizeof(long double))); }

static int resume(int input)
{
    static int line, i;
    switch (line) {
    case 0:
        for (i = 0; i < 3; i++) {
            line = 1;
            return i;
    case 1:
            if (input & 1) {
                line = 2;
                return 10;
    case 2:
                mix(input);
            }
        }
    }
    line = 0;
    return -1;
}

unsigned long long step(int a, int b, double x)
{
    int n = 0;

    assert(n == 0);
    switch (a) {
        int unreached;
    case -1:
    case 0:
        NOTE(1);
    default:
        mix(2);
        if (b > 3) break;
    case 4: {
        unreached = 4;
        mix(unreached);
        break;
    }
    case 5:
        switch ((long long) b * 4294967296LL) { case 4294967296LL: mix(6); case 0: return hash; }
    }
    switch ((unsigned) b) case 0xFFFFFFFF: mix(9);
    if (a == -3) mix(0);
    RUNG(0) RUNG(1) RUNG(2) RUNG(3) RUNG(4) RUNG(5) RUNG(6) RUNG(7) RUNG(8) RUNG(9) RUNG(10) RUNG(11) RUNG(127)
    else mix(99);
    for (int i = 0, j = 5; i < j; i++, j--)
        for (;;) {
            if (++n > (b & 7)) goto out;
            if (n & 1) continue;
            break;
        }
    mix(11);
out:
    if (a & 1) goto middle;
    while (n < 9) {
        mix(n);
middle:
        n += 2;
    }
again:
    if (x > 0 && n-- > 7) goto again;
    do { if (n == 9) continue; mix(n); } while (++n < 11);
    fflush(n++ ? stdout : stderr), mix(resume(a)), later(n);
    return hash;
}

later(int n) { mix(n); }

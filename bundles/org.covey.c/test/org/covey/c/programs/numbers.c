/* Promotions, conversions, literals and the standard functions. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define SQUARE(v) ((v) * (v))
#define GLUE(p, q) p##q
#if UINT_MAX > 0xFFFF && !defined(MISSING)
#define WIDE 1
#endif

enum Plain { A, B };
enum Signed { MINUS = -1, PLUS = 1 };
enum Flags { TOP = 0x80000000, NEXT = 1 << 3 };

static uint64_t hash;
static void mix(uint64_t value) { hash = hash * 1000003 + value; }
static void real(double value) { mix(fabs(value) < 1e9 ? (int64_t) (value * 0x1p30) : 7); }

unsigned long long step(int a, int b, double x)
{
    uint8_t byte = a;
    int8_t small = b;
    uint16_t half = a;
    bool flag = a & 0x100;
    enum Plain plain = a & 1;
    enum Signed sign = a & 1 ? MINUS : PLUS;
    float single = x;

    mix(~byte); mix(byte << 24); mix(half * half); mix(small >> 1); mix(-byte);
    mix(a < 1u); mix(a < 1L); mix((unsigned) a < -1L); mix(plain - 1 < 0); mix(sign < 0);
    mix(flag); flag++; mix(flag); flag = x; mix(flag); mix(TOP + NEXT + WIDE);
    byte += 200; small /= 3; half >>= b & 7; half *= 1.5; mix(byte + small + half);
    mix(SQUARE(a + 1)); mix(GLUE(0x, 1F)); mix('\377' + '\n' + '\'' + '\0'); mix(0b101);
    mix(a << (b & 31)); mix((int64_t) a << 33); mix(a % 7); mix(a / -7); mix(a % 7u);
    mix(INT_MIN); mix(UINT32_MAX + 1); mix(INT64_MIN / 3); mix(LONG_MAX); mix(UINT16_MAX + 1);
    mix((int) x); mix((unsigned) x); mix((int64_t) x); mix((uint64_t) x); mix((uint8_t) x);
    mix((short) single); mix((uint64_t) single); mix((float) (uint64_t) a); mix((float) a == a);
    mix(sizeof(long) + sizeof byte + sizeof(byte + 1) + sizeof 'a' + sizeof(single * 2) + sizeof(a++));
    mix(abs(small)); mix(labs(a)); mix(isnan(x / 0 * 0) != 0); mix(isinf(x * DBL_MAX) != 0);
    real(single * 0.1f); real(single * 0.1); real(fmod(x, 0.7)); real(fmaxf(single, -1)); real(fmin(x, NAN));
    real(copysign(2, x)); real(rint(x)); real(roundf(single)); real(ldexp(x, b & 7)); real(fdim(x, 1));
    real(log2(1 << (a & 15))); real(pow(2, b & 7)); real(FLT_EPSILON * M_PI); real(sqrtf(fabsf(single)));
    real(pow(a % 2, x * DBL_MAX)); real(hypot(0x3p600 * (a & 1), 0x4p600) / 0x1p600);
    mix(lround(fmod(x, 1e6)));
    double whole;
    real(modf(x, &whole)); real(whole);
    return hash;
}

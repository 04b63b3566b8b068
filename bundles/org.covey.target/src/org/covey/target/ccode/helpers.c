/* The helpers of generated code. RuntimeHelpers fills in the words in capitals. */

//== needs_twos_complement
/* C leaves it to the compiler that conversions wrap around and that >> keeps the sign. */
typedef char needs_twos_complement[(int8_t) 0xFF == -1 && -2 >> 1 == -1 ? 1 : -1];

//== note_fault
/* Keeps the first fault. The step goes on with harmless values, and then returns it. */
static void note_fault(INSTANCE *self, STATUS fault)
{
    if (self->FAULT == OK) {
        self->FAULT = fault;
    }
}

//== in_range
/* The value; outside the range, a fault and the low end. */
static TYPE NAME(INSTANCE *self, TYPE value, TYPE low, TYPE high, STATUS fault)
{
    if (value >= low && value <= high) {
        return value;
    }
    note_fault(self, fault);
    return low;
}

//== non_zero
/* The divisor; for zero, a fault and 1. */
static TYPE NAME(INSTANCE *self, TYPE divisor, STATUS fault)
{
    if (divisor != 0) {
        return divisor;
    }
    note_fault(self, fault);
    return 1;
}

//== may_repeat
/* Counts a loop's pass. False once the step has a fault, so that it always ends. */
static bool may_repeat(INSTANCE *self)
{
    if (self->WORK < MAX_WORK) {
        self->WORK++;
    } else {
        note_fault(self, ENDLESS);
    }
    return self->FAULT == OK;
}

//== may_recurse
/* Counts a recursive call as a loop's pass. The depth is how many are under way with it. */
static bool may_recurse(INSTANCE *self, int32_t depth)
{
    if (may_repeat(self) && depth > MAX_DEPTH) {
        note_fault(self, TOO_DEEP);
    }
    return self->FAULT == OK;
}

//== add
/* Wraps around, where C's + would overflow. */
static TYPE NAME(TYPE a, TYPE b)
{
    return (TYPE) ((UNSIGNED) a + (UNSIGNED) b);
}

//== subtract
/* Wraps around, where C's - would overflow. */
static TYPE NAME(TYPE a, TYPE b)
{
    return (TYPE) ((UNSIGNED) a - (UNSIGNED) b);
}

//== multiply
/* Wraps around, where C's * would overflow. */
static TYPE NAME(TYPE a, TYPE b)
{
    return (TYPE) ((UNSIGNED) a * (UNSIGNED) b);
}

//== divide
/* The least number divided by -1 wraps around to itself. */
static TYPE NAME(TYPE a, TYPE b)
{
    return b == -1 ? (TYPE) (0u - (UNSIGNED) a) : a / b;
}

//== remainder
/* C's % would overflow for the least number and -1. */
static TYPE NAME(TYPE a, TYPE b)
{
    return b == -1 ? 0 : a % b;
}

//== negate
/* The least number wraps around to itself. */
static TYPE NAME(TYPE x)
{
    return (TYPE) (0u - (UNSIGNED) x);
}

//== abs
/* The least number wraps around to itself. */
static TYPE NAME(TYPE x)
{
    return x < 0 ? (TYPE) (0u - (UNSIGNED) x) : x;
}

//== min
static TYPE NAME(TYPE a, TYPE b)
{
    return a > b ? b : a;
}

//== max
static TYPE NAME(TYPE a, TYPE b)
{
    return a < b ? b : a;
}

//== saturate
static TYPE NAME(TYPE x, TYPE low, TYPE high)
{
    return x < low ? low : x > high ? high : x;
}

//== sign
static TYPE NAME(TYPE x)
{
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

//== sign unsigned
static TYPE NAME(TYPE x)
{
    return x > 0 ? 1 : 0;
}

//== modulo signed
/* The remainder with the sign of b. */
static TYPE NAME(TYPE a, TYPE b)
{
    TYPE rest = b == -1 ? 0 : a % b;
    return (b < 0 ? rest > 0 : rest < 0) ? rest + b : rest;
}

//== modulo float
/* The remainder with the sign of b. */
static TYPE NAME(TYPE a, TYPE b)
{
    TYPE rest = FMOD(a, b);
    return (b < 0 ? rest > 0 : rest < 0) ? rest + b : rest;
}

//== to
/* Truncates and saturates, where a cast would be undefined. NaN gives 0. */
static TYPE NAME(double x)
{
    if (x <= (double) LEAST) {
        return LEAST;
    }
    if (x >= (double) GREATEST) {
        return GREATEST;
    }
    return x == x ? (TYPE) x : 0;
}

//== to_the_power
/* Unlike pow, the model gives NaN for 1 to the power of NaN, and for 1 or -1 to an infinite one. */
static double to_the_power(double x, double y)
{
    return fabs(x) == 1.0 && y - y != 0.0 ? y - y : pow(x, y);
}

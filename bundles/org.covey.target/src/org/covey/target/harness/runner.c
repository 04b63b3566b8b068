/* The runner. */

void covey_put(char c);
int covey_run_test(int index);
int covey_run_tests(void);
static void covey_start(const covey_value *covey_presets);
static int covey_step(void); /* 1 if the run stops, and -1 if the code reports a fault. */

extern const int covey_test_count;
const int covey_test_count = (int) (sizeof covey_tests / sizeof covey_tests[0]);
unsigned long long covey_steps_begun;
const char *covey_missing;
static struct covey_kept *covey_all_kept;

void covey_keep(struct covey_kept *kept, volatile void *place, unsigned char *copy, unsigned long size)
{
    unsigned long i;
    if (kept->place)
        return;
    kept->place = (volatile unsigned char *) place;
    kept->copy = copy;
    kept->size = size;
    kept->next = covey_all_kept;
    covey_all_kept = kept;
    for (i = 0; i < size; i++)
        copy[i] = kept->place[i];
}

void covey_set_bits(volatile unsigned char *place, int first, int count, unsigned long long value)
{
    int bit;
    for (bit = first; bit < first + count; bit++, value >>= 1)
        place[bit / 8] = (unsigned char) ((place[bit / 8] & ~(1u << bit % 8)) | (value & 1) << bit % 8);
}

/* The newest come first, so of two notes of one variable the older prevails. */
static void covey_restore(void)
{
    const struct covey_kept *kept;
    unsigned long i;
    for (kept = covey_all_kept; kept; kept = kept->next)
        for (i = 0; i < kept->size; i++)
            kept->place[i] = kept->copy[i];
}

static void covey_print(const char *text)
{
    while (*text)
        covey_put(*text++);
}

static void covey_print_unsigned(unsigned long long number)
{
    char digits[20];
    int count = 0;
    do
        digits[count++] = (char) ('0' + number % 10);
    while ((number /= 10) != 0);
    while (count > 0)
        covey_put(digits[--count]);
}

static void covey_print_signed(long long number)
{
    if (number < 0)
        covey_put('-');
    covey_print_unsigned(number < 0 ? 0 - (unsigned long long) number : (unsigned long long) number);
}

#if COVEY_CHECKS_FLOATS
#define COVEY_DIGITS 30

/* Doubles the decimal digits and adds a bit. Returns by how much their exponent grows. */
static int covey_double_digits(char *digits, int carry)
{
    int i;
    for (i = COVEY_DIGITS - 1; i >= 0; i--) {
        carry += 2 * digits[i];
        digits[i] = (char) (carry % 10);
        carry /= 10;
    }
    for (i = COVEY_DIGITS - 1; carry && i >= 0; i--)
        digits[i] = i > 0 ? digits[i - 1] : (char) carry;
    return carry;
}

static int covey_halve_digits(char *digits)
{
    int i, shift = digits[0] < 2, rest = shift ? digits[0] : 0;
    for (i = 0; i < COVEY_DIGITS; i++) {
        rest = 10 * rest + (i + shift < COVEY_DIGITS ? digits[i + shift] : 0);
        digits[i] = (char) (rest / 2);
        rest %= 2;
    }
    return -shift;
}

/* Works in decimal digits, so that two neighbouring values never print alike. */
static void covey_print_positive(double number, int precision)
{
    char digits[COVEY_DIGITS] = {0};
    int twos = 0, tens = COVEY_DIGITS - 1, i, last, point;
    for (; number >= 1; twos++)
        number /= 2;
    for (; digits[0] == 0; twos--) {
        number *= 2;
        covey_double_digits(digits, number >= 1);
        number -= number >= 1;
    }
    for (; twos > 0; twos--)
        tens += covey_double_digits(digits, 0);
    for (; twos < 0; twos++)
        tens += covey_halve_digits(digits);
    last = precision - 1;
    if (digits[precision] >= 5) {
        while (last >= 0 && digits[last] == 9)
            last--;
        if (last < 0) {
            digits[++last] = 0;
            tens++;
        }
        digits[last]++;
    }
    while (digits[last] == 0)
        last--;
    point = tens > -6 && tens < 17 ? tens : 0;
    for (i = point < 0 ? point : 0; i <= last || i <= point; i++) {
        covey_put((char) ('0' + (i < 0 || i > last ? 0 : digits[i])));
        if (i == point && i < last)
            covey_put('.');
    }
    if (point != tens) {
        covey_put('e');
        covey_print_signed(tens);
    }
}

static void covey_print_real(double number, int precision)
{
    if (number < 0) {
        covey_put('-');
        number = -number;
    }
    if (number != number)
        covey_print("NaN");
    else if (number == 0)
        covey_put('0');
    else if (number / 2 == number)
        covey_print("Infinity");
    else
        covey_print_positive(number, precision);
}
#endif

static void covey_print_value(const struct covey_output *output, covey_value value)
{
    const struct covey_label *label = output->labels;
    while (label && label->text && label->value != value.as_signed)
        label++;
    if (label && label->text)
        covey_print(label->text);
    else if (output->kind == COVEY_SIGNED)
        covey_print_signed(value.as_signed);
    else if (output->kind == COVEY_UNSIGNED)
        covey_print_unsigned(value.as_unsigned);
#if COVEY_CHECKS_FLOATS
    else
        covey_print_real(value.as_real, output->kind == COVEY_FLOAT ? 9 : 17);
#endif
}

/* NaN counts as equal to NaN. */
static int covey_at_most(enum covey_kind kind, covey_value a, covey_value b)
{
#if COVEY_CHECKS_FLOATS
    if (kind == COVEY_FLOAT || kind == COVEY_DOUBLE)
        return a.as_real <= b.as_real || (a.as_real != a.as_real && b.as_real != b.as_real);
#endif
    return kind == COVEY_SIGNED ? a.as_signed <= b.as_signed : a.as_unsigned <= b.as_unsigned;
}

static void covey_fail(const struct covey_test *test)
{
    covey_print(test->name);
    covey_print(" failed: step ");
    covey_print_unsigned(covey_steps_begun);
    covey_print(": ");
}

static int covey_output_passes(const struct covey_test *test, int index)
{
    const struct covey_output *output = &covey_outputs[index];
    const struct covey_expected *expected = &covey_expected[index];
    covey_value actual = covey_out[index];
    if (!expected->is_checked
        || (covey_at_most(output->kind, expected->low, actual)
            && covey_at_most(output->kind, actual, expected->high)))
        return 1;
    covey_fail(test);
    covey_print(output->name);
    covey_print(" is ");
    covey_print_value(output, actual);
    covey_print(", expected ");
    if (!covey_at_most(output->kind, expected->low, expected->high)) {
        covey_print("a value that its type cannot hold");
    } else {
        covey_print_value(output, expected->low);
        if (!covey_at_most(output->kind, expected->high, expected->low)) {
            covey_print(" to ");
            covey_print_value(output, expected->high);
        }
    }
    return 0;
}

static int covey_misses_a_function(const struct covey_test *test)
{
    if (covey_missing) {
        covey_fail(test);
        covey_print("the code calls ");
        covey_print(covey_missing);
        covey_print(", which has no body");
    }
    return covey_missing != 0;
}

/* Prints a line without its end, and returns whether the test passed. */
int covey_run_test(int index)
{
    const struct covey_test *test = &covey_tests[index];
    unsigned long long left;
    unsigned long row;
    int i, stopped = 0;
    covey_missing = 0;
    covey_steps_begun = 0;
    covey_restore();
    covey_start(test->presets);
    for (row = 0; row < test->count; row++) {
        for (left = covey_load(&test->rows[row]); left > 0; left--) {
            if (stopped) {
                covey_fail(test);
                covey_print("the run stops here, before the test's end");
                return 0;
            }
            covey_steps_begun++;
            for (i = 0; i < COVEY_OUTPUTS; i++)
                covey_out[i].as_unsigned = 0;
            stopped = covey_step();
            if (covey_misses_a_function(test))
                return 0;
            if (stopped < 0) {
                covey_fail(test);
                covey_print("the code reports a fault");
                return 0;
            }
            for (i = 0; i < COVEY_OUTPUTS; i++)
                if (!covey_output_passes(test, i))
                    return 0;
        }
    }
    covey_print(test->name);
    covey_print(" passed");
    covey_print(test->note);
    return 1;
}

/* Returns the number of tests that failed. */
int covey_run_tests(void)
{
    const int count = covey_test_count;
    int i, passed = 0;
    for (i = 0; i < count; i++) {
        passed += covey_run_test(i);
        covey_put('\n');
    }
    covey_print_signed(passed);
    covey_print(passed == 1 ? " test passed" : " tests passed");
    if (passed < count) {
        covey_print(", ");
        covey_print_signed(count - passed);
        covey_print(" failed");
    }
    covey_put('\n');
    return count - passed;
}

#if !defined(COVEY_OWN_PUT) && !defined(COVEY_IN_FRAMEWORK)
int putchar(int);

void covey_put(char c)
{
    putchar((unsigned char) c);
}
#endif

#if !defined(COVEY_OWN_MAIN) && !defined(COVEY_IN_FRAMEWORK)
int main(void)
{
    return covey_run_tests() != 0;
}
#endif

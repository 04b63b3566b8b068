/* Pointers to variables, members, elements and functions. */
#include <stddef.h>
#include <stdint.h>

typedef struct Node { int value; int samples[3]; struct Node *next; } Node;
typedef int (*Handler)(int);

static Node nodes[3] = {{1, {0}, &nodes[1]}, {2, {0}, nodes + 2}, {3}};
static int left, right, *chosen = &left;
static int grid[3][4];
static uint64_t hash;
static void mix(uint64_t value) { hash = hash * 1000003 + value; }

static int twice(int v) { return 2 * v; }
static int negate(int v) { return -v; }
static const struct { Handler run; int bias; } table[] = {{twice, 1}, {&negate, 2}, {NULL, 3}};

static void swap(int *p, int *q) { int t = *p; *p = *q; *q = t; }
static int *larger(int *p, int *q) { return *p > *q ? p : q; }
static void choose(int **which, int *to) { *which = to; }
static void bump(void *context) { ((Node *) context)->value++; }
static int corner(int rows[][4], int row) { return rows[row][3]++; }
static int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

static int total(const int *from, const int *end)
{
    int sum = 0;
    while (from < end)
        sum += *from++;
    return sum;
}

unsigned long long step(int a, int b, double x)
{
    int local = x > 0;
    unsigned which = (unsigned) a % 3;

    swap(&a, &nodes[which].samples[b & 1]);
    swap(&local, b & 2 ? &right : &grid[which][b & 3]);
    *larger(&left, &right) -= b;
    choose(&chosen, b & 4 ? &right : &nodes[which].value);
    *chosen += local;
    bump(&nodes[b & 1]);
    for (Node *node = nodes; node; node = node->next)
        mix(node->value + total(node->samples, &node->samples[3]));
    mix(total(&grid[0][0], *grid + 12) + corner(grid, which));
    mix(&nodes[which] - nodes); mix(chosen == &right); mix((&grid[1][2])[-1]); mix(*(unsigned *) &left >> 3);
    if (table[which].run != NULL)
        mix(table[which].run(b) + (*table[0].run)(table[which].bias));
    mix(factorial(b & 7));
    return hash + a;
}

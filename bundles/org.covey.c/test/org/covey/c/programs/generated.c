/* The habits of code generators: typedefs for everything, a model struct and a cleared state. */
#include <string.h>

typedef double real_T;
typedef unsigned char uint8_T, boolean_T;
typedef int int32_T;
typedef struct tag_RTM RT_MODEL;
typedef struct { real_T delay[2]; struct { unsigned is_active : 1, is_c1 : 2; } bits; uint8_T counter; } DW;
struct tag_RTM { const char *volatile errorStatus; DW *dwork; };

#define IN_Off ((uint8_T)1U)
#define IN_On ((uint8_T)2U)
#define rtmGetDWork(rtm) ((rtm)->dwork)

static DW rtDW;
static RT_MODEL rtM_ = {0, &rtDW};
RT_MODEL *const rtM = &rtM_;
const struct { real_T breakpoints[4], values[4]; } rtConstP = {{-2.0, 0.0, 1.0, 3.0}, {0.5, 0.0, 2.0, 2.5}};

static real_T look1(real_T u, const real_T bp[], const real_T table[], unsigned maxIndex)
{
  unsigned left = 0U, right = maxIndex;
  if (u <= bp[0U]) return table[0U];
  if (u >= bp[maxIndex]) return table[maxIndex];
  while (right - left > 1U) {
    unsigned middle = (left + right) >> 1U;
    if (u < bp[middle]) right = middle; else left = middle;
  }
  return (table[left + 1U] - table[left]) * ((u - bp[left]) / (bp[left + 1U] - bp[left])) + table[left];
}

unsigned long long step(int a, int b, double x)
{
  DW *localDW = ((DW *) rtmGetDWork(rtM));
  boolean_T guard1 = 0;
  if (b == 11) (void) memset((void *)localDW, 0, sizeof(DW));
  if (localDW->bits.is_active == 0U) {
    localDW->bits.is_active = 1U;
    localDW->bits.is_c1 = IN_Off;
  } else {
    switch (localDW->bits.is_c1) {
     case IN_Off: guard1 = (a > 2); break;
     default: if (localDW->counter++ >= 3U) localDW->bits.is_c1 = IN_Off; break;
    }
  }
  if (guard1) { localDW->bits.is_c1 = IN_On; localDW->counter = 0U; }
  localDW->delay[1] = localDW->delay[0];
  localDW->delay[0] = look1(x, rtConstP.breakpoints, rtConstP.values, 3U);
  return (int32_T)(localDW->delay[1] * 1.0E+6) * 4 + localDW->bits.is_c1;
}

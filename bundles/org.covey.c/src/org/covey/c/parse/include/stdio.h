#pragma once
#include <stddef.h>
typedef struct __covey_file FILE;
#define stdin ((FILE *) 0)
#define stdout ((FILE *) 0)
#define stderr ((FILE *) 0)
#define EOF (-1)

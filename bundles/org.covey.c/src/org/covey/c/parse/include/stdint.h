#pragma once
typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
typedef short int16_t, int_least16_t;
typedef unsigned short uint16_t, uint_least16_t;
typedef long long int64_t, int_least64_t, int_fast64_t, intmax_t;
typedef unsigned long long uint64_t, uint_least64_t, uint_fast64_t, uintmax_t;
typedef long int_fast32_t;
typedef unsigned long uint_fast32_t;
#if __SIZEOF_INT__ == 2
typedef long int32_t, int_least32_t;
typedef unsigned long uint32_t, uint_least32_t;
typedef int int_fast16_t, intptr_t;
typedef unsigned uint_fast16_t, uintptr_t;
#define INT32_C(value) value##L
#define UINT32_C(value) value##UL
#define UINT16_C(value) value##U
#define SIZE_MAX 65535U
#else
typedef int int32_t, int_least32_t;
typedef unsigned uint32_t, uint_least32_t;
typedef long int_fast16_t, intptr_t;
typedef unsigned long uint_fast16_t, uintptr_t;
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define UINT16_C(value) value
#if __SIZEOF_LONG__ == 4
#define SIZE_MAX 4294967295UL
#else
#define SIZE_MAX 18446744073709551615UL
#endif
#endif
#define INT8_C(value) value
#define UINT8_C(value) value
#define INT16_C(value) value
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL
#define INT8_MAX 127
#define INT8_MIN (-128)
#define UINT8_MAX 255
#define INT16_MAX 32767
#define INT16_MIN (-32767 - 1)
#define UINT16_MAX UINT16_C(65535)
#define INT32_MAX INT32_C(2147483647)
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX UINT32_C(4294967295)
#define INT64_MAX 9223372036854775807LL
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ULL
#define INTMAX_MAX INT64_MAX
#define INTMAX_MIN INT64_MIN
#define UINTMAX_MAX UINT64_MAX

#pragma once
#define NULL ((void *) 0)
#if __SIZEOF_INT__ == 2
typedef unsigned size_t;
typedef int ptrdiff_t;
#else
typedef unsigned long size_t;
typedef long ptrdiff_t;
#endif

#pragma once
typedef void *va_list;
#define va_arg(list, type) (*(type *) __covey_next_argument(list))

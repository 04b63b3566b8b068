#undef assert
#ifdef NDEBUG
#define assert(ignored) ((void) 0)
#else
void assert(_Bool);
#endif
#define static_assert _Static_assert

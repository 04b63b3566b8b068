/* Unions of integers, as registers and message frames use them. */
#include <stdint.h>
#include <string.h>

typedef union {
    uint16_t word;
    uint8_t bytes[2];
    struct { uint16_t ready : 1, mode : 3; int16_t trim : 7; uint16_t : 2, spare : 3; } bits;
} Status;

typedef struct {
    uint8_t kind;
    union {
        struct { int8_t channel; int32_t value; _Bool valid; } reading;
        int16_t pair[2][3];
        int64_t stamp;
        Status status;
    };
} Message;

#define PACKED __attribute__((packed))
enum PACKED Small { ONE = 1 };
struct PACKED Head { uint8_t id; uint32_t low : 20, high : 20; };
typedef struct { uint8_t id; uint16_t length; } PACKED Tail;
#pragma pack(push, 2)
struct Loose { uint8_t id; uint32_t value; };
#pragma pack(pop)
static union { uint8_t raw[8]; struct Head head; Tail tail; struct Loose loose; } frame;

static Status status = {0x1234}, preset[2] = {{.bits = {1, 5, -9}}, {.bytes = {7, 8}}};
static Message queue[2];
static uint64_t hash;
static void mix(uint64_t value) { hash = hash * 1000003 + value; }
static int checksum(const uint8_t *data) { return data[0] ^ data[1]; }

unsigned long long step(int a, int b, double x)
{
    Message *message = &queue[a & 1];
    Status local = preset[b & 1];

    status.bits.trim += a; status.bits.mode = b; status.bytes[a & 1] ^= x > 0;
    mix(status.word); mix(status.bits.trim); mix(status.bits.spare - 9 < 0); mix(checksum(status.bytes));
    local.bits.ready = b >> 1;
    mix(local.word + sizeof(Message));
    if (b & 4) message->reading.value = a; else message->pair[b & 1][(unsigned) a % 3] = b;
    message->reading.valid = b & 8;
    message->status.bits.mode++;
    mix(message->stamp); mix(message->reading.channel); mix(message->reading.valid); mix(message->pair[1][1]);
    frame.raw[b & 7] = a; frame.head.high += b;
    mix(frame.head.high); mix(frame.tail.length); mix(frame.loose.value); mix((enum Small) a);
    mix(sizeof(struct Head) * 100 + sizeof(Tail) * 10 + sizeof(struct Loose));
    if (b == 3) queue[0] = *message;
    if (b == 9) memset(message, 0, sizeof *message);
    return hash;
}

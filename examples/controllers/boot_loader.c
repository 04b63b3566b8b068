/* A boot loader that receives frames byte by byte: 0x7E, command, sequence number, length,
 * payload, and a CRC-16 with its high byte first. Returns a reply, or 0 for none. */
#include <stdint.h>

enum Field { SYNC, COMMAND, SEQUENCE, LENGTH, PAYLOAD, CRC_HIGH, CRC_LOW };
enum Command { UNLOCK = 0x31, WRITE = 0x52, COMMIT = 0x73 };
enum Reply { NONE, ACCEPTED, BAD_CRC, TOO_LONG, OUT_OF_ORDER, REFUSED, STARTED };

#define LONGEST 8
#define PAGES 20

static enum Field field = SYNC;
static uint8_t command, sequence, length, received;
static uint8_t payload[LONGEST];
static uint16_t crc, sent_crc;
static uint8_t expected;
static uint8_t unlocked, pages;

static uint16_t crc16(uint16_t value, uint8_t byte)
{
    value ^= (uint16_t) (byte << 8);
    for (int bit = 0; bit < 8; bit++)
        value = value & 0x8000 ? (uint16_t) (value << 1) ^ 0x1021 : (uint16_t) (value << 1);
    return value;
}

static int obey(void)
{
    if (sequence != expected)
        return OUT_OF_ORDER;
    expected++;
    if (command == UNLOCK && length == 4) {
        uint32_t key = (uint32_t) payload[0] << 24 | payload[1] << 16 | payload[2] << 8 | payload[3];
        if (key != 0xB007C0DEu)
            return REFUSED;
        unlocked = 1;
        return ACCEPTED;
    }
    if (command == WRITE && unlocked && pages < PAGES) {
        pages++;
        return ACCEPTED;
    }
    if (command == COMMIT && pages == PAGES) {
        if (!unlocked)
            return REFUSED;
        return STARTED;
    }
    return REFUSED;
}

int receive(int byte)
{
    if (field != SYNC && field < CRC_HIGH)
        crc = crc16(crc, (uint8_t) byte);
    switch (field) {
    case SYNC:
        if (byte == 0x7E) {
            crc = 0xFFFF;
            field = COMMAND;
        }
        break;
    case COMMAND:
        command = (uint8_t) byte;
        field = SEQUENCE;
        break;
    case SEQUENCE:
        sequence = (uint8_t) byte;
        field = LENGTH;
        break;
    case LENGTH:
        if (byte > LONGEST) {
            field = SYNC;
            return TOO_LONG;
        }
        length = (uint8_t) byte;
        received = 0;
        field = length == 0 ? CRC_HIGH : PAYLOAD;
        break;
    case PAYLOAD:
        payload[received++] = (uint8_t) byte;
        if (received == length)
            field = CRC_HIGH;
        break;
    case CRC_HIGH:
        sent_crc = (uint16_t) (byte << 8);
        field = CRC_LOW;
        break;
    case CRC_LOW:
        field = SYNC;
        if ((sent_crc | byte) != crc)
            return BAD_CRC;
        return obey();
    }
    return NONE;
}

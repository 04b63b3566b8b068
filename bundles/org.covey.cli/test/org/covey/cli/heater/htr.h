#ifndef HTR_H
#define HTR_H
#include <stdint.h>

#define HTR_MODE_OFF 0x10u
#define HTR_MODE_ECO 0x20u
#define HTR_MODE_COMFORT 0x30u
#define DIO_DOOR (1u << 3)

typedef enum { BTN_NONE, BTN_OFF = 4, BTN_ECO, BTN_COMFORT } Htr_Button;

typedef struct {
    Htr_Button button;
    uint16_t cabinTemp; /* tenths of a degree above -40 */
    uint8_t dio;
} Htr_In;

typedef struct {
    uint8_t mode;
    int16_t setPoint; /* half degrees */
    uint8_t fanDuty;  /* half percent */
} Htr_Out;

typedef struct {
    uint8_t mode;
    int16_t target;
    uint8_t fan;
} Htr_Ctx, *Htr_Handle;

void Wdg_Kick(void);
#endif

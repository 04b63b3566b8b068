#include "htr.h"

void Htr_Init(Htr_Handle ctx)
{
    ctx->mode = HTR_MODE_OFF;
    ctx->target = 36;
}

void Htr_MainFunction(Htr_Handle h, const Htr_In *in, Htr_Out *out, uint16_t dtMs)
{
    int temp = (int) in->cabinTemp - 400;
    if (dtMs > 0)
        Wdg_Kick();
    switch (in->button) {
    case BTN_OFF: h->mode = HTR_MODE_OFF; h->fan = 0; break;
    case BTN_ECO: h->mode = HTR_MODE_ECO; h->target = 37; break;
    case BTN_COMFORT: h->mode = HTR_MODE_COMFORT; h->target = 43; break;
    case BTN_NONE:
        if (temp >= 600) {
            h->mode = HTR_MODE_OFF;
            h->fan = 0;
        } else if (h->mode != HTR_MODE_OFF) {
            if (temp >= h->target * 5)
                h->fan = 0;
            else if (!(in->dio & DIO_DOOR))
                h->fan = 140;
        }
        break;
    default:
        h->fan = 0;
        h->mode = HTR_MODE_OFF;
    }
    out->mode = h->mode;
    out->setPoint = h->target;
    out->fanDuty = h->fan;
}

#include <stdint.h>

enum speed { STILL, TURNING };

volatile int16_t tenths;
enum speed motor;

void fan_init(void) { motor = STILL; }

void fan_step(void) {
  if (tenths >= THRESHOLD)
    motor = TURNING;
  else
    motor = STILL;
}

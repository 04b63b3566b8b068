/* Variables that move together. */
static unsigned sent, answered, waiting;
static int low = 50, high = 50, tokens = 900, spent;
static int filling, target, volume;

int step(int up, int amount)
{
    if (up && waiting < 500) {
        sent++;
        waiting++;
    } else if (!up && waiting > 0) {
        answered++;
        waiting--;
    }
    if (sent == answered && waiting > 0)
        return 1; // dead
    if (amount < low)
        low = amount;
    if (amount > high)
        high = amount;
    if (low > high)
        return 2; // dead
    if (up && tokens > 0) {
        tokens--;
        spent++;
    } else if (amount == 7 && spent > 0) {
        tokens++;
        spent--;
    }
    if (spent > 900)
        return 3; // dead: tokens
    if (!filling) {
        target = amount;
        if (up) {
            volume = 0;
            filling = 1;
        }
    } else if (volume > target) {
        return 4; // dead: volume
    } else if (volume++ == target) {
        filling = 0;
    }
    return 0;
}

void Wdg_Kick(void) { }

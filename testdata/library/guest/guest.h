/* A library with the state that a host's callbacks could disturb. */
int guest_count(void);
int guest_locked(int (*inner)(void));
int guest_protected(void (*body)(void));
void guest_throw(int code);
void guest_exit_after(void (*first)(void));
/* Takes one of 126 places for the calling thread, and gives 0 if there is none. */
int guest_take_place(void);
/* Waits for a thread of its own. */
int guest_wait(void);

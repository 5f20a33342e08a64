typedef struct { int on, off; } pair;
int second_switch(pair *p) { return p->off; }

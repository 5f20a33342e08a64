struct state {
    double total;
};

static struct state state = {0.5};
extern int shared;

static double step(void)
{
    return state.total += shared++;
}

double other_step(void)
{
    return step();
}

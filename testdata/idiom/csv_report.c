/* Writes records to a file, reads them back line by line and totals them. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_LENGTH 80

struct sale { char item[16]; int quantity; double price; };

static int split(char *line, char *fields[], int limit)
{
    int count = 0;
    line[strcspn(line, "\n")] = '\0';
    while (line && count < limit) {
        fields[count++] = line;
        char *comma = strchr(line, ',');
        if (comma)
            *comma++ = '\0';
        line = comma;
    }
    return count;
}

static int read_sales(FILE *in, struct sale **result)
{
    char line[LINE_LENGTH], *fields[3], *end;
    struct sale *sales = NULL;
    int count = 0;
    while (fgets(line, sizeof line, in)) {
        if (line[0] == '#' || split(line, fields, 3) != 3)
            continue;
        struct sale sale;
        snprintf(sale.item, sizeof sale.item, "%s", fields[0]);
        sale.quantity = atoi(fields[1]);
        errno = 0;
        sale.price = strtod(fields[2], &end);
        if (errno || *end)
            continue;
        sales = realloc(sales, (count + 1) * sizeof *sales);
        sales[count++] = sale;
    }
    *result = sales;
    return count;
}

int main(void)
{
    FILE *file = tmpfile();
    if (!file) {
        perror("tmpfile");
        return EXIT_FAILURE;
    }
    fputs("# item,quantity,price\nrope,3,4.50\nbroken\nlamp,1,12x\ncleat,12,0.75\n", file);
    rewind(file);
    struct sale *sales;
    int count = read_sales(file, &sales);
    fclose(file);

    double total = 0;
    for (const struct sale *s = sales; s < sales + count; s++) {
        printf("%-8s %3d %6.2f\n", s->item, s->quantity, s->price);
        total += s->quantity * s->price;
    }
    printf("total %.2f\n", total);
    free(sales);
    return EXIT_SUCCESS;
}

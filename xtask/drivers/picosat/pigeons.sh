# Nine pigeons do not fit into eight holes. The solver's status for that is 20.
awk 'BEGIN {
    holes = 8; pigeons = holes + 1
    print "p cnf", pigeons * holes, pigeons + holes * pigeons * holes / 2
    for (p = 0; p < pigeons; p++) { for (h = 1; h <= holes; h++) printf "%d ", p * holes + h; print 0 }
    for (h = 1; h <= holes; h++) for (p = 0; p < pigeons; p++) for (q = 0; q < p; q++)
        print -(p * holes + h), -(q * holes + h), 0
}' >pigeons.cnf
"$PROGRAM" pigeons.cnf || test $? = 20

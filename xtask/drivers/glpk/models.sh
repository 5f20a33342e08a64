examples=$TREE/examples
solve() {
    rm -f solution
    outcome "$@" -o solution | grep -v -e '^Time used' -e '^Memory used' -e ' secs'
    cat solution
}
for model in transp diet egypt prod train assign bpp color fctp gap queens zebra; do
    solve --math "$examples/$model.mod"
done
solve --math "$examples/sudoku.mod" --data "$examples/sudoku.dat"
solve --math "$examples/gap.mod" --cuts --fpump --pcost
outcome --math "$examples/queens.mod" --check --wlp queens.lp --wfreemps queens.mps --wglp queens.glp
cksum queens.*
for method in --dual --interior --exact '--nopresol --cbg --ranges ranges'; do
    solve --mps "$examples/alloy.mps" $method
done
cat ranges
solve --lp "$examples/plan.lp"
solve --mincost "$examples/sample.min"
solve --cnf "$examples/sample.cnf" --minisat
echo 'var x >= ;' >faulty.mod
outcome --math faulty.mod

head -c 300000 >text
cp text copy
outcome -e -K secret copy
digest -c -K secret copy.cpt
outcome -d -K wrong copy.cpt
outcome -x -K secret -H other copy.cpt
outcome -d -K other copy.cpt
cmp text copy
digest -u -K secret text
outcome -d -K secret absent

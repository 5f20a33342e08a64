cat >Makefile
mkdir src
touch src/apple.c src/fig.c src/pear.c src/quince.c
outcome -n
outcome -n --debug=i pear.d CC=other
outcome -q basket
outcome -t basket
outcome -n -W src/fig.c basket
outcome -n -k absent basket
printf 'a: b\nb: a\n\t$(error stop in $@)\n' >circle.mk
outcome -f circle.mk -n

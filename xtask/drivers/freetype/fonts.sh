# TrueType, CFF and Type 1.
cd /usr/share/fonts
"$PROGRAM" truetype/dejavu/DejaVuSerif.ttf opentype/urw-base35/C059-Italic.otf type1/urw-base35/NimbusSans-Regular.t1

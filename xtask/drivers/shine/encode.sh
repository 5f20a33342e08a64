# The header says: one channel of 16 bits at 44,100 Hz, and 4 MiB of samples.
{
    printf 'RIFF\044\0\100\0WAVEfmt \020\0\0\0\001\0\001\0\104\254\0\0\210\130\001\0\002\0\020\0data\0\0\100\0'
    head -c 4194304
} >sound.wav
"$PROGRAM" -q sound.wav sound.mp3
cat sound.mp3

BEGIN_C
#define _getch getch
#define getche getch
int getch(void); //= stdin.get()
void clrscr(void); //= clear_console()
END_C

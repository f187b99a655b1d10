#pragma once
#define _getch getch
#define getche getch
int getch(void) __asm__("getch");
void clrscr(void) __asm__("clrscr");

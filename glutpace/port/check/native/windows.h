/* The little of windows.h that GLUT programs use. */
#pragma once
#include "microsoft.h"

#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define BI_RGB 0
#define PlaySound(...) 1
#define PlaySoundA PlaySound
#define sndPlaySound PlaySound
#define mciSendString PlaySound
#define Beep PlaySound
#define PlaySoundW PlaySound
#define sndPlaySoundA PlaySound
#define mciSendStringA PlaySound
#define MessageBeep PlaySound
#define MessageBox(owner, text, title, kind) (printf("%s: %s\n", title, text), 1)
#define MessageBoxA MessageBox
#define timeGetTime GetTickCount
#define ZeroMemory(to, size) memset(to, 0, size)

typedef int BOOL, LONG, INT;
typedef float FLOAT;
typedef char CHAR;
typedef void VOID, *HANDLE, *HWND;
typedef unsigned char BYTE, byte;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT;
typedef const char *LPCSTR;
typedef char *LPSTR;

typedef struct __attribute__((packed)) {
    WORD bfType;
    DWORD bfSize;
    WORD bfReserved1, bfReserved2;
    DWORD bfOffBits;
} BITMAPFILEHEADER;
typedef struct {
    DWORD biSize;
    LONG biWidth, biHeight;
    WORD biPlanes, biBitCount;
    DWORD biCompression, biSizeImage;
    LONG biXPelsPerMeter, biYPelsPerMeter;
    DWORD biClrUsed, biClrImportant;
} BITMAPINFOHEADER;
typedef struct { BYTE rgbBlue, rgbGreen, rgbRed, rgbReserved; } RGBQUAD;
typedef struct { BITMAPINFOHEADER bmiHeader; RGBQUAD bmiColors[1]; } BITMAPINFO;
typedef struct { LONG x, y; } POINT;
typedef struct { LONG left, top, right, bottom; } RECT;
typedef struct { BYTE rgbtBlue, rgbtGreen, rgbtRed; } RGBTRIPLE;

void Sleep(DWORD span_ms) __asm__("Sleep");
DWORD GetTickCount(void) __asm__("GetTickCount");

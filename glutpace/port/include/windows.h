#include "ctype.h"
#include "stdlib.h"
#include "string.h"
BEGIN_C
#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define BI_RGB 0
#define MB_OK 0
#define MB_ICONERROR 0x10
#define MB_ICONSTOP 0x10
#define MB_ICONEXCLAMATION 0x30
#define MB_ICONWARNING 0x30
#define MB_ICONINFORMATION 0x40
#define SND_SYNC 0
#define SND_ASYNC 1
#define SND_NODEFAULT 2
#define SND_LOOP 8
#define SND_NOSTOP 0x10
#define SND_PURGE 0x40
#define SND_ALIAS 0x10000
#define SND_FILENAME 0x20000
#define PlaySound(sound, ...) __play_sound(#sound)
#define PlaySoundA PlaySound
#define sndPlaySound PlaySound
#define mciSendString PlaySound
#define Beep PlaySound
#define PlaySoundW PlaySound
#define sndPlaySoundA PlaySound
#define mciSendStringA PlaySound
#define MessageBeep PlaySound
#define MessageBoxA MessageBox
#define timeGetTime GetTickCount
#define GetRValue(colour) ((colour) & 0xFF)
#define GetGValue(colour) ((colour) >> 8 & 0xFF)
#define GetBValue(colour) ((colour) >> 16 & 0xFF)
#define ZeroMemory(to, size) memset(to, 0, size)
typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD, COLORREF;
typedef unsigned UINT;
typedef int LONG, INT;
typedef float FLOAT;
typedef char CHAR;
typedef void VOID, *HANDLE, *HWND;
typedef unsigned char byte;
typedef const char *LPCSTR;
typedef char *LPSTR;
#pragma pack(push, 2)
typedef struct { WORD bfType; DWORD bfSize; WORD bfReserved1, bfReserved2; DWORD bfOffBits; } BITMAPFILEHEADER;
#pragma pack(pop)
typedef struct { DWORD biSize; LONG biWidth, biHeight; WORD biPlanes, biBitCount; DWORD biCompression, biSizeImage; LONG biXPelsPerMeter, biYPelsPerMeter; DWORD biClrUsed, biClrImportant; } BITMAPINFOHEADER;
typedef struct { BYTE rgbBlue, rgbGreen, rgbRed, rgbReserved; } RGBQUAD;
typedef struct { BITMAPINFOHEADER bmiHeader; RGBQUAD bmiColors[1]; } BITMAPINFO;
typedef struct { LONG x, y; } POINT;
typedef struct { LONG left, top, right, bottom; } RECT;
typedef struct { BYTE rgbtBlue, rgbtGreen, rgbtRed; } RGBTRIPLE;
#define SM_CXSCREEN 200 //= GLUT_SCREEN_WIDTH
#define SM_CYSCREEN 201 //= GLUT_SCREEN_HEIGHT
enum { VK_LBUTTON = 1, VK_RBUTTON, VK_TAB = 9, VK_RETURN = 13, VK_SHIFT = 16, VK_CONTROL, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };
short GetAsyncKeyState(int key); //= @unknown
short GetKeyState(int key); //= @unknown
__natural GetSystemMetrics(int which); //= glutGet({0})
void Sleep(unsigned milliseconds); //= time.sleep({0} / 1000)
__natural GetTickCount(void); //= int(time.time() * 1000) % 2**31
int MessageBox(void *null, const char *text, const char *title, unsigned kind); //= print({2}, {1}, sep=": "); 1
int __play_sound(const char *sound); //= @sound
END_C

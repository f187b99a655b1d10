#include "stdarg.h"
BEGIN_C
typedef struct __file FILE;
#define EOF (-1)
#define BUFSIZ 8192
#define _IONBF 2
#define FILENAME_MAX 4096
#define SEEK_SET 0 //= os.SEEK_SET
#define SEEK_CUR 1 //= os.SEEK_CUR
#define SEEK_END 2 //= os.SEEK_END
#define getc fgetc
#define putc fputc
#define _snprintf snprintf
#define printf_s printf
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
extern FILE *stdin; //= stdin
extern FILE *stdout; //= sys.stdout
extern FILE *stderr; //= sys.stderr
int printf(const char *format, ...); //= @print
int fprintf(FILE *file, const char *format, ...); //= @print
int vprintf(const char *format, va_list arguments); //= @print
int vfprintf(FILE *file, const char *format, va_list arguments); //= @print
int sprintf(char *to, const char *format, ...); //= {0} = {1}; len({0})
int vsprintf(char *to, const char *format, va_list arguments); //= {0} = {1}; len({0})
int snprintf(char *to, size_t size, const char *format, ...); //= {0} = {2}[:{1} - 1]; len({2})
int vsnprintf(char *to, size_t size, const char *format, va_list arguments); //= {0} = {2}[:{1} - 1]; len({2})
int scanf(const char *pattern, ...); //= @scan
int fscanf(FILE *file, const char *pattern, ...); //= @scan
int sscanf(const char *text, const char *pattern, ...); //= @scan
int puts(const char *text); //= print({0}); 1
int putchar(int character); //= print({0}, end=""); ord({0})
int fputs(const char *text, FILE *file); //= {1}.write({0})
int fputc(int code, FILE *file); //= {1}.write(bytes([{0} & 0xFF]).decode(errors="surrogateescape")); {0} & 0xFF
void perror(const char *text); //= print({0}, last_error().strerror, sep=": ", file=sys.stderr)
FILE *fopen(const char *path, const char *mode);
int fclose(FILE *file); //= {0}.close(); 0
int fflush(FILE *file); //= {0}.flush(); 0
void setbuf(FILE *file, char *null); //= {0}.flush()
int fgetc(FILE *file); //= {0}.get()
int getchar(void); //= stdin.get()
int ungetc(int code, FILE *file); //= {1}.unget({0})
char *fgets(char *to, int size, FILE *file); //= {0} = {2}.readline({1} - 1) or {0}; None if {2}.failed else {0}
char *gets(char *to); //= {0} = stdin.read_until("\n"); {0}
size_t fread(void *to, size_t size, size_t count, FILE *file); //= {3}.read_into({0}, {1}, {2})
size_t fwrite(const void *from, size_t size, size_t count, FILE *file); //= {3}.write_from({0}, {1}, {2})
int fseek(FILE *file, long offset, int whence); //= {0}.seek({1}, {2})
void rewind(FILE *file); //= {0}.seek(0)
long ftell(FILE *file); //= {0}.tell()
int feof(FILE *file); //= {0}.at_end
PURE int ferror(FILE *file); //= 0
PURE int setvbuf(FILE *file, char *null, int mode, size_t size); //= 0
void clearerr(FILE *file); //= {0}.clear()
int rename(const char *path, const char *new_path); //= os.replace({0}, {1}); 0
int remove(const char *path); //= os.remove({0}) or 0 if os.path.isfile({0}) else -1
END_C
#ifdef __cplusplus
int sprintf_s(char *to, const char *format, ...); //= {0} = {1}; len({0})
int vsprintf_s(char *to, const char *format, va_list arguments); //= {0} = {1}; len({0})
#endif
int sprintf_s(char *to, size_t size, const char *format, ...); //= {0} = {2}; len({0})
int vsprintf_s(char *to, size_t size, const char *format, va_list arguments); //= {0} = {2}; len({0})

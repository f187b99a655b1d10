#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *names[] = {"one", "two"}, board[2][4] = {"x.o", "..x"}, typed[16];
int length;
void spell(const char *s) { const char *c; for (c = s; *c != '\0'; c++) putchar(*c); putchar('\n'); }
char third(const char *s) { return strlen(s) ? s[2] : '?'; }
void shout(char *s) { for (; *s; s++) *s = toupper(*s); }
void label(char *to, int n) { sprintf(to, "n=%d", n); }
void reverse(char s[]) {
    int i, j; char c;
    for (i = 0, j = strlen(s) - 1; i < j; i++, j--) { c = s[i]; s[i] = s[j]; s[j] = c; }
}

int main(void) {
    char text[64], other[32] = "abc", list[] = "a,bb,,c", *word, grade = 'A', digit[2] = {0};
    int n = 0; float f = 0;
    sprintf(text, "%3d|%-4s|%05.1f|%c|%%|%+d|%x|%e", 7, "ab", 2.5, 'z', 3, 255, 1.5);
    spell(text); spell(names[1]);
    strcpy(text, names[0]); strcat(text, "!"); shout(other); reverse(other);
    printf("%s %s %d %d\n", text, other, (int)strlen(text), strcmp(text, "one") > 0);
    label(text, 4); spell(text);
    snprintf(text, 4, "%d", 123456); spell(text);
    sprintf(text + strlen(text), "+%d", 1); spell(text);
    for (word = strtok(list, ","); word; word = strtok(NULL, ",")) puts(word);
    printf("%d ", sscanf("12 3.5 rest", "%d %f %s", &n, &f, text));
    printf("%d %g %s %d %g\n", n, f, text, atoi("42x"), atof("1e2"));
    board[0][1] = 'o'; grade += 2; digit[0] = '0' + n % 10;
    typed[length++] = 'h'; typed[length++] = 'i'; typed[--length] = '\0';
    printf("%s %c %d %s %s %s\n", board[0], grade, grade - 'A', digit, typed, strchr("a.b", '.') + 1);
    strncpy(text, "abcdef", 3); text[3] = 0;
    printf("%s %*d %.2s %ld %5.2f%%\n", text, 4, n, "xyz", 5L, 99.5);
    printf("%d %d %d\n", isdigit('5') != 0, ispunct('!') != 0, (int)strtol("ff", NULL, 16));
    printf("it's \"%s\" {%c} \\ %s\n", n ? "yes" : "no", text[0], names[n > 3]);
    word = "a\0b";
    printf("%s %c\n", word, third(word));
    return 0;
}

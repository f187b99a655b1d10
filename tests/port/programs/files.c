#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma pack(push, 1)
typedef struct { char magic[2]; int width; short depth; } Header;
#pragma pack(pop)

int main(void) {
    Header out = {{'B', 'M'}, 300, 24}, in;
    unsigned char raw[8], *pixels = malloc(3);
    char line[40], word[10], letter;
    int width, c, count = 0, a, b; float x; double y;
    FILE *file = fopen("data.bin", "wb");
    fwrite(&out, sizeof out, 1, file); fputc(200, file); fputs("ab", file); fclose(file);
    file = fopen("data.bin", "rb");
    fread(&in, sizeof in, 1, file); fread(pixels, 1, 3, file);
    rewind(file); fread(raw, 1, 8, file);
    fseek(file, 2, SEEK_SET); fread(&width, 4, 1, file);
    fseek(file, 0, SEEK_END);
    printf("%d %d %d %d %d %ld\n", in.width, in.depth, pixels[0], *(int *)&raw[2], width, ftell(file));
    fclose(file);
    if ((file = fopen("data.txt", "w")) != NULL) { fprintf(file, "v 1.5 2\n# note\nv %d 4\n", 3); fclose(file); }
    file = fopen("data.txt", "r");
    while (fgets(line, sizeof line, file))
        if (line[0] == 'v' && sscanf(line, "%s %f %lf", word, &x, &y) == 3) printf("%g %g\n", x, y);
    rewind(file);
    while ((c = fgetc(file)) != EOF) count += c == '\n';
    rewind(file);
    while (fscanf(file, "%s", word) != EOF) count++;
    printf("%d %d\n", count, feof(file) != 0);
    if (!fopen("missing", "r")) printf("%s\n", strerror(errno));
    scanf("%d%d", &a, &b); scanf("%f %c", &x, &letter); scanf("%s", word);
    printf("%d %d %g %c %s\n", a, b, x, letter, word);
    return 0;
}

// stb_image and SOIL.
#include "stdio.h"
#include "stdlib.h"
#include "string.h"
BEGIN_C
typedef unsigned char stbi_uc;
#define STBI_default 0
#define STBI_grey 1
#define STBI_grey_alpha 2
#define STBI_rgb 3
#define STBI_rgb_alpha 4
#define SOIL_LOAD_AUTO 0
#define SOIL_LOAD_L 1
#define SOIL_LOAD_LA 2
#define SOIL_LOAD_RGB 3
#define SOIL_LOAD_RGBA 4
#define SOIL_CREATE_NEW_ID 0
#define SOIL_FLAG_POWER_OF_TWO 1
#define SOIL_FLAG_MIPMAPS 2
#define SOIL_FLAG_TEXTURE_REPEATS 4
#define SOIL_FLAG_MULTIPLY_ALPHA 8
#define SOIL_FLAG_INVERT_Y 16
#define SOIL_FLAG_COMPRESS_TO_DXT 32
#define SOIL_FLAG_NTSC_SAFE_RGB 128
#define SOIL_load_image stbi_load
#define SOIL_free_image_data free
#define stbi_image_free free
#define SOIL_last_result stbi_failure_reason
unsigned char *stbi_load(const char *path, int *width, int *height, int *channels, int wanted); //= @image
void stbi_set_flip_vertically_on_load(int flip); //= flip_images({0})
PURE const char *stbi_failure_reason(void); //= str(last_error())
unsigned SOIL_load_OGL_texture(const char *path, int channels, unsigned texture, unsigned flags); //= load_texture({0}, {1}, {2}, {3})
END_C

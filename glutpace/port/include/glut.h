// GL, GLU, GLUT and GLEW. Most of it comes from gl.txt and from glutpace's own prototypes.
#include "stdlib.h"
BEGIN_C
typedef void GLvoid;
typedef char GLchar, GLcharARB;
typedef signed char GLbyte;
typedef unsigned char GLubyte, GLboolean;
typedef short GLshort;
typedef unsigned short GLushort;
typedef int GLint, GLsizei;
typedef unsigned GLuint, GLenum, GLbitfield, GLhandleARB;
typedef long long GLint64, GLintptr, GLsizeiptr;
typedef unsigned long long GLuint64;
typedef float GLfloat, GLclampf;
typedef double GLdouble, GLclampd;
typedef struct GLUquadric GLUquadric, GLUquadricObj;
typedef struct GLUnurbs GLUnurbs, GLUnurbsObj;
typedef struct GLUtesselator GLUtesselator, GLUtesselatorObj, GLUtriangulatorObj;
typedef void (*_GLUfuncptr)();
#define GLUT_API_VERSION 4
#define GLUT_XLIB_IMPLEMENTATION 13
#define FREEGLUT 1
#define GLU_VERSION_1_1 1
#define GLU_VERSION_1_2 1
#define GLU_VERSION_1_3 1
#define GLUT_STROKE_ROMAN ((void *)1)
#define GLUT_STROKE_MONO_ROMAN ((void *)2)
#define GLUT_BITMAP_8_BY_13 ((void *)3)
#define GLUT_BITMAP_9_BY_15 ((void *)4)
#define GLUT_BITMAP_TIMES_ROMAN_10 ((void *)5)
#define GLUT_BITMAP_TIMES_ROMAN_24 ((void *)6)
#define GLUT_BITMAP_HELVETICA_10 ((void *)7)
#define GLUT_BITMAP_HELVETICA_12 ((void *)8)
#define GLUT_BITMAP_HELVETICA_18 ((void *)9)
// GENERATED
void glutInit(int *count, char **arguments); //= glutInit(sys.argv)
void glutMainLoop(void);
void glutLeaveMainLoop(void);
void glutPostRedisplay(void);
void glutPostWindowRedisplay(int window);
void glutIdleFunc(void (*)(void));
void glutVisibilityFunc(void (*)(int state));
void glutMenuStateFunc(void (*)(int state));
void glutBitmapString(void *font, const unsigned char *text);
void glutStrokeString(void *font, const unsigned char *text);
int glutBitmapLength(void *font, const unsigned char *text);
int glutStrokeLength(void *font, const unsigned char *text);
const GLubyte *glGetString(GLenum name); //= glGetString({0}).decode()
const GLubyte *gluGetString(GLenum name); //= gluGetString({0}).decode()
const GLubyte *gluErrorString(GLenum error); //= gluErrorString({0}).decode()
void glShaderSource(GLuint shader, GLsizei count, const char *const *texts, const GLint *lengths);
int gluProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *model, const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z); //= {6}, {7}, {8} = gluProject({0}, {1}, {2}, {3}, {4}, {5}); 1
int gluUnProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *model, const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z); //= {6}, {7}, {8} = gluUnProject({0}, {1}, {2}, {3}, {4}, {5}); 1
GLUquadric *gluNewQuadric(void);
GLUnurbs *gluNewNurbsRenderer(void);
GLUtesselator *gluNewTess(void);
void gluQuadricCallback(GLUquadric *quadric, GLenum which, _GLUfuncptr callback);
void gluNurbsCallback(GLUnurbs *nurbs, GLenum which, _GLUfuncptr callback);
void gluTessCallback(GLUtesselator *tessellator, GLenum which, _GLUfuncptr callback);
void gluTessBeginPolygon(GLUtesselator *tessellator, void *user_data);
void gluTessVertex(GLUtesselator *tessellator, const GLdouble *location, void *user_data);

// PyOpenGL finds each function by itself.
#define GLEW_OK 0
#define GLEW_VERSION 1
#define glewIsSupported(names) 1
extern GLboolean glewExperimental; //= _
PURE GLenum glewInit(void); //= 0
PURE const GLubyte *glewGetString(GLenum name); //= "none"
PURE const GLubyte *glewGetErrorString(GLenum error); //= "No error"
END_C

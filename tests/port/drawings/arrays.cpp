// Each way of handing memory to GL, and of getting it back.
#include <GL/glut.h>
#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;

struct Colour { GLfloat r, g, b; };
struct Vertex { float x, y; GLubyte tint[4]; };
struct Pixel { unsigned char r, g, b; };
class Point { public: float x, y, z; Point(float x, float y) : x(x), y(y), z(0) {} operator const float *() const { return &x; } };
Vertex strip[] = {{-.9f, -.9f, {255, 0, 0}}, {-.5f, -.9f, {0, 255, 0}}, {-.7f, -.5f, {0, 0, 255}}};
GLfloat control[4][3] = {{0, 0, 0}, {.3f, .9f, 0}, {.6f, -.9f, 0}, {.9f, 0, 0}}, matrix[4][4];
GLubyte image[4][4][3], stipple[128];
GLuint textures[2];
vector<Point> outline = {{-.9f, .1f}, {-.5f, .9f}, {-.1f, .1f}};
struct Knot { double x, y, z; double *first() { return &x; } };
vector<Knot> knots = {{-.9, -.2, 0}, {0, -.9, 0}, {.9, -.2, 0}};
vector<Colour> colours(3, {1, .5f, 0});

void textured() {
    for (int i = 0; i < 16; i++) image[i / 4][i % 4][i % 3] = 40 * i;
    glGenTextures(1, &textures[1]);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, 3, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, &image[0][0][0]);
    glEnable(GL_TEXTURE_2D);
    glBegin(GL_TRIANGLES);
    for (float *p = &control[0][0]; p < &control[0][0] + 9; p += 3) { glTexCoord2fv(p); glVertex2f(p[0], p[1]); }
    glEnd();
    glDisable(GL_TEXTURE_2D);
    glDeleteTextures(1, textures + 1);
}

void arrays() {
    GLubyte order[] = {2, 1, 0};
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof(Vertex), &strip[0].x);
    glColorPointer(3, GL_UNSIGNED_BYTE, sizeof(Vertex), strip[0].tint);
    strip[2].y += .1f;
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, order);
    glVertexPointer(2, GL_FLOAT, sizeof(Point), &outline[0].y);
    glDrawArrays(GL_LINE_LOOP, 0, 3);
    glVertexPointer(3, GL_FLOAT, 0, outline.data());
    glColorPointer(3, GL_FLOAT, 0, &colours[0]);
    glDrawArrays(GL_TRIANGLES, 0, outline.size());
    glDisableClientState(GL_COLOR_ARRAY);
    glDisableClientState(GL_VERTEX_ARRAY);
}

void read_back() {
    Colour seen; Pixel pixel; GLfloat depth; GLint viewport[4];
    GLdouble model[16], projection[16], x, y, z;
    glReadPixels(40, 130, 1, 1, GL_RGB, GL_FLOAT, &seen);
    glReadPixels(40, 130, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, &pixel);
    glReadPixels(40, 130, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    glGetIntegerv(GL_VIEWPORT, viewport);
    glGetDoublev(GL_MODELVIEW_MATRIX, model);
    glGetDoublev(GL_PROJECTION_MATRIX, projection);
    glGetFloatv(GL_MODELVIEW_MATRIX, &matrix[0][0]);
    gluUnProject(50, viewport[3] - 20, depth, model, projection, viewport, &x, &y, &z);
    printf("%.2f %d %.2f %.2f %.0f\n", seen.r, pixel.g, x, y, matrix[3][3]);
}

void display() {
    Colour white = {1, 1, 1};
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    arrays();
    glColor3fv(&white.r);
    textured();
    glColor3fv((GLfloat *)&colours[1]);
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 4, &control[0][0]);
    glEnable(GL_MAP1_VERTEX_3);
    glMapGrid1f(20, 0, 1);
    glEvalMesh1(GL_LINE, 0, 20);
    glMap1d(GL_MAP1_VERTEX_3, 0, 1, 3, 3, &knots[0].x);
    glEvalMesh1(GL_LINE, 0, 20);
    glBegin(GL_LINE_STRIP);
    for (Knot &knot : knots) glVertex3dv(knot.first());
    glEnd();
    read_back();
    matrix[3][0] = .9f;
    glMultMatrixf((GLfloat *)matrix);
    memset(stipple, 0xAA, sizeof stipple);
    glPolygonStipple(stipple);
    glEnable(GL_POLYGON_STIPPLE);
    glBegin(GL_POLYGON);
    for (const Point &each : outline) glVertex3fv(each);
    glEnd();
    glDisable(GL_POLYGON_STIPPLE);
    glutSwapBuffers();
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_DEPTH);
    glutInitWindowSize(200, 200);
    glutCreateWindow("arrays");
    glutDisplayFunc(display);
    glutMainLoop();
}

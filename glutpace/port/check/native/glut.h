/* For any of the headers of GL, GLU, GLUT and GLEW. */
#pragma once
#define GL_GLEXT_PROTOTYPES
#include <GL/freeglut.h>

#define GLEW_OK 0
#define GLEW_VERSION 1
#define glewInit() 0
#define glewIsSupported(names) 1
#define glewGetString(name) "none"
#define glewGetErrorString(error) "No error"
static GLboolean glewExperimental;

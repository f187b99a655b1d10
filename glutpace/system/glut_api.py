"""GLUT's C functions, grouped by what a call needs. The API derives forwarders from these."""

NEEDS_NOTHING = """
void glutInitWindowPosition(int x, int y)
void glutInitDisplayString(char *description)
void glutInitContextVersion(int major, int minor)
void glutInitContextFlags(int flags)
void glutInitContextProfile(int profile)
"""

NEEDS_INIT = """
int glutLayerGet(unsigned query)
int glutGetModifiers(void)
void glutGameModeString(char *description)
void glutSetKeyRepeat(int mode)
int glutVideoResizeGet(unsigned query)
void glutSetupVideoResizing(void)
void glutStopVideoResizing(void)
void glutVideoResize(int x, int y, int width, int height)
void glutVideoPan(int x, int y, int width, int height)
uintptr_t glutGetProcAddress(char *name)
"""

JOYSTICKS = """
int glutJoystickGetNumAxes(int joystick)
int glutJoystickGetNumButtons(int joystick)
int glutJoystickNotWorking(int joystick)
float glutJoystickGetDeadBand(int joystick, int axis)
void glutJoystickSetDeadBand(int joystick, int axis, float width)
float glutJoystickGetSaturation(int joystick, int axis)
void glutJoystickSetSaturation(int joystick, int axis, float limit)
""" + "".join(
    f"void glutJoystick{verb}{values}(int joystick, float *axes)\n"
    for verb in ("Get", "Set")
    for values in ("MinRange", "MaxRange", "Center")
)

NEEDS_WINDOW = """
void glutSetIconTitle(char *title)
void glutPositionWindow(int x, int y)
void glutIconifyWindow(void)
void glutPushWindow(void)
void glutPopWindow(void)
void glutFullScreen(void)
void glutLeaveFullScreen(void)
void glutFullScreenToggle(void)
void glutWarpPointer(int x, int y)
void glutIgnoreKeyRepeat(int ignore)
void glutForceJoystickFunc(void)
void glutEstablishOverlay(void)
void glutRemoveOverlay(void)
void glutUseLayer(unsigned layer)
void glutPostOverlayRedisplay(void)
void glutPostWindowOverlayRedisplay(int window)
void glutShowOverlay(void)
void glutHideOverlay(void)
void glutSetColor(int cell, float red, float green, float blue)
float glutGetColor(int cell, int component)
void glutCopyColormap(int window)
void glutReportErrors(void)
void glutSetVertexAttribCoord3(int attribute)
void glutSetVertexAttribNormal(int attribute)
void glutSetVertexAttribTexCoord2(int attribute)
"""

SHAPES = "".join(
    f"void glut{style}{shape}\n"
    for style in ("Solid", "Wire")
    for shape in (
        "Cube(double size)",
        "Sphere(double radius, int slices, int stacks)",
        "Cone(double base, double height, int slices, int stacks)",
        "Cylinder(double radius, double height, int slices, int stacks)",
        "Torus(double inner_radius, double outer_radius, int sides, int rings)",
        "Tetrahedron(void)",
        "Octahedron(void)",
        "Dodecahedron(void)",
        "RhombicDodecahedron(void)",
        "Icosahedron(void)",
        "SierpinskiSponge(int levels, double *offset, double scale)",
        "Teapot(double size)",
        "Teacup(double size)",
        "Teaspoon(double size)",
    )
)

FONT_METRICS = """
int glutBitmapWidth(uintptr_t font, int character)
int glutBitmapLength(uintptr_t font, char *text)
int glutBitmapHeight(uintptr_t font)
int glutStrokeWidth(uintptr_t font, int character)
float glutStrokeWidthf(uintptr_t font, int character)
int glutStrokeLength(uintptr_t font, char *text)
float glutStrokeLengthf(uintptr_t font, char *text)
float glutStrokeHeight(uintptr_t font)
"""

TEXT = """
void glutBitmapCharacter(uintptr_t font, int character)
void glutBitmapString(uintptr_t font, char *text)
void glutStrokeCharacter(uintptr_t font, int character)
void glutStrokeString(uintptr_t font, char *text)
"""

# Each is registered for the current window by glut<Name>Func, and takes these parameters.
WINDOW_CALLBACKS = {
    "Display": "",
    "OverlayDisplay": "",
    "Reshape": "int width, int height",
    "Position": "int x, int y",
    "WindowStatus": "int status",
    "Close": "",
    "WMClose": "",
    "InitContext": "",
    "AppStatus": "int status",
    "Keyboard": "unsigned char key, int x, int y",
    "KeyboardUp": "unsigned char key, int x, int y",
    "Special": "int key, int x, int y",
    "SpecialUp": "int key, int x, int y",
    "Mouse": "int button, int state, int x, int y",
    "MouseWheel": "int wheel, int direction, int x, int y",
    "Motion": "int x, int y",
    "PassiveMotion": "int x, int y",
    "Entry": "int state",
    "MultiEntry": "int device, int state",
    "MultiButton": "int device, int x, int y, int button, int state",
    "MultiMotion": "int device, int x, int y",
    "MultiPassive": "int device, int x, int y",
    "SpaceballMotion": "int x, int y, int z",
    "SpaceballRotate": "int x, int y, int z",
    "SpaceballButton": "int button, int state",
    "ButtonBox": "int button, int state",
    "Dials": "int dial, int value",
    "TabletMotion": "int x, int y",
    "TabletButton": "int button, int state, int x, int y",
}
REGISTRARS = "".join(
    f"void glut{name}Func(void (*)({parameters}))\n"
    for name, parameters in WINDOW_CALLBACKS.items()
)

# Programs reach these only through the loop, which keeps their state or stands in for them.
FOR_THE_LOOP = """
void glutInit(int *count, char **arguments)
void glutInitErrorFunc(void (*)(char *format, void *arguments))
void glutInitWarningFunc(void (*)(char *format, void *arguments))
void glutInitDisplayMode(unsigned mode)
void glutInitWindowSize(int width, int height)
void glutExit(void)
void glutMainLoopEvent(void)
void glutIdleFunc(void (*)(void))
void glutPostRedisplay(void)
int glutGet(unsigned query)
int * glutGetModeValues(unsigned query, int *count)
void glutSetOption(unsigned option, int value)
int glutCreateWindow(char *title)
int glutCreateSubWindow(int parent, int x, int y, int width, int height)
int glutEnterGameMode(void)
void glutLeaveGameMode(void)
void glutDestroyWindow(int window)
int glutGetWindow(void)
void glutSetWindow(int window)
void glutSetWindowTitle(char *title)
void glutShowWindow(void)
void glutHideWindow(void)
void glutReshapeWindow(int width, int height)
void glutSwapBuffers(void)
void glutTimerFunc(unsigned delay_ms, void (*)(int value), int value)
void glutSetCursor(int cursor)
int glutDeviceGet(unsigned query)
int glutGameModeGet(unsigned query)
int glutExtensionSupported(char *extension)
void glutJoystickFunc(void (*)(unsigned buttons, int x, int y, int z), int poll_interval_ms)
int glutCreateMenu(void (*)(int value))
void glutDestroyMenu(int menu)
int glutGetMenu(void)
void glutSetMenu(int menu)
void glutSetMenuFont(int menu, uintptr_t font)
void glutAddMenuEntry(char *label, int value)
void glutAddSubMenu(char *label, int submenu)
void glutChangeToMenuEntry(int item, char *label, int value)
void glutChangeToSubMenu(int item, char *label, int submenu)
void glutRemoveMenuItem(int item)
void glutAttachMenu(int button)
void glutDetachMenu(int button)
void glutMenuStatusFunc(void (*)(int status, int x, int y))
"""

ALL = NEEDS_NOTHING + NEEDS_INIT + JOYSTICKS + NEEDS_WINDOW + SHAPES + FONT_METRICS + TEXT
ALL += REGISTRARS + FOR_THE_LOOP
APPLE_ONLY = "void glutCheckLoop(void)"

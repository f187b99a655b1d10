"""Starting GLUT, windows, closing them, and running the loop again."""

import pytest
from harness import eventually


def test_every_form_of_glut_init(launch):
    program = launch("""
        argv = ["p", "-geometry", "120x80+5+6", "file"]
        for arguments in ([argv], [4, argv], [4, *argv], argv, [list(map(str.encode, argv))]):
            say([list(map(bytes.decode, glutInit(*arguments))), glutGet(GLUT_INIT_WINDOW_WIDTH)])
            glutExit()
        for arguments in ([], [[]], [""], [0, None], [["p", "-geometry", "+1+1"]]):
            glutInit(*arguments)
            glutInit(*arguments)
            say([glutGet(GLUT_INIT_STATE), glutGet(GLUT_INIT_WINDOW_WIDTH)])
            glutExit()
        glutInit(["p", "-geometry"])
    """)
    assert program.result(status=1) == [[["p", "file"], 120]] * 5 + [[1, 300]] * 5
    assert "-geometry needs a value" in program.stderr


@pytest.mark.parametrize(
    ("action", "loop", "expected"),
    [
        (None, "glutMainLoop()", ["closed", "returned"]),
        ("GLUTMAINLOOP_RETURNS", "glutMainLoop()", ["closed", "returned"]),
        ("EXIT", "glutMainLoop()", ["closed", "exit"]),
        ("CONTINUE_EXECUTION", "glutMainLoop()", ["closed", "went on", "returned"]),
        ("EXIT", "while True: glutMainLoopEvent()", ["closed", "exit"]),
        (None, "while glutGetWindow(): glutMainLoopEvent()", ["closed", "went on", "returned"]),
    ],
)
def test_closing_one_of_two_windows(launch, screen, action, loop, expected):
    program = launch(f"""
        other = window(left=300)
        glutSetWindowTitle("other")
        glutKeyboardFunc(lambda *event: (say("went on"), glutDestroyWindow(other)))
        window()
        glutCloseFunc(lambda: say("closed"))
        {f"glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_{action})" if action else ""}
        glutTimerFunc(0, say, 0)
        try:
            {loop}
            say("returned")
        except SystemExit as leaving:
            say(leaving.code or "exit")
    """)
    assert program.hear() == 0
    screen.click_close()
    first = program.hear()
    if "went on" in expected:
        screen.send("mousemove", 350, 50, "key", "a")
    assert [first, *program.result()] == expected


def test_closing_the_last_window_ends_a_pumped_loop(launch, screen):
    program = launch("""
        window()
        glutTimerFunc(0, say, 0)
        while True:
            glutMainLoopEvent()
    """)
    assert program.hear() == 0
    screen.click_close()
    assert (program.result(), program.stderr) == ([], "")


def test_close_callbacks_run_children_first_with_their_contexts(launch):
    program = launch("""
        def closed():
            say([glutGetWindow(), float(glGetFloatv(GL_LINE_WIDTH))])
            glutPostRedisplay()
            glutMainLoopEvent()

        for end in (glutDestroyWindow, glutLeaveMainLoop):
            top = window()
            glutCloseFunc(closed)
            glutCreateSubWindow(top, 0, 0, 50, 50)
            glutCloseFunc(closed)
            glLineWidth(2)
            glutTimerFunc(0, end, top)
            glutMainLoop()
    """)
    assert (program.result(), program.stderr) == ([[2, 2], [1, 1]] * 2, "")


# Calls after which no window can be made, and the advice for each.
BAD_MODES = {f"glutInitDisplayMode(GLUT_{mode})": "leave out" for mode in ("INDEX", "STEREO")}
BAD_NUMBERS = {
    "glutInitContextVersion(9, 9)": "older OpenGL",
    "glutInitContextVersion(3, 7)": "older OpenGL",
    "glutSetOption(GLUT_INIT_WINDOW_WIDTH, 0)": "sides from 1",
}


@pytest.mark.parametrize("calls", [BAD_MODES, BAD_NUMBERS], ids=["modes", "numbers"])
def test_a_window_that_cannot_be_made_is_an_exception_and_the_next_one_works(launch, screen, calls):
    program = launch(f"""
        first = window()
        for call in {list(calls)}:
            exec(call)
            try:
                glutCreateWindow("bad")
            except (glutpace.GlutpaceError, ValueError) as error:
                say([str(error), glutGetWindow()])
            glutInitDisplayMode(GLUT_DOUBLE)
            glutInitContextVersion(1, 0)
        window(lambda: (draw(), say("drawn")), left=300)
        glClearColor(0, 1, 0, 1)
        glutMainLoop()
    """)
    for advice in calls.values():
        message, current = program.hear()
        assert (advice in message, current) == (True, 1), message
    assert program.hear() == "drawn"
    eventually(lambda: screen.pixel(350, 50) == (0, 255, 0) and not screen.windows("^bad$"))


def test_queries_that_freeglut_does_not_survive(launch):
    program = launch("""
        say([glutGet(GLUT_FULL_SCREEN), glutDeviceGet(GLUT_JOYSTICK_AXES) >= 0, glutGetMenuData()])
        window()
        say([glutExtensionSupported(name) for name in ("", None, "GL_ARB_multitexture")])
    """)
    assert program.result() == [[0, True, None], [0, 0, 1]]


def test_game_mode(launch):
    program = launch("""
        def enter():
            number = glutEnterGameMode()
            glutCloseFunc(lambda: say(f"closed {number}"))
            while glutGet(GLUT_WINDOW_WIDTH) < 1920:
                glutMainLoopEvent()
            glutMainLoopEvent()
            say([number, glutGameModeGet(GLUT_GAME_MODE_ACTIVE), glutGet(GLUT_WINDOW_WIDTH)])

        glutGameModeString("1920x1080")
        enter()
        enter()
        glutLeaveGameMode()
        say(glutGameModeGet(GLUT_GAME_MODE_ACTIVE))
        enter()
    """)
    entered = [[number, 1, 1920] for number in (1, 2, 3)]
    expected = [entered[0], "closed 1", entered[1], 0, "closed 2", entered[2], "closed 3"]
    assert program.result() == expected


def test_full_screen_goes_to_the_window_that_asked(launch):
    program = launch("""
        window()
        # On Windows the picture first grows a little, into the place of the frame.
        glutReshapeFunc(lambda width, height: width > 300 and glutLeaveMainLoop(say(width)))
        other = window(left=300)
        glutMainLoopEvent()
        glutSetWindow(1)
        glutFullScreen()
        glutSetWindow(other)
        glutMainLoop()
    """)
    assert program.result() == [1920]


def test_a_program_that_never_runs_the_loop_ends_quietly(launch):
    program = launch("""
        window(mode=GLUT_SINGLE)
        glRectf(0, 0, 1, 1)
    """)
    assert (program.result(), program.stderr) == ([], "")


def test_windows_that_share_a_context_close_one_by_one(launch):
    program = launch("""
        first = window()
        glutCloseFunc(lambda: say("closed"))
        glutSetOption(GLUT_RENDERING_CONTEXT, GLUT_USE_CURRENT_CONTEXT)
        name = glGenLists(1)
        window(lambda: (draw(), glutPostWindowRedisplay(3)), left=300)
        window(lambda: glutLeaveMainLoop(say(bool(glIsList(name)))), left=600)
        glutDestroyWindow(first)
        glutMainLoop()
    """)
    assert (program.result(), program.stderr) == (["closed", True], "")


def test_the_loop_runs_again_and_again_and_keeps_nothing(launch):
    program = launch("""
        import gc, os, weakref

        class Program:
            def __call__(self, *event): pass

        def mesa_buffers():
            with open("/proc/self/maps") as maps:
                return maps.read().count("SYSV")

        for _ in range(16):
            program = Program()
            say([window(lambda: glutLeaveMainLoop(draw())), glutCreateMenu(program)])
            glutSetCursor(GLUT_CURSOR_NONE)
            glutKeyboardFunc(program), glutIdleFunc(program), glutMenuStatusFunc(program)
            glutTimerFunc(10**6, program, 0)
            glutMainLoop()
            program = weakref.ref(program)
            gc.collect()
            say([program() is None, len(os.listdir("/proc/self/fd")), mesa_buffers()])
    """)
    results = program.result()
    assert results[::2] == [[1, 1]] * 16
    freed, descriptors, buffers = zip(*results[1::2], strict=True)
    assert all(freed)
    assert (descriptors[-1], buffers[-1]) == (descriptors[0], buffers[0])


def test_a_window_is_freed_when_its_loop_ends(launch):
    program = launch("""
        import gc, weakref

        window(glutLeaveMainLoop)
        glutSetWindowData(data := {"mesh"})
        glutMainLoop()
        data = weakref.ref(data)
        gc.collect()
        say(data() is None)
    """)
    assert program.result() == [True]

"""Registering callbacks, and leaving the loop from inside them."""

import signal

import pytest
from harness import eventually

# What a user does to bring each kind of callback about.
KINDS = {
    "glutDisplayFunc(f)": "",
    "glutReshapeFunc(f)": "",
    "glutVisibilityFunc(f)": "",
    "glutIdleFunc(f)": "",
    "glutTimerFunc(0, f, 0)": "",
    "glutCloseFunc(f); glutTimerFunc(0, glutDestroyWindow, 1)": "",
    "glutCloseFunc(f); glutTimerFunc(0, glutLeaveMainLoop, 0)": "",
    "glutCreateMenu(0); glutMenuDestroyFunc(f); glutTimerFunc(0, glutDestroyMenu, 1)": "",
    "glutKeyboardFunc(f)": "key a",
    "glutSpecialUpFunc(f)": "key Left",
    "glutMouseFunc(f)": "click 1",
    "glutMouseWheelFunc(f)": "click 4",
    "glutPassiveMotionFunc(f)": "mousemove 60 60",
    "glutMenuStatusFunc(f); menu(0)": "click 3",
    "menu(f)": "click 3 mousemove 70 60 click 1",
}


def test_each_way_out_of_each_kind_of_callback(launch, screen):
    program = launch(f"""
        import signal, traceback

        def menu(callback):
            glutCreateMenu(callback)
            glutAddMenuEntry("entry", 1)
            glutAttachMenu(GLUT_RIGHT_BUTTON)

        def f(*event):
            calls.append(event)
            way_out()

        ways_out = lambda: 1 / 0, lambda: sys.exit(7), lambda: signal.raise_signal(signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for registration in {list(KINDS)}:
            for way_out in ways_out:
                calls = []
                window()
                exec(registration)
                say("ready")
                try:
                    glutMainLoop()
                except BaseException as error:
                    frames = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
                    say([repr(error), len(calls), "f" in frames])
    """)
    errors = "ZeroDivisionError('division by zero')", "SystemExit(7)", "KeyboardInterrupt()"
    for registration, words in KINDS.items():
        for error in errors:
            assert program.hear() == "ready"
            if words.startswith("click 3 "):
                screen.send("mousemove", 50, 50, "click", 3)
                eventually(lambda: screen.windows("freeglut menu"))
                screen.send(*words.split()[2:])
            elif words:
                screen.send("mousemove", 50, 50, *words.split())
            assert program.hear() == [error, 1, True], registration
    assert (program.result(), program.stderr) == ([], "")


@pytest.mark.parametrize("idle", ["None", "glutPostRedisplay"])
def test_ctrl_c_between_callbacks(launch, idle):
    program = launch(f"""
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        window()
        draw()  # PyOpenGL 4 drops a Ctrl-C that comes as it first looks up a context
        glutIdleFunc({idle})
        glutTimerFunc(0, say, 1)
        try:
            glutMainLoop()
        except KeyboardInterrupt:
            say("interrupted")
    """)
    assert program.hear() == 1
    program.process.send_signal(signal.SIGINT)
    assert program.result() == ["interrupted"]


def test_null_takes_any_callback_away(launch, screen):
    program = launch("""
        window()
        glutCreateMenu(None)
        names = [name for name in dir() if name.startswith("glut") and name.endswith("Func")]
        names = sorted(set(names) - {"glutTimerFunc", "glutForceJoystickFunc"})
        for index, name in enumerate(names):
            for callback in (lambda *event: say("called"), None, 0)[: 2 + index % 2]:
                globals()[name](callback, *[10] * (name == "glutJoystickFunc"))
        glutTimerFunc(0, None, 0)
        glutKeyboardUpFunc(glutLeaveMainLoop)
        say("ready")
        glutMainLoop()
    """)
    assert program.hear() == "ready"
    screen.send("mousemove", 50, 50, "click", 1, "click", 4, "key", "Left", "a")
    assert (program.result(), program.stderr) == ([], "")


def test_a_wrong_signature_is_named_where_it_is_registered(launch):
    program = launch("""
        import functools, warnings

        class Game:
            def key(self, key, x, y): pass
            def __call__(self, value): pass

        def on_key(key): pass

        window()
        warnings.showwarning = lambda message, _, file, line, *more: say([line, str(message)])
        glutKeyboardFunc(on_key)
        glutTimerFunc(1, lambda: 0, 0)
        glutDisplayFunc(Game().key)
        glutCreateMenu(functools.partial(on_key, 1))
        glutReshapeFuncUcall(lambda width, height: 0, "data")
        for honest in (Game().key, print, lambda *a: 0, lambda k, x, y, z=0: 0, max):
            glutKeyboardFunc(honest)
        glutCreateMenu(Game())
        glutIdleFunc(functools.partial(on_key, 1))
        glutIdleFuncUcall(on_key, "data")
    """)
    wanted = "on_key(key, x, y)", "callback(value)", "key()", "callback(value)"
    wanted += ("callback(width, height, user_data)",)
    for index, (line, message) in enumerate(warnings := program.result()):
        assert (line, f" {wanted[index]}:" in message) == (12 + index, True), message
    assert len(warnings) == len(wanted)


def test_user_data_comes_last(launch):
    program = launch("""
        window()
        glutReshapeFuncUcall(lambda *event: say(event), {"any": "object"})
        glutTimerFuncUcall(0, lambda *event: glutLeaveMainLoop(say(event)), 5, "data")
        glutMainLoop()
    """)
    assert program.result() == [[200, 200, {"any": "object"}], [5, "data"]]


def test_freeglut_reports_to_the_programs_listeners(launch):
    program = launch("""
        glutInitWarningFunc(lambda template, arguments: say(template % arguments))
        glutInitErrorFunc(lambda template, arguments: say(template % arguments))
        window()
        glutLayerGet(12345)
        glutSetCursor(54321)
    """)
    warning, error = program.result(status=1)
    assert "12345" in warning
    assert "54321" in error
    assert "GlutpaceError: freeglut: Unknown cursor type: 54321" in program.stderr

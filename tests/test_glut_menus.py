"""Menus, which freeglut would let no program touch while one is open."""

from harness import eventually

MENU = """
        def menu(*values):
            number = glutCreateMenu(lambda value: say([glutGetMenu(), value]))
            for value in values:
                glutAddMenuEntry(f"entry {value}", value)
            glutAttachMenu(GLUT_RIGHT_BUTTON)
            return number

        def run():
            glutTimerFunc(0, say, 0)
            glutMainLoop()
"""


def open_menu(screen):
    screen.send("mousemove", 20, 20, "click", 3)
    eventually(lambda: screen.windows("freeglut menu"))


def choose_first(screen):
    screen.send("mousemove", 40, 30, "click", 1)
    eventually(lambda: not screen.windows("freeglut menu"))


def test_every_edit_waits_until_the_menu_closes(launch, screen):
    program = launch(f"""{MENU}
        def edit(state):
            if state == GLUT_MENU_IN_USE:
                glutMenuStateFunc(None)
                glutRemoveMenuItem(1)
                glutChangeToMenuEntry(1, "changed", 7)
                spare = glutCreateMenu(None)
                glutSetMenu(1)
                glutAddSubMenu("more", spare)
                glutChangeToSubMenu(2, "less", spare)
                glutSetMenuFont(1, GLUT_BITMAP_9_BY_15)
                glutDetachMenu(GLUT_RIGHT_BUTTON)
                glutAttachMenu(GLUT_RIGHT_BUTTON)
                glutDestroyMenu(spare)
                say([spare, glutGet(GLUT_MENU_NUM_ITEMS)])

        window()
        menu(5, 6)
        glutMenuStateFunc(edit)
        run()
    """)
    assert program.hear() == 0
    open_menu(screen)
    assert program.hear() == [2, 2]
    choose_first(screen)
    assert program.hear() == [1, 5]
    open_menu(screen)
    choose_first(screen)
    assert (program.hear(), program.stderr) == ([1, 7], "")


def test_a_choice_goes_to_the_submenu_that_holds_it(launch, screen):
    program = launch(f"""{MENU}
        window()
        submenu = menu(5)
        menu()
        glutAddSubMenu("more", submenu)
        run()
    """)
    assert program.hear() == 0
    open_menu(screen)
    screen.send("mousemove", 40, 30)
    eventually(lambda: len(screen.windows("freeglut menu")) == 2)
    screen.send("mousemove", 110, 30, "click", 1)
    assert program.hear() == [1, 5]


def test_menus_work_after_a_loop_that_ended_with_one_open(launch, screen):
    program = launch(f"""{MENU}
        for value in (5, 6):
            window()
            menu(value)
            glutKeyboardFunc(glutLeaveMainLoop)
            run()
    """)
    assert program.hear() == 0
    open_menu(screen)
    screen.send("mousemove", 10, 10, "key", "a")
    assert program.hear() == 0
    open_menu(screen)
    choose_first(screen)
    assert (program.hear(), program.stderr) == ([1, 6], "")


def test_using_a_menu_leaves_the_current_menu_and_context_alone(launch, screen):
    program = launch(f"""{MENU}
        def report(*event):
            say([glutGetMenu(), glutGetWindow(), float(glGetFloatv(GL_LINE_WIDTH))])

        window()
        menu(5)
        glutKeyboardFunc(report)
        glutCreateMenu(None)
        window(left=300)
        glLineWidth(2)
        run()
    """)
    assert program.hear() == 0
    open_menu(screen)
    screen.send("mousemove", 350, 50, "click", 1)
    screen.send("mousemove", 10, 10, "click", 1, "key", "a")  # on Windows, keys follow a click
    assert program.hear() == [2, 1, 1]


def test_a_choice_may_run_the_loop_until_its_window_closes(launch, screen):
    program = launch("""
        def wait(value):
            say("waiting")
            while glutGetWindow():
                glutMainLoopEvent()

        window()
        glutCreateMenu(wait)
        glutAddMenuEntry("wait", 1)
        glutAttachMenu(GLUT_RIGHT_BUTTON)
        glutTimerFunc(0, say, 0)
        glutMainLoop()
    """)
    assert program.hear() == 0
    open_menu(screen)
    choose_first(screen)
    assert program.hear() == "waiting"
    screen.click_close()
    assert (program.result(), program.stderr) == ([], "")


def test_a_menu_cannot_be_inside_itself(launch):
    program = launch("""
        inner, outer = glutCreateMenu(None), glutCreateMenu(None)
        glutAddSubMenu("inner", inner)
        glutSetMenu(inner)
        glutAddSubMenu("outer", outer)
    """)
    program.output(status=1)
    assert "menu 2 would be inside itself" in program.stderr


def test_input_that_waits_during_shutdown_reaches_no_callback(launch, screen, tmp_path):
    program = launch(f"""{MENU}
        import os

        window()
        menu(1)
        glutKeyboardFunc(lambda *_: say("key"))
        glutCloseFunc(lambda: glutMenuStateFunc(lambda _: say(glutCreateWindow("too late"))))
        glutMainLoopEvent()
        say("ready")
        while not os.path.exists("sent"):
            time.sleep(0.01)
        glutExit()
        say(glutGet(GLUT_INIT_STATE))
    """)
    assert program.hear() == "ready"
    screen.send("mousemove", 20, 20, "click", 3, "key", "a")
    (tmp_path / "sent").touch()
    assert (program.result(), program.stderr) == ([0], "")

"""A PyOpenGL program ends when its window closes, as it did, and loses nothing it still does."""

import textwrap

import pytest
from harness import Program, eventually

IMPORTS = """
import asyncio, atexit, multiprocessing, subprocess, threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
def loop():
    window(lambda: (draw(), glutLeaveMainLoop()))
    glutMainLoop()
def save(name="saved"):
    time.sleep(1.6)
    say(name)
def endless(daemon=False):
    thread = threading.Thread(target=threading.Event().wait, name="endless", daemon=daemon)
    thread.start()
    return thread
def every_tenth():
    threading.Timer(0.1, every_tenth).start()
def spawner():
    while True:
        (child := multiprocessing.Process(target=time.sleep, args=[0.2])).start()
        child.join()
async def with_executor():
    asyncio.get_running_loop().run_in_executor(None, time.sleep, 999)
    loop()
def in_a_child(target):
    if __name__ == "__main__":  # a child that is not forked imports this file again
        (child := multiprocessing.Process(target=target)).start()
        child.join()
"""


@pytest.fixture
def legacy(start, tmp_path):
    def legacy(source):
        script = Program.write(tmp_path / "old.py", IMPORTS + textwrap.dedent(source), "plain")
        return start("-m", "glutpace", "run", script)

    return legacy


@pytest.mark.parametrize(
    ("source", "status", "named"),
    [
        ("endless(); loop(); sys.exit(3)", 3, "endless"),
        ("endless(); loop(); 1 / 0", 1, "endless"),
        ("with ThreadPoolExecutor() as p: p.submit(time.sleep, 999); loop()", 0, "ThreadPool"),
        ("with ProcessPoolExecutor(1) as p: p.submit(time.sleep, 999); loop()", 0, "Process"),
        ("multiprocessing.Process(target=time.sleep, args=[999]).start(); loop()", 0, "Process-1"),
        ("threading.Thread(target=loop).start(); time.sleep(999)", 0, "MainThread"),
        ("ThreadPoolExecutor().submit(loop); time.sleep(999)", 0, "MainThread"),
        ("every_tenth(); loop()", 0, "Thread-"),
        ("endless(); loop(); glutGet(GLUT_SCREEN_WIDTH)", 0, "endless"),
        ("atexit.register(endless(daemon=True).join); loop(); sys.exit(3)", 3, "atexit"),
        (
            "if __name__ == '__main__': threading.Thread(target=spawner).start(); loop()",
            0,
            "spawner",
        ),
        ("asyncio.run(with_executor())", 0, "asyncio"),
        (
            "threading.Thread(target=loop).start()\ntime.sleep(999 * endless().is_alive())",
            0,
            "Main",
        ),
        ("def view(): endless(); loop()\nin_a_child(view)", 0, "endless"),
    ],
)
def test_what_glut_would_have_ended_is_cut_short_and_named(legacy, source, status, named):
    program = legacy(source)
    assert program.result(status) == []
    [line] = [line for line in program.stderr.splitlines() if "ending without" in line]
    assert named in line


def test_a_tk_launcher_stays_until_it_has_no_window(legacy):
    pytest.importorskip("tkinter")
    program = legacy("""
        import tkinter
        (root := tkinter.Tk()).withdraw()
        launcher = tkinter.Toplevel(root)
        def play():
            loop()
            root.after(1600, lambda: (say("open"), launcher.withdraw()))
        root.after(0, play)
        root.mainloop()
    """)
    assert program.result() == ["open"] and "ending without Tk's main loop" in program.stderr


def test_exit_handlers_run_but_a_join_among_them_is_cut_short(legacy):
    program = legacy("atexit.register(endless().join); atexit.register(say, 'saved'); loop()")
    assert program.result() == ["saved"]


@pytest.mark.parametrize(
    ("ending", "status"),
    [("raise SystemExit(4)", 4), ("try: sys.exit(4)\nexcept SystemExit: pass", 0)],
)
def test_a_script_that_python_has_started_keeps_its_status(launch, ending, status):
    source = f"import glutpace; glutpace.install(){IMPORTS}endless(); loop()\n{ending}"
    assert launch(source, way="plain").result(status) == []


@pytest.mark.parametrize(
    "source",
    [
        "(unread := multiprocessing.Queue()).put(bytes(1_000_000))",
        "os.dup2(os.pipe()[0], 0); threading.Thread(target=input, daemon=True).start()",
    ],
)
def test_a_blocked_daemon_thread_does_not_spoil_the_exit(legacy, source):
    assert legacy(f"{source}; loop()").result() == []


def test_closing_the_window_of_a_pumped_loop_ends_it_and_flushes_files(legacy, screen, tmp_path):
    program = legacy("""
        (scores := open("scores", "w")).write("42")
        endless()
        window()
        while True:
            glutMainLoopEvent()
    """)
    eventually(screen.windows)
    screen.click_close()
    assert program.result() == [] and (tmp_path / "scores").read_text() == "42"


@pytest.mark.parametrize(
    "source",
    [
        "endless(); loop(); save()",
        "endless(); loop(); threading.Thread(target=save).start()",
        "p = ThreadPoolExecutor(); p.submit(int).result(); time.sleep(0.1); loop(); p.submit(save)",
        "endless(); loop()\nwith ThreadPoolExecutor() as p: p.submit(save)",
        "(viewer := threading.Thread(target=loop)).start()\n"
        "while viewer.is_alive(): time.sleep(0.01)\nsave()",
        "(viewer := threading.Thread(target=loop)).start(); viewer.join(); save()",
        "glutInit(); glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, 1)\n"
        "threading.Thread(target=save).start(); loop()",
    ],
)
def test_work_after_the_loop_is_never_cut_short(legacy, source):
    assert legacy(source).result() == ["saved"]


@pytest.mark.parametrize(
    "ending",
    [
        "loop(); join()",
        "threading.Thread(target=loop).start(); join()",
        "atexit.register(join); loop()",
    ],
)
def test_a_join_is_waited_for_with_a_line_that_says_so(legacy, tmp_path, ending):
    program = legacy(f"""
        def wait_for_the_test():
            while not os.path.exists("go"):
                time.sleep(0.01)
        def join():
            worker.join()
            say("joined")
        (worker := threading.Thread(target=wait_for_the_test)).start()
        {ending}
    """)
    eventually(lambda: "waiting at old.py:" in program.stderr)
    (tmp_path / "go").touch()
    assert program.result() == ["joined"]


def test_the_scripts_objects_are_cleaned_up_at_exit(legacy, screen, tmp_path):
    program = legacy("""
        class Texture:
            def __del__(self):
                glDeleteTextures([1]); glDeleteLists(1, 1); glDeleteBuffers(1, [1])
                glDeleteProgram(1); glUseProgram(0); glPopMatrix(); glColor3fv([1, 1, 1])
                print(1)
        window(lambda: draw())
        glutCreateMenu(lambda choice: None)
        texture = Texture()
        glutMainLoop()
        vars(sys.modules["prelude"]).update(gl=None, _program=None)  # they refer to this script
        (scores := open("scores", "w")).write("42")
    """)
    eventually(screen.windows)
    screen.click_close()
    assert (program.result(), program.stderr) == ([1], "")
    assert (tmp_path / "scores").read_text() == "42"


def test_a_bug_in_an_input_callback_is_printed_once_and_one_in_idle_ends_it(legacy, screen):
    program = legacy("""
        def key(k, x, y):
            say({b"w": "up"}[k])
            glutIdleFunc(lambda: 1 / 0)
        window()
        glutKeyboardFunc(key)
        glutMainLoop()
    """)
    eventually(screen.windows)
    screen.key("x", "y", "w")
    assert program.result(status=1) == ["up"]
    assert program.stderr.count("KeyError") == program.stderr.count("ZeroDivisionError") == 1

"""Making writes fail, and making inputs go wrong."""

import os
import pathlib
import stat
import subprocess
import sys

TESTS = pathlib.Path(__file__).parent
STEPS = ["open", "write", "flush", "fsync", "chmod", "replace", "folder fsync"]


def sabotage(set_attribute, step, fail):
    """Call `fail` at one step of an atomic write. A failing `write` gets half of the bytes out first."""
    real_open, real_fsync = pathlib.Path.open, os.fsync

    class Draft:
        def __init__(self, file):
            self.file, self.fileno = file, file.fileno
            self.flush = fail if step == "flush" else file.flush

        def write(self, data):
            if step == "write":
                os.write(self.fileno(), data[: len(data) // 2])
                fail()
            self.file.write(data)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.file.close()

    def open_file(path, mode="r", *rest, **named):
        if mode != "xb":
            return real_open(path, mode, *rest, **named)
        return fail() if step == "open" else Draft(real_open(path, mode))

    def fsync(descriptor):
        this_step = "folder fsync" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "fsync"
        return fail() if step == this_step else real_fsync(descriptor)

    set_attribute(pathlib.Path, "open", open_file)
    set_attribute(os, "fsync", fsync)
    if step in ("chmod", "replace"):
        set_attribute(pathlib.Path, step, lambda *_: fail())


def child(module_file, code):
    """A process that runs `code` among the names of a test module."""
    setup = f"import os, runpy, sys; sys.path.append({str(TESTS)!r}); import conftest"
    setup += f"; globals().update(runpy.run_path({module_file!r}))"
    return subprocess.Popen([sys.executable, "-c", f"{setup}; {code}"])


def mangled(generator, text, pieces):
    """`text`, or bytes, with one of `pieces` put in somewhere, perhaps in place of what was there."""
    at = generator.randrange(len(text) + 1)
    return text[:at] + generator.choice(pieces) + text[at + generator.choice([0, 1, 4, 7]) :]

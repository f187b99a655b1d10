"""Drives a GLUT program from a test: on virtual time, with no screen, the same in every run."""

from glutpace.capture.actions import EventError
from glutpace.testing.program import Program, ProgramError

__all__ = ["EventError", "Program", "ProgramError"]

"""`glutpace port --check`: plays the same input to a C program and to its port, and compares.

`verdict` runs in the command's process. `player` and `child` run in the two programs' own.
"""

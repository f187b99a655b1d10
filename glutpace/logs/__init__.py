"""Frame logs: writing, reading and reporting on them."""

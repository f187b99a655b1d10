"""From C and C++ source to the typed tree, through libclang."""

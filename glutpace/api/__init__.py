"""What programs call: GL, GLU, GLUT, and the functions that glutpace adds."""

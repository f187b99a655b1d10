BEGIN_C
unsigned sleep(unsigned seconds); //= time.sleep({0}); 0
int usleep(unsigned microseconds); //= time.sleep({0} / 1e6); 0
__natural getpid(void); //= os.getpid()
int chdir(const char *path); //= os.chdir({0}); 0
END_C
